"""Right answers pass in any style, wrong ones fail, and a cause that is named is the true one."""

import ast
import base64
import builtins
import io
import pickle
import random
import re
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from tests.support.answering import answer, cause, checked, model_source, run
from tests.support.helpers import RELEASED_EXERCISES, ROOT
from tests.support.in_lesson import (
    lesson_of,
    steps_with,
    typed,
    variables_for,
    variables_with_answers,
)
from ttt import Board, alphabeta
from ttt_course import check
from ttt_course.checking.values import shown
from ttt_course.lessons import EXERCISES

slow = pytest.mark.slow

TABLE = """
def my_winner(cells):
    marks = [None, *cells.flat]
    for a, b, c in [(1,2,3), (4,5,6), (7,8,9), (1,4,7), (2,5,8), (3,6,9), (1,5,9), (3,5,7)]:
        if marks[a] == marks[b] == marks[c] != EMPTY:
            return marks[a]
    return NO_WINNER
"""
ORDERED = "for move in sorted(board.moves, key=lambda m: {}):".format
LOOP = "for move in board.moves:\n            best"
MAX_CUT = "max(alpha, best)\n            if alpha >= beta:"
MIN_CUT = "min(beta, best)\n            if alpha >= beta:"
NO_CUTS = ("if alpha >= beta", "if False")
CACHED = ("def my_alphabeta", "@functools.cache\ndef my_alphabeta")
NEGAMAX = """
def negamax(board, alpha, beta):
    if board.is_over:
        return board.winner * board.turn
    for child in sorted(map(board.play, board.moves), key=lambda c: -board.turn * open_lines(c)):
        alpha = max(alpha, -negamax(child, -beta, -alpha))
        if alpha >= beta:
            return beta
    return alpha
def my_alphabeta(board, alpha, beta):
    return negamax(board, alpha, beta) if board.turn == 1 else -negamax(board, -beta, -alpha)
"""
TEXTBOOK = """
def max_value(state, a, b):
    if state.is_over: return state.winner
    v = -inf
    for move in reversed(state.moves):
        v = max(v, min_value(state.play(move), a, b))
        if v >= b: return v
        a = max(a, v)
    return v
def min_value(state, a, b):
    if state.is_over: return state.winner
    v = inf
    for move in random.sample(state.moves, len(state.moves)):
        v = min(v, max_value(state.play(move), a, b))
        if v <= a: return v
        b = min(b, v)
    return v
def my_alphabeta(board, alpha, beta):
    return (max_value if board.turn == CROSSES else min_value)(board, alpha, beta)
"""
FULL_WINDOW_AT_THE_TOP = """
def my_alphabeta(board, alpha, beta):
    values = [helper(board.play(move), -inf, inf) for move in board.moves] or [board.winner]
    return max(values) if board.turn == CROSSES else min(values)
"""
OVER_CACHED_MINIMAX = """
@functools.cache
def my_minimax(board):
    values = [my_minimax(board.play(move)) for move in board.moves] or [board.winner]
    return max(values) if board.turn == CROSSES else min(values)
def my_alphabeta(board, alpha, beta):
    if board.is_over:
        return board.winner
    best = -inf * board.turn
    for move in board.moves:
        best = (max if board.turn == CROSSES else min)(best, my_minimax(board.play(move)))
        if best >= beta if board.turn == CROSSES else best <= alpha:
            break
    return best
"""
REMEMBERING = """
plain, known = my_alphabeta, {}
def my_alphabeta(board, alpha, beta):
    key = (board.cells.tobytes(), alpha, beta)
    if key not in known:
        known[key] = plain(board, alpha, beta)
    return known[key]
"""
DEEP_LOOK = """
def look(board, depth):
    if depth == 0 or board.is_over:
        return board.winner
    values = [look(board.play(move), depth - 1) for move in board.moves]
    return max(values) if board.turn == CROSSES else min(values)
def my_alphabeta"""
HEAPS = """
from typing import NamedTuple
class MyHeaps(NamedTuple):
    piles: tuple
    turn: int
    @property
    def moves(self):
        return tuple((i, n) for i, size in enumerate(self.piles) for n in range(size, 0, -1))
    @property
    def is_over(self):
        return not any(self.piles)
    @property
    def winner(self):
        return -self.turn
    def play(self, move):
        piles = tuple(size - move[1] * (i == move[0]) for i, size in enumerate(self.piles))
        return MyHeaps(piles, -self.turn)
"""

STARTS = """
def my_minimax(board):
    if board.is_over:
        return board.winner
    best = -START * board.turn
    for move in board.moves:
        best = (max if board.turn == CROSSES else min)(best, my_minimax(board.play(move)))
    return best
"""
SAMPLER_FROM_MINUS_ONE = """
def my_sampler(board, playouts):
    best_move, best = None, -1
    for move in board.moves:
        score = board.turn * sum(playout(board.play(move)) for _ in range(playouts)) / playouts
        if score > best:
            best_move, best = move, score
    return best_move
"""
QUICK = ("range(10)", "range(0)")

