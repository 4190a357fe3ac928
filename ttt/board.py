"""The rules: who is to move, which moves are legal, and who has won."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .errors import InvalidBoard, InvalidMove, excerpt, is_whole_number
from .squares.geometry import Geometry, Line, Shape, checked_geometry, geometry_of
from .squares.marks import CROSSES, EMPTY, NAMES, NO_WINNER, NOUGHTS, Cells, as_cells
from .squares.text import grid_html, grid_text, one_line_text
from .squares.variants import added_state, same_rules

AnyBoard = TypeVar("AnyBoard", bound="Board")

_INT16 = np.dtype("<i2")


class Board:
    """One position in a game. It never changes: playing a move gives a new Board.

    >>> board = Board().play(5).play(1)
    >>> board
    <Board O.. .X. ..., CROSSES to move>
    >>> board.moves
    (2, 3, 4, 6, 7, 8, 9)

    For other rules on the same squares, make a subclass and override `moves` or `winner`.
    """

    # A search makes boards by the thousand, and slots keep each one small.
    __slots__ = ("_geometry", "_marks", "_turn", "_winner", "_over", "_moves", "_bytes", "_played")
    _geometry: Geometry
    _marks: list[int]  # Square s is _marks[s - 1].
    _turn: int
    _winner: int
    _over: bool | None  # Each of these three may be None until it is first wanted.
    _moves: tuple[int, ...] | None
    _bytes: bytes | None
    _played: dict[int, Any] | None  # See _shared_board.

    def __init__(
        self, shape: Sequence[int] = (3, 3), in_a_row: int | None = None, first: int = CROSSES
    ) -> None:
        if not (is_whole_number(first) and first in NAMES):
            raise InvalidBoard(f"first is CROSSES (1) or NOUGHTS (-1), not {excerpt(first)}.")
        geometry = checked_geometry(shape, in_a_row)
        marks = [EMPTY] * len(geometry.squares)
        _fill(self, geometry, marks, int(first), NO_WINNER)

    def play(self: AnyBoard, square: int) -> AnyBoard:
        """The board after the player on turn takes a square. Raises InvalidMove if they cannot."""
        if type(square) is not int:
            square = _as_square(square)
        if self._played and square in self._played:
            return self._played[square]  # type: ignore[no-any-return]
        is_free = 0 < square <= len(self._marks) and self._marks[square - 1] == EMPTY
        if not is_free or self._over or (self.__class__ is not Board and self._forbids(square)):
            raise InvalidMove(self._why_not(square))

        # Make the move on a copy of the marks.
        player = self.turn
        marks = self._marks.copy()
        marks[square - 1] = player

        # It wins if some line through that square now holds this player's marks and no others.
        winner = NO_WINNER
        full_line = self._geometry.full_line[player]
        for marks_along in self._geometry.readers_through[square]:
            if marks_along(marks) == full_line:
                winner = player

        return self._next_board(square, marks, -player, winner)

    @property
    def turn(self) -> int:
        """Who is to move: CROSSES or NOUGHTS."""
        return self._turn

    @property
    def moves(self) -> tuple[int, ...]:
        """The legal squares in ascending order. A finished game has none."""
        if self._moves is None:
            marks, squares = self._marks, () if self._winner else self._geometry.squares
            self._moves = tuple([square for square in squares if marks[square - 1] == EMPTY])
        return self._moves

    @property
    def winner(self) -> int:
        """CROSSES, NOUGHTS or NO_WINNER."""
        return self._winner

    @property
    def is_over(self) -> bool:
        """Whether the board is won, or no move is left."""
        if self._over is None:
            self._over = False  # For now, because a subclass's `moves` may itself ask.
            try:
                self._over = not tuple(self.moves)
            except BaseException:
                self._over = None
                raise
        return self._over

    @property
    def cells(self) -> Cells:
        """The marks, as a read-only array of integers in the shape of the board."""
        if self._bytes is None:
            self._bytes = np.array(self._marks, _INT16).tobytes()
        return np.ndarray(self._geometry.shape, _INT16, self._bytes)

    @property
    def shape(self) -> Shape:
        """(rows, columns), or (layers, rows, columns)."""
        return self._geometry.shape

    @property
    def in_a_row(self) -> int:
        """How many marks make a line."""
        return self._geometry.in_a_row

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line that can win on this kind of board, as a tuple of squares."""
        return self._geometry.lines

    @property
    def winning_line(self) -> Line:
        """The squares of a line that won the game, or () if nobody has won."""
        if self._winner == NO_WINNER:
            return ()
        return self._geometry.full_lines(self._marks, self._winner)[0]

    def _next_board(
        self: AnyBoard, square: int, marks: list[int], turn: int, winner: int
    ) -> AnyBoard:
        kind, geometry = self.__class__, self._geometry
        if kind is Board and geometry.is_small:
            self._played = self._played or {}
            self._played[square] = _shared_board(geometry, tuple(marks), turn, winner)
            return self._played[square]  # type: ignore[no-any-return]
        board = _fill(_blank(kind), geometry, marks, turn, winner)
        if kind is not Board:
            board._restore(added_state(self, Board))
        return board

    def _forbids(self, square: int) -> bool:
        """A subclass's own rules may rule out a free square."""
        return self.is_over or square not in self.moves

    def _why_not(self, square: int) -> str:
        last = len(self._marks)
        if self.is_over:
            return f"The game is over: {describe(self)}. Start a new one."
        if not 1 <= square <= last:
            return f"That number is outside 1 to {last}. Choose a square on the board."
        if self._marks[square - 1] == EMPTY:
            return f"Square {square} cannot be played now. Choose from {excerpt(self.moves, 60)}."
        return f"Square {square} is taken. Choose a free one."

    # The rest lets a Board be compared, saved and shown like any other Python value.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if self._marks != other._marks or self._turn != other._turn:
            return False
        if (self.shape, self.in_a_row) != (other.shape, other.in_a_row):
            return False
        return self.__class__ is other.__class__ is Board or (
            same_rules(self.__class__, other.__class__)
            and added_state(self, Board) == added_state(other, Board)
        )

    def __hash__(self) -> int:
        return hash(tuple(self._marks))

    def __getstate__(self) -> tuple[Any, ...]:
        # Saved pickles hold this tuple, so later versions must go on reading it.
        state = (self.shape, self.in_a_row, self.cells.tobytes(), self._turn)
        return (*state, added) if (added := added_state(self, Board)) else state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        shape, in_a_row, storage, turn, *added = state
        geometry, marks = geometry_of(shape, in_a_row), np.frombuffer(storage, _INT16).tolist()
        _fill(self, geometry, marks, turn, _owner_of_a_line(geometry, marks))
        self._restore(dict(*added))

    def _restore(self, attributes: dict[str, Any]) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Cells:
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)

    def __repr__(self) -> str:
        return f"<{self.__class__.__name__} {one_line_text(self.cells)}, {describe(self)}>"

    def __str__(self) -> str:
        return grid_text(self.cells)

    def _repr_html_(self) -> str:
        return f"{grid_html(self.cells, self.winning_line)}<div>{describe(self)}</div>"


