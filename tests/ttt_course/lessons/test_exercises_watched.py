"""A check covers all that its lesson does, says only what it saw, and always ends."""

import json
import re
from functools import partial

import pytest

from tests.support.answering import answer, cause, checked, model_source, run
from tests.support.helpers import released_lessons
from tests.support.in_lesson import lesson_of, typed, variables_for
from ttt import Board
from ttt_course import check
from ttt_course.checking import guard, judging
from ttt_course.checking.attempt import Attempt, Mistake

pytestmark = pytest.mark.slow

VIEW_LOOP = "for button in game.buttons:"
FROM_ZERO = """
def my_promising(node):
    best, best_score = node.children[0], 0
    for child in node.children:
        score = node.position.turn * child.total / child.visits
        score += sqrt(2 * log(node.visits) / child.visits)
        if score > best_score:
            best, best_score = child, score
    return best
"""
FLIPS_A_FLAG = """
def my_expectiminimax(position, maximising=None):
    if position.is_over:
        return position.winner
    if position.turn == CHANCE:
        return sum(
            position.chance(move) * my_expectiminimax(position.play(move), maximising)
            for move in position.moves
        )
    if maximising is None:
        maximising = position.turn == CROSSES
    values = [my_expectiminimax(position.play(move), not maximising) for move in position.moves]
    return max(values) if maximising else min(values)
"""
ALTERNATES_BELOW_A_PLAYER = """
def my_expectiminimax(position, turn=None):
    if position.is_over:
        return position.winner
    if position.turn == CHANCE:
        return sum(position.chance(m) * my_expectiminimax(position.play(m)) for m in position.moves)
    turn = turn or position.turn
    return (max if turn == CROSSES else min)(
        my_expectiminimax(position.play(move), -turn) for move in position.moves
    )
"""
STOPS_WHEN_SETTLED = """
def my_deepening(look, deepest):
    finished = look(1), 1
    for depth in range(2, deepest + 1):
        try:
            earlier, finished = finished, (look(depth), depth)
        except TimeoutError:
            break
        if earlier[0] == finished[0]:
            break
    return finished
"""
# Each is right on the obvious cases. The last item is in the report of the one that shows it.
NEARLY_RIGHT = [
    ("my_view", VIEW_LOOP, f"{VIEW_LOOP}\n        button.square = button.square - 1",
     "[button.square - 1]", "[button.square]", "its square is now 0"),
    ("my_view", VIEW_LOOP, f"{VIEW_LOOP}\n        button.on_click(print)", "a call of on_click"),
    ("my_click", "str(reason)", "repr(reason)", "brackets and quotes"),
    ("my_click", "str(reason)", "str(reason.args)", "brackets and quotes"),
    ("my_evaluation", "1000 *", "100 *", "500 *", "10 *", "to block"),
    ("my_evaluation", "500 *", "25 *", "to block"),
    ("my_evaluation", "1000 *", "30 *", "500 *", "1000 *", "to win"),
    ("my_promising", FROM_ZERO, "the scores are -"),
    ("my_champion", "len(winning_moves(board.play(move))) == 0",
     "not any(board.play(move).play(reply).is_over for reply in board.play(move).moves)",
     "the other player can win"),
    ("my_champion", "for move in board.moves:\n        if board.play",
     "for move in board.moves[:7]:\n        if board.play", "(4, 9)"),
    ("my_round", "result = playout(", "random.seed(0)\n        result = playout(", "every time"),
    ("my_round", "random.choice(position.moves)", "position.moves[0]", "every time"),
    ("my_round", "my_round(my_promising(node))",
     "my_round(node.children[-my_promising(node).move])", "parse_board"),
    ("my_sampler", "    scores = []\n    for move in board.moves:\n        after",
     "    scores = random.seed(0) or []\n    for move in board.moves:\n        after", "100 calls"),
    ("my_sampler", "range(playouts)", "range(20)", "my_sampler("),
    ("my_expectiminimax", FLIPS_A_FLAG, "Careless(parse_board"),
    ("my_expectiminimax", ALTERNATES_BELOW_A_PLAYER, "may move twice running"),
    ("my_deepening", STOPS_WHEN_SETTLED, "Expected: (40, 3)"),
    ("my_deepening", "range(1, deepest + 1)", "range(1, min(deepest, 20) + 1)", ", 42)"),
    ("my_flaw", "moves = board.moves", "moves = [m for m in board.moves if m < 10]", "[27]"),
    ("my_flaw", "moves = board.moves", "moves = [m for m in board.moves if m < 28]", "[64]"),
    ("my_winner", "    lines = [", "    cells[0, 0] += 0\n    lines = [", "read-only"),
    ("my_winner", "line.sum() == 3 * NOUGHTS", "line.sum() == -3 and cells.sum() == 0", "first="),
    ("my_cached", "if key not in table:", "if key not in table or table[key][1] != board:",
     "= max(values)", "= max(values), board", "= min(values)", "= min(values), board",
     "return table[key]", "return table[key][0]", "rot90"),
    ("my_open_lines", "in board.lines", "in Board(board.shape).lines", "in_a_row="),
    ("my_error_bar", "    return (mean", "    scores.clear()\n    return (mean", "changed to []"),
    ("my_average", "return total", "return round(total, 6)", "0.3333"),
    ("MyPurse", "self.is_empty = coins == 0", "self.is_empty = False", "(0).is_empty"),
    # The position after the move is wrong, but it is as wrong when it is made directly.
    ("MyPig", "noughts >= 100", "noughts > 100", "Call: MyPig(40, 100, 0, CROSSES, CROSSES).is_o"),
]  # fmt: skip


