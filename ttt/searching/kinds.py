"""The three kinds of node: what each is called, how it is drawn, and how it backs values up."""

from collections.abc import Sequence
from math import isclose
from typing import Any, NamedTuple

from ..squares.marks import CHANCE, CROSSES, NOUGHTS
from ..squares.text import COLOURS
from .dice import chance_of


class Kind(NamedTuple):
    name: str
    colours: tuple[str, str]  # Inside, and round the edge.
    takes: str  # Which value of its children's.
    bound: str = ""  # The end of alpha-beta's window that it can move,
    rule: str = ""  # how it does so,
    assures: str = ""  # and what one child's value proves of its own.


KINDS = {
    CROSSES: Kind(
        "MAX", ("#cfe2f6", COLOURS[CROSSES]), "largest", "α", "raises α to the larger", "at least"
    ),
    NOUGHTS: Kind(
        "MIN", ("#f8dccd", COLOURS[NOUGHTS]), "smallest", "β", "lowers β to the smaller", "at most"
    ),
    CHANCE: Kind("CHANCE", ("#f6efc6", "#7a6400"), "average"),
}


def backed_up(position: Any, heard: Sequence[tuple[Any, float]]) -> float:
    """What a position is worth, given some of its moves, each with its value."""
    if position.turn == CHANCE:
        return sum(chance_of(position, move) * value for move, value in heard)
    return (max if position.turn == CROSSES else min)(value for _, value in heard)


def chosen(position: Any, values: Sequence[float | None], value: float) -> int | None:
    """The place of the first child that has a node's value. None if nobody chooses there."""
    places = (place for place, own in enumerate(values) if own is not None and tie(own, value))
    return None if position.turn == CHANCE else next(places, None)


def tie(one: float, other: float) -> bool:
    """Two averages that are equal on paper may differ in a float's last digits."""
    is_exact = not (isinstance(one, float) or isinstance(other, float))
    return one == other if is_exact else isclose(one, other, rel_tol=1e-14, abs_tol=1e-14)