RIGHT = [
    ("my_display", '"X"', '"\\033[1;31mX\\033[0m"', '"O"', '"\\033[34mO\\033[0m"'),
    ("my_display", 'end=" "', 'end=" | "', "print()", 'print("\\n---+---+---")'),
    ("my_winner", TABLE),
    ("my_winner", "return CROSSES", "return np.where(True, CROSSES, NOUGHTS)"),
    ("my_winner", "return NO_WINNER", "return print('noise') or 0.0"),
    ("my_move", "int(text)", "int(text) if text.strip().isdecimal() else 0"),
    ("my_click", "str(reason)", '"Sorry! " + str(reason).upper()'),
    ("my_click", "except InvalidMove", "except ValueError", "str(reason)", "reason.args[0]"),
    ("my_move", "int(text)", "int(text.strip('()'))"),
    ("my_minimax", STARTS.replace("START", "inf")),
    ("my_player", "wins[0]", "np.int64(wins[-1])"),
    ("my_forks", "return forks", "return forks[::-1]"),
    ("my_minimax", "def my_minimax", "@functools.cache\ndef my_minimax"),
    ("my_best_move", "values.index(max(values))", "values.index(minimax(board).value)"),
    ("my_cut", "for value in values:", "while values:\n        value = values.pop(0)"),
    ("my_alphabeta", LOOP, ORDERED("not board.play(m).winner") + "\n            best"),
    ("my_alphabeta", "\ndef my_alphabeta", DEEP_LOOK,
     LOOP, ORDERED("-board.turn * look(board.play(m), 2)") + "\n            best"),
    ("my_alphabeta", "    if board.turn == CROSSES:\n        best",
     "    if any(board.play(m).winner for m in board.moves):\n        return board.turn\n"
     "    if board.turn == CROSSES:\n        best"),
    ("my_alphabeta", "return best", "return alpha if board.turn == CROSSES else beta"),
    ("my_alphabeta", *CACHED),
    ("my_alphabeta", NEGAMAX),
    ("my_alphabeta", TEXTBOOK),
    ("my_alphabeta", REMEMBERING),
    ("my_ordering", "+ others", "+ others[::-1]"),
    ("my_canonical", "return min(images)", "best = np.ravel(min(images))\n    "
     "return tuple(np.flatnonzero(best == 1)), tuple(np.flatnonzero(best == -1))"),
    ("my_canonical", "min(images)", "{str(image) for image in images}"),
    ("my_canonical", "min(images)", "np.array(max(images))"),
    ("my_is_line", "np.array_equal(place(b) - place(a), place(c) - place(b))",
     "(place(a) + place(c) == 2 * place(b)).all()"),
    ("my_evaluation", "1000 * board.winner", "inf * board.winner", "return open_lines(board)",
     "return 0"),
    ("my_nim_move", "return 1", "return random.randint(1, 3)"),
    ("MyHeaps", HEAPS),
    ("MyHeaps", "append((index, count))", "append([index, count])"),
    ("my_sampler", "random.choice", "random.SystemRandom().choice"),
    ("my_champion", *QUICK, "safe = []\n    for move in board.moves",
     "safe, moves = [], board.moves.copy()\n    random.shuffle(moves)\n    for move in moves"),
]  # fmt: skip

