"""The three kinds of node: what each is called, how it is drawn, and how it backs values up."""

from collections.abc import Callable, Sequence
from math import isclose
from typing import Any, Literal, NamedTuple

from ..squares.marks import CHANCE, CROSSES, NOUGHTS
from ..squares.text import COLOURS
from .dice import chance_of

Heard = Sequence[tuple[Any, float]]  # Some moves from one position, each with its value.


class Kind(NamedTuple):
    name: str
    shape: Literal["▲", "▼", "●"]
    colours: tuple[str, str]  # Inside, and round the edge.
    takes: str  # Which value of its children's, in words,
    back_up: Callable[[Any, Heard], float]  # and as a function of the position and those values.
    chooses: bool = True
    bound: str = ""  # The end of alpha-beta's window that it can move,
    rule: str = ""  # how it does so,
    assures: str = ""  # and what one child's value proves of its own.


def _largest(_position: Any, heard: Heard) -> float:
    return max(value for _, value in heard)


def _smallest(_position: Any, heard: Heard) -> float:
    return min(value for _, value in heard)


def _average(position: Any, heard: Heard) -> float:
    return sum(chance_of(position, move) * value for move, value in heard)


KINDS = {
    CROSSES: Kind(
        "MAX", "▲", ("#cfe2f6", COLOURS[CROSSES]), "largest", _largest,
        bound="α", rule="raises α to the larger", assures="at least",
    ),
    NOUGHTS: Kind(
        "MIN", "▼", ("#f8dccd", COLOURS[NOUGHTS]), "smallest", _smallest,
        bound="β", rule="lowers β to the smaller", assures="at most",
    ),
    CHANCE: Kind("CHANCE", "●", ("#f6efc6", "#7a6400"), "average", _average, chooses=False),
}  # fmt: skip


def backed_up(position: Any, heard: Heard) -> float:
    """What a position is worth, given the values after its moves."""
    return KINDS[position.turn].back_up(position, heard)


def chosen(position: Any, values: Sequence[float | None], value: float) -> int | None:
    """The place of the first child that has a node's value. None if nobody chooses there."""
    if not KINDS[position.turn].chooses:
        return None
    return next((n for n, own in enumerate(values) if own is not None and tie(own, value)), None)


def tie(one: float, other: float) -> bool:
    """Two averages that are equal on paper may differ in a float's last digits."""
    is_exact = not (isinstance(one, float) or isinstance(other, float))
    return one == other if is_exact else isclose(one, other, rel_tol=1e-14, abs_tol=1e-14)
