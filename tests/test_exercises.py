"""Right answers pass in any style, wrong ones fail, and a cause that is named is the true one."""

import pickle
import random
import re
from types import SimpleNamespace

import numpy as np
import pytest
from answering import cause, checked, model_source, run
from helpers import RELEASED_EXERCISES

from ttt import Board, alphabeta
from ttt_course import check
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

RIGHT = [
    ("my_display", '"X"', '"\\033[1;31mX\\033[0m"', '"O"', '"\\033[34mO\\033[0m"'),
    ("my_display", 'end=" "', 'end=" | "', "print()", 'print("\\n---+---+---")'),
    ("my_winner", TABLE),
    ("my_winner", "return CROSSES", "return np.where(True, CROSSES, NOUGHTS)"),
    ("my_winner", "return NO_WINNER", "return print('noise') or 0.0"),
    ("my_move", "int(text)", "int(text) if text.strip().isdecimal() else 0"),
    ("my_click", "str(reason)", '"You cannot play there."'),
    ("my_player", "wins[0]", "np.int64(wins[-1])"),
    ("my_forks", "return forks", "return forks[::-1]"),
    ("my_minimax", "def my_minimax", "@functools.cache\ndef my_minimax"),
    ("my_best_move", "def my_best_move(board): return solve(board).moves[-1]"),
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
    ("my_champion", "range(10)", "range(0)"),
]  # fmt: skip

