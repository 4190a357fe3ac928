"""What a picture of a tree should show, before anything is placed or painted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any

from ..errors import printable
from ..inner.dice import chance_of, chance_text
from ..inner.kinds import KINDS, tie
from ..inner.limits import Budget
from ..inner.record import possible_after
from ..textbook import TextbookTree, has_dice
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
    chance: str = ""  # The probability of its move, under a chance node.
    name: str = ""  # Its letter.
    x: float = 0

    @property
    def is_chance(self) -> bool:
        return not (self.position.is_over or KINDS[self.position.turn].chooses)

    def walk(self, ply: int = 0) -> Iterator[tuple[Sketch, int]]:
        yield self, ply
        for child in self.children:
            yield from child.walk(ply + 1)


def move_name(move: Any) -> str:
    text = printable(str(move))
    return text if len(text) <= 16 else text[:15] + "…"


def chance_name(parent: Any, move: Any) -> str:
    """The probability of a move, or nothing if a player chooses it."""
    if KINDS[parent.turn].chooses:
        return ""
    text = chance_text(chance := chance_of(parent, move))
    return text if len(text) <= 9 else f"{float(chance):.3g}"


def written(value: float, position: Any) -> str:
    """A value as the lessons write it for this kind of game: +1 on a board, 12 in a textbook."""
    if isinstance(position, TextbookTree) and abs(value) != inf:
        # A leaf is shown as it was typed, but an average may go on for ever.
        is_long_average = len(str(value)) > 8 and has_dice(position)
        text = str((round(value, 3) if is_long_average else value) + 0).removesuffix(".0")
    elif abs(value) < 1e9 and tie(value, round(value)):
        text = f"{round(value):+}" if round(value) else "0"
    else:
        text = f"{float(value):+.4g}".replace("inf", "∞")
    return text.replace("-", "\N{MINUS SIGN}")


def proved(visit: Visit, heard: int | None = None) -> str:
    """What is known of a node's value, in the end or after so many children: exact, or a bound."""
    low, high = visit.possible
    if heard is not None and heard < len(visit.children):
        if not KINDS[visit.turn].chooses:
            return ""  # One unheard child could make an average anything.
        unheard = [child.move for child in visit.children[heard:]]
        low, high = possible_after(visit.board, visit.children[:heard], unheard)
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
    return Sketch(child, move_name(move), beyond, faint=True, chance=chance_name(parent, move))
