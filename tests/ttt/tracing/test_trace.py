"""What trace records of anybody's search, held against the kit's own."""

import cProfile
import gc
import pickle
import sys
from contextlib import suppress
from functools import wraps
from math import inf

import pytest

from tests.support import searches
from tests.support.games import Misere, Nim
from tests.support.helpers import played
from tests.support.searches import by_loop, look_ahead, pruning, spoilt
from ttt import (
    Board,
    TextbookTree,
    TooLarge,
    alphabeta,
    expectiminimax,
    minimax,
    open_lines,
    parse_board,
    trace,
)
from ttt.tree import nodes_of

BOARD = played(1, 2, 5, 9)


def outline(record, *more):
    return [(n.move, n.value, *(getattr(n, name) for name in more)) for n in nodes_of(record)]


@pytest.mark.parametrize("name", ["by_loop", "by_comprehension", "children_first", "with_helpers"])
@pytest.mark.parametrize("start", [BOARD, Nim(6), TextbookTree.random(3, 2, 1), Misere((2, 2))])
def test_a_minimax_in_any_style_is_recorded_as_ours_is(name, start):
    assert outline(trace(getattr(searches, name), start)) == outline(trace(minimax, start))


@pytest.mark.parametrize("start", [BOARD, TextbookTree.random(3, 3, 2)])
def test_alpha_and_beta_are_recorded_whatever_they_are_called(start):
    ours = outline(trace(alphabeta, start), "window")
    for record in (trace(pruning, start, -inf, inf), trace(searches.in_turns, start)):
        assert outline(record, "window") == ours
        cuts = [[*node.skipped] for node in nodes_of(record)]
        assert cuts == [[*node.skipped] for node in nodes_of(trace(alphabeta, start))]


def test_the_bounds_after_each_child_are_the_students_own():
    tree = TextbookTree([3, 5, 4])
    for search, alphas in [
        (pruning, [-inf, 3, 5, 5]),
        (spoilt(pruning, "alpha = max(alpha, best)", "alpha = value"), [-inf, 3, 5, 4]),
    ]:
        root = trace(search, tree, -inf, inf)
        assert [root.window_after(heard)[0] for heard in range(4)] == alphas


def test_a_depth_limit_and_dice():
    ours = trace(minimax, Board(), 2, evaluate=open_lines)
    assert outline(trace(look_ahead, Board(), 2)) == outline(ours)
    tree = TextbookTree.random(2, 2, 3, chance=True)
    assert outline(trace(searches.with_dice, tree)) == outline(trace(expectiminimax, tree))


def test_a_hit_in_a_cache_is_a_node_with_the_value_that_was_stored():
    def memo(search, table={}):  # noqa: B006
        return wraps(search)(lambda *a: table[a] if a in table else table.setdefault(a, search(*a)))

    @memo
    def home_made(board):
        values = [home_made(board.play(move)) for move in board.moves]
        return (max if board.turn == 1 else min)(values, default=board.winner)

    record = trace(searches.remembering(), BOARD)
    assert outline(record) == outline(trace(home_made, BOARD))
    assert record.nodes < minimax(BOARD).nodes
    assert all(node.value == minimax(node.board).value for node in nodes_of(record))


@pytest.mark.parametrize(
    "key", ["board.play(m).winner", "open_lines(board.play(m))", "by_loop(board.play(m))"]
)
def test_looking_ahead_to_order_the_moves_is_no_visit(key):
    order = f"sorted(board.moves, key=lambda m: -board.turn * {key})"
    ours = trace(alphabeta, BOARD, ordered=eval(f"lambda board: {order}", vars(searches)))
    assert outline(trace(spoilt(pruning, "board.moves", order), BOARD, -inf, inf)) == outline(ours)


def test_a_child_that_is_searched_twice_is_two_nodes():
    twice = spoilt(by_loop, "values.append(", "by_loop(board.play(move)), values.append(")
    assert trace(twice, TextbookTree([[1, 2], [3, 4]])).nodes == 1 + 4 + 16


def test_a_child_that_is_made_without_play_is_found():
    own = "__import__('ttt').parse_board(str(board.play(move)))"
    assert outline(trace(spoilt(by_loop, "board.play(move)", own), BOARD)) == outline(
        trace(minimax, BOARD)
    )


@pytest.mark.parametrize("pack", ["(value, move)", "(move, value)", "{'move': move, 'v': value}"])
def test_a_value_is_found_in_a_pair(pack):
    def search(board):
        value, move = board.winner, -1
        if not board.is_over:
            for move in board.moves:
                search(board.play(move))
            move, value, _ = results[board]
        return eval(pack)

    results = {node.board: minimax(node.board) for node in nodes_of(trace(minimax, BOARD))}
    assert outline(trace(search, BOARD)) == outline(trace(minimax, BOARD))


def test_a_search_that_catches_everything_is_still_refused():
    def careless(board):
        for move in board.moves:
            with suppress(Exception):
                careless(board.play(move))

    with pytest.raises(TooLarge, match="20 nodes"):
        trace(careless, BOARD, max_nodes=20)
    assert sys.getprofile() is None and gc.isenabled()


def test_a_debugger_and_a_profiler_go_on_working():
    def debugger(frame, event, _):
        lines.append(frame.f_code.co_name)

    lines, usual, endgame = [], sys.gettrace(), parse_board("XOX OO. .X.")
    sys.settrace(debugger)
    try:
        with cProfile.Profile() as profiler:
            record = trace(by_loop, endgame)
            open_lines(endgame)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(usual)
    assert record.nodes == lines.count("by_loop") == 14
    assert any(entry.code is open_lines.__code__ for entry in profiler.getstats())


def test_a_students_trace_can_be_saved():
    record = trace(pruning, BOARD, -inf, inf)
    names = ("window", "windows", "function", "skipped")
    assert outline(pickle.loads(pickle.dumps(record)), *names) == outline(record, *names)


def test_a_child_that_is_played_just_before_the_cut_is_no_node():
    def late(board, alpha, beta):
        best = board.winner if board.is_over else -inf * board.turn
        for child in map(board.play, board.moves):
            if alpha >= beta:
                break
            best = (max if board.turn == 1 else min)(best, late(child, alpha, beta))
            alpha, beta = (max(alpha, best), beta) if board.turn == 1 else (alpha, min(beta, best))
        return best

    ours = trace(alphabeta, BOARD)
    assert outline(trace(late, BOARD, -inf, inf), "window") == outline(ours, "window")


def test_a_search_that_is_given_its_move_has_its_nodes_and_no_guessed_values():
    def after(board, move=None):
        board = board.play(move) if move else board
        values = [after(board, move) for move in board.moves]
        return (max if board.turn == 1 else min)(values, default=board.winner)

    assert outline(trace(after, BOARD)) == [(m, None) for m, _ in outline(trace(minimax, BOARD))]
