"""Scores for the leaves of a tree. High is good for CROSSES and low is good for NOUGHTS."""

from collections.abc import Callable
from typing import Any

from .board import Board
from .errors import InvalidBoard
from .searching.positions import require_board
from .squares.geometry import geometry_of
from .squares.marks import CROSSES, EMPTY, NOUGHTS
from .squares.storage import marks_of

Evaluation = Callable[[Any], float]


def outcome(board: Any) -> float:
    """What a finished game is worth, which is its `winner`. An unfinished game scores 0."""
    # A Board's own winner is 0 until a line is made, and far quicker to ask than is_over.
    if type(board) is Board:
        return board.winner
    if isinstance(board, Board) and board.__class__.winner is Board.winner and not board.winner:
        return 0
    if not hasattr(board, "play"):
        require_board(board)
    value: float | None = board.winner if board.is_over else 0
    if value is None:
        raise InvalidBoard("A finished game's winner is a number, not None. A draw is 0.")
    return value


def open_lines(board: Board) -> int:
    """The lines still open to CROSSES minus the lines still open to NOUGHTS.

    A win scores more than any such count could, plus a point for each square left free,
    so that a quick win beats a slow one.
    """
    marks = marks_of(require_board(board))
    geometry = geometry_of(board.shape, board.in_a_row)
    total = len(geometry.lines)
    if board.winner:
        return board.winner * (total + 1 + marks.count(EMPTY))

    # Each set of lines is an integer with one bit per line: | joins two, bit_count() counts one.
    entered_by = {CROSSES: 0, NOUGHTS: 0}
    for mark, lines in zip(marks, geometry.line_sets, strict=True):
        if mark != EMPTY:
            entered_by[mark] |= lines
    open_to_crosses = total - entered_by[NOUGHTS].bit_count()
    open_to_noughts = total - entered_by[CROSSES].bit_count()
    return open_to_crosses - open_to_noughts
