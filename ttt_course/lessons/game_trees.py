"""Checks for the minimax lesson."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from math import inf
from typing import Any

from ttt.board import Board
from ttt.squares.marks import CROSSES, NOUGHTS
from ttt.validation import parse_board

from ..checking.attempt import Attempt
from ..checking.judging import examine, require_move, require_number
from .shared.cuts import Watcher
from .shared.positions import smallest_trees_first, true_value, unfinished
from .shared.searches import SWAPPED, WRONG_SIGN, Search, value_slips

_QUICK = 5  # Slips are compared on boards with no more moves than this.


def my_count(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        require_number(answer, _count(board))

    slips: dict[str, Callable[[Board], Any]] = {
        "It counts only the finished games. Every node counts 1, as well as its children.": (
            partial(_count, inner=0)
        ),
        "It leaves out the finished games. Each is a node, and counts 1.": partial(_count, leaf=0),
        "It counts the root and the finished games, but nothing between. Does it call itself?": (
            lambda board: 1 + sum(_count(board.play(move), inner=0) for move in board.moves)
        ),
        "It counts every node but the root.": lambda board: _count(board) - 1,
        "It answers 0 for every board: no node is ever counted.": lambda _: 0,
        "It answers 1 for every board: the children's counts are never added.": lambda _: 1,
        "Each child is counted twice, once by its parent and once by itself.": (
            lambda board: 2 * _count(board) - 1
        ),
        "It counts the children, but not what is below them. It must call itself on each.": (
            lambda board: 1 + len(board.moves)
        ),
        "Only the first move counts: the loop is left, or never goes on, after one child.": (
            partial(_count, tries=(0, 1))
        ),
        "Only the last move counts. Add each child's count to the total.": (
            partial(_count, tries=(-1, None))
        ),
    }  # fmt: skip
    examine(attempt, smallest_trees_first(), judge, slips, probes=smallest_trees_first(_QUICK))


@cache
def _count(board: Board, leaf: int = 1, inner: int = 1, tries: tuple[Any, ...] = (None,)) -> int:
    below = [_count(board.play(move), leaf, inner, tries) for move in board.moves[slice(*tries)]]
    return inner + sum(below) if below else leaf


def my_minimax(attempt: Attempt) -> None:
    _check_values(attempt, 1)


def my_misere(attempt: Attempt) -> None:
    _check_values(attempt, -1)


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
    borrowed = "The children get the ordinary game's values. It must call itself, not my_minimax."
    slips[unchanged], slips[turned] = slips.pop(WRONG_SIGN), slips.pop(SWAPPED)
    return slips | {borrowed: replace(right, child=true_value)}


def _check_values(attempt: Attempt, sign: int) -> None:
    def judge(board: Board, answer: Any) -> None:
        value = true_value(board, sign)
        if type(answer) is not int or answer != value:
            why = _worth(board, sign) or "the game is over"
            require_number(answer, value, f"{value} ({why})")

    def slips() -> Iterator[tuple[str, Callable[[Board], float]]]:
        watcher = Watcher(attempt.function)
        with suppress(Exception):
            board = parse_board("XOX ... OXO")
            attempt.call(board, board, through=watcher.search)
        right = Search(cuts=(), leaf=lambda board: sign * board.winner)
        slips_in = value_slips if sign == 1 else _misere_slips
        for cause, search in slips_in(right, watcher.nodes() > 1).items():
            yield cause, partial(_value, search)
        cause = "It gives the value for the player on turn. +1 must mean that CROSSES wins."
        yield cause, lambda board: board.turn * true_value(board, sign)

    examine(attempt, smallest_trees_first(), judge, slips(), probes=smallest_trees_first(_QUICK))


def _value(search: Search, board: Board) -> float:
    return search.run(board)[0]


def _worth(board: Board, sign: int = 1) -> str:
    return ", ".join(f"move {m} is worth {true_value(board.play(m), sign)}" for m in board.moves)


def my_best_move(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        best = [move for move in board.moves if true_value(board.play(move)) == true_value(board)]
        require_move(answer, best, _worth(board))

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
        "It looks one move ahead and no further. Each child needs its minimax value.": (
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
        ("It returns the first legal move, whatever the values.", lambda board: board.moves[0]),
        ("It returns the last legal move, whatever the values.", lambda board: board.moves[-1]),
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
