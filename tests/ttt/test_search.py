import subprocess
import sys
from collections import Counter
from itertools import product
from math import inf

import pytest

from tests.support import oracle
from tests.support.helpers import played, random_game
from ttt import (
    NOUGHTS,
    Board,
    InvalidBoard,
    TooLarge,
    alphabeta,
    build_tree,
    count_nodes,
    minimax,
    next_move,
    open_lines,
    parse_board,
    solve,
    trace,
)
from ttt.tree import nodes_of

CUBE = Board((3, 3, 3))
OPTIONS = [
    dict(zip(("symmetry", "ordered", "cache"), flags, strict=True))
    for flags in product((False, True), repeat=3)
]


@pytest.fixture(scope="module")
def positions():
    texts = oracle.unfinished()
    assert len(texts) == 4520
    return [(parse_board(t), oracle.solution(t)[0], oracle.optimal_moves(t)) for t in texts]


def nodes_by_ply(root):
    counts = Counter(int(abs(node.board.cells).sum()) for node in nodes_of(root))
    return [counts[ply] for ply in sorted(counts)]


@pytest.mark.slow
def test_trees_up_to_symmetry():
    by_ply = [1, 3, 12, 66, 360, 1710, 5992, 15878, 20964, 13538]
    assert nodes_by_ply(build_tree(Board(), symmetry=True)) == by_ply
    assert nodes_by_ply(build_tree(CUBE, 4, symmetry=True)) == [1, 4, 31, 462, 9008]


def test_children_are_a_linked_list_in_ascending_order():
    root = build_tree(parse_board("XOX OO. .X."), 1)
    first = root.first_child
    assert root.children == [first, first.next_sibling, first.next_sibling.next_sibling]
    assert [child.move for child in root.children] == [6, 7, 9]
    assert (first.turn, first.first_child, root.next_sibling) == (NOUGHTS, None, None)


@pytest.mark.slow
def test_the_whole_tree_fits_in_150_megabytes():
    code = (
        "import psutil, ttt, ttt.tree; root = ttt.build_tree(ttt.Board());"
        "print(sum(1 for _ in ttt.tree.nodes_of(root)), psutil.Process().memory_info().rss)"
    )
    nodes, memory = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    assert nodes == 549_946 and memory < 150e6


def test_node_counts_from_the_empty_board():
    assert minimax(Board()) == (1, 0, 549_946)
    assert minimax(Board(), symmetry=True).nodes == 58_524
    counts = [alphabeta(Board(), **options).nodes for options in OPTIONS if not options["cache"]]
    assert counts == [18_297, 7_275, 3_082, 1_092]


@pytest.mark.slow
def test_minimax_picks_the_first_optimal_move_everywhere(positions):
    for board, value, moves in positions:
        assert minimax(board)[:2] == (moves[0], value), board


@pytest.mark.slow
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_alphabeta_picks_the_first_optimal_move_that_it_tries_everywhere(options, positions):
    for board, value, moves in positions:
        result = alphabeta(board, **options)
        order = [5, 1, 3, 7, 9, 2, 4, 6, 8] if options["ordered"] else range(1, 10)
        assert result[:2] == (next(move for move in order if move in moves), value), board


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "depth"), [(Board(), 5), (Board((3, 4)), 4), (CUBE, 3), (Board((4, 4, 4)), 2)]
)
def test_every_search_agrees_under_a_depth_limit(start, depth):
    for seed in range(3):
        for board in random_game(start, seed)[:-1][:12]:
            expected = minimax(board, depth, evaluate=open_lines)
            assert next_move(board, depth) == expected.move
            assert minimax(board, depth, evaluate=open_lines, symmetry=True)[:2] == expected[:2]
            found = {alphabeta(board, depth, evaluate=open_lines, **each)[:2] for each in OPTIONS}
            for move, value in found:
                assert value == expected.value
                assert minimax(board.play(move), depth - 1, evaluate=open_lines).value == value


@pytest.mark.parametrize("search", [minimax, alphabeta])
def test_edges_of_a_search(search):
    assert search(played(1, 4, 2, 5, 3)) == (None, 1, 1)
    assert search(Board(), 0) == (None, 0, 1)
    assert search(Board(), 1, evaluate=lambda board: -inf)[:2] == (1, -inf)
    for depth in (-1, 1.5, "2", True):
        with pytest.raises(ValueError, match="depth"):
            search(Board(), depth)