@pytest.mark.parametrize("row", NEARLY_RIGHT, ids=lambda row: f"{row[0]}: {row[-1]}")
def test_an_answer_that_would_go_wrong_later_in_its_lesson_fails(row):
    name, *change, words = row
    report = check(function := answer(name, *change), exercise=name)
    assert report.status == "failed" and words in repr(report), report
    if "Error" not in report._details and name != "my_view":
        typed(report.case, variables_for(lesson_of(name), report.case) | {name: function})


SAYS_WHAT_IT_SAW = [
    ("my_display", "        print()", "            print()",
     "Each square is on a line of its own. The three of a row share one."),
    ("my_winner", "line.sum() == 3 * CROSSES", "line == 3", ""),
    ("my_open_lines", "in board.lines", "in Board((3, 3, 3)).lines",
     "marks[square - 1]", "board.cells.flat[square - 1]", ""),
    ("my_evaluation", "if board.winner != NO_WINNER", "if board.is_over",
     "1000 * board.winner", "-1000 * board.turn",
     "A win must beat a draw, even on the last square."),
    ("my_expectiminimax", "position.play(move)))",
     "position.play(move if position.turn else random.choice(position.moves))))", None),
    ("my_round", "my_round(expand(node))", "my_round(expand(node).position)", ""),
    ("MyPurse", "self.coins - count", "coins - count",
     "That name has no value here, but self.coins has."),
    ("my_flaw", "[move] + rest", "[move].extend(rest)", ""),
    ("my_expectiminimax",
     model_source("my_minimax") + model_source("my_expectiminimax").replace(
         "append(my_expectiminimax", "append(my_minimax"),
     "It calls my_minimax. Each smaller question is for my_expectiminimax itself."),
]  # fmt: skip


@pytest.mark.parametrize("row", SAYS_WHAT_IT_SAW, ids=lambda row: row[0])
def test_a_cause_is_what_was_seen_and_no_more(row):
    *change, words = row
    report = checked(*change)
    assert report.status == "failed" and "global" not in repr(report)
    assert cause(report) == words if words is not None else cause(report)[:5] in ("", "Asked")


def test_advice_about_time_is_for_the_case_that_was_slow():
    stuck = "def my_nim_move(n):\n take = 1\n while (n - take) % 4: take + 1\n return take"
    report = check(run(stuck)["my_nim_move"], seconds=0.2)
    assert report.case == "my_nim_move(2)" and "too many" not in repr(report)
    slow = "def my_nim_move(n):\n while n > 200: pass\n return n % 4 or 1"
    assert "999,997 stones are too many" in repr(check(run(slow)["my_nim_move"], seconds=0.2))


KIT = "import ttt\nfrom ttt import *\n"
BORROWED = [
    ("my_minimax", "def my_minimax(b): return minimax(b).value", "minimax"),
    ("my_minimax", "g = lambda b: ttt.alphabeta(b)\nmy_minimax = lambda b: g(b)[1]", "alphabeta"),
    ("my_minimax", "def my_minimax(b):\n if b.is_over: return b.winner\n return minimax(b)",
     "minimax"),
    ("my_minimax", "def my_minimax(b):\n v = [minimax(b.play(m)).value for m in b.moves]\n"
     " return (max if b.turn == 1 else min)(v, default=b.winner)", "minimax"),
    ("my_misere", "my_misere = lambda b: minimax(b, evaluate=lambda e: -e.winner)[1]", "minimax"),
    ("my_count", "my_count = functools.cache(lambda b: minimax(b).nodes)", "minimax"),
    ("my_best_move", "def my_best_move(b): return solve(b).moves[-1]", "solve"),
    ("my_best_move", "def my_best_move(b):\n for m in b.moves:\n"
     "  if b.play(m).winner: return m\n return minimax(b).move", "minimax"),
    ("my_player", "my_player = lambda b: next_move(b, 2)", "next_move"),
    ("my_alphabeta", "my_alphabeta = lambda b, *_: alphabeta(b).value", "alphabeta"),
    ("my_look_ahead", "my_look_ahead = lambda b, d, e: minimax(b, d, evaluate=e)[1]", "minimax"),
    ("my_expectiminimax", "my_expectiminimax = lambda p: expectiminimax(p)[1]", "expectiminimax"),
    ("my_display", "my_display = display_board", "display_board"),
    ("my_winner", "my_winner = functools.partial(check_for_winner)", "check_for_winner"),
    ("my_winner", "my_winner = lambda cells: parse_board(cells).winner", "winner"),
    ("my_move", "my_move = lambda text, cells: parse_move(text, parse_board(cells))", "parse_move"),
    ("my_is_line", "my_is_line = lambda *three: three in Board((3, 3, 3)).lines", "lines"),
    ("my_open_lines", "my_open_lines = lambda b: open_lines(b)", "open_lines"),
    ("my_round", "my_round = our_round", "our_round"),
    ("MyPig", "class MyPig(Pig): pass", "Pig"),
    ("my_deepening", "def my_deepening(*given): return our_deepening(*given)", "our_deepening"),
    ("my_features", "my_features = lambda b: [our_score(b, w) for w in np.eye(3)]", "our_score"),
    ("my_score", "def my_score(b, w): return our_score(b, w)", "our_score"),
    ("my_error_bar", "my_error_bar = our_error_bar", "our_error_bar"),
    ("my_has_four", "def my_has_four(bits): return has_four(bits)", "has_four"),
    ("my_proof_number", "my_proof_number = lambda p: our_proof_number(p)", "our_proof_number"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "source", "borrowed"), BORROWED)
