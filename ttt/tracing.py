"""A record of the nodes that a search visits, taken without changing the search.

trace() hands the search a stand-in for the position, which notes every move played on it.
That works for anybody's function. The kit's own searches recognise the stand-in, and write
the record themselves, with their values and cuts.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from inspect import signature
from itertools import compress
from math import inf
from typing import Any, cast

from .game import Position, require_position
from .limits import Budget
from .squares.marks import CROSSES
from .tree import TreeNode, link, nodes_of
from .walk import Walk, check_step, usual_budget


class Visit(TreeNode):
    """A node that a search visited."""

    __slots__ = ("value", "window", "possible", "skipped")

    def __init__(self, board: Position, move: Any = None) -> None:
        super().__init__(board, move)
        self.value: float | None = None  # What the search returned, if it is one of ours.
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

    def window_after(self, heard: int) -> tuple[float, ...]:
        """Alpha and beta once so many children have reported back."""
        if not self.window:
            return ()
        alpha, beta = self.window
        values = [child.value for child in self.children[:heard] if child.value is not None]
        if self.turn == CROSSES:
            return max([alpha, *values]), beta
        return alpha, min([beta, *values])

    def __repr__(self) -> str:
        nodes = self.nodes
        return f"<{nodes:,} node{'s' * (nodes > 1)} visited from {self.board!r}>"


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


class Pen:
    """The place in a record where a Visit's children are written."""

    def __init__(self, visit: Visit, budget: Budget, ply: int = 0) -> None:
        self.visit, self.budget, self.ply = visit, budget, ply
        self.newest: TreeNode | None = None

    def note(self, move: Any, position: Position) -> Pen:
        """Add a child, and give the pen for that child's own children."""
        check_step(position, self.ply + 1)
        self.budget.spend()
        child = Visit(position, move)
        self.newest = link(self.visit, child, after=self.newest)
        return Pen(child, self.budget, self.ply + 1)


class StandIn:
    """Behaves as its position does, even to isinstance(), but notes each move played on it."""

    __slots__ = ("_pen",)

    def __init__(self, pen: Pen) -> None:
        self._pen = pen

    def play(self, *move: Any, **named: Any) -> StandIn:
        position = self._pen.visit.board.play(*move, **named)
        return StandIn(self._pen.note([*move, *named.values()][0], position))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._pen.visit.board, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return cast(type, self._pen.visit.board.__class__)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return operator.getitem, ([self._pen.visit.board], 0)  # Saved as the position itself.

    def __deepcopy__(self, _memo: object = None) -> StandIn:
        return self  # A position never changes, so it can be its own copy.

    __copy__ = __deepcopy__


def _pass_on(name: str, operation: Callable[..., Any]) -> None:
    """Python looks for its special methods on the class, and never through __getattr__."""

    def method(*operands: Any) -> Any:
        return operation(*(pen.visit.board if (pen := pen_of(x)) else x for x in operands))

    setattr(StandIn, f"__{name}__", method)


for _operation in (repr, str, hash, bool, len, iter, format):
    _pass_on(_operation.__name__, _operation)
for _name in ("eq", "lt", "le", "gt", "ge", "getitem", "contains"):
    _pass_on(_name, getattr(operator, _name))


def pen_of(position: object) -> Pen | None:
    """Where to write, if this position comes from trace()."""
    return position._pen if type(position) is StandIn else None


class Recorder:
    """Writes the record for one of the kit's searches, which then sees only real positions.

    So a move that `evaluate` or an ordering tries out is never mistaken for a visit.
    """

    def __init__(self, pen: Pen, walk: Walk) -> None:
        self._pen, self._walk = pen, walk
        self._latest: tuple[Pen, Any] | None = None  # The move last handed out, and from where.

    def moves(self, position: Position) -> Iterator[Any]:
        pen, moves = self._pen, self._walk.moves_from(position)
        for tried, move in enumerate(compress(moves, self._walk.tickets), 1):
            pen.visit.skipped = list(moves[tried:])
            self._latest = pen, move
            yield move

    def watching(self, search: Callable[..., Any]) -> Callable[..., Any]:
        def watched_search(position: Position, depth: float, *window: float) -> Any:
            if self._latest:
                parent, move = self._latest
                self._pen = parent.note(move, position)
            visit = self._pen.visit
            earlier = len(visit.children)  # Somebody may search one position twice.
            value, move = search(position, depth, *window)
            visit.value, visit.window = value, window
            if depth == 0 or position.is_over:
                visit.possible = (value, value)
            elif children := visit.children[earlier:]:
                ranges = [child.possible for child in children] + [(-inf, inf)] * len(visit.skipped)
                best = max if position.turn == CROSSES else min
                visit.possible = (best(low for low, _ in ranges), best(high for _, high in ranges))
            else:  # The answer came from the cache.
                alpha, beta = window
                visit.possible = (value if value > alpha else -inf, value if value < beta else inf)
            return value, move

        return watched_search