# The last item is part of the true cause, or "" where there is no evidence for any.
GAMES = "(games := lambda b: sum(games(b.play(m)) for m in b.moves) or 1)"
WRONG = [
    ("my_display", "3 * row + column + 1", '"."', "yours show none"),
    ("my_display", "+ column + 1", "+ column", "start at 0"),
    ("my_display", ', end=" "', "", "line of its own"),
    ("my_display", "cells[row, column]", "cells[column, row]", "down a column"),
    ("my_display", "3 * row + column", "row + column", ""),
    ("my_winner", TABLE.replace("(4,5,6)", "(4,5,8)"), ""),
    ("my_winner", TABLE.replace(" != EMPTY", ""), "only on boards with an empty line"),
    ("my_winner", ", np.fliplr(cells).diagonal()", "", "never finds (3, 5, 7)."),
    ("my_winner", "lines.append(cells[:, index])", "", "never finds the columns"),
    ("my_winner", "== 3 * NOUGHTS", "== 6", "none of NOUGHTS"),
    ("my_winner", "    lines = [", "    if cells.all(): return 0\n    lines = [", "full board"),
    ("my_winner", "return NO_WINNER", "print(NO_WINNER)", "Printing is not returning"),
    ("my_winner", "return NO_WINNER", "found = None\n    return found", ""),
    ("my_winner", "return CROSSES", "return True", "type bool"),
    ("my_winner", "line.sum() == 3 * CROSSES", "line == CROSSES", ""),
    ("my_winner", "return NO_WINNER", "cells[0, 0] = 1\n    return 0", "changes the cells"),
    ("my_move", "int(text)", "int(float(text))", ""),
    ("my_move", "    if square < 1 or", "    cells.flat[square - 1]\n    if square < 1 or", ""),
    ("my_move", "square < 1 or square > 9", "square not in range(1, 9)", ""),
    ("my_move", "square < 1 or", "square < 0 or", ""),
    ("my_move", "return square", "print(square)", "printing is not returning"),
    ("my_move", "except ValueError", "except KeyError", ""),
    ("my_move", "return None", "return False", "refuses with False"),
    ("my_move", "!= EMPTY", "== 7", ""),
    ("my_move", """
        def my_move(text, cells):
            if text.strip().lstrip("-").isdecimal() and 1 <= int(text) <= 9:
                return None if cells.flat[int(text) - 1] else int(text)
        """, ""),
    ("my_move", """
        def my_move(text, cells):
            if text.strip().isdecimal() and 1 <= int(text) <= 9:
                return None if cells.flat[int(text) - 1] else int(text)
        """, ""),
    ("my_move", "    try:", "    raise NotImplementedError\n    try:", "Remove that line"),
    ("my_status", '"CROSSES wins"', '"Crosses wins!"', "Capitals, spaces and punctuation"),
    ("my_status", '"NOUGHTS wins"', '"NOUGHTS lose"', "not one of the exercise's five"),
    ("my_status", "winner == CROSSES", 'winner == "CROSSES"',
     "winner == NOUGHTS", 'winner == "NOUGHTS"', ""),
    ("my_status", '    return "NOUGHTS to move"', "    raise NotImplementedError",
     "Remove that line"),
    ("my_status", 'return "CROSSES wins"', 'return "NOUGHTS to moveCROSSES winsa draw"', "five"),
    ("my_status", "board.winner ==", "board.winner == -1 *", "names the loser"),
    ("my_status", "board.is_over", "board.is_over()", ""),
    ("my_click", "str(reason)", "str(InvalidMove)", "the reason that play gave"),
    ("my_click", "str(reason)", '"That square is taken."', "the reason that play gave"),
    ("my_click", "str(reason)", 'f"Square {square} is taken. Choose a free one."', "play gave"),
    ("my_click", "play(square)", "play(square - 1)", ""),
    ("my_click", "message = str(reason)", "message += str(reason)", "old message is still there"),
    ("my_click", "game.board = game.board.play", "game.board.play", "has not changed"),
    ("my_click", "game.message = str(reason)", "pass", "old message is still there"),
    ("my_click", "str(reason)", "reason", "only show text"),
    ("my_click", 'game.message = ""', "pass", "old message is still there"),
    ("my_player", "len(wins) > 0", "wins and not finishing_squares(board, -board.turn)",
     "a win comes first"),
    ("my_player", "len(blocks) > 0", "False", ""),
    ("my_player", "len(blocks) > 0", "blocks and blocks[0] != 9", ""),
    ("my_forks", " and square not in squares", "", "threatens the squares [9]"),
    ("my_forks", ">= 2", ">= 1", "threatens the squares [5]"),
    ("my_forks", "not after.is_over and ", "", "the game is over"),
    ("my_count", "count = 1", "count = int(board.is_over)", "only the finished"),
    ("my_count", "my_count(board.play(move))", f"{GAMES}(board.play(move))", ""),
    ("my_count", "my_count(board.play(move))", "my_count(board)", "The calls go"),
    ("my_count", "count = 1", "global count\n    count = globals().get('count', 0) + 1",
     "Asked this again"),
    ("my_minimax", "my_minimax(board.play(move))", "board.play(move).winner", ""),
    ("my_minimax", "return min(values)", "return max(values)", "both players take the largest"),
    ("my_minimax", "values = []", "values = [0]", ""),
    ("my_minimax", "if board.is_over", "if board.winner", ""),
    ("my_minimax", "return board.winner", "return board.winner * board.turn",
     "append(my_minimax", "append(-my_minimax", "min(values)", "max(values)", "player on turn"),
    ("my_minimax", "max(values)", "values[-1]", "min(values)", "values[-1]", "only the last child"),
    ("my_minimax", "in board.moves", "in board.moves[:1]", "only the first child"),
    ("my_minimax", STARTS.replace("START", "2"), ""),
    ("my_minimax", STARTS.replace("START", "999"), ""),
    ("my_minimax", STARTS.replace("START", "1e9"), ""),
    ("my_minimax", "return board.winner", "return check_for_winner(board.cells)", "TextbookTree"),
    ("my_minimax", "return board.winner", "return np.sign(board.winner)", ""),
    ("my_minimax", "play(move)))",
     "play(move)))\n        if values[-1] == board.turn == 1: break", ""),
    ("my_minimax", "play(move)))",
     "play(move)))\n        if values[-1] == board.turn == -1: break", ""),
    ("my_best_move", "index(min(values))", "index(max(values))", "largest value for both"),
    ("my_best_move", "def my_best_move(board): return board.moves", "type tuple"),
    ("my_best_move", "def my_best_move(board): return my_minimax(board)", "not the move"),
    ("my_best_move", """
        def value(board, is_max):
            values = [value(board.play(move), not is_max) for move in board.moves]
            return (max if is_max else min)(values, default=board.winner)
        def my_best_move(board):
            turn = board.turn
            return max(board.moves, key=lambda m: turn * value(board.play(m), turn == 1))
        """, ""),
    ("my_best_move", """
        def my_best_move(board):
            return max(board.moves, key=lambda m: board.turn * (minimax(board.play(m)).move or 0))
        """, ""),
    ("my_best_move", model_source("my_cut") + """
def my_best_move(board):
    best = -inf
    for move in board.moves:
        window = (best, inf) if board.turn == CROSSES else (-inf, -best)
        value = board.turn * my_alphabeta(board.play(move), *window)
        if value >= best:
            best, choice = value, move
    return choice
""", ""),
    ("my_misere", "board.turn == CROSSES", "board.turn != CROSSES", "players are swapped"),
    ("my_misere", "append(my_misere(", "append(my_minimax(", "It calls my_minimax"),
    ("my_misere", "-board.winner", "board.winner", "the ordinary game"),
    ("my_cut", "<= alpha", "< alpha", "equal to alpha"),
    ("my_alphabeta", MAX_CUT, MAX_CUT.replace("alpha >= beta", "False"), ""),
    ("my_alphabeta", MIN_CUT, MIN_CUT.replace("alpha >= beta", "False"), ""),
    ("my_alphabeta", MAX_CUT, MAX_CUT.replace(">=", ">"), ""),
    ("my_alphabeta", MIN_CUT, MIN_CUT.replace(">=", ">"), ""),
    ("my_alphabeta", "max(alpha, best)", "best", "min(beta, best)", "best", ""),
    ("my_alphabeta", "max(alpha, best)", "best", ""),
    ("my_alphabeta", *NO_CUTS, ""),
    ("my_alphabeta", *NO_CUTS, *CACHED, ""),
    ("my_alphabeta", "my_alphabeta", "helper",
     "def my_cut", FULL_WINDOW_AT_THE_TOP + "def my_cut", ""),
    ("my_alphabeta", OVER_CACHED_MINIMAX, "It calls my_minimax"),
    ("my_alphabeta", "alpha = max(alpha, best)", "pass", "beta = min(beta, best)", "pass", ""),
    ("my_alphabeta", "beta = min(beta, best)", "pass", ""),
    ("my_alphabeta", "    if board.is_over", "    alpha, beta = -inf, inf\n    if board.is_over",
     ""),
    ("my_alphabeta", "best = max(", "my_alphabeta(board.play(move), alpha, beta); best = max(", ""),
    ("my_alphabeta", TEXTBOOK.replace("v <= a", "v < a"), ""),
    ("my_alphabeta", NEGAMAX.replace("-beta, -alpha))", "-inf, -alpha))"), ""),
    ("my_alphabeta", "return board.winner", "return -board.winner", ""),
    ("my_alphabeta", "if board.is_over", "if False", ""),
    ("my_alphabeta", "board.turn == CROSSES", "board.turn != CROSSES", "players are swapped"),
    ("my_alphabeta", "play(move), alpha, beta)", "play(move), beta, alpha)", ""),
    ("my_ordering", "wins + blocks + others", "sorted(board.moves, key=wins)", ""),
    ("my_ordering", "wins + blocks + others", "sorted(board.moves, key=finishing_squares)", ""),
    ("my_ordering", "wins + blocks", "blocks + wins", "8 comes before 7"),
    ("my_ordering", "elif move in blocking", "if move in blocking", "more than once"),
    ("my_canonical", "np.fliplr(turned)", "turned", "made by a mirror"),
    ("my_canonical", "min(images)", "int(cells.sum())", ""),
    ("my_square", "+ column + 1", "+ column", "first square is 1"),
    ("my_is_line", "np.array_equal(", "bool(np.equal(", "place(b))", "place(b)))", ""),
    ("my_is_line", "def my_is_line(a, b, c): return b - a == c - b", "wrap round"),
    ("my_open_lines", "return score", "return -score", "sign is turned"),
    ("my_open_lines", "board.lines", "Board().lines", ""),
    ("my_open_lines", "for square in line:", "x, y, z = line\n        for square in x, y, z:", ""),
    ("my_evaluation", "if board.winner !=", "if not board.cells.all() and board.winner !=",
     "return open_lines(board)", "return 0 if board.is_over else open_lines(board)",
     "must beat a draw"),
    ("my_evaluation", "if board.play(move).winner != NO_WINNER",
     "if len(board.lines[0]) == 3 and board.play(move).winner", "as good as won"),
    ("my_evaluation", "return open_lines(board)", "open_lines(board)", "no return"),
    ("my_display", "def my_display(cells): return cells", "should print"),
    ("my_evaluation", "500 * board.turn", "open_lines(board)", "as good as won"),
    ("my_evaluation", "1000 * board.winner", "board.winner", "must be the best"),
    ("my_nim_move", "return 1", "return 0", "takes 0 stones"),
    ("my_nim_move", "def my_nim_move(n): return my_nim_move(n - 4) if n > 4 else min(n, 3)",
     "my_nim_move(999993)"),
    ("MyHeaps", "self.is_over = sum", "self.over = sum", "if self.is_over", "if self.over",
     "needs is_over"),
    ("MyHeaps", HEAPS.replace("@property\n    def moves", "def moves"), "moves is a method"),
    ("MyHeaps", "self.winner = NO_WINNER", "pass", "needs winner"),
    ("MyHeaps", "self.moves = []", "self.moves = set()", "moves.append", "moves.add", ""),
    ("MyHeaps", "heaps[index] + 1)", "heaps[index])", ""),
    ("MyHeaps", "self.turn = turn", "self.turn = CROSSES = 1", ""),
    ("MyHeaps", "winner = -turn", "winner = turn", ""),
    ("MyHeaps", "-self.turn", "self.turn", "MyHeaps((0,), NOUGHTS)"),
    ("MyHeaps", "heaps[index] - count", "heaps[index] - 1", "MyHeaps((0,), NOUGHTS)"),
    ("MyHeaps", "return MyHeaps(tuple(heaps), -self.turn)",
     "self.turn *= -1\n        return MyHeaps(tuple(heaps), self.turn)", "has changed"),
    ("MyHeaps", "self.heaps = heaps", "self.heaps = list(heaps)", "heaps = list(self.heaps)",
     "heaps = self.heaps", "now goes differently"),
    ("my_sampler", "board.turn * total", "total", ""),
    ("my_sampler", "range(playouts)", "range(900)", "/ playouts", "", "as many playouts"),
    ("my_sampler", "playout(after)", "playout(board)", ""),
    ("my_sampler", "playout(after)", "minimax(after).value", "range(playouts)", "range(1)", ""),
    ("my_sampler", SAMPLER_FROM_MINUS_ONE, ""),
    ("my_sampler", "return position.winner",
     "return position.winner * (position.in_a_row == 3)", ""),
    ("my_champion", *QUICK, "return board.moves[0]", "return safe", "type list"),
    ("my_champion", "len(winning_moves(board.play(move))) == 0", "True", "range(10)",
     "range(0)", "can win on 17"),
    ("my_champion", "len(wins) > 0", "False", "range(10)", "range(0)", ""),
]  # fmt: skip


