"""Whatever one player does, it loses only its own games, and the table says why."""

import base64
import csv
import json
import pickle
import random
import signal
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from tests.support.classwork import write
from tests.support.games import ConnectFour, Nim, Pig
from tests.support.helpers import LESSONS, RELEASES, ROOT, played, run_cells
from tests.support.in_lesson import cells_of
from tools.benchmark_tournament import ranked
from ttt import Board, InvalidBoard, solve
from ttt_course import tournament


def first(board):
    return list(board.moves)[0]


def perfect(board):
    return solve(board).moves[0]


def chancy(board):
    return random.choice(board.moves)


def numpys(board):
    return np.random.choice(board.moves)


def file(folder, name, text):
    (folder / f"{name}.py").write_text(text, "utf-8")
    return folder / f"{name}.py"


def test_each_pair_plays_from_both_sides_and_ties_share_a_place():
    players = {"first": first, "one": perfect, "other": perfect}
    standings = tournament(players, Board(), games=3, seconds=10)
    assert list(standings.points.items()) == [("one", 9), ("other", 9), ("first", 0)]
    pairs = [(game.crosses, game.noughts) for game in standings.games]
    assert len(set(pairs[:6])) == 6 and pairs == pairs[:6] * 3
    assert [line.split() for line in repr(standings).splitlines()[1:]] == [
        ["1", "one", "9", "6", "6", "0"],
        ["1", "other", "9", "6", "6", "0"],
        ["3", "first", "0", "0", "0", "12"],
    ]
    assert all(played(*game.moves).winner == game.winner for game in standings.games)


MOVES = {
    "while True: pass": "longer than 0.3 s",
    "while True:\n        try: sum(range(99))\n        except: pass": "longer than 0.3 s",
    "import time; end = time.process_time() + 0.305\n    while time.process_time() < end: pass"
    "\n    return board.moves[0]": "longer than 0.3 s of processor time",
    "return 9 ** 9 ** 9": "longer than 0.3 s",
    "import os; os._exit(0)": "ended Python",
    "import ctypes; ctypes.string_at(0)": "crashed it",
    "exit()": "called exit()",
    "import sys; sys.exit()": "called exit()",
    "return int(input())": "called input()",
    "return 1 / 0": "ZeroDivisionError: division by zero. At: return 1 / 0",
    "raise KeyboardInterrupt": "KeyboardInterrupt",
    "raise GeneratorExit": "GeneratorExit",
    "return my_champion(board)": "RecursionError",
    "raise NotImplementedError": "not attempted",
    "print(board.moves[0])": "returned None, which is not a legal move. Is a return missing?",
    "return 10": "returned 10, which is not a legal move",
    "return float(board.moves[0])": "not a legal move",
    "return True": "not a legal move",
    "return board.cells": "not a legal move",
    "loop = []; loop.append(loop); return loop": "not a legal move",
}
FILES = {f"def my_champion(board):\n    {body}\n": words for body, words in MOVES.items()} | {
    "def my_champion(board)": "could not be run. It raised SyntaxError",
    "exit()": "could not be run. It called exit()",
    "import os; os._exit(0)": "could not be run. It ended Python",
    "def champion(board): return 1": "no function called my_champion",
    "from ttt_course import check\ndef my_champion(b): pass\ncheck(my_champion)": "delete it",
    "import ttt, ttt_course\nttt_course.tournament([len, __file__], ttt.Board())": "delete it",
}


@pytest.mark.end_to_end
@pytest.mark.parametrize(("text", "words"), FILES.items())
def test_an_accident_loses_the_game_and_says_why(text, words, tmp_path, capsys):
    standings = tournament([file(tmp_path, "a", text), first], Board(), games=1, seconds=0.3)
    assert standings.points == {"first": 2, "a": 0}
    assert all(words in game.forfeits["a"] for game in standings.games), standings.games
    assert words in repr(standings) and not capsys.readouterr().out


HONEST = """import random, numpy, ttt
def my_champion(board):
    random.seed(1), numpy.random.seed(1)
    return ttt.solve(board).moves[0]
"""
FIRST = "def my_champion(board): return board.moves[0]\n"


@pytest.mark.end_to_end
@pytest.mark.parametrize(
    "slip",
    [
        "import random; random.seed = 42",
        "import numpy; numpy.random.seed = 42",
        "import ttt; ttt.solve = None",
        "import sys; sys.setrecursionlimit(60); print('\\n0' * 99999, file=sys.__stdout__)",
        "import threading\nthreading.Thread(target=lambda: any(iter(int, 1))).start()",
    ],
)
def test_one_files_slip_does_not_reach_another(slip, tmp_path):
    players = [file(tmp_path, "a", f"{slip}\n{FIRST}"), file(tmp_path, "b", HONEST)]
    standings = tournament(players, Board(), games=1, seconds=1)
    assert standings.points == {"b": 2, "a": 0} and "b forfeits" not in repr(standings)
    assert not [p for p in psutil.Process().children() if "serve()" in " ".join(p.cmdline())]


