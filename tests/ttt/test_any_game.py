import copy
import json
import pickle
import re
import subprocess
import sys
from functools import cached_property, partial
from math import inf
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.games import Chain, ConnectFour, Misere, Nim, Odd, ragged_tree, true_value
from tests.support.helpers import ROOT, played
from ttt import (
    CROSSES,
    NOUGHTS,
    Board,
    InvalidBoard,
    InvalidMove,
    TextbookTree,
    TooLarge,
    TreeExplorer,
    TreePractice,
    alphabeta,
    build_tree,
    count_nodes,
    draw_tree,
    minimax,
    next_move,
    open_lines,
    outcome,
    parse_board,
    solve,
    trace,
)
from ttt.searching import limits
from ttt.tree import nodes_of

TREES = json.loads((ROOT / "tests" / "cases" / "textbook_trees.json").read_text())["cases"]
pytestmark = pytest.mark.usefixtures("pyplot")


def trace_a_students(position):
    return trace(true_value, position, inf)


EVERY_TOOL = [
    minimax,
    alphabeta,
    build_tree,
    trace_a_students,
    draw_tree,
    TreeExplorer,
    TreePractice,
]


def test_nim_is_lost_on_a_multiple_of_four():
    for stones in range(1, 13):
        for search in (minimax, alphabeta):
            assert search(Nim(stones))[:2] == ((stones % 4, 1) if stones % 4 else (1, -1))
    assert alphabeta(Nim(201), cache=True)[:2] == (1, 1)


def test_a_depth_is_not_capped_and_an_unfinished_game_scores_nothing():
    assert [minimax(Nim(9), depth).value for depth in (1, 4, 5, 50)] == [0, 0, 1, 1]


@pytest.mark.parametrize("make", [Odd, ragged_tree])
def test_searches_and_records_agree_with_a_plain_minimax(make):
    for position in map(make, range(40)):
        value = true_value(position)
        assert minimax(position).nodes == len(list(nodes_of(build_tree(position))))
        assert minimax(position).nodes == trace(true_value, position).nodes
        for search in (minimax, alphabeta):
            result, record = search(position), trace(search, position)
            assert result.value == value == true_value(position.play(result.move))
            assert record.nodes == result.nodes
            for node in nodes_of(record):
                assert node.possible[0] <= true_value(node.board) <= node.possible[1]


@pytest.mark.parametrize("tool", EVERY_TOOL)
@pytest.mark.parametrize("member", ["turn", "moves", "play", "is_over", "winner"])
def test_a_missing_member_is_named(tool, member):
    members = {"turn": 1, "moves": [], "play": print, "is_over": True, "winner": 0}
    del members[member]
    with pytest.raises(InvalidBoard, match=f"has no {member},"):
        tool(SimpleNamespace(**members))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"is_over": lambda self: False}, "is_over is a method.*@property"),
        ({"turn": "X"}, "turn is CROSSES"),
        ({"moves": []}, "no moves, but is_over is false"),
        ({"play": lambda self, move: None}, "play gave None"),
        ({"moves": None}, "moves is a list"),
        ({"is_over": True, "winner": None}, "A draw is 0"),
    ],
)
def test_a_member_of_the_wrong_kind_is_named(change, words):
    members = {"turn": 1, "moves": [1], "play": print, "is_over": False, "winner": 0}
    with pytest.raises(InvalidBoard, match=words):
        minimax(type("Game", (), members | change)())


@pytest.mark.parametrize("tool", EVERY_TOOL)
@pytest.mark.parametrize("length", [-1, 1000])
def test_a_game_that_goes_on_too_long(tool, length):
    with pytest.raises(TooLarge):
        tool(Chain(length))


@pytest.mark.slow
def test_the_longest_game_allowed_and_the_advice_for_a_longer():
    assert trace(alphabeta, Chain(256), cache=True).nodes == alphabeta(Chain(256)).nodes == 257
    assert minimax(Chain(-1), 4) == (None, 0, 5)
    explorer = TreeExplorer(Chain(256))
    explorer.step = 256
    assert "the game is over" in explorer._story.value


def test_options_that_do_not_suit_a_game_say_so():
    with pytest.raises(InvalidBoard, match="__hash__"):
        alphabeta(Odd(1), cache=True)
    with pytest.raises(InvalidBoard, match="__hash__"):
        alphabeta(Nim([3]), cache=True)
    with pytest.raises(InvalidBoard, match="give ordered= a function"):
        alphabeta(Nim(5), ordered=True)
    backwards = alphabeta(Odd(3), ordered=lambda position: list(position.moves)[::-1])
    assert backwards.value == true_value(Odd(3))


def test_a_subclass_survives_play_trace_and_pickling():
    start = ConnectFour((6, 7), 4)
    board = start.play(39)
    assert list(board.moves) == [32, 36, 37, 38, 40, 41, 42]
    assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == board
    assert start != Board((6, 7), 4)
    for record in (trace(minimax, start, 3), trace(true_value, start, 3)):
        assert record.nodes == 1 + 7 + 49 + 343
        assert {type(node.board) for node in nodes_of(record)} == {ConnectFour}
    with pytest.raises(InvalidMove, match="cannot be played now"):
        start.play(1)