_blank = object.__new__  # Makes an object without its __init__, which would make an empty board.


def _fill(
    board: AnyBoard, geometry: Geometry, marks: list[int], turn: int, winner: int
) -> AnyBoard:
    board._geometry = geometry
    board._marks = marks
    board._turn = turn
    board._winner = winner
    board._moves = board._bytes = board._played = None
    if winner or EMPTY not in marks:
        board._over = True
    else:  # A subclass may run out of moves before the squares are full.
        board._over = False if board.__class__ is Board else None
    return board


@lru_cache(maxsize=8192)
def _shared_board(geometry: Geometry, marks: tuple[int, ...], turn: int, winner: int) -> Board:
    """One Board for each position of a small game, which remembers the moves played on it.

    The 549,945 moves in the 3x3 tree are only 16,167 different ones, so remembering pays.
    On a larger board few moves repeat, and it would only slow a search down.
    """
    return _fill(_blank(Board), geometry, list(marks), turn, winner)


def _as_square(square: object) -> int:
    if not is_whole_number(square):
        raise InvalidMove(f"A move is a whole number, not {excerpt(square)}.")
    return int(square)


def _owner_of_a_line(geometry: Geometry, marks: list[int]) -> int:
    for player in (CROSSES, NOUGHTS):
        if geometry.full_lines(marks, player):
            return player
    return NO_WINNER


def check_for_winner(the_board: Board | ArrayLike) -> int:
    """CROSSES or NOUGHTS if that player has a line, and otherwise NO_WINNER.

    It judges lines alone, not whether a game could have reached them.

    >>> check_for_winner([[-1, 1, 1], [0, -1, 0], [1, 0, -1]]) == NOUGHTS
    True
    """
    if isinstance(the_board, Board):
        return the_board._winner
    cells = as_cells(the_board)
    return _owner_of_a_line(checked_geometry(cells.shape), cells.ravel().tolist())


def marks_of(board: Board) -> list[int]:
    """The marks in the order of their squares: board.cells, flattened, but much quicker."""
    return board._marks.copy()


def board_from(cells: Cells, in_a_row: int, turn: int, like: Board | None = None) -> Board:
    """A board holding these marks, taken on trust, and with the rules of `like` if given."""
    board = _blank(Board if like is None else like.__class__)
    added = {} if like is None else added_state(like, Board)
    Board.__setstate__(board, (cells.shape, in_a_row, cells.astype(_INT16).tobytes(), turn, added))
    return board


def require_board(board: object) -> Board:
    """Give a clear error for the commonest slip: passing text or an array as a Board."""
    if not isinstance(board, Board):
        raise InvalidBoard(
            f"A Board is needed here, not {excerpt(board)}. Make one with Board() or parse_board()."
        )
    return board


def has_ordinary_rules(position: object) -> bool:
    """Whether this is a Board, or a subclass that changes none of the rules."""
    return isinstance(position, Board) and same_rules(position.__class__, Board)


def require_ordinary_rules(position: object, what: str, advice: str) -> Board:
    """Refuse, and do not answer wrongly, where `what` is true of noughts and crosses only."""
    if hasattr(position, "play") and not has_ordinary_rules(position):
        raise InvalidBoard(
            f"{what} assumes the ordinary rules of a Board, "
            f"and {position.__class__.__name__} has its own. {advice}."
        )
    return require_board(position)


def describe(board: Board) -> str:
    """How the game stands, in a few words."""
    if not board.is_over:
        return f"{NAMES[board.turn]} to move"
    if board.winner == NO_WINNER:
        return "a draw"
    return f"{NAMES[CROSSES if board.winner > 0 else NOUGHTS]} wins"
