"""All that a search needs besides its algorithm: limits, a cache, and a record for trace()."""

from collections.abc import Callable
from math import inf
from typing import Any

from ..errors import InvalidBoard
from .boards import has_ordinary_rules
from .limits import checked_depth
from .positions import check_step, is_hashable, legal_moves, players_moves
from .record import Recorder, pen_of
from .stopping import stoppable
from .walk import Ordering, Walk, usual_budget

Search = Callable[..., tuple[float, Any]]


class Run:
    """One search, from its root to its result."""

    def __init__(
        self,
        root: Any,
        depth: int | None,
        max_nodes: float | None,
        symmetry: bool,
        ordered: bool | Ordering = False,
        cache: bool = False,
        dice: bool = False,
    ) -> None:
        pen = pen_of(root)
        self.root = pen.visit.board if pen else root
        self.depth, self.cache, self.dice = checked_depth(depth), cache, dice
        if pen and max_nodes is None:
            max_nodes = inf  # trace() is counting, and its limit is the one that can be raised.
        then = ", evaluate=open_lines (after from ttt import open_lines)"
        budget = usual_budget(self.root, max_nodes, symmetry, then)
        self.walk = Walk(
            self.root, budget, symmetry, ordered, legal_moves if dice else players_moves
        )
        self.recorder = Recorder(pen, self.walk) if pen else None
        self.moves = (self.recorder or self.walk).moves
        if cache and not is_hashable(self.root):
            raise InvalidBoard(
                f"cache=True needs positions that can be keys of a dictionary. Give "
                f"{self.root.__class__.__name__} a __hash__, or leave the cache out."
            )

    def wrap(self, search: Search) -> Search:
        """For a plain search of a Board, which has only so many squares, this adds nothing."""
        if self.cache:
            search = _with_cache(search)
        if self.dice:
            search = _with_finite_averages(search)
        if self.recorder:
            return self.recorder.watching(search)
        return search if has_ordinary_rules(self.root) else _with_ply_limit(search)

    @stoppable()
    def start(self, search: Search, *window: float) -> tuple[Any, float, int]:
        """The best move, its value, and how many nodes were visited."""
        value, move = search(self.root, self.depth, *window)
        nodes = self.walk.budget.spent
        if nodes > 1 and value == -inf * self.root.turn:  # Every move is as bad as can be.
            move = self.walk.moves_from(self.root)[0]
        return move, value, nodes


def _with_ply_limit(search: Search) -> Search:
    ply = 0

    def limited_search(position: Any, *rest: float) -> tuple[float, Any]:
        nonlocal ply
        check_step(position, ply)
        ply += 1
        choice = search(position, *rest)
        ply -= 1
        return choice

    return limited_search


def _with_finite_averages(search: Search) -> Search:
    """An average that is not a number would lose every comparison, and go unnoticed."""

    def checked_search(position: Any, depth: float) -> tuple[float, Any]:
        value, move = search(position, depth)
        if value != value:
            raise ValueError(
                "A value is not a number, as when inf is averaged with -inf. "
                "Score a win with a large number, such as 1000."
            )
        return value, move

    return checked_search


def _with_cache(search: Search) -> Search:
    """Remember what is known of each position, for as long as one search lasts.

    A value that falls outside the window is only a bound, so each entry is a range.
    """
    known: dict[tuple[Any, float], tuple[float, float]] = {}

    def cached_search(position: Any, depth: float, alpha: float, beta: float) -> tuple[float, Any]:
        if depth == 0 or position.is_over:
            return search(position, depth, alpha, beta)  # Scoring a leaf is as quick as finding it.
        at_least, at_most = known.get((position, depth), (-inf, inf))
        if at_least == at_most or at_least >= beta or at_most <= alpha:
            return (at_most if at_most <= alpha else at_least), None
        value, move = search(position, depth, alpha, beta)
        known[position, depth] = (
            value if value > alpha else at_least,
            value if value < beta else at_most,
        )
        return value, move

    return cached_search