def test_an_answer_that_hands_its_job_over_fails_and_is_told_why(name, source, borrowed):
    # Students' copies of 0.3.0's lessons have answers in folded cells.
    cells = json.loads(released_lessons("2ff613d")[lesson_of(name).name])["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    folded = [text for text in code if re.search(rf"(def|class) {borrowed}\b", text)]
    page = [code[0], *(text.partition("\n\n\ndraw_proof(")[0] for text in folded)]
    report = check(run(KIT, *page, source)[name], exercise=name)
    assert repr(report).startswith(f"{name} hands its job to {borrowed},"), report
    assert report.reason == "wrong answer" and "The exercise is" in report.cause


HELPED = [
    ("my_evaluation", "n open_lines(board)", "n minimax(board, 0, evaluate=open_lines)[1]"),
    ("my_best_move", "my_minimax(board.play(move))", "alphabeta(board.play(move))[1]"),
    ("my_player", "random.choice(board.moves)", "alphabeta(board, 1).move"),
    ("my_champion", "def my_champion(board): return alphabeta(board, 2).move"),
    ("my_status", "board.winner", "check_for_winner(board)"),
    ("my_winner", "def check_for_winner(cells, own=my_winner): return own(cells)\n"
     "def my_winner(cells): return check_for_winner(cells)"),
    ("my_alphabeta", "for move in board.moves:\n            best",
     "for move in sorted(board.moves, key=lambda m: -board.turn * minimax(board.play(m), 0)[1]):"
     "\n            best"),
    ("my_minimax", "def my_minimax", "@functools.cache\ndef my_minimax",
     "in board.moves:\n        values",
     "in sorted(board.moves, key=lambda m: alphabeta(board.play(m), 0)[1]):\n        values"),
    ("my_has_four", "def has_four(bits, own=my_has_four): return own(bits)\n"
     "def my_has_four(bits): return has_four(bits)"),  # It is the student's, and not the page's.
]  # fmt: skip


@pytest.mark.parametrize("row", HELPED, ids=lambda row: row[0])
def test_an_answer_that_does_its_own_job_may_have_the_kits_help(row):
    assert checked(*row).status == "passed"


def test_an_answer_that_is_wrong_only_on_the_cube_is_not_compared_with_a_search_to_the_end():
    report = checked(
        "my_look_ahead", "in board.moves:\n        values", "in board.moves[:9]:\n        values"
    )
    assert report.reason == "wrong answer" and "/" in report.case and not report.cause


def spin(*_):
    while True:
        pass


def test_a_slip_that_never_ends_costs_only_the_cause(monkeypatch):
    def judge(_case, _answer):
        raise Mistake("something else")

    monkeypatch.setattr(judging, "_SECONDS_FOR_A_CAUSE", 0.1)
    exercise = partial(judging.examine, cases=[Board()], judge=judge, slips={"Never.": spin})
    report = guard.run_guarded(exercise, Attempt(str, "f"), 60)
    assert report.reason == "wrong answer" and not report.cause


def test_an_answer_that_cannot_be_read_is_not_judged(monkeypatch):
    monkeypatch.setattr(guard, "_LONGEST_JUDGING", 0.2)
    endless = type("Endless", (), {"__repr__": spin})
    assert check(lambda *_: endless(), exercise="my_square").reason == "not judged"


def test_a_helper_that_meets_only_leaves_is_seen_to_return_their_values():
    report = checked("my_minimax", """
        def high(b): return b.winner if b.is_over else max([0] + [low(b.play(m)) for m in b.moves])
        def low(b): return b.winner if b.is_over else min([0] + [high(b.play(m)) for m in b.moves])
        def my_minimax(b): return high(b) if b.turn == CROSSES else low(b)
        """)  # fmt: skip
    assert "Its children returned 1 and 1" in repr(report)