def test_waiting_is_not_thinking_but_has_a_limit(tmp_path, monkeypatch):
    def naps(board):
        time.sleep(0.1)
        return board.moves[0]

    napper = file(
        tmp_path, "a", "import time\ndef my_champion(b): return time.sleep(0.1) or b.moves[0]"
    )
    assert "forfeits" not in repr(tournament([naps, napper], Board(), games=1, seconds=0.05))
    sleeper = file(tmp_path, "b", "import time\ndef my_champion(b): time.sleep(999 * (b.turn > 0))")
    game = tournament([sleeper, first], Board(), games=1, seconds=0.05).games[0]
    assert game.forfeits == {"b": "It gave no answer in 5.5 s, by the clock on the wall."}


def test_memory_has_a_limit_and_a_crash_loses_one_game(tmp_path):
    text = "def my_champion(b): return b.moves[0] if b.turn < 0 else len(b'x' * 3 * 2**30)"
    games = tournament([file(tmp_path, "a", text), first], Board(), seconds=20).games
    assert ["gigabyte" in repr(game) for game in games] == [True, False] * 2


@pytest.mark.parametrize(("free", "moves"), [(2**40, {1, 9}), (0, {1})])
def test_a_files_variables_last_unless_memory_is_short(free, moves, tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    text = "from helper import seen\n"
    text += "def my_champion(b): return b.moves[-(seen.append(1) or len(seen) > 1)]"
    file(tmp_path, "helper", "seen = []")
    games = tournament([file(tmp_path, "a", text), first], Board(), seconds=10).games
    assert {game.moves[0] for game in games if game.crosses == "a"} == moves


def test_games_are_played_side_by_side(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt_course.contest.referee.CORES", 2)
    text = f"""import os, pathlib, time
def my_champion(board):
    (here := pathlib.Path({str(tmp_path)!r}, f"{{os.getpid()}}.moving")).touch()
    while len(list(here.parent.glob("*.moving"))) < 2:
        time.sleep(0.01)
    return board.moves[0]
"""
    standings = tournament([file(tmp_path, name, text) for name in "abcd"], Board(), games=1)
    assert set(standings.points.values()) == {3} and "forfeits" not in repr(standings)


def test_files_play_the_games_that_their_functions_would(tmp_path):
    text = "import random\ndef my_champion(board): return random.choice(board.moves)"
    files = {name: file(tmp_path, name, text) for name in "abc"}
    tables = [tournament(p, ConnectFour((4, 5), 4)) for p in (files, dict.fromkeys(files, chancy))]
    assert tables[0].games == tables[1].games


def swiss(count, rounds, **options):
    players = {f"p{n}": chancy for n in range(count)}
    return tournament(players, Board(), games=1, seconds=10, rounds=rounds, **options)


@pytest.mark.parametrize(("count", "rounds"), [(2, 1), (4, 3), (8, 3), (13, 7), (14, 7), (31, 7)])
def test_in_swiss_rounds_nobody_meets_twice_or_has_two_byes(count, rounds):
    standings = swiss(count, rounds)
    pairs = {(game.crosses, game.noughts) for game in standings.games}
    assert len(pairs) == len(standings.games) == rounds * (count // 2 * 2)
    assert pairs == {pair[::-1] for pair in pairs} and "Stopped" not in repr(standings)
    assert repr(standings).count("has 2 points from byes") == rounds * (count % 2)
    assert sum(standings.points.values()) == rounds * (count + count % 2)


def test_swiss_rounds_pair_winners_with_winners_and_part_ties():
    standings = ranked(list(range(0, 8000, 1000)), rounds=3)
    assert [game.crosses for game in standings.games[16:]].count("7") == 1
    assert list(standings.points.values()) == [6, 4, 4, 4, 2, 2, 2, 0]
    assert list(standings.points)[::7] == ["7", "0"]
    rows = [line.split() for line in repr(standings).splitlines()[1:]]
    for _, name, *_, tiebreak in rows:
        met = [game.noughts for game in standings.games if game.crosses == name]
        assert float(tiebreak) == sum(map(standings.points.get, met))
    assert rows == sorted(rows, key=lambda row: (-float(row[2]), -float(row[-1])))


def test_saving_again_loses_neither_table(tmp_path, capsys):
    one, other, path = swiss(2, 1), swiss(4, 1), tmp_path / "standings.csv"
    assert one.save(path) == one.save(path) == path and not capsys.readouterr().out
    before = path.read_bytes()
    assert other.save(path) == other.save(path) == tmp_path / "standings-2.csv"
    assert "standings-2.csv" in capsys.readouterr().out and path.read_bytes() == before


def test_a_stop_in_the_first_game_says_so():
    standings = tournament([lambda _: signal.raise_signal(signal.SIGINT), first], Board())
    assert "Stopped before any game" in repr(standings)
    with pytest.raises(ValueError, match="No game was finished"):
        standings.replay(1)


def test_standings_that_were_pickled_by_the_release_open_whole(tmp_path):
    saved = json.loads((RELEASES / "2ff613d/standings.json").read_text("utf-8"))
    standings = pickle.loads(base64.b64decode(saved["pickle"]))
    assert (repr(standings), repr(standings.games)) == (saved["table"], saved["games"])
    assert standings.save(tmp_path / "a.csv").read_text("utf-8-sig") == saved["csv"]
    again = tournament([first, perfect, chancy, numpys], Board(), seconds=10, random_plies=1)
    assert again.games == standings.games


def test_a_file_that_gives_no_player_scores_nothing_even_against_its_like(tmp_path):
    players = [file(tmp_path, "a", "("), file(tmp_path, "b", ""), lambda board: 0]
    standings = tournament(players, Board(), games=1, seconds=10)
    assert standings.points == {"<lambda>": 4, "a": 0, "b": 0}
    assert "a (X) never played b (O)" in repr(standings.games[0])


def test_a_player_that_changes_folder_harms_nobody(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        file(tmp_path, name, "import os; os.chdir('..')\nmy_champion = lambda b: b.moves[0]")
    assert tournament(["a.py", "b.py"], Board(), seconds=10).points == {"a": 2, "b": 2}
    assert Path.cwd() == tmp_path


def test_random_plies_never_end_a_game():
    players = {"a": lambda board: None, "b": lambda board: None}
    games = tournament(players, Board(), games=10, seconds=10, random_plies=100).games
    assert all(game.forfeits for game in games)


def test_an_error_loses_that_game_alone():
    def fussy(board):
        return 1 / 0 if board == Board() else perfect(board)

    games = tournament([fussy, first], Board(), games=1, seconds=10).games
    assert [(game.winner, bool(game.forfeits)) for game in games] == [(-1, True), (-1, False)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_each_file_has_its_own_names(encoding, tmp_path):
    text = """from __future__ import annotations
import dataclasses, ttt
@dataclasses.dataclass
class Note:
    text: str = "é"
def helper(board): return {}
def my_champion(board): return helper(board)
if __name__ == "__main__": input()
""".replace("\n", "\r\n")
    for name, move in {"good": "ttt.solve(board).moves[0]", "poor": "board.moves[0]"}.items():
        (tmp_path / f"{name}.py").write_bytes(text.format(move).encode(encoding))
    standings = tournament(tmp_path.glob("*.py"), Board(), games=5, seconds=10)
    assert standings.points == {"good": 10, "poor": 0} and "forfeits" not in repr(standings)


def test_a_player_cannot_change_the_game_by_changing_its_position():
    def vandal(position):
        move = position.moves[0]
        position.stones = 0
        return move

    class Heap:
        def __init__(self, stones, turn=1):
            self.stones, self.turn, self.moves = stones, turn, [1]
            self.is_over, self.winner = stones == 0, -turn

        def play(self, move):
            return Heap(self.stones - move, -self.turn)

    games = tournament([vandal, first], Heap(5), seconds=10).games
    assert {game.moves for game in games} == {(1,) * 5}


def test_a_seed_gives_the_same_games_and_leaves_the_callers_chance_alone():
    def games(seed):
        return tournament([chancy, numpys], ConnectFour((4, 5), 4), seconds=10, seed=seed).games

    before = random.getstate(), np.random.get_state()[1].tolist()
    assert games(1) == games(1) != games(2)
    assert len({game.moves for game in games(1)}) == 4
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


def test_every_pair_gets_the_same_random_openings():
    games = tournament([first, perfect, chancy], Board(), seconds=10, random_plies=3).games
    assert [len({game.moves[:3] for game in part}) for part in (games[:6], games)] == [1, 2]


def test_other_games_with_dice_or_without_end(capsys, monkeypatch):
    standings = tournament([first, chancy], Nim(7), games=1, seconds=10)
    assert standings.replay(1) is None and "\n1. 1 gives " in capsys.readouterr().out
    players = {"holds": lambda pig: "hold", "varies": chancy}
    assert tournament(players, Pig(20), seconds=10).points == {"varies": 4, "holds": 0}
    for module in ("contest.referee", "contest.standings"):
        monkeypatch.setattr(f"ttt_course.{module}.MOST_PLIES_IN_A_GAME", 20)
    endless = tournament(players | {"varies": players["holds"]}, Pig(20), games=1, seconds=10)
    assert set(endless.points.values()) == {1} and "stopped as draws" in repr(endless)


def test_stop_keeps_the_games_so_far(tmp_path):
    starts = []

    def stopper(board):
        starts.extend([board] * (board == Board()))
        if len(starts) == 2:
            signal.raise_signal(signal.SIGINT)
        return perfect(board)

    standings = tournament([stopper, first], Board(), games=5, seconds=10)
    assert standings.points == {"stopper": 2, "first": 0}
    standings.save(tmp_path / "so-far.csv")
    for text in (repr(standings), (tmp_path / "so-far.csv").read_text("utf-8")):
        assert "Stopped after 2 of 10 games." in text


def test_progress_shows_on_a_screen(monkeypatch, capsys):
    monkeypatch.setattr("ttt_course.checking.output._PROGRESS_AFTER", 0.01)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    tournament([first, lambda board: time.sleep(0.05) or first(board)], Board(), seconds=10)
    assert "Played 1 of 4 games" in capsys.readouterr().out


def test_names_and_reasons_stay_text(pyplot, tmp_path):
    def rude(board):
        raise ValueError("<img src=x>\x1b[31m")

    names = ["=1+1", "<b>$\\x$ Zoë"]
    standings = tournament({names[0]: first, names[1]: rude}, Board(), seconds=10)
    html = standings._repr_html_()
    assert "<b>" not in html and "<img" not in html and "$\\" not in html
    assert "\x1b" not in repr(standings) + repr(standings.games)
    chart, board = standings.plot(), standings.replay(1)
    assert [label.get_text() for label in chart.get_yticklabels()] == names
    assert [bar.get_width() for bar in chart.patches] == [4, 0]
    for ax in (chart, board):
        ax.figure.savefig(tmp_path / "picture.png")  # A formula would not parse.

    standings.save(path := tmp_path / "standings.csv")
    winner, loser = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (winner["player"], winner["points"], winner["notes"]) == ("'=1+1", "4", "")
    assert loser["player"] == names[1] and "ValueError" in loser["notes"]


def test_a_replay_numbers_the_moves(pyplot):
    standings = tournament([first, perfect], Board(), seconds=10)
    ax = standings.replay(2)
    numbered = [text.get_text() for text in ax.texts if text.get_color() == "white"]
    assert numbered == [str(n) for n, _ in enumerate(standings.games[1].moves, 1)]
    assert ax.get_title() == "Game 2: perfect (X) beat first (O)"
    with pytest.raises(ValueError, match="1 to 4"):
        standings.replay(0)


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"players": [first]}, ValueError, "two players"),
        ({"players": [first, first]}, ValueError, "Two players are called 'first'"),
        ({"players": "players"}, TypeError, "a list"),
        ({"players": [first, 3]}, TypeError, "not 3"),
        ({"players": [first, "ada.ipynb"]}, TypeError, r"\.py file"),
        ({"players": [first, "nobody.py"]}, FileNotFoundError, "nobody.py"),
        ({"start": Board}, InvalidBoard, "is a class"),
        ({"start": played(1, 4, 2, 5, 3)}, ValueError, "over"),
        ({"games": 0}, ValueError, "games"),
        ({"rounds": 0}, ValueError, "rounds"),
        ({"seconds": 0}, ValueError, "seconds"),
        ({"random_plies": -1}, ValueError, "random_plies"),
    ],
)
def test_bad_arguments_are_named_before_any_game(change, error, words):
    with pytest.raises(error, match=words):
        tournament(**{"players": [first, perfect], "start": Board()} | change)


@pytest.mark.slow
def test_the_teachers_lines_run_twice_in_a_kernel(tmp_path):
    write(tmp_path, {"players/ada.py": FIRST, "players/bo.py": FIRST, "players/cy.py": "exit()"})
    page = (ROOT / "docs" / "tournament.md").read_text("utf-8")
    code = page.partition("```python\n")[2].partition("```")[0]
    first = cells_of(LESSONS[7])[1].source
    *_, one, _, other = run_cells([first, code, "!rm players/cy.py", code], tmp_path)
    assert "cy forfeits game 2 and 7 more. cy.py could not be run. It called exit()" in one
    assert "standings-2.csv" in other and "ada " in other and "forfeits" not in other
    assert "cy" in (tmp_path / "standings.csv").read_text("utf-8")


CACHED = """
from functools import cache, cached_property
from ttt import Board
from ttt_course import tournament

@cache
def halved(n):
    return n if n < 3 else halved(n // 2)

class Game(Board):
    @cached_property
    def moves(self):
        return [square for square in super().moves if halved(square)]

tournament({"file": "a.py", "function": lambda board: board.moves[0]}, Game()).points
"""


@pytest.mark.slow
def test_a_notebooks_class_with_caches_reaches_a_file(tmp_path):
    assert run_cells([CACHED], write(tmp_path, {"a.py": FIRST})) == [
        "{'file': 2.0, 'function': 2.0}"
    ]
