"""Limits on a search: how deep it looks, and how many nodes it may visit."""

from math import inf
from numbers import Real
from typing import NoReturn

from ..errors import TooLarge, excerpt, is_whole_number

# As long as the largest Board can last, and well short of Python's own limit on recursion.
MOST_PLIES = 256


class Budget:
    """Counts nodes, and stops work that would otherwise take hours or fill the memory."""

    def __init__(self, max_nodes: float | None, default: float, advice: str) -> None:
        if max_nodes is not None and not (isinstance(max_nodes, Real) and max_nodes >= 1):
            raise ValueError(f"max_nodes is a number from 1 up, not {excerpt(max_nodes)}.")
        self.limit = default if max_nodes is None else max_nodes
        self.advice = advice
        self.spent = 0

    def spend(self, nodes: int = 1) -> None:
        self.spent += nodes
        if self.spent > self.limit:
            self.refuse()

    def refuse(self) -> NoReturn:
        nodes = f"{int(self.limit):,} node{'s' * (self.limit >= 2)}"
        raise TooLarge(
            f"This needs more than the budget of {nodes}. {self.advice}, or raise max_nodes."
        )


class TooDeep(TooLarge):
    """A limit that more nodes would not lift."""


def checked_depth(depth: int | None) -> float:
    """How many plies to look ahead. None means to the end, however far that is."""
    if depth is None:
        return inf
    if not (is_whole_number(depth) and depth >= 0):
        raise ValueError(f"depth is a whole number from 0 up, or None, not {excerpt(depth)}.")
    return int(depth)