# The last item is part of the true cause, or "" where there is no evidence for any.
GAMES = "(games := lambda b: sum(games(b.play(m)) for m in b.moves) or 1)"
WRONG = [
    ("my_display", "3 * row + column + 1", '"."', "yours show none"),
    ("my_display", "+ column + 1", "+ column", "start at 0"),
    ("my_display", ', end=" "', "", "its own line"),
    ("my_display", "cells[row, column]", "cells[column, row]", "swapped"),
    ("my_display", "3 * row + column", "row + column", ""),
    ("my_winner", TABLE.replace("(4,5,6)", "(4,5,8)"),
     "(4, 5, 8) for a line, in place of (4, 5, 6)"),
    ("my_winner", TABLE.replace(" != EMPTY", ""), "empty squares are equal"),
    ("my_winner", ", np.fliplr(cells).diagonal()", "", "never finds (3, 5, 7)."),
    ("my_winner", "lines.append(cells[:, index])", "", "never finds the columns"),
    ("my_winner", "== 3 * NOUGHTS", "== 6", "Only CROSSES"),
    ("my_winner", "    lines = [", "    if cells.all(): return 0\n    lines = [", "full board"),
    ("my_winner", "return NO_WINNER", "print(NO_WINNER)", "Printing is not returning"),
    ("my_winner", "return NO_WINNER", "found = None\n    return found", ""),
    ("my_winner", "return CROSSES", "return True", "type bool"),
    ("my_winner", "line.sum() == 3 * CROSSES", "line == CROSSES", "(a == b).all()"),
    ("my_winner", "return NO_WINNER", "cells[0, 0] = 1\n    return 0", "changes what it is given"),
    ("my_move", "int(text)", "int(float(text))", "float()"),
    ("my_move", "    if square < 1 or", "    cells.flat[square - 1]\n    if square < 1 or",
     "before anything"),
    ("my_move", "square < 1 or square > 9", "square not in range(1, 9)", "refuses 9"),
    ("my_move", "square < 1 or", "square < 0 or", "lets 0 through"),
    ("my_move", "return square", "print(square)", "printing is not returning"),
    ("my_move", "except ValueError", "except KeyError", "nothing catches"),
    ("my_move", "return None", "return False", "refuses with False"),
    ("my_move", "!= EMPTY", "== 7", "never finds that a square is taken"),
    ("my_status", '"CROSSES wins"', '"CROSSES win"', "wording"),
    ("my_status", 'return "CROSSES wins"', 'return "NOUGHTS to moveCROSSES winsa draw"', ""),
    ("my_status", "board.winner ==", "board.winner == -1 *", "who lost"),
    ("my_status", "board.is_over", "board.is_over()", "no brackets"),
    ("my_click", "str(reason)", "str(InvalidMove)", "kind of error"),
    ("my_click", "message = str(reason)", "message += str(reason)", "added to the old"),
    ("my_click", "game.board = game.board.play", "game.board.play", "must be stored"),
    ("my_click", "game.message = str(reason)", "pass", "must say why"),
    ("my_click", "str(reason)", "reason", "only show text"),
    ("my_click", 'game.message = ""', "pass", "clears the old message"),
    ("my_player", "len(wins) > 0", "wins and not finishing_squares(board, -board.turn)",
     "before any block"),
    ("my_player", "len(blocks) > 0", "False", "blocks only by chance"),
    ("my_player", "len(blocks) > 0", "blocks and blocks[0] != 9", ""),
    ("my_forks", " and square not in squares", "", "counts lines, not squares"),
    ("my_forks", ">= 2", ">= 1", "One threat"),
    ("my_forks", "not after.is_over and ", "", "win at once"),
    ("my_count", "count = 1", "count = int(board.is_over)", "only the finished"),
    ("my_count", "my_count(board.play(move))", f"{GAMES}(board.play(move))", "call itself?"),
    ("my_count", "my_count(board.play(move))", "my_count(board)", "same arguments"),
    ("my_count", "count = 1", "global count\n    count = globals().get('count', 0) + 1", "global"),
    ("my_minimax", "my_minimax(board.play(move))", "board.play(move).winner", "must call itself"),
    ("my_minimax", "return min(values)", "return max(values)", "Both players take the largest"),
    ("my_minimax", "values = []", "values = [0]", "starts at 0"),
    ("my_minimax", "if board.is_over", "if board.winner", "is_over first"),
    ("my_minimax", "def my_minimax(board): return alphabeta(board).value * board.turn",
     "player on turn"),
    ("my_minimax", "max(values)", "values[-1]", "min(values)", "values[-1]", "last child's value"),
    ("my_minimax", "in board.moves", "in board.moves[:1]", "Only the first move"),
    ("my_best_move", "index(min(values))", "index(max(values))", "largest value for both"),
    ("my_best_move", "def my_best_move(board): return minimax(board)", "type Result"),
    ("my_best_move", "def my_best_move(board): return minimax(board).value", "not the move"),
    ("my_best_move", """
        def value(board, is_max):
            values = [value(board.play(move), not is_max) for move in board.moves]
            return (max if is_max else min)(values, default=board.winner)
        def my_best_move(board):
            turn = board.turn
            return max(board.moves, key=lambda m: turn * value(board.play(m), turn == 1))
        """, "same player"),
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
""", "only a bound"),
    ("my_misere", "board.turn == CROSSES", "board.turn != CROSSES", "max and min are swapped"),
    ("my_misere", "append(my_misere(", "append(my_minimax(", "call itself, not my_minimax"),
    ("my_misere", "-board.winner", "board.winner", "has lost"),
    ("my_cut", "<= alpha", "< alpha", "equal to alpha"),
    ("my_alphabeta", MAX_CUT, MAX_CUT.replace("alpha >= beta", "False"), "CROSSES never cuts"),
    ("my_alphabeta", MIN_CUT, MIN_CUT.replace("alpha >= beta", "False"), "NOUGHTS never cuts"),
    ("my_alphabeta", MAX_CUT, MAX_CUT.replace(">=", ">"), "For CROSSES, a tie"),
    ("my_alphabeta", MIN_CUT, MIN_CUT.replace(">=", ">"), "For NOUGHTS, a tie"),
    ("my_alphabeta", "max(alpha, best)", "best", "min(beta, best)", "best", "passed in is lost"),
    ("my_alphabeta", "max(alpha, best)", "best", "For CROSSES, the bound that was passed in"),
    ("my_alphabeta", *NO_CUTS, "It never cuts"),
    ("my_alphabeta", *NO_CUTS, *CACHED, ""),
    ("my_alphabeta", "my_alphabeta", "helper",
     "def my_cut", FULL_WINDOW_AT_THE_TOP + "def my_cut", ""),
    ("my_alphabeta", OVER_CACHED_MINIMAX, ""),
    ("my_alphabeta", "alpha = max(alpha, best)", "pass", "beta = min(beta, best)", "pass",
     "It never cuts"),
    ("my_alphabeta", "beta = min(beta, best)", "pass", "For NOUGHTS, the bound never moves"),
    ("my_alphabeta", "best = max(", "my_alphabeta(board.play(move), alpha, beta); best = max(", ""),
    ("my_alphabeta", TEXTBOOK.replace("v <= a", "v < a"), ""),
    ("my_alphabeta", NEGAMAX.replace("-beta, -alpha))", "-inf, -alpha))"), ""),
    ("my_alphabeta", "return board.winner", "return -board.winner", "wrong sign"),
    ("my_alphabeta", "if board.is_over", "if False", "Nothing stops"),
    ("my_alphabeta", "board.turn == CROSSES", "board.turn != CROSSES", "players are swapped"),
    ("my_alphabeta", "play(move), alpha, beta)", "play(move), beta, alpha)", "in that order"),
    ("my_ordering", "wins + blocks + others", "sorted(board.moves, key=wins)", "takes a function"),
    ("my_ordering", "wins + blocks + others", "sorted(board.moves, key=finishing_squares)",
     "one argument"),
    ("my_ordering", "wins + blocks", "blocks + wins", "Blocks come before"),
    ("my_ordering", "elif move in blocking", "if move in blocking", "more than once"),
    ("my_canonical", "np.fliplr(turned)", "turned", "mirrored ones do not"),
    ("my_canonical", "min(images)", "int(cells.sum())", ""),
    ("my_square", "+ column + 1", "+ column", "first square is 1"),
    ("my_is_line", "np.array_equal(", "bool(np.equal(", "place(b))", "place(b)))",
     "(a == b).all()"),
    ("my_is_line", "def my_is_line(a, b, c): return b - a == c - b", "wrap round"),
    ("my_open_lines", "return score", "return -score", "sign is wrong"),
    ("my_open_lines", "board.lines", "Board().lines", "eight lines on a cube"),
    ("my_evaluation", "return open_lines(board)", "open_lines(board)", "no return"),
    ("my_display", "def my_display(cells): return cells", "should print"),
    ("my_evaluation", "500 * board.turn", "open_lines(board)", "as good as won"),
    ("my_evaluation", "1000 * board.winner", "board.winner", "must outscore"),
    ("my_nim_move", "return 1", "return 0", "takes 0 stones"),
    ("my_nim_move", "def my_nim_move(n): return my_nim_move(n - 4) if n > 4 else min(n, 3)", ""),
    ("MyHeaps", "self.is_over = sum", "self.over = sum", "if self.is_over", "if self.over",
     "is_over is missing"),
    ("MyHeaps", HEAPS.replace("@property\n    def moves", "def moves"), "moves is a method"),
    ("MyHeaps", "heaps[index] + 1)", "heaps[index])", "wrong is moves"),
    ("MyHeaps", "self.turn = turn", "self.turn = CROSSES = 1", "wrong is turn"),
    ("MyHeaps", "winner = -turn", "winner = turn", "wrong is winner"),
    ("MyHeaps", "-self.turn", "self.turn", "does not pass the turn"),
    ("MyHeaps", "heaps[index] - count", "heaps[index] - 1", "wrong is play"),
    ("MyHeaps", "return MyHeaps(tuple(heaps), -self.turn)",
     "self.turn *= -1\n        return MyHeaps(tuple(heaps), self.turn)", "play changes"),
    ("my_sampler", "board.turn * total", "total", "highest average for both"),
    ("my_sampler", "range(playouts)", "range(900)", "/ playouts", "", "never uses its argument"),
    ("my_sampler", "playout(after)", "playout(board)", ""),
    ("my_sampler", "playout(after)", "minimax(after).value", "range(playouts)", "range(1)", ""),
    ("my_champion", "len(winning_moves(board.play(move))) == 0", "True", "range(10)",
     "range(0)", "only by chance"),
    ("my_champion", "len(wins) > 0", "False", "range(10)", "range(0)", ""),
]  # fmt: skip


def names(rows):
    return [f"{row[0]}-{number}" for number, row in enumerate(rows)]


@slow
@pytest.mark.parametrize("row", RIGHT, ids=names(RIGHT))
def test_other_styles_of_right_answer_pass(row):
    report = checked(*row)
    assert report.status == "passed", report


@slow
@pytest.mark.parametrize("row", WRONG, ids=names(WRONG))
def test_a_wrong_answer_fails_with_its_true_cause_or_none(row):
    *answer, words = row
    report = checked(*answer)
    assert report.status == "failed", report
    assert words in cause(report) if words else not cause(report), report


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
def test_cuts_that_cannot_be_seen_are_not_judged():
    answer = run(model_source("my_alphabeta"), REMEMBERING)
    assert check(answer["my_alphabeta"]).status == "passed"
    assert "could not be judged" in repr(check(answer["my_alphabeta"]))
    answer["known"].clear()
    assert check(answer["my_alphabeta"]).status == "passed"


@slow
def test_any_right_move_passes_in_all_4520_positions():
    seen = set()

    def my_best_move(board):
        seen.add(board)
        values = {move: alphabeta(board.play(move)).value * board.turn for move in board.moves}
        return np.int64(max(reversed(values), key=values.get))

    assert check(my_best_move).status == "passed" and len(seen) == 4520


class ConnectFour(Board):
    @property
    def moves(self):
        free = super().moves
        return tuple(square for square in free if square + self.shape[1] not in free)


@slow
@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("my_move", "(text, cells): return text"),
        ("my_minimax", "(board): return 0"),
        ("my_champion", "(board): return min(board.moves)"),
    ],
)
def test_the_call_shown_can_be_typed_back_in(name, body):
    cells = run(f"def {name}{body}") | {"ConnectFour": ConnectFour}
    call, got = re.search(r"Call: (.*)\n.*\nCame back: (.*)", repr(check(cells[name]))).groups()
    assert repr(eval(call, cells)) == got


def test_the_failure_shown_is_the_simplest_and_survives_pickling():
    report = pickle.loads(pickle.dumps(check(lambda cells: 0, exercise="my_winner")))
    assert "Expected: 1 (CROSSES)\nCame back: 0" in repr(report)
    assert np.count_nonzero(eval(re.search(r"my_winner\((.*)\)", repr(report))[1])) == 5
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
        (lambda s: s.x or None, lambda s: s.x or None, lambda s: 1, [SimpleNamespace(x=0)]),
    ],
)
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
