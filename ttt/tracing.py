"""trace(): the part of a game tree that a search visited."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from inspect import signature
from math import inf
from typing import Any, cast

from .game import Position, require_position
from .searching.kinds import KINDS, backed_up
from .searching.limits import Budget, usual_budget
from .searching.record import Pen, StandIn
from .searching.stopping import stoppable
from .tree import TreeNode, link, nodes_of


class Visit(TreeNode):
    """A node that a search visited."""

    __slots__ = ("value", "window", "possible", "skipped")

    def __init__(self, board: Position, move: Any = None) -> None:
        super().__init__(board, move)
        self.value: Any = None  # What the search returned, if it is one of ours.
        self.window: tuple[float, ...] = ()  # (alpha, beta) on arrival; minimax has none.
        self.possible = (-inf, inf)  # The range that the true value has been proved to lie in.
        self.skipped: Sequence[Any] = ()  # The moves that a cut left untried.

    @property
    def nodes(self) -> int:
        """How many nodes were visited from here down, counting this one."""
        return sum(1 for _ in nodes_of(self))

    @property
    def children(self) -> list[Visit]:  # type: ignore[override]
        return cast("list[Visit]", super().children)

    def add_child(self, board: Position, move: Any, after: Visit | None) -> TreeNode:
        return link(self, Visit(board, move), after)

    def window_after(self, heard: int) -> tuple[float, ...]:
        """Alpha and beta once so many children have reported back."""
        if not self.window:
            return ()
        window, own = dict(zip("αβ", self.window, strict=True)), KINDS[self.turn].bound
        values = [(c.move, c.value) for c in self.children[:heard] if c.value is not None]
        window[own] = backed_up(self.board, [(None, window[own]), *values])
        return tuple(window.values())

    def __repr__(self) -> str:
        nodes = self.nodes
        return f"<{nodes:,} node{'s' * (nodes > 1)} visited from {self.board!r}>"


@stoppable("Try a position nearer the end. If that is slow too, the search may be stuck.")
def trace(
    search: Callable[..., Any],
    board: Position,
    *args: Any,
    max_nodes: float | None = None,
    **options: Any,
) -> Visit:
    """Run search(board, *args, **options) and return the tree that it visited.

    The search can be any function that moves with board.play(). Each play is one node.

    >>> from ttt import Board, alphabeta
    >>> trace(alphabeta, Board(), ordered=True).nodes
    7275
    """
    root = Visit(require_position(board))
    usual = usual_budget(board, None, bool(options.get("symmetry"))).limit
    budget = Budget(max_nodes, usual, "Try a position nearer the end of the game")
    budget.spend()
    with suppress(ValueError):  # Some built-in functions have no signature.
        if max_nodes is not None and "max_nodes" in signature(search).parameters:
            options["max_nodes"] = max_nodes
    search(StandIn(Pen(root, budget)), *args, **options)
    return root