def test_a_subclass_keeps_what_it_adds_and_may_run_out_of_moves():
    class Banned(Board):
        def __init__(self, banned):
            super().__init__()
            self.banned = banned

        @cached_property
        def moves(self):
            if self.is_over:
                return ()
            return [s for s in range(1, 10) if not self.cells.flat[s - 1] and s not in self.banned]

    board = Banned([1, 2, 3, 5, 6, 7, 8]).play(4)
    assert board.moves == [9] and board.play(9).is_over
    assert minimax(board) == (9, 0, 2)
    assert Banned([1]) == Banned([1]) != Banned([2])


@pytest.mark.parametrize("position", [ConnectFour((3, 3)), Misere(), Nim(4)])
def test_what_assumes_the_ordinary_rules_refuses_others(position):
    tools = [solve, count_nodes, lambda p: minimax(p, symmetry=True)]
    for tool in [*tools, lambda p: build_tree(p, 1, symmetry=True)]:
        with pytest.raises(InvalidBoard, match="ordinary rules"):
            tool(position)


def test_a_subclass_may_say_whose_turn_it_is():
    class Twice(Board):
        @property
        def turn(self):
            return CROSSES if len(self.moves) % 4 in (0, 1) else NOUGHTS

    assert Twice().play(1).play(2).play(3).cells[0].tolist() == [CROSSES, CROSSES, NOUGHTS]


def test_a_subclass_that_changes_no_rule_is_ordinary():
    class Named(Board):
        def corners(self):
            return self.cells[::2, ::2]

    assert solve(Named().play(1)).moves == (5,) and Named().play(5) == played(5)


@pytest.mark.parametrize("position", [ConnectFour((3, 3)), Misere().play(1).play(5), Nim(6)])
def test_drawn_values_are_those_of_the_games_own_rules(position):
    ax = draw_tree(position, 1)
    drawn = [int(t.get_text().replace("−", "-")) for t in ax.texts if t.get_weight() == "bold"]
    assert drawn == [true_value(p) for p in (position, *map(position.play, position.moves))]


@pytest.mark.parametrize("case", TREES, ids=lambda case: case["source"][:12])
def test_published_trees(case):
    first = CROSSES if case["first"] == "MAX" else NOUGHTS
    tree = TextbookTree(str(case["leaves"]), first)
    assert tree == TextbookTree(case["leaves"], first)
    assert minimax(tree).value == alphabeta(tree).value == true_value(tree) == case["value"]
    ax = draw_tree(trace(alphabeta, tree))
    numbers = re.findall(r"-?\d+", str(case["leaves"]))
    # Leaves are written first, and a pruned one is not bold.
    leaves = [text for text in ax.texts if text.get_text()[0] != "M"][: len(numbers)]
    leaves.sort(key=lambda text: text.get_position())
    assert [text.get_text().replace("−", "-") for text in leaves] == numbers
    assert [n for n, text in enumerate(leaves, 1) if text.get_weight() != "bold"] == case["pruned"]


@pytest.mark.parametrize(
    "given",
    ["[[+3, −12,], [2.5]]", "((3,-12),\n (2.5,))", [np.array([3, -12]), (np.float32(2.5),)]],
)
def test_ways_to_give_a_tree(given):
    assert TextbookTree(given) == TextbookTree([[3, -12], [2.5]])


@pytest.mark.parametrize(
    "bad",
    [[], [1, []], [True], [inf], [None], "[1, 2", "[1 2]", "[1+2]", "[NaN]", "[print(1)]", '["1"]'],
)
def test_what_is_no_tree(bad, capsys):
    with pytest.raises(InvalidBoard):
        TextbookTree(bad)
    assert capsys.readouterr().out == ""


def test_trees_that_are_too_large():
    loop = []
    loop.append(loop)
    for leaves in (loop, "[" * 5000 + "1" + "]" * 5000, [[0] * 1000] * 1000):
        with pytest.raises(TooLarge):
            TextbookTree(leaves)
    with pytest.raises(TooLarge):
        TextbookTree.random(10**9)
    with pytest.raises(ValueError, match="A cut needs a depth"):
        TextbookTree.random(1)


def test_a_random_tree_has_a_cut_and_is_fixed_by_its_seed():
    for depth, branching in [(2, 2), (2, 3), (3, 2), (3, 3), (4, 2)]:
        for seed in range(50):
            tree = TextbookTree.random(depth, branching, seed)
            assert alphabeta(tree).nodes < minimax(tree).nodes
    # Teachers share seeds, so this may never change.
    assert str(TextbookTree.random(seed=1)) == "[[[3, 17], [16, 6]], [[10, 9], [14, 16]]]"