def names(rows):
    return [f"{row[0]}-{number}" for number, row in enumerate(rows)]


# What the lessons say of the steps that follow these exercises.
PROMISED = {
    "value_of(Board())": lambda value, _: value == 0,
    "your_machine(trap)": lambda _, text: "plays 13\n" in text,
    '"loses"': lambda _, text: re.findall(r"(.) (.) loses", text) == [(n, n) for n in "1234"],
}


@pytest.mark.end_to_end
@slow
@pytest.mark.parametrize("row", RIGHT, ids=names(RIGHT))
def test_other_styles_of_right_answer_pass_and_work_in_the_lessons_next_step(row, pyplot):
    name, function = row[0], answer(*row)
    report = check(function, exercise=name)
    assert report.status == "passed", report
    for lesson, code in steps_with(name):
        variables = variables_with_answers(lesson, code, **{name: function})
        value, printed = typed(code, variables)
        assert all(holds(value, printed) for part, holds in PROMISED.items() if part in code)
        assert not any(game.forfeits for game in getattr(variables.get("standings"), "games", ()))
        if name == "my_click":
            for _ in range(2):
                value.children[4].click()
            assert value.children[4].description == "X"
            assert "TAKEN" in value.children[10].value.upper()


@slow
@pytest.mark.parametrize("row", WRONG, ids=names(WRONG))
def test_a_wrong_answer_fails_with_its_true_cause_or_none_and_its_call_fails_in_the_lesson(row):
    name, *change, words = row
    report = check(function := answer(name, *change), exercise=name)
    assert report.status == "failed", report
    assert words in cause(report) if words else not cause(report), report

    details = report._details
    variables = variables_for(lesson_of(name), details["Call"]) | {name: function}
    if "Error" in details or details["Came back"] == "no such member":
        error = details.get("Error", "AttributeError").partition(":")[0]
        with pytest.raises(getattr(builtins, error, ValueError)):
            typed(details["Call"], variables)
    elif words != "Asked this again":  # That one never gives the same answer twice.
        tries = (typed(details["Call"], variables) for _ in range(200))
        assert any(is_as_reported(*outcome, details) for outcome in tries), report


