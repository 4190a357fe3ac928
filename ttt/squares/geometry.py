"""What follows from a board's shape alone: its lines and its symmetries.

Nothing here knows whether a board is flat or a cube. Squares are numbered from 1, so
square s is item s - 1 of a flattened board.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import permutations, product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InvalidBoard, TooLarge, excerpt, is_whole_number

MAX_SQUARES = 256

Shape = tuple[int, ...]
Line = tuple[int, ...]


class Geometry:
    """The lines and symmetries of one kind of board. All boards of that kind share it."""

    def __init__(self, shape: Shape, in_a_row: int) -> None:
        self.shape = shape
        self.in_a_row = in_a_row
        self.squares = tuple(range(1, prod(shape) + 1))
        walks = {tuple(walk): walk for walk in _find_lines(shape, in_a_row)}
        self.lines = tuple(sorted(walks))
        # A line's squares are evenly spaced, so marks[along[line]] is the marks on it.
        self.along = {line: slice(w.start - 1, w.stop - 1, w.step) for line, w in walks.items()}
        self.boards: dict[tuple[int, ...], Any] = {}  # Small ones, by their marks and turn.
        self.lines_through = {
            square: [line for line in self.lines if square in line] for square in self.squares
        }

    def full_lines(self, marks: Sequence[int], player: int) -> list[Line]:
        """Every line that the player has filled."""
        return [line for line in self.lines if marks[self.along[line]].count(player) == len(line)]

    @cached_property
    def symmetries(self) -> NDArray[np.intp]:
        """Each rotation and reflection as a row of indexes; the first row changes nothing.

        Every one is some swap of equally long axes followed by some flips.
        """
        indexes = np.arange(len(self.squares)).reshape(self.shape)
        images = (
            indexes.transpose(axes)[flips]
            for axes in permutations(range(indexes.ndim))
            for flips in product([slice(None), slice(None, None, -1)], repeat=indexes.ndim)
        )
        different = {tuple(image.ravel().tolist()) for image in images if image.shape == self.shape}
        return np.array(sorted(different))

    @cached_property
    def busiest_first(self) -> tuple[int, ...]:
        """The squares, those on the most lines first, and otherwise in ascending order."""
        return tuple(sorted(self.squares, key=lambda square: -len(self.lines_through[square])))

    @cached_property
    def line_sets(self) -> tuple[int, ...]:
        """For each square, the set of lines through it, as an integer with one bit per line."""
        return tuple(
            sum(1 << number for number, line in enumerate(self.lines) if square in line)
            for square in self.squares
        )


def _find_lines(shape: Shape, length: int) -> Iterator[range]:
    """Walk from every square in every direction, and keep the walks that stay on the board."""
    square_at = {place: number for number, place in enumerate(product(*map(range, shape)), 1)}
    stand_still = (0,) * len(shape)
    # Half of the directions only retrace the other half backwards.
    directions = [step for step in product((-1, 0, 1), repeat=len(shape)) if step > stand_still]
    for start, step in product(square_at, directions):
        end = tuple(at + (length - 1) * by for at, by in zip(start, step, strict=True))
        if end in square_at:
            stride = (square_at[end] - square_at[start]) // (length - 1) if length > 1 else 1
            yield range(square_at[start], square_at[end] + 1, stride)


geometry_of = lru_cache(maxsize=32)(Geometry)


def checked_geometry(shape: Sequence[int], in_a_row: int | None = None) -> Geometry:
    """Check a shape and a line length, and return their Geometry."""
    if not (
        isinstance(shape, Sequence)
        and len(shape) in (2, 3)
        and all(is_whole_number(side) and side >= 1 for side in shape)
    ):
        raise InvalidBoard(
            f"A shape is 2 or 3 positive whole numbers, such as (3, 3), not {excerpt(shape)}."
        )
    sides = tuple(int(side) for side in shape)
    if prod(sides) > MAX_SQUARES:
        raise TooLarge(f"A board has at most {MAX_SQUARES} squares. Try a smaller shape.")
    if in_a_row is None:
        in_a_row = min(sides)
    if not (is_whole_number(in_a_row) and 1 <= in_a_row <= max(sides)):
        raise InvalidBoard(
            f"A line must fit on the board: in_a_row is a whole number from 1 to {max(sides)}, "
            f"not {excerpt(in_a_row)}."
        )
    return geometry_of(sides, int(in_a_row))
