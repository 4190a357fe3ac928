"""What a picture of a tree should show, before anything is placed or painted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

from ..errors import printable
from ..inner.limits import Budget
from ..textbook import TextbookTree
from ..tracing import Visit


@dataclass(eq=False)
class Sketch:
    """One node in a picture of a tree."""

    position: Any
    move: str = ""
    children: list[Sketch] = field(default_factory=list)
    caption: str = ""  # Its value.
    note: str = ""  # Its alpha and beta, on two lines.
    faint: bool = False  # Not visited.
    cut: bool = False  # Never will be, and this is where the search turned back.
    bold: bool = False  # On the best line, or on the way to the current node.
    current: bool = False
    x: float = 0

    def walk(self, ply: int = 0) -> Iterator[tuple[Sketch, int]]:
        yield self, ply
        for child in self.children:
            yield from child.walk(ply + 1)


def move_name(move: Any) -> str:
    text = printable(str(move))
    return text if len(text) <= 16 else text[:15] + "…"


def written(value: float, position: Any) -> str:
    """A value as the lessons write it for this kind of game: +1 on a board, 12 in a textbook."""
    if isinstance(position, TextbookTree) and abs(value) != inf:
        text = str(value + 0).removesuffix(".0")
    elif abs(value) < 1e9 and value == int(value):
        text = f"{int(value):+}" if value else "0"
    else:
        text = f"{float(value):+.4g}".replace("inf", "∞")
    return text.replace("-", "\N{MINUS SIGN}")


def proved(visit: Visit, heard: int | None = None) -> str:
    """What is known of a node's value, in the end or after so many children: exact, or a bound."""
    low, high = visit.possible
    if heard is not None and heard < len(visit.children):
        ranges = [child.possible for child in visit.children[:heard]]
        if visit.turn > 0:
            low, high = max((low for low, _ in ranges), default=-inf), inf
        else:
            low, high = -inf, min((high for _, high in ranges), default=inf)
    if low == high:
        return written(low, visit.board)
    if (low, high) == (-inf, inf):
        return ""
    if low == -inf or (high != inf and visit.value == high):
        return f"≤ {written(high, visit.board)}"
    return f"≥ {written(low, visit.board)}"


def unvisited(parent: Any, move: Any, plies: float, budget: Budget) -> Sketch:
    """A move that the search did not try, with so many plies of what lies beyond it."""
    budget.spend()
    child = parent.play(move)
    replies = child.moves if plies > 0 and not child.is_over else ()
    beyond = [unvisited(child, reply, plies - 1, budget) for reply in replies]
    return Sketch(child, move_name(move), beyond, faint=True)
