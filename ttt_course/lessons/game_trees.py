"""Checks for the minimax lesson."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from math import factorial, inf
from traceback import walk_stack
from types import FrameType
from typing import Any

from ttt.board import Board
from ttt.squares.marks import CROSSES, NOUGHTS
from ttt.textbook import TextbookTree
from ttt.tracing.calls import watching_calls
from ttt.validation import parse_board

from ..checking.attempt import Attempt, Mistake
from ..checking.frames import is_students
from ..checking.judging import examine, require_move, require_number
from .shared.cuts import fresh_trace, searches_in
from .shared.mistakes import showing_tree
from .shared.positions import smallest_trees_first, true_value, unfinished
from .shared.searches import SWAPPED, WRONG_SIGN, Search, value_slips

_QUICK = 5  # Slips are compared on boards with no more moves than this.


def my_orders(attempt: Attempt) -> None:
    slips: dict[str, Callable[[int], Any]] = {
        "It answers 0 every time. With no squares there is one order, and 0 times anything is 0.": (
            lambda _: 0
        ),
        "It adds where it should multiply.": lambda squares: 1 + squares * (squares + 1) // 2,
        "It answers 1 every time.": lambda _: 1,
        "Its answers are those of asking sum_up_to the smaller question, and not itself.": (
            lambda squares: squares * sum(range(squares)) if squares else 1
        ),
    }
    attempt.if_slow = "The calls never end. Each must be nearer to 0, and 0 needs no further call."
    ask = partial(attempt.call, None)
    examine(attempt, range(13), lambda n, got: require_number(got, factorial(n)), slips, ask=ask)

    def note(frame: FrameType, event: str, _detail: object) -> None:
        if event == "call" and is_students(frame):
            is_nested.append(any(f.f_code is frame.f_code for f, _ in walk_stack(frame.f_back)))

    is_nested: list[bool] = []
    getattr(attempt.function, "cache_clear", lambda: None)()
    with watching_calls(note):
        answer = ask(20)  # It has not been asked this, so it cannot have remembered it.
    require_number(answer, factorial(20))
    if not any(is_nested):
        raise Mistake("a recursion", got="the right number, from no function that called itself")


def my_count(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        require_number(answer, _count(board))

    slips: dict[str, Callable[[Board], Any]] = {
        "It counts only the finished games. Every node counts 1, as well as its children.": (
            partial(_count, inner=0)
        ),
        "It leaves out the finished games. Each is a node, and counts 1.": partial(_count, leaf=0),
        "It counts the root and the finished games, but no node between them.": (
            lambda board: 1 + sum(_count(board.play(move), inner=0) for move in board.moves)
        ),
        "It counts every node but the root.": lambda board: _count(board) - 1,
        "It answers 0 for every board.": lambda _: 0,
        "It answers 1 for every board.": lambda _: 1,
        "Its answers are those of counting every node twice, apart from the root.": (
            lambda board: 2 * _count(board) - 1
        ),
        "It counts the children, but not what is below them.": (
            lambda board: 1 + len(board.moves)
        ),
        "Its answers are those of counting below the first move only.": (
            partial(_count, tries=(0, 1))
        ),
        "Its answers are those of counting below the last move only.": (
            partial(_count, tries=(-1, None))
        ),
    }  # fmt: skip
    explain = showing_tree(attempt, lambda board, _: _count(board))
    probes = smallest_trees_first(_QUICK)
    examine(attempt, smallest_trees_first(), judge, slips, probes=probes, explain=explain)


@cache
def _count(board: Board, leaf: int = 1, inner: int = 1, tries: tuple[Any, ...] = (None,)) -> int:
    below = [_count(board.play(move), leaf, inner, tries) for move in board.moves[slice(*tries)]]
    return inner + sum(below) if below else leaf


def my_minimax(attempt: Attempt) -> None:
    quick = smallest_trees_first(_QUICK)
    _check_values(attempt, 1, quick)
    _check_textbook_trees(attempt)
    _check_values(attempt, 1, smallest_trees_first()[len(quick) :])


def _check_textbook_trees(attempt: Attempt) -> None:
    """The lesson goes on to run it on a tree whose leaves are not all +1, 0 or -1."""

    def judge(tree: Any, answer: Any) -> None:
        require_number(answer, true_value(tree))

    starts = [start for n in range(1, 20) for start in [(-n, n), (-n, inf), (-inf, n)]]
    too_near = (
        "Its answers are those of a search whose best so far starts at a number that these "
        "leaves go beyond. A leaf may hold any number."
    )
    slips = [(too_near, partial(_value, Search(cuts=(), start=start))) for start in starts]
    leaves = [[3, 12], [-7, -20], [20, 20], [-20, -20], [[3, 12, 8], [2, 4, 6], [14, 5, 2]]]
    leaves += [[1, 12], [-1, -7]]  # On a board nothing beats a win, so some answers stop there.
    trees = [TextbookTree(some, first) for some in leaves for first in (CROSSES, NOUGHTS)]
    explain = showing_tree(attempt, lambda tree, _: true_value(tree))
    examine(attempt, trees, judge, slips, ask=partial(attempt.call, None), explain=explain)


def my_misere(attempt: Attempt) -> None:
    _check_values(attempt, -1, smallest_trees_first())


def _misere_slips(right: Search, recurses: bool) -> dict[str, Search]:
    slips = value_slips(right, recurses)
    unchanged = (
        "These are the ordinary game's values. Whoever made the line has lost: -board.winner."
    )
    # Swapping max and min, and returning -my_minimax(board), give the very same answers.
    turned = (
        "Its answers are the ordinary game's with the sign changed, as when max and min are "
        "swapped. CROSSES still takes the largest value, and NOUGHTS the smallest."
    )
    borrowed = (
        "Its answers are those of giving each child its value in the ordinary game, "
        "as when a copy still calls my_minimax."
    )
    slips[unchanged], slips[turned] = slips.pop(WRONG_SIGN), slips.pop(SWAPPED)
    return slips | {borrowed: replace(right, child=true_value)}


def _check_values(attempt: Attempt, sign: int, boards: list[Board]) -> None:
    def judge(board: Board, answer: Any) -> None:
        value = true_value(board, sign)
        if type(answer) is not int or answer != value:
            require_number(answer, value)

    def slips() -> Iterator[tuple[str, Callable[[Board], float]]]:
        recurses = False
        with suppress(Exception):
            board = parse_board("XOX ... OXO")
            record = attempt.call(board, board, through=partial(fresh_trace, attempt.function))
            recurses = bool(searches_in(record))
        right = Search(cuts=(), leaf=lambda board: sign * board.winner)
        slips_in = value_slips if sign == 1 else _misere_slips
        for cause, search in slips_in(right, recurses).items():
            yield cause, partial(_value, search)
        cause = "It gives the value for the player on turn. +1 must mean that CROSSES wins."
        yield cause, lambda board: board.turn * true_value(board, sign)

    explain = showing_tree(attempt, lambda board, _: true_value(board, sign))
    probes = smallest_trees_first(_QUICK)
    examine(attempt, boards, judge, slips(), probes=probes, explain=explain)


def _value(search: Search, board: Any) -> float:
    return search.run(board)[0]


def my_best_move(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        best = [move for move in board.moves if true_value(board.play(move)) == true_value(board)]
        worth = (f"move {move} is worth {true_value(board.play(move))}" for move in board.moves)
        require_move(answer, best, ", ".join(worth))

    def chooser(score: Callable[[Board, Board], float], step: int, board: Board) -> int:
        return max(board.moves[::step], key=lambda move: score(board, board.play(move)))

    same_player = Search(cuts=(), maximisers=[NOUGHTS])
    scores: dict[str, Callable[[Board, Board], float]] = {
        "It takes the largest value for both players. NOUGHTS wants the smallest.": (
            lambda _, child: true_value(child)
        ),
        "It takes the smallest value for both players. CROSSES wants the largest.": (
            lambda _, child: -true_value(child)
        ),
        "It picks the worst move. CROSSES wants the largest value, and NOUGHTS the smallest.": (
            lambda board, child: -board.turn * true_value(child)
        ),
        "Its answers are those of looking one move ahead and no further.": (
            lambda board, child: board.turn * child.winner
        ),
        "Each child is valued as if the same player moved again. It is the other's turn there.": (
            lambda board, child: board.turn * _value(same_player, child)
        ),
    }
    slips: list[tuple[str, Callable[[Board], Any]]] = [
        (cause, partial(chooser, score, step))
        for cause, score in scores.items()
        for step in (1, -1)  # A tie may go to the first move or the last.
    ]
    right = partial(chooser, lambda board, child: board.turn * true_value(child), 1)

    def or_none(board: Board) -> int | None:
        return None if true_value(board) == -board.turn else right(board)

    slips += [
        ("It returns the best value, and not the move that has it.", true_value),
        ("It returns one too few. Squares count from 1.", lambda board: right(board) - 1),
        ("It returns a place in board.moves, not a square.", lambda b: b.moves.index(right(b))),
        ("When every move loses, none is ever chosen. One must still be played.", or_none),
        ("It always returns the first legal move.", lambda board: board.moves[0]),
        ("It always returns the last legal move.", lambda board: board.moves[-1]),
        ("A tie replaces the best move, but after a cut a value is only a bound.", _trusts_bounds),
    ]
    boards, probes = unfinished(smallest_trees_first()), unfinished(smallest_trees_first(_QUICK))
    examine(attempt, boards, judge, slips, probes=probes, may_vary=True)


def _trusts_bounds(board: Board) -> int:
    best, choice = -inf, 0
    for move in board.moves:
        window = (best, inf) if board.turn == CROSSES else (-inf, -best)
        if (value := board.turn * Search().run(board.play(move), *window)[0]) >= best:
            best, choice = value, move
    return choice
