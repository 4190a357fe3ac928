"""Which moves lead to the same position, turned round or seen in a mirror."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .geometry import Geometry, geometry_of


def symmetric_groups(board: Any, moves: Sequence[int]) -> list[list[int]]:
    """Sort moves into groups whose boards are rotations or reflections of each other."""
    # Siblings all have the same marks for the waiting player, so only a symmetry that
    # leaves those marks in place can turn one sibling into another. Usually just one does.
    grid = board.cells
    cells, geometry = grid.ravel(), geometry_of(grid.shape, board.in_a_row)
    symmetries = _symmetries_that_keep((cells == -board.turn).tobytes(), geometry)
    if len(symmetries) == 1 or len(moves) < 2:
        return [[move] for move in moves]

    children = cells[np.newaxis].repeat(len(moves), axis=0)
    for child, move in enumerate(moves):
        children[child, move - 1] = board.turn
    images = children.astype(np.int8).take(symmetries, axis=1).view(f"S{cells.size}")[:, :, 0]
    groups: dict[bytes, list[int]] = {}
    for move, own in zip(moves, images.tolist(), strict=True):
        groups.setdefault(min(own), []).append(move)  # Boards that are alike share their images.
    return list(groups.values())


@lru_cache(maxsize=512)
def _symmetries_that_keep(squares: bytes, geometry: Geometry) -> NDArray[np.intp]:
    marked = np.frombuffer(squares, bool)
    keeps = (marked[geometry.symmetries] == marked).all(axis=1)
    return geometry.symmetries[np.flatnonzero(keeps)]
