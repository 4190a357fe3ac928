"""Checks for the alpha-beta lesson."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import product
from math import inf
from typing import Any

import numpy as np

from ttt.board import Board
from ttt.squares.marks import Cells
from ttt.tracing import Visit
from ttt.tracing.mistakes import first_wrong
from ttt.tracing.reading import likely_readings
from ttt.validation import parse_board

from ..checking.attempt import Attempt, Failure, Judged, Mistake
from ..checking.judging import Slips, examine, require_number, wrong_kind
from ..checking.values import as_squares, frozen, is_number, shown
from .shared.cuts import fresh_trace, missed_cut, nodes_searched, searches_in
from .shared.mistakes import showing_tree
from .shared.positions import (
    every_position,
    smallest_trees_first,
    true_value,
    unfinished,
    wins_and_blocks,
)
from .shared.searches import Search, cut_slips, value_slips
from .shared.tables import try_table

Children = tuple[tuple[int, ...], float]  # Their values, and alpha.
Window = tuple[Board, float, float]

_NOT_ON_BOARDS = (
    "Cuts are judged by watching a function call itself with each child, as a Board, among its "
    "arguments. Yours searches in some other way, which may well be right."
)
_NO_SEARCH = (
    "It played no move on the board that it was given, so there were no cuts to see. Cuts are "
    "judged on a Board. If it keeps a table of positions, empty that and check again."
)


def my_cut(attempt: Attempt) -> None:
    def seen(case: Children, cuts: Callable[[int, float], bool] = lambda v, a: v <= a) -> int:
        return next((n for n, v in enumerate(case[0], 1) if cuts(v, case[1])), len(case[0]))

    def ask(case: Children) -> Any:
        call = lambda values, alpha: attempt.function(list(values), alpha)  # noqa: E731
        return attempt.call(None, list(case[0]), case[1], through=call)

    slips: Slips[Children] = {
        "A value equal to alpha cuts too: a tie gives MAX no reason to switch.": (
            lambda case: seen(case, lambda value, alpha: value < alpha)
        ),
        "The comparison is the wrong way round. A child worth alpha or less cuts.": (
            lambda case: seen(case, lambda value, alpha: value >= alpha)
        ),
        "It leaves out the child that causes the cut, which had to be looked at too.": (
            lambda case: seen(case) - (min(case[0]) <= case[1])
        ),
        "Its count is always one too few.": lambda case: seen(case) - 1,
        "Its count is always one too many.": lambda case: seen(case) + 1,
        "It never stops early.": lambda case: len(case[0]),
        "It stops after the first child, whatever that is worth.": lambda _: 1,
    }
    lists = [values for size in range(1, 5) for values in product((1, 0, -1), repeat=size)]
    cases: list[Children] = list(product(lists, (-inf, -1, 0, 1)))
    cases += product([(3, 12, 8), (14, 5, 2), (2, 4, 6), (9, 8, 7, -6, 5, -9)], (-7, 2, 3, 5, 20))
    examine(attempt, cases, lambda case, answer: require_number(answer, seen(case)), slips, ask=ask)


def my_alphabeta(attempt: Attempt) -> None:
    searches: set[str] = set()
    records: list[Visit] = []

    def judge_value(case: Window, answer: Any, is_strict: bool = False) -> None:
        board, alpha, beta = case
        value = true_value(board)
        # Outside the window, a search proves only a bound: anything from the value to that edge.
        low, high = min(value, beta), max(value, alpha)
        expected = value if low == high else f"from {low} to {high} (the true value is {value})"
        if not is_strict:  # A missed cut can overshoot, and is better reported as what it is.
            low, high = -inf if value <= alpha else low, inf if value >= beta else high
        if not (is_number(answer) and low <= answer <= high):
            raise Mistake(expected, wrong_kind(answer))

    def traced(*case: Any) -> Any:
        answers: list[Any] = []
        records[:] = [fresh_trace(lambda *given: answers.append(attempt.function(*given)), *case)]
        return answers[0]

    def watch(case: Window) -> int:
        judge_value(case, attempt.call(case[0], *case, through=traced))
        return nodes_searched(records[0], searches)

    def judge_cuts(case: Window, _nodes: int) -> None:
        if missed := missed_cut(records[0], searches, *case[1:]):
            # A search goes by the values that it was given, so a wrong one excuses a missed cut.
            if wrong := first_wrong(likely_readings(records[0])[0]):
                got = f"the right value, but not {wrong.where}. {wrong.words}"
                raise Mistake("a right value from every call", got=got)
            got = f"the right value, but {missed}"
            raise Mistake("one search of each move, until alpha >= beta", got=got)

    def failure(case: Window) -> Failure | None:
        try:
            nodes = watch(case)
            searches.update(searches_in(records[0]))
            judge_cuts(case, nodes)
        except Exception as error:
            return attempt.failure_from(error)
        return None

    # These show which functions are recursive, before any table of the student's has filled up.
    failed, unseen = None, ""
    for text in ("X.. .O. .X.", "XO. ... .XO"):
        failed = failure((parse_board(text), -inf, inf)) or failed
        if records and nodes_searched(records[0], searches) == 1:
            unseen = _NOT_ON_BOARDS if records[0].first_child else _NO_SEARCH

    windows = [(-inf, inf), (-1, 0), (0, 1)]
    cases = [(board, *window) for board in smallest_trees_first() for window in windows]
    small = [case for case in cases if len(case[0].moves) <= 4]
    wrong = value_slips(Search(), not unseen) | {
        "Its answers are those of swapping alpha and beta as they are passed down.": (
            Search(passes=lambda alpha, beta: (beta, alpha))
        ),
        "Its answers are those of leaving the child that causes a cut out of the best value.": (
            Search(returns=lambda best, latest, before: before)
        ),
    }
    ask = lambda case: attempt.call(case[0], *case)  # noqa: E731
    explain = showing_tree(attempt, lambda board, _: true_value(board))
    examine(attempt, small, judge_value, _as_slips(wrong, 0), ask=ask, explain=explain)

    # Watching is slow, so every case is watched only to find the smallest that fails.
    for case in [*cases[:-1000:17], (Board().play(5), -inf, inf)]:
        if failed is None:
            failed = failure(case)
    if failed is not None:
        slips, attempt.cases = _as_slips(cut_slips(), 1), 0
        examine(
            attempt,
            cases,
            judge_cuts,
            slips,
            ask=watch,
            probes=small[::23],
            may_vary=True,
            explain=explain,
        )
        attempt.failure = failed  # A table that the student keeps has hidden it since.
        raise Judged
    attempt.cases = 0
    examine(attempt, cases, partial(judge_value, is_strict=True), ask=ask, explain=explain)
    if unseen:
        headline = "gives the right values, but its cuts could not be judged."
        attempt.stopped(None, "not judged", headline, unseen)
        raise Judged


def _as_slips(searches: dict[str, Search], part: int) -> Slips[Window]:
    def run(search: Search, case: Window) -> float:
        return search.run(*case)[part]

    return [(cause, partial(run, search)) for cause, search in searches.items()]


def my_ordering(attempt: Attempt) -> None:
    def ranks(board: Board, moves: Any) -> list[int]:
        wins, blocks = wins_and_blocks(board)
        return [0 if move in wins else 1 if move in blocks else 2 for move in moves]

    def in_order(board: Board, urgency: tuple[int, ...] = (0, 1, 2)) -> list[int]:
        rank = dict(zip(board.moves, ranks(board, board.moves), strict=True))
        return sorted(rank, key=lambda move: urgency[rank[move]])

    def judge(board: Board, answer: Any) -> None:
        moves, cause = as_squares(answer), ""
        if moves is None:
            cause = "" if answer is None else "The answer is a list of squares."
        elif len(set(moves)) < len(moves):
            cause = "A move is listed more than once. Each belongs in one group only."
        elif sorted(moves) == list(board.moves) and ranks(board, moves) == sorted(
            ranks(board, moves)
        ):
            return
        wins, blocks = wins_and_blocks(board)
        groups = f"the wins are {wins} and the blocks are {blocks}"
        raise Mistake(f"every legal move, in an order such as {in_order(board)} ({groups})", cause)

    def ask(board: Board) -> Any:
        return as_squares(answer := attempt.call(board, board)) or answer

    def blocks_first(board: Board) -> list[int]:
        wins, blocks = wins_and_blocks(board)
        return list(dict.fromkeys([*blocks, *wins, *board.moves]))

    slips: Slips[Board] = [
        ("The moves are left in the order they came in.", lambda board: list(board.moves)),
        ("Blocks come before wins.", partial(in_order, urgency=(1, 0, 2))),
        ("Blocks come before wins.", blocks_first),
        ("Wins come first, but blocks are never found.", partial(in_order, urgency=(0, 2, 2))),
        (
            "Wins and blocks are in one group. Wins come first.",
            partial(in_order, urgency=(0, 0, 2)),
        ),
        ("The order is back to front.", partial(in_order, urgency=(2, 1, 0))),
        ("The order is back to front.", lambda board: in_order(board)[::-1]),
    ]
    examine(attempt, unfinished(every_position()), judge, slips, ask=ask, may_vary=True)


def _turns(cells: Cells) -> list[Cells]:
    return [np.rot90(cells, quarters) for quarters in range(4)]


def _smallest(images: list[Cells]) -> bytes:
    return min(image.tobytes() for image in images)


def my_canonical(attempt: Attempt) -> None:
    def ask(board: Board) -> Any:
        """The first board that was given the same name, since the names themselves are free."""
        if (answer := attempt.call_on_cells(board, kind=board.cells.dtype)) is None:
            return None
        name = frozen(answer)
        answers[board] = shown(answer)
        return first_named.setdefault(name if isinstance(name, Hashable) else repr(name), board)

    def first_alike(images: Callable[[Cells], list[Cells]]) -> Callable[[Board], Board]:
        first: dict[bytes, Board] = {}
        return lambda board: first.setdefault(_smallest(images(board.cells)), board)

    def judge(board: Board, namesake: Board | None) -> None:
        twin = right(board)
        if namesake is None:
            raise Mistake("a name for the position")
        if right(namesake) != twin:
            raise Mistake(f"not the same as for this board, which is no image of it\n{namesake}")
        if namesake != twin:
            raise Mistake(f"the same as for this image of it, which was {answers[twin]}\n{twin}")

    answers: dict[Board, str] = {}
    first_named: dict[Any, Board] = {}
    right = first_alike(lambda cells: _turns(cells) + _turns(cells.T))
    wrong: dict[str, Callable[[Cells], list[Cells]]] = {
        "Every board gets a name of its own: no two images ever share one.": lambda c: [c],
        "Turned boards share a name, but mirrored ones do not. There are eight images.": _turns,
        "Mirrored boards share a name, but not quarter turns. There are eight images.": (
            lambda c: [c, c[::-1], c[:, ::-1], c[::-1, ::-1]]
        ),
        "The name says only how many marks there are. It must say where they are.": (
            lambda cells: [np.sort(cells, axis=None)]
        ),
    }
    slips = [(cause, first_alike(images)) for cause, images in wrong.items()]
    for board, (_, slip) in product(every_position()[:400], slips):
        slip(board)  # Each meets the boards in the order that the student's function does.
    boards = every_position()
    examine(attempt, boards, judge, slips, ask=ask, probes=boards[:400])


def my_cached(attempt: Attempt) -> None:
    try_table(attempt)
