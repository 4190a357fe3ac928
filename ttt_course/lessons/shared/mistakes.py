"""Showing a search that failed its check: its own small tree, with the first mistake marked."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ttt.board import Board
from ttt.errors import TooLarge
from ttt.evaluation import outcome
from ttt.searching.limits import Budget
from ttt.squares.storage import with_marks
from ttt.tracing import Visit
from ttt.tracing.mistakes import verdict_on
from ttt.tracing.reading import Truth

from ...checking.attempt import Attempt, Failure
from .cuts import fresh_trace

_ROOM = (9, 3.2)  # Inches, so that the whole report fits a laptop's screen.
_MOST_NODES = 20


def showing_tree(
    attempt: Attempt, truth: Truth, remark: Callable[[int], str] = lambda _ply: ""
) -> Callable[[Failure], None]:
    """An `explain` for examine(). The search is given a position first, and a table may follow."""

    def plain_truth(position: Any, ply: int) -> float:
        if isinstance(position, Board):
            position = with_marks(Board(position.shape), position.cells, position.turn)
        return truth(position, ply)

    def explain(failure: Failure) -> None:
        given: list[Any] = [{} if isinstance(one, dict) else one for one in attempt.arguments]
        with suppress(Exception):  # It may go another way this time, and then there is no tree.
            through = partial(fresh_trace, attempt.function)
            record = attempt.call(None, *given, through=through, is_traced=True)
            verdict = verdict_on(record, plain_truth)
            if verdict.path:
                failure.details[f"First mistake, {verdict.where}"] = verdict.words + remark(
                    len(verdict.path) - 1
                )
            failure.picture = _picture(record, verdict.path)

    return explain


def _picture(record: Visit, path: tuple[Visit, ...]) -> bytes:
    """The whole tree if it is legible, or else as much of the way to the mistake as is."""
    from ttt.pictures.boards import png  # A check that passes does not wait for matplotlib.
    from ttt.pictures.layout import SMALLEST, Layout
    from ttt.pictures.painting import paint_tree
    from ttt.pictures.sketch import sketch_of
    from ttt.pictures.values import add_values, mark_mistake

    is_whole = True
    for top in (record, *path):
        with suppress(TooLarge):
            budget = Budget(None, _MOST_NODES if is_whole else 5 * _MOST_NODES, "")
            root = sketch_of(top, budget, lambda node, _: is_whole or node in path, 0)  # noqa: B023
            add_values(root, outcome, only_leaves=False)
            mark_mistake(root, path)
            layout = Layout(root, "rows" if is_whole else "path")
            if (scale := layout.scale_within(_ROOM)) >= SMALLEST:
                size = (layout.width * scale, layout.height * scale)
                return png(size, partial(paint_tree, layout=layout))
        is_whole = False
    return b""