def is_as_reported(value, printed, details):
    got = details["Came back"]
    if isinstance(value, SimpleNamespace):
        return (
            got == f"game.board is {shown(value.board)} and game.message is {shown(value.message)}"
        )
    if got == "the printout below":
        return printed.rstrip() == details["It printed"]
    if got.startswith("in 100 calls, always"):
        return str(value) in got
    if got.startswith("the right value, but"):
        return value in (-1, 0, 1)
    return (
        callable(value)
        if got == "a method"
        else shown(value) in re.split(r", (?=with|bec|and)|value | \((?=[A-Z])", got)
    )


def test_no_cause_in_the_lessons_checks_gives_an_order():
    """Different code gives the same answers, so an order may be one that the code obeys."""
    verbs = "Add|Ask|Build|Call|Compare|Go|Keep|Look|Make|Move|Name|Put|Return|Start|Test|Turn|Use"
    for path in (ROOT / "ttt_course" / "lessons").rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        docs = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docs:
                assert not re.search(rf"(^|\. )({verbs}) |must call", node.value), node.value


@slow
@pytest.mark.parametrize(
    ("row", "words"),
    [
        (("my_count", "count = 1", "count = int(board.is_over)"), "returned 1. It should be 2."),
        (("my_minimax", "max(values)", "min(values)"), "and CROSSES chooses, so it should be 1."),
        (("my_minimax", "return board.winner", "return np.sign(board.winner)"),
         "after move 1: Your search returned 1 here. It is a leaf, so it should be 3."),
        (("my_misere", "-board.winner", "board.winner"), "The game is over, so it should be"),
        (("my_alphabeta", "beta = min(beta, best)", "alpha = max(alpha, best)"), "too soon"),
        (("my_cached", "min(values)", "max(values)"), "and NOUGHTS chooses"),
        (("my_look_ahead", "max(values)", "values[0]"), "and CROSSES chooses"),
        (("my_expectiminimax", "position.chance(move)", "0.5"), "weighted by its"),
        (("my_look_ahead", "depth - 1", "depth"), "The depth has run out here"),
        (("my_cached", "    return table[key]", "        table[key], old = values[-1], table[key]\n"
          "        return old\n    return table[key]"), "what was stored"),
    ],
)  # fmt: skip
def test_a_failed_search_is_shown_its_tree_and_its_first_mistake(row, words):
    report = checked(*row)
    assert "First mistake" in repr(report) and words in repr(report)
    image = re.search(r'<img src="data:image/png;base64,(.*?)"', report._repr_html_())[1]
    assert 100 < Image.open(io.BytesIO(base64.b64decode(image))).height <= 320


