"""All that a search needs besides its algorithm: its moves, its limits and a cache."""

from collections.abc import Callable
from math import inf
from typing import Any

from ..errors import BadValue, InvalidBoard
from ..stopping import stoppable
from .limits import check_step, checked_depth, usual_budget
from .order import Ordering, moves_to_try
from .positions import has_ordinary_rules, is_hashable, legal_moves, players_moves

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
        self.root, self.depth, self.cache, self.dice = root, checked_depth(depth), cache, dice
        then = ", evaluate=open_lines (after from ttt import open_lines)"
        self.budget = usual_budget(self.root, max_nodes, symmetry, then)
        self.listed = moves_to_try(root, symmetry, ordered, legal_moves if dice else players_moves)
        self.moves = self.budget.counting(self.listed)
        if cache and not is_hashable(self.root):
            raise InvalidBoard(
                f"cache=True needs positions that can be keys of a dictionary. Give "
                f"{self.root.__class__.__name__} a __hash__, or leave the cache out."
            )

    def wrap(self, search: Search) -> Search:
        """For a plain search of a Board, which has only so many squares, this adds nothing."""
        if self.cache:
            search = _with_cache(search)
        if self.dice or not has_ordinary_rules(self.root):
            search = _checked(search, self.dice)
        return search

    @stoppable()
    def start(self, search: Search, *window: float) -> tuple[Any, float, int]:
        """The best move, its value, and how many nodes were visited."""
        value, move = search(self.root, self.depth, *window)
        if self.budget.spent > 1 and value == -inf * self.root.turn:
            move = self.listed(self.root)[0]  # Every move is as bad as can be.
        return move, value, self.budget.spent


def _checked(search: Search, has_averages: bool) -> Search:
    ply = 0

    def checked_search(position: Any, depth: float, *window: float) -> tuple[float, Any]:
        nonlocal ply
        check_step(position, ply)
        ply += 1
        choice = search(position, depth, *window)
        ply -= 1
        if has_averages and choice[0] != choice[0]:  # It would lose every comparison, unnoticed.
            raise BadValue(
                "A value is not a number, as when inf is averaged with -inf. "
                "Score a win with a large number, such as 1000."
            )
        return choice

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
