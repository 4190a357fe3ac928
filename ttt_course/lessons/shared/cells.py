"""Calling an answer that takes a board's array."""

from functools import cache
from typing import Any

from ttt.board import Board

from ...checking.attempt import Attempt
from ...checking.values import shown

_typed = cache(shown)


def call_on_cells(attempt: Attempt, board: Board, *before: str) -> Any:
    """First on an array such as a student makes, then on the board's own, which is read-only."""
    attempt.typed = ""
    attempt.call_leaving("cells", board, *before, board.cells.astype(int))
    attempt.typed = f"{attempt.name}({', '.join([*map(repr, before), _typed(board)])}.cells)"
    return attempt.call(board, *before, board.cells)