def test_a_search_of_a_million_stones_is_not_told_to_search_differently():
    def my_nim_move(stones):
        return stones % 4 or 1 if stones < 100 else alphabeta(Board(), max_nodes=10).move

    report = repr(check(my_nim_move))
    assert "budget of 10 nodes" in report and "100 stones are too" in report and "Try" not in report


@pytest.mark.parametrize("slip", [lambda: 1 / 0, lambda: None, lambda: 7])
def test_a_call_that_fails_only_sometimes_says_so(slip):
    def my_nim_move(stones):
        return slip() if random.random() < 0.3 else stones % 4 or 1

    always = check(lambda _: slip(), exercise="my_nim_move")
    assert "fails only sometimes" in repr(check(my_nim_move))
    assert "Note:" not in repr(always)


@slow
def test_a_failing_helper_is_named_first_and_no_cause_is_guessed():
    report = checked("my_best_move", "def my_minimax(board): return 0")
    assert repr(report).startswith("my_best_move uses my_minimax, which fails its own check")
    assert not cause(report) and report.reason == "wrong answer"
    assert "uses" not in repr(checked("my_best_move", "index(min(values))", "index(max(values))"))


def test_every_released_exercise_has_a_wrong_answer_above():
    assert {row[0] for row in WRONG} >= RELEASED_EXERCISES and len(RELEASED_EXERCISES) >= 23


