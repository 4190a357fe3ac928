"""From what a person typed to a legal move or a possible board, or to the reason it is neither."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .board import Board
from .errors import InvalidBoard, InvalidMove, excerpt, without_invisibles
from .searching.positions import require_board
from .squares.geometry import geometry_of
from .squares.marks import CROSSES, NAMES, NOUGHTS, Cells
from .squares.notation import MAX_TEXT, read_cells
from .squares.storage import with_marks

# int() alone is too generous: it reads "0_6" as 6.
_WHOLE_NUMBER = re.compile(r"[+-]?\d+")


def parse_move(text: str, board: Board) -> int:
    """The free square that a person typed. Raises InvalidMove for anything else.

    >>> parse_move(" 5 ", Board())
    5
    """
    advice = f"Type a number from 1 to {require_board(board).cells.size}."
    if not isinstance(text, str):
        raise InvalidMove(f"parse_move reads text, not {excerpt(text)}. Put it in quotes.")
    if len(text) > MAX_TEXT:
        raise InvalidMove(f"That line is far too long. {advice}")
    text = without_invisibles(text).strip().replace("\N{MINUS SIGN}", "-")
    if not text:
        raise InvalidMove(f"Nothing was typed. {advice}")
    if not _WHOLE_NUMBER.fullmatch(text):
        parts = re.split(r"[\s,;]+", text)
        if all(_WHOLE_NUMBER.fullmatch(part) for part in parts):
            raise InvalidMove(f"One number at a time, please. {advice}")
        raise InvalidMove(f"{excerpt(text)} is not a whole number. {advice}")
    # int() refuses thousands of digits. float() takes any length, and is exact for small numbers.
    square = int(max(0, min(float(text), board.cells.size + 1)))
    board.play(square)  # The board is the one judge of whether a square can be played.
    return square


def parse_board(
    text: str | Sequence[object] | ArrayLike, in_a_row: int | None = None, first: int = CROSSES
) -> Board:
    """The position that a person typed or pasted. Raises InvalidBoard if no game reaches it.

    >>> parse_board("XO. .X. ..O").moves
    (3, 4, 6, 7, 8)
    """
    cells = read_cells(text)
    start = Board(cells.shape, in_a_row, first)
    turn = _whose_turn(cells, start.turn)
    _check_play_stopped_at_a_win(cells, start.in_a_row, last_mover=-turn)
    return with_marks(start, cells, turn)


def _whose_turn(cells: Cells, first: int) -> int:
    second = -first
    lead = int(np.sum(cells == first) - np.sum(cells == second))
    if lead == -1:
        raise InvalidBoard(
            f"{NAMES[second]} has more marks, but {NAMES[first]} moves first. "
            f"If {NAMES[second]} started, say first={NAMES[second]}."
        )
    if lead not in (0, 1):
        raise InvalidBoard(
            f"{NAMES[first if lead > 0 else second]} has {abs(lead)} marks more than the other "
            "player, so has moved twice in a row. Players take turns: check the marks."
        )
    return second if lead else first


def _check_play_stopped_at_a_win(cells: Cells, in_a_row: int, last_mover: int) -> None:
    geometry = geometry_of(cells.shape, in_a_row)
    marks = cells.ravel().tolist()
    lines = {player: geometry.full_lines(marks, player) for player in (CROSSES, NOUGHTS)}
    if all(lines.values()):
        raise InvalidBoard("Both players have a line, but the first line ends the game.")
    if lines[-last_mover]:
        raise InvalidBoard(
            f"Play went on after a win: {NAMES[last_mover]} moved when "
            f"{NAMES[-last_mover]} already had a line. Take that move back."
        )
    if lines[last_mover] and not set.intersection(*map(set, lines[last_mover])):
        raise InvalidBoard(
            f"Play went on after a win: no one move completes all the lines of {NAMES[last_mover]}."
        )
