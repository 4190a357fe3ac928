"""Time ttt beside OpenSpiel and easyAI: python tools/benchmark.py

Every timing is made in a fresh process, so every cache is cold. Imports are not timed.
"""

import io
import json
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import ttt
from tests.support.helpers import LESSONS, ROOT, played, random_game
from ttt import Board

REPEATS = 12
PATIENCE = 30  # Seconds before a run is given up.

# Each function below does its imports and set-up, and returns the work to be timed.


def ours(function, shape, in_a_row=None, *depth):
    return lambda: getattr(ttt, function)(Board(shape, in_a_row), *depth)[:2]


def open_spiel(algorithm, name, depth=9):
    import pyspiel
    from open_spiel.python.algorithms import minimax

    game = pyspiel.load_game(name)
    if algorithm == "expectiminimax":
        return lambda: minimax.expectiminimax(game.new_initial_state(), depth, lambda _: 0, 0)
    return lambda: minimax.alpha_beta_search(game)


def pig(depth):
    from tests.support.games import Pig

    return lambda: ttt.expectiminimax(Pig(20), depth)[:2]


def from_lesson(number, code):
    from tests.support.in_lesson import typed, variables_with_answers

    return typed(code, variables_with_answers(LESSONS[number - 1], code))[0]


def lessons_playouts(number, code):
    start = from_lesson(number, code)

    def work():
        random.seed(0)
        for _ in range(500):
            position = start
            while not position.is_over:
                position = position.play(random.choice(position.moves))

    return work


def open_spiel_playouts(in_place):
    import pyspiel

    game = pyspiel.load_game("connect_four")

    def work():
        random.seed(0)
        for _ in range(500):
            state = game.new_initial_state()
            while not state.is_terminal():
                state = state.child(random.choice(state.legal_actions()))

    def work_in_place():
        random.seed(0)
        for _ in range(500):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))

    return work_in_place if in_place else work


def lessons_minimax(number, code, depth):
    start = from_lesson(number, code)
    return lambda: ttt.minimax(start, depth)[:2]


def easy_ai(in_a_row):
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    lines = [[square - 1 for square in line] for line in Board((4, 4), in_a_row).lines]
    through = [[line for line in lines if square in line] for square in range(16)]

    class Game(TwoPlayerGame):
        def __init__(self):
            self.marks, self.current_player, self.won = [0] * 16, 1, False

        def possible_moves(self):
            return [square for square, mark in enumerate(self.marks) if not mark]

        def make_move(self, square):
            marks, player = self.marks, self.current_player
            marks[square] = player
            self.won = any(all(marks[s] == player for s in line) for line in through[square])

        def unmake_move(self, square):
            self.marks[square], self.won = 0, False

        def is_over(self):
            return self.won or 0 not in self.marks

        def scoring(self):
            return -100 if self.won else 0

        def ttentry(self):
            return tuple(self.marks)

    return lambda: Negamax(16, win_score=100, tt=TranspositionTable())(Game())


def slowest(steps):
    """Work that reports its own time: that of the slowest of several steps."""

    def work():
        times = [timed(step)[0] for step in steps]
        return {
            "seconds": max(times),
            "typical": statistics.median(times),
            "mean": statistics.mean(times),
        }

    return work


def worst_move(shape, level):
    boards = [board for seed in range(3) for board in random_game(Board(shape), seed)[:-1]]
    board = Board(shape)
    while not board.is_over:  # And a game of the machine against itself.
        boards.append(board)
        board = board.play(ttt.next_move(board, level))
    return slowest([lambda board=board: ttt.next_move(board, level) for board in boards])


def forced_wins():
    """Every position of 6 to 16 marks in 30 random games."""
    boards = [b for seed in range(30) for b in random_game(Board((4, 4, 4)), seed)[6:17]]
    return slowest([lambda board=board: ttt.forced_win(board) for board in boards])


def proven_moves():
    """Every 20th position of the book, and a reply to its move. The first call reads the book."""
    lines = (ROOT / "ttt" / "machines" / "book.txt").read_text("ascii").splitlines()[::20]
    games = [list(map(int, line.split())) for line in lines]
    boards = [played(*game[:-1], shape=(4, 4, 4)) for game in games]
    boards += [random_game(played(*game, shape=(4, 4, 4)), 0)[1] for game in games]
    return slowest([lambda board=board: ttt.proven_move(board) for board in boards])


def worst_step(position):
    explorer = ttt.TreeExplorer(position)
    return slowest([lambda n=n: setattr(explorer, "step", n) for n in range(1, 41)])


def drawing():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    tree, draw = ttt.build_tree(Board((2, 5), 3), 2), ttt.draw_tree
    return lambda: draw(tree).figure.savefig(io.BytesIO())


def sunburst(search=None):
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    tree, draw = ttt.trace(getattr(ttt, search), Board()) if search else Board(), ttt.draw_sunburst
    return lambda: draw(tree).figure.savefig(io.BytesIO())


def worst_click():
    """Down a drawn game, and back up to the whole tree."""
    widget, moves = ttt.SunburstWidget(), (5, 1, 2, 8, 4, 6, 3, 7, 9)
    return slowest([*(lambda move=move: widget.play(move) for move in moves), *[widget.back] * 9])


def slides(suffix):
    explorer, folder = ttt.TreeExplorer(), tempfile.TemporaryDirectory()
    return lambda: explorer.save(Path(folder.name, f"steps{suffix}"))


def tracing(search):
    return lambda: ttt.trace(getattr(ttt, search), Board())