@slow
@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_is_not_attempted(name):
    stub = f"def {name}(*given):\n    'To do.'\n    raise NotImplementedError"
    if name == "MyHeaps":
        stub = "class MyHeaps:\n  def __init__(self, heaps, turn): raise NotImplementedError"
    assert repr(check(run(stub)[name])) == f"{name} is not attempted yet."


def test_a_stub_that_an_answer_calls_is_named():
    report = checked("my_best_move", "def my_minimax(board): raise NotImplementedError")
    assert report.status == "failed" and "calls my_minimax, which is not written" in repr(report)


def test_an_exercise_is_found_by_the_name_in_the_cell():
    cells = run(
        "from ttt_course import check",
        "def number(layer, row, column): return 9 * layer + 3 * row + column + 1",
        "my_square = number\nfirst = check(my_square)",
        "my_is_line = my_square\nsecond = check(my_is_line)",
    )
    assert repr(cells["first"]) == "my_square passed all 27 cases."
    assert repr(cells["second"]).startswith("my_is_line is not right")
    with pytest.raises(ValueError, match='exercise="my_winner".*my_best_move'):
        check(cells["number"])
    assert check(cells["number"], exercise="my_square").status == "passed"


@slow
def test_the_missed_cut_shown_is_on_the_smallest_board():
    text = repr(checked("my_alphabeta", MIN_CUT, MIN_CUT.replace("alpha >= beta", "False")))
    assert re.search(r'parse_board\("(.*)"\)', text)[1].count(".") == 2
    assert "NOUGHTS tries" in text


@slow
def test_a_stale_value_is_not_reported_as_a_missed_cut():
    hasty = """
        def my_alphabeta(board, alpha, beta, table=None):
            table, values = {} if table is None else table, []
            for move in () if board in table else board.moves:
                values.append(my_alphabeta(board.play(move), alpha, beta, table))
                if board.turn == 1:
                    alpha = max(alpha, values[-1])
                else:
                    beta = min(beta, values[-1])
                if alpha >= beta:
                    break
            best = (max if board.turn == 1 else min)(values, default=board.winner)
            return table.setdefault(board, best)
    """
    report = repr(checked("my_alphabeta", hasty))
    assert "what was stored there" in report and "a cut is missed" not in report


@slow
def test_cuts_that_cannot_be_seen_are_not_judged():
    cells = run(model_source("my_alphabeta"), REMEMBERING)
    assert check(cells["my_alphabeta"]).status == "passed"
    report = check(cells["my_alphabeta"])
    assert report.reason == "not judged" and "empty that" in repr(report)
    cells["known"].clear()
    assert check(cells["my_alphabeta"]).status == "passed"


@slow
def test_a_search_of_objects_that_hold_the_board_is_not_told_of_a_table():
    report = checked("my_alphabeta", """
        class Held:
            def __init__(self, board):
                self.is_over, self.winner, self.turn = board.is_over, board.winner, board.turn
                self.moves, self.play = board.moves, lambda move: hold([board.play(move)])
        def hold(box):
            held = Held.__new__(Held)
            held.__init__(*box)
            return held
        inner = dict(globals())
        search = type(my_alphabeta)(my_alphabeta.__code__, inner)
        inner["my_alphabeta"] = search
        def my_alphabeta(board, alpha, beta):
            return search(hold([board]), alpha, beta)
        """)  # fmt: skip
    assert report.reason == "not judged" and "table" not in repr(report)


@slow
def test_any_right_move_passes_in_all_4520_positions():
    seen = set()

    def my_best_move(board):
        seen.add(board)
        values = {move: alphabeta(board.play(move)).value * board.turn for move in board.moves}
        return np.int64(max(reversed(values), key=values.get))

    assert check(my_best_move).status == "passed" and len(seen) == 4520


def test_the_failure_shown_is_the_simplest_and_survives_pickling():
    report = pickle.loads(pickle.dumps(check(lambda cells: 0, exercise="my_winner")))
    assert "Expected: 1 (CROSSES)\nCame back: 0" in repr(report)
    assert re.search(r'parse_board\("(.*)"\).cells', report.case)[1].count(".") == 4
    assert "<table" in report._repr_html_()


def test_what_a_student_returns_stays_text():
    html = check(lambda cells: "<script>$x$", exercise="my_winner")._repr_html_()
    assert "&lt;script&gt;" in html and "<script" not in html and "$x$" not in html


def test_a_random_answer_gets_the_same_report_and_the_generator_is_put_back():
    def my_player(board):
        return random.choice(board.moves)

    state = random.getstate()
    first = repr(check(my_player))
    assert random.getstate() == state
    random.random()
    assert repr(check(my_player)) == first


