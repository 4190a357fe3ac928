"""Taking the record of a search, without changing the search.

trace() hands the search a stand-in for the position, which notes every move played on it.
That works for anybody's function. The kit's own searches recognise the stand-in, and write
the record themselves, with their values and cuts.
"""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, cast

from .kinds import backed_up
from .limits import Budget, check_step
from .order import Moves


class Pen:
    """The place in a record where a Visit's children are written."""

    def __init__(self, visit: Any, budget: Budget, ply: int = 0) -> None:
        self.visit, self.budget, self.ply = visit, budget, ply
        self.newest: Any = None

    def note(self, move: Any, position: Any) -> Pen:
        """Add a child, and give the pen for that child's own children."""
        check_step(position, self.ply + 1)
        self.budget.spend()
        self.newest = self.visit.add_child(position, move, after=self.newest)
        return Pen(self.newest, self.budget, self.ply + 1)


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


def possible_after(
    position: Any, heard: Sequence[Any], untried: Sequence[Any]
) -> tuple[float, float]:
    """The range of a node's value, given the Visits that it has heard from and its other moves."""
    lows = [(child.move, child.possible[0]) for child in heard] + [(m, -inf) for m in untried]
    highs = [(child.move, child.possible[1]) for child in heard] + [(m, inf) for m in untried]
    return backed_up(position, lows), backed_up(position, highs)


class Recorder:
    """Writes the record for one of the kit's searches, which then sees only real positions.

    So a move that `evaluate` or an ordering tries out is never mistaken for a visit.
    """

    def __init__(self, pen: Pen, listed: Moves) -> None:
        self._root, self._listed = pen, listed
        # For each node on the way down: its pen, and its moves that are still to be tried.
        self._path: list[tuple[Pen, deque[Any]]] = []

    def moves(self, position: Any) -> Sequence[Any]:
        self._path[-1][1].extend(moves := self._listed(position))
        return moves

    def watching(self, search: Callable[..., Any]) -> Callable[..., Any]:
        def watched_search(position: Any, depth: float, *window: float) -> Any:
            pen = self._root
            if self._path:
                parent, untried = self._path[-1]
                pen = parent.note(untried.popleft(), position)
            self._path.append((pen, deque()))
            visit = pen.visit
            earlier = len(visit.children)  # Somebody may search one position twice.
            value, move = search(position, depth, *window)
            visit.value, visit.window, visit.skipped = value, window, [*self._path.pop()[1]]
            if depth == 0 or position.is_over:
                visit.possible = (value, value)
            elif children := visit.children[earlier:]:
                visit.possible = possible_after(position, children, visit.skipped)
            else:  # The answer came from the cache.
                alpha, beta = window
                visit.possible = (value if value > alpha else -inf, value if value < beta else inf)
            return value, move

        return watched_search
