"""What a square can hold. The players are +1 and -1, so the other player is always -player."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InvalidBoard, excerpt

CROSSES = 1
NOUGHTS = -1
EMPTY = 0
NO_WINNER = 0
CHANCE = 0  # Whose turn it is while dice are thrown.

NAMES = {CROSSES: "CROSSES", NOUGHTS: "NOUGHTS"}
SYMBOLS = {CROSSES: "X", NOUGHTS: "O", EMPTY: "."}

Cells = NDArray[np.int16]


def as_cells(the_board: Any) -> Cells:
    """A Board, an array or nested lists, as an array that is known to hold only marks."""
    try:
        cells = np.asarray(the_board)
    except ValueError:
        raise InvalidBoard("The rows differ in length. Make them all the same.") from None
    if cells.ndim not in (2, 3) or cells.size == 0:
        raise InvalidBoard(
            f"A board is a Board, or rows of numbers, not {excerpt(the_board)}. "
            "To read one from text, use parse_board."
        )
    for mark in cells.ravel().tolist():
        if mark not in (CROSSES, NOUGHTS, EMPTY):
            raise InvalidBoard(
                f"{excerpt(mark)} is not a mark. Use 1 for CROSSES, -1 for NOUGHTS and 0 for EMPTY."
            )
    return cells.astype(np.int16)
