"""All of a Board that is not a rule: how it is stored, shared, compared, saved and shown.

Three things are kept for speed. Each makes some search a fifth quicker, or more:

- Every board keeps its free squares.
- On a small board each position is one object, which remembers the moves played on it. The 549,945
  moves in the 3x3 tree are only 16,167 different ones. On a larger board few moves repeat.
- A subclass's `moves`, which is wanted several times a ply, is asked once: see subclasses.py.
"""

from __future__ import annotations

from itertools import compress
from operator import not_
from struct import pack
from typing import Any, ClassVar, TypeVar

import numpy as np

from ..errors import InvalidMove, excerpt, is_whole_number
from .geometry import Geometry, Line, Shape, geometry_of
from .marks import CROSSES, EMPTY, NOUGHTS, Cells
from .subclasses import added_state, same_rules
from .text import describe, grid_html, grid_text, one_line_text

Stored = TypeVar("Stored", bound="StoredBoard")

_INT16 = np.dtype("<i2")


class StoredBoard:
    """The base of Board, and of nothing else."""

    # A search makes boards by the thousand, and slots keep each one small.
    __slots__ = ("_geometry", "_marks", "_free_squares", "_turn", "_full_line", "_remembered")
    _geometry: Geometry
    _marks: list[int]  # Square s is _marks[s - 1].
    _free_squares: tuple[int, ...]  # Empty until they have been looked for.
    _turn: int
    _full_line: Line  # The latest line that was made, or ().
    _remembered: dict[Any, Any]  # A small board's children, or a subclass's moves.
    _is_subclass: ClassVar[bool] = False
    _added_slots: ClassVar[list[str]] = []

    @property
    def cells(self) -> Cells:
        """The marks, as a read-only array of integers in the shape of the board."""
        return np.ndarray(self._geometry.shape, _INT16, _packed(self._marks))

    @property
    def shape(self) -> Shape:
        """(rows, columns), or (layers, rows, columns)."""
        return self._geometry.shape

    @property
    def in_a_row(self) -> int:
        """How many marks make a line."""
        return self._geometry.in_a_row

    def _set_up(self, geometry: Geometry, marks: list[int], turn: int) -> None:
        self._geometry, self._marks, self._turn = geometry, marks, turn
        self._free_squares, self._full_line, self._remembered = (), _a_full_line(self), {}

    def _find_free_squares(self) -> tuple[int, ...]:
        self._free_squares = tuple(compress(self._geometry.squares, map(not_, self._marks)))
        return self._free_squares

    def _next_board(self: Stored, square: int, marks: list[int], turn: int, line: Line) -> Stored:
        board = object.__new__(type(self))  # Its __init__ would make an empty board.
        board._geometry, board._marks, board._turn = self._geometry, marks, turn
        board._free_squares, board._full_line, board._remembered = (), line, {}
        if self._is_subclass:
            if self._added_slots or getattr(self, "__dict__", None):
                board._restore(added_state(self))
        elif len(marks) <= 9:
            board = self._geometry.boards.setdefault((*marks, turn), board)
            self._remembered[square] = board
        return board

    def _restore(self, attributes: dict[str, Any]) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StoredBoard):
            return NotImplemented
        if self._marks != other._marks or self._turn != other._turn:
            return False
        if (self.shape, self.in_a_row) != (other.shape, other.in_a_row):
            return False
        return not (self._is_subclass or other._is_subclass) or (
            same_rules(self.__class__, other.__class__) and added_state(self) == added_state(other)
        )

    def __hash__(self) -> int:
        return hash(tuple(self._marks))

    def __getstate__(self) -> tuple[Any, ...]:
        # Saved pickles hold this tuple, so later versions must go on reading it.
        state = (self.shape, self.in_a_row, _packed(self._marks), self._turn)
        added = added_state(self)
        if self._full_line and self._full_line != _a_full_line(self):
            added["_full_line"] = self._full_line  # A subclass has played on past an earlier one.
        return (*state, added) if added else state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        shape, in_a_row, marks, turn, *added = state
        self._set_up(geometry_of(shape, in_a_row), np.frombuffer(marks, _INT16).tolist(), turn)
        self._restore(dict(*added))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Cells:
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)

    def __repr__(self) -> str:
        return f"<{self.__class__.__name__} {one_line_text(self.cells)}, {describe(self)}>"

    def __str__(self) -> str:
        return grid_text(self.cells)

    def _repr_html_(self: Any) -> str:
        return f"{grid_html(self.cells, self.winning_line)}<div>{describe(self)}</div>"


def as_square(square: object) -> int:
    if not is_whole_number(square):
        raise InvalidMove(f"A move is a whole number, not {excerpt(square)}.")
    return int(square)


def _packed(marks: list[int]) -> bytes:
    return pack(f"<{len(marks)}h", *marks)


def _a_full_line(board: StoredBoard) -> Line:
    lines = (board._geometry.full_lines(board._marks, player) for player in (CROSSES, NOUGHTS))
    return next((own[0] for own in lines if own), ())


def why_not(board: Any, square: int) -> str:
    """Why a square cannot be played."""
    if board.is_over:
        return f"The game is over: {describe(board)}. Start a new one."
    if not 1 <= square <= len(board._marks):
        return f"That number is outside 1 to {len(board._marks)}. Choose a square on the board."
    if board._marks[square - 1] == EMPTY:
        return f"Square {square} cannot be played now. Choose from {excerpt(board.moves, 60)}."
    return f"Square {square} is taken. Choose a free one."


def marks_of(board: StoredBoard) -> list[int]:
    """The marks in the order of their squares: board.cells, flattened, but much quicker."""
    return board._marks.copy()


def with_marks(like: Stored, cells: Cells, turn: int) -> Stored:
    """A board of the same kind that holds these marks, which are taken on trust."""
    board = object.__new__(like.__class__)  # A subclass's __init__ may take anything.
    board._set_up(like._geometry, cells.ravel().tolist(), turn)
    board._restore(added_state(like))
    return board