def test_looking_ahead_is_not_a_visit():
    def wins_first(board):
        return sorted(board.moves, key=lambda move: not board.play(move).winner)

    def peek(board):
        return outcome(board) + sum(board.play(move).winner for move in board.moves) / 10

    endgame = parse_board("XOX OO. .X.")
    record = trace(alphabeta, endgame, ordered=wins_first)
    assert record.nodes == alphabeta(endgame, ordered=wins_first).nodes == 10
    assert [(child.move, child.skipped) for child in record.children] == [
        (6, []),
        (7, [9]),
        (9, [7]),
    ]
    for search in (minimax, alphabeta):
        assert (
            trace(search, Board(), 2, evaluate=peek).nodes
            == search(Board(), 2, evaluate=peek).nodes
        )
    record = trace(next_move, parse_board("XXO OX. O.."), 3)
    assert [child.move for child in record.children] == [6, 8, 9]


def test_a_traced_search_is_given_the_position_itself():
    def nosy(position):
        stones, turn = position
        assert isinstance(position, Nim) and position == Nim(stones, turn) == position
        assert {Nim(stones, turn): "found"}[position] and f"{position}" == str(Nim(stones, turn))
        assert pickle.loads(pickle.dumps(position)) == position
        copy.deepcopy(position).play(take=1)

    assert trace(nosy, Nim(3)).nodes == 2
    assert trace(lambda board: np.sum(board.play(5)) + open_lines(board), Board()).nodes == 2


def test_a_kit_search_inside_a_students_function_is_recorded_in_its_place():
    def best_value(board):
        return max(alphabeta(board.play(move)).value for move in board.moves)

    board = played(1, 2, 5, 9)
    counts = [alphabeta(board.play(move)).nodes for move in board.moves]
    assert [child.nodes for child in trace(best_value, board).children] == counts


def test_raising_traces_max_nodes_reaches_the_search(monkeypatch):
    monkeypatch.setattr(limits, "_USUAL_NODES", 50)
    for search in (minimax, lambda board, depth: minimax(board, depth), build_tree):
        with pytest.raises(TooLarge, match="50 nodes.*raise max_nodes"):
            trace(search, Board(), 2)
        assert trace(search, Board(), 2, max_nodes=82).nodes == 82


@pytest.mark.parametrize(("shape", "limit"), [((3, 3), 100), ((3, 3, 3), 1000), ((16, 16), 300)])
def test_the_depth_that_a_search_suggests_fits(shape, limit):
    with pytest.raises(TooLarge) as refusal:
        minimax(Board(shape), max_nodes=limit)
    depth = int(re.search(r"depth=(\d)", str(refusal.value))[1])
    assert minimax(Board(shape), depth, evaluate=open_lines, max_nodes=limit).move


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("minimax(Board(), max_nodes=9)", ["TooLarge: This needs more"]),
        ("minimax(TextbookTree.random(2, 2, chance=True))", ["HasDice: This game has"]),
        ("parse_board('XXX XXX ...')", ["InvalidBoard: "]),
        ("minimax(Board(), -1)", ["ValueError: depth is"]),
        ("def f(b): b.play(0)\nf(Board())", ["InvalidMove: That", "At your line: def f(b)"]),
    ],
)
def test_a_notebook_shows_our_errors_without_a_traceback(code, lines):
    command = [
        sys.executable,
        "-m",
        "IPython",
        "--colors=nocolor",
        "--TerminalInteractiveShell.term_title=False",
        "--HistoryManager.enabled=False",
    ]
    command += ["-c", f"from ttt import *\n{code}"]
    shown = subprocess.run(command, capture_output=True, text=True).stdout.strip().splitlines()
    assert all(line.startswith(start) for line, start in zip(shown, lines, strict=True))


@pytest.mark.parametrize("duplicate", [lambda x: pickle.loads(pickle.dumps(x)), copy.deepcopy])
@pytest.mark.parametrize(
    "make",
    [
        lambda: build_tree(Board((16, 16), 5), 1),
        lambda: trace(alphabeta, TextbookTree([[1, 2]] * 1500)),
        lambda: build_tree(Chain(256)),
    ],
)
def test_a_wide_or_deep_tree_is_saved_whole(make, duplicate):
    def outline(root):
        return [(node.move, node.turn, len(node.children)) for node in nodes_of(root)]

    tree = make()
    same, last = duplicate([tree, list(tree.children)[-1]])
    assert outline(same) == outline(tree) and len(outline(tree)) > 256
    assert last is list(same.children)[-1]


@pytest.mark.parametrize("tool", [minimax, alphabeta, build_tree, partial(trace, alphabeta)])
def test_a_wide_nodes_moves_are_not_listed_again_for_each_child(tool):
    listed = []

    class Counted(TextbookTree):
        @property
        def moves(self):
            listed.extend(super().moves)
            return super().moves

    tool(Counted([1] * 500))
    assert 500 <= len(listed) <= 5 * 500
