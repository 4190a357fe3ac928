"""Nested lists to practise a search on. `draw` gives random numbers from 0 up to 1."""

from collections.abc import Callable
from typing import Any

from ..squares.marks import CROSSES
from .notation import CHANCE_WORD

Draw = Callable[[], float]

_TWENTIETHS = (2, 4, 5, 6, 8, 10, 12, 14, 15, 16, 18)  # Tenths and quarters.


def with_a_cut(depth: int, branching: int, draw: Draw) -> Any:
    def grow(plies: int) -> Any:
        return [grow(plies - 1) for _ in range(branching)] if plies else random_leaf(draw)

    while not _has_a_cut(leaves := grow(depth), depth, CROSSES):
        pass
    return leaves


def random_leaf(draw: Draw) -> int:
    return 1 + int(20 * draw())


def _has_a_cut(branch: Any, plies: int, turn: int) -> bool:
    """Whether, two plies above the leaves, some move is refuted before its last reply.

    Alpha-beta then either makes that cut, or never comes there because of another.
    """
    if plies > 2:
        return any(_has_a_cut(child, plies - 1, -turn) for child in branch)
    gains = [[turn * leaf for leaf in replies] for replies in branch]
    return any(min(gains[n][:-1]) <= max(map(min, gains[:n])) for n in range(1, len(gains)))


def with_dice(depth: int, branching: int, draw: Draw) -> Any:
    """A chance node of two branches stands between each move and the next. Every value is whole."""

    def choice(plies: int, turn: int) -> tuple[Any, int]:
        if plies == 1:
            leaves = [random_leaf(draw) for _ in range(branching)]
            return leaves, turn * max(turn * leaf for leaf in leaves)
        throws = [throw(plies - 1, -turn) for _ in range(branching)]
        return [branch for branch, _ in throws], turn * max(turn * value for _, value in throws)

    def throw(plies: int, turn: int) -> tuple[Any, int]:
        # Growing both again for every misfit would take for ever in a deep tree, where values
        # bunch together. So after a few tries, two equal values will do.
        grown = [choice(plies, turn)]
        while True:
            right, high = choice(plies, turn)
            for left, low in grown:
                shares = [share for share in _TWENTIETHS if share * (low - high) % 20 == 0]
                if shares and (low != high or len(grown) > 5):
                    share = shares[int(len(shares) * draw())]
                    pairs = [[share / 20, left], [(20 - share) / 20, right]]
                    return [CHANCE_WORD, pairs], high + share * (low - high) // 20
            grown.append((right, high))

    return choice(depth, CROSSES)[0]