def test_misuse():
    with pytest.raises(TypeError, match="the function itself"):
        check(0)
    with pytest.raises(ValueError, match="seconds"):
        check(len, seconds=0)
    with pytest.raises(TypeError, match="cases is a list"):
        check(len, against=len)
    with pytest.raises(TypeError, match="against is the model"):
        check(len, cases=["a"])
    with pytest.raises(ValueError, match="any answer would pass"):
        check(len, against=len, cases=[])


def test_expected_values_judge_as_a_model_does():
    own = {
        "cases": [Board(), Board().play(5)],
        "expected": (value for value in [[9, 0.3], [8, 0.3]]),
    }
    assert check(lambda board: [len(board.moves), 0.1 + 0.2], **own)
    report = check(lambda board: 9, cases=own["cases"], expected=[9, 8])
    assert report.reason == "wrong answer" and "Expected: 8" in repr(report)
    assert check(lambda a, b: None, cases=[(1, 2)], expected=[None])
    assert not check(lambda a, b: 0, cases=[(1, 2)], expected=[None])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cases": [1, 2], "expected": [1]}, "2 cases, but expected has 1"),
        ({"cases": [1], "expected": [1], "against": abs}, "not both"),
        ({"expected": [1]}, "cases is a list"),
        ({"cases": [1], "expected": 1}, "expected is a list"),
        ({"cases": [1], "expected": {1: 1}}, "expected is a list"),
        ({"cases": {1}, "expected": [1]}, "no order"),
        ({"cases": [], "expected": []}, "cases is empty"),
    ],
)
def test_expected_values_that_do_not_fit_the_cases_are_refused(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        check(abs, **options)


REUSED = np.zeros(2, int)


def sort_in_place(items):
    items.sort()


@pytest.mark.parametrize(
    ("model", "right", "wrong", "cases"),
    [
        (pow, lambda a, b: a**b, lambda a, b: a * b, [(2, 2), (2, 3)]),
        (len, lambda pair: 2, lambda pair: 1, [((1, 2),)]),
        (lambda x: x * 0.3, lambda x: x * 0.1 * 3, lambda x: x * 0.31, range(5)),
        (np.flipud, lambda a: a[::-1].tolist(), np.fliplr, [np.arange(4).reshape(2, 2)]),
        (max, lambda items: items.sort() or items.pop(), lambda items: items.pop(), [[2, 1]]),
        (print, lambda n: print(n, " "), str, [7]),
        (sort_in_place, lambda items: items.reverse(), sorted, [[2, 1]]),
        (reversed, lambda items: items[::-1], iter, [[1, 2]]),
        (lambda b: b.play(5), lambda b: b.play(5), lambda b: b.play(1), [Board()]),
        (lambda n: n // 10, lambda n: sum([0.1] * n) - 1e-16, lambda n: 1.001, [10]),
        (lambda n: REUSED.fill(n) or REUSED, lambda n: [n, n], lambda n: [2, 2], [1, 2]),
        (lambda n: print("x" * n, 1), lambda n: print("x" * n, 1), lambda n: print("x" * n, 2),
         [30_000]),
        (lambda s: s.x or None, lambda s: s.x or None, lambda s: 1, [SimpleNamespace(x=0)]),
    ],
)  # fmt: skip
def test_a_teachers_own_exercise(model, right, wrong, cases):
    before = repr(cases)
    assert check(right, against=model, cases=cases).status == "passed"
    assert check(wrong, against=model, cases=cases).status == "failed"
    assert repr(cases) == before


def test_a_teachers_exercise_has_the_same_reports_and_guards():
    cells = run("def free(board): raise NotImplementedError", "def spin(board):\n  while 1: pass")
    own = {"against": lambda board: len(board.moves), "cases": [Board(), Board().play(5)]}
    assert check(cells["free"], **own).status == "not attempted"
    assert "did not return" in repr(check(cells["spin"], seconds=0.2, **own))
    report = check(lambda board: 9, exercise="free", **own)
    assert 'free(parse_board("... .X. ..."))\nExpected: 8\nCame back: 9' in repr(report)
    assert "<table" in report._repr_html_()


def test_a_missing_return_is_named_in_a_teachers_exercise():
    assert "not returning" in cause(check(run("def f(n): print(n)")["f"], against=abs, cases=[1]))


def test_a_difference_late_in_a_long_answer_is_shown():
    report = check(lambda n: [*range(n - 1), 77], against=lambda n: [*range(n)], cases=[30])
    assert "28, 29]" in repr(report) and "28, 77]" in repr(report)


@pytest.mark.parametrize("model", [lambda n: 1 / n, lambda n: random.random(), lambda n: object()])
def test_a_faulty_model_is_not_blamed_on_the_student(model):
    with pytest.raises(ValueError, match="model answer cannot be used"):
        check(abs, against=model, cases=[1, 0])