def peak_memory(function, shape):
    import resource

    def work():
        getattr(ttt, function)(Board(shape))
        unit = 1 if sys.platform == "darwin" else 1024
        return {"megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6}

    return work


ALPHA_BETA = ("open_spiel", "alpha_beta_search", "tic_tac_toe")
CONNECT_FOUR = (6, "ConnectFour((6, 7), 4)")
PLAYOUTS = [("open_spiel_playouts", False), ("open_spiel_playouts", True)]
ROWS = {
    "minimax, 3x3": [("ours", "minimax", (3, 3)), ("open_spiel", "expectiminimax", "tic_tac_toe")],
    "minimax, 4x4 to depth 5": [
        ("ours", "minimax", (4, 4), 4, 5),
        ("open_spiel", "expectiminimax", "mnk(m=4,n=4,k=4)", 5),
    ],
    "minimax, 3x3x3 to depth 4": [
        ("ours", "minimax", (3, 3, 3), 3, 4),
        ("open_spiel", "expectiminimax", "gomoku(dims=3,size=3,connect=3)", 4),
    ],
    "alphabeta, 3x3": [("ours", "alphabeta", (3, 3)), ALPHA_BETA],
    "Connect Four, 500 playouts": [("lessons_playouts", *CONNECT_FOUR), *PLAYOUTS],
    "Connect Four, minimax to depth 5": [
        ("lessons_minimax", *CONNECT_FOUR, 5),
        ("open_spiel", "expectiminimax", "connect_four", 5),
    ],
    "Bits, 500 playouts": [("lessons_playouts", 8, "Bits(0, 0, 1)"), *PLAYOUTS],
    "expectiminimax, Pig to depth 7": [
        ("pig", 7),
        ("open_spiel", "expectiminimax", "pig(winscore=20)", 7),
    ],
    "solve, 3x3": [("ours", "solve", (3, 3)), ALPHA_BETA],
    **{
        f"solve, 4x4, {k} in a row": [
            ("ours", "solve", (4, 4), k),
            ("open_spiel", "alpha_beta_search", f"mnk(m=4,n=4,k={k})"),
            ("easy_ai", k),
        ]
        for k in (3, 4)
    },
    "solve, 3x3x3": [
        ("ours", "solve", (3, 3, 3)),
        ("open_spiel", "alpha_beta_search", "gomoku(dims=3,size=3,connect=3)"),
    ],
    "next_move, 3x3x3, level 4, worst": [("worst_move", (3, 3, 3), 4)],
    "next_move, 4x4x4, level 3, worst": [("worst_move", (4, 4, 4), 3)],
    "forced_win, 4x4x4 openings, worst": [("forced_wins",)],
    "proven_move, worst": [("proven_moves",)],
    "count_nodes, 4x4": [("peak_memory", "count_nodes", (4, 4))],
    "build_tree, 3x3": [("peak_memory", "build_tree", (3, 3))],
    "draw_tree, 101 boards": [("drawing",)],
    "draw_sunburst, 3x3": [("sunburst",)],
    "draw_sunburst, alpha-beta's trace": [("sunburst", "alphabeta")],
    "SunburstWidget, worst click": [("worst_click",)],
    "explorer, 22 steps as PDF": [("slides", ".pdf")],
    "explorer, 22 steps as GIF": [("slides", ".gif")],
    "trace, alphabeta on 3x3": [("tracing", "alphabeta")],
    "trace, minimax on 3x3": [("tracing", "minimax")],
    "explorer, whole tree, worst step": [("worst_step", "XOX .O. .X.")],
    "explorer, path view, worst step": [("worst_step", "... ... ...")],
}


def timed(work):
    # The set-up, or an earlier step, may have warmed it.
    ttt.squares.symmetry._symmetries_that_keep.cache_clear()
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def measure(tasks):
    """Each task's best run, or None if it does not finish. They take turns, to share any noise."""
    runs = [[] for _ in tasks]
    for _ in range(REPEATS):
        for task, done in zip(tasks, runs, strict=True):
            if None in done or sum(run["seconds"] for run in done) > PATIENCE:
                continue
            command = [sys.executable, __file__, json.dumps(task)]
            try:
                done.append(json.loads(subprocess.check_output(command, timeout=PATIENCE)))
            except subprocess.TimeoutExpired:
                done.append(None)
    return [min(filter(None, done), key=lambda run: run["seconds"], default=None) for done in runs]


def main():
    try:
        peers = ", ".join(f"{name} {version(name)}" for name in ("open-spiel", "easyAI"))
    except PackageNotFoundError:
        sys.exit("The peers are missing. From the checkout, run: pip install -e '.[benchmark]'")
    print(f"Python {platform.python_version()}, {platform.machine()}, {peers}")
    for name, tasks in ROWS.items():
        mine, *others = measure(tasks)
        parts = [f"{name:34} {mine['seconds']:7.4f} s" if mine else f"{name:34} did not finish"]
        if mine and "typical" in mine:
            parts.append(f"median {mine['typical']:.4f} s, mean {mine['mean']:.4f} s")
        if mine and "megabytes" in mine:
            parts.append(f"{mine['megabytes']:.0f} MB")
        for peer, theirs in zip(tasks[1:], others, strict=True) if mine else ():
            if theirs:
                ratio = theirs["seconds"] / mine["seconds"]
                parts.append(f"{peer[0]} {theirs['seconds']:.4f} s ({ratio:,.2f}x)")
            else:
                parts.append(f"{peer[0]} over {PATIENCE} s")
        print("   ".join(parts), flush=True)
    from tools import (
        benchmark_marking,  # Only here, to keep their libraries out of the memory figures.
        benchmark_tournament,
    )

    benchmark_tournament.main()
    benchmark_marking.main()


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    else:
        set_up, *arguments = json.loads(sys.argv[1])
        seconds, result = timed(globals()[set_up](*arguments))
        print(json.dumps({"seconds": seconds} | (result if isinstance(result, dict) else {})))
