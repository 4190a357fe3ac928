"""Altering a random tree until alpha-beta skips just so many leaves, for an exam of fair papers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import BadValue, TooLarge, excerpt, is_whole_number
from ..search import alphabeta
from .random_trees import Draw, random_leaf

_MOST_LEAVES = 256
_PATIENCE = 400_000  # Leaves looked at, in all the tries: a few seconds' worth.


def with_pruned(lists: Any, pruned: int, tree_of: Callable[[Any], Any], draw: Draw) -> Any:
    """Make one small change after another, and keep those that come no further from the aim."""
    leaves = np.array(lists)
    depth, branching = leaves.ndim, len(leaves)
    if leaves.size > _MOST_LEAVES:
        raise TooLarge(f"With pruned, a tree has at most {_MOST_LEAVES} leaves. Try a smaller one.")
    # Knuth and Moore (1975) found how many leaves even the best order of moves must look at.
    most = leaves.size - (branching ** (depth // 2) + branching ** (depth - depth // 2) - 1)
    if not (is_whole_number(pruned) and 0 <= pruned <= most):
        raise BadValue(
            f"For this size, pruned is a whole number from 0 to {most}, not {excerpt(pruned)}."
        )

    def miss(leaves: Any) -> int:
        seen: list[float] = []

        def look_at(leaf: Any) -> float:
            seen.append(leaf.winner)
            return seen[-1]

        alphabeta(tree_of(leaves.tolist()), evaluate=look_at)
        return abs(int(leaves.size) - len(seen) - pruned)

    nearest = miss(leaves)
    for _ in range(_PATIENCE // leaves.size):
        if not nearest:
            return leaves.tolist()
        changed, level = leaves.copy(), int((depth + 1) * draw())
        path = tuple(int(branching * draw()) for _ in range(level))
        if level == depth:
            changed[path] = random_leaf(draw)
        else:  # Two branches of one node change places.
            pair = [int(branching * draw()) for _ in range(2)]
            changed[path][pair] = leaves[path][pair[::-1]]
        if (distance := miss(changed)) <= nearest:
            leaves, nearest = changed, distance
    raise TooLarge(f"No tree was found that prunes {pruned}. Try another seed, or another number.")