def test_an_ordering_of_your_own():
    assert alphabeta(Board(), ordered=lambda board: board.moves[::-1]) == (9, 0, 18_297)
    with pytest.raises(ValueError, match="each legal move once"):
        alphabeta(Board(), ordered=lambda board: board.moves[1:])


@pytest.mark.parametrize("work", [minimax, alphabeta, build_tree, count_nodes, solve])
def test_budgets_and_bad_arguments(work):
    with pytest.raises(TooLarge, match="budget of 20 nodes. Try"):
        work(CUBE, max_nodes=20)
    with pytest.raises(ValueError, match="max_nodes"):
        work(Board(), max_nodes=0)
    with pytest.raises(InvalidBoard, match="parse_board"):
        work("XO. .X. ..O")


@pytest.mark.slow
@pytest.mark.parametrize("work", [minimax, count_nodes, solve])
def test_the_default_budget_stops_hopeless_work(work):
    with pytest.raises(TooLarge):
        work(Board((4, 4, 4)))


def test_a_budget_is_exact():
    assert minimax(Board(), 1, max_nodes=10).nodes == 10
    with pytest.raises(TooLarge):
        minimax(Board(), 1, max_nodes=9)


def test_an_interrupted_search_leaves_nothing_behind():
    leaves = iter(range(20))

    def impatient(board):
        if next(leaves, None) is None:
            raise KeyboardInterrupt
        return 1

    before = alphabeta(Board(), cache=True)
    with pytest.raises(KeyboardInterrupt):
        alphabeta(Board(), evaluate=impatient, cache=True)
    assert alphabeta(Board(), cache=True) == before


def test_open_lines():
    assert [minimax(played(m), 1, evaluate=open_lines).value for m in (1, 2, 5)] == [-1, -2, 1]
    quick, slow = played(1, 4, 2, 5, 3), played(1, 2, 3, 4, 5, 6, 8, 7, 9)
    assert open_lines(quick) > open_lines(slow) > 8
    assert open_lines(played(1, 4, 2, 5, 3, first=NOUGHTS)) == -open_lines(quick)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("XXO OX. O..", {8, 9}),
        ("XO. X.. ...", {7}),
        ("X.. ... ...", {5}),
        ("X.. .O. ..X", {2, 4, 6, 8}),
    ],
)
def test_next_move_wins_quickly_and_loses_slowly(text, moves):
    assert next_move(parse_board(text), 9) in moves


def test_next_move_at_the_edges():
    assert next_move(parse_board("XOX XOO OXX"), 2) is None
    with pytest.raises(ValueError, match="look level"):
        next_move(Board(), 0)


@pytest.mark.slow
@pytest.mark.parametrize(("level", "lost", "games"), [(1, 27, 1729), (2, 60, 3358), (3, 0, 1737)])
def test_next_move_against_every_defence_on_the_cube(level, lost, games):
    def winners(board):
        if board.is_over:
            return [board.winner]
        moves = board.moves if board.turn == NOUGHTS else [next_move(board, level)]
        return [winner for move in moves for winner in winners(board.play(move))]

    results = winners(CUBE)
    assert (results.count(NOUGHTS), len(results)) == (lost, games)


@pytest.mark.slow
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_record_is_the_search_and_its_bounds_are_true(options):
    for board in (Board(), played(1), played(2, 1)):
        result, root = alphabeta(board, **options), trace(alphabeta, board, **options)
        assert (root.nodes, root.value) == (result.nodes, result.value)
        truths = {b: alphabeta(b).value for b in {node.board for node in nodes_of(root)}}
        for node in nodes_of(root):
            low, high = node.possible
            assert low <= truths[node.board] <= high and node.value in (low, high)


def test_tracing_a_function_with_no_hooks():
    def first_two(board):
        for move in board.moves[:2]:
            first_two(board.play(move))

    root = trace(first_two, parse_board("XOX OO. .X."))
    assert [node.move for node in nodes_of(root)] == [None, 6, 7, 9, 9, 7, 7, 6, 9, 6]
    with pytest.raises(TooLarge):
        trace(first_two, Board(), max_nodes=50)
