"""All of a Board that is not a rule: how it is stored, shared, compared, saved and shown."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import compress
from operator import not_
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

from ..errors import InvalidBoard, InvalidMove, excerpt, is_whole_number
from ..squares.geometry import Geometry, Line, Shape, geometry_of
from ..squares.marks import CROSSES, EMPTY, NAMES, NO_WINNER, NOUGHTS, Cells
from ..squares.text import grid_html, grid_text, one_line_text
from .positions import require_position
from .subclasses import (
    added_state,
    being_asked,
    break_circles,
    open_questions,
    same_rules,
)

AnyBoard = TypeVar("AnyBoard", bound="BoardValue")
Method = TypeVar("Method", bound=Callable[..., Any])

_INT16 = np.dtype("<i2")
_blank = object.__new__  # Makes an object without its __init__, which would make an empty board.
_Board: Any = None  # The class Board, once it has been made. It cannot be imported from here.


class BoardValue:
    """The base of Board, and of nothing else."""

    # A search makes boards by the thousand, and slots keep each one small.
    __slots__ = (
        "_geometry",
        "_marks",
        "_turn",
        "_full_line",
        "_earlier_free",
        "_taken",
        "_remembered",
    )
    _geometry: Geometry
    _marks: list[int]  # Square s is _marks[s - 1].
    _turn: int
    _full_line: Line  # The latest line that was made, or ().
    _earlier_free: tuple[int, ...] | None  # The free squares before _taken was played, if known.
    _taken: int
    _remembered: dict[object, Any] | None
    _never_remembered: ClassVar[set[str]] = set()
    _has_slots: ClassVar[bool] = True  # If not, all that a subclass adds is in its __dict__.

    def __init_subclass__(cls, **options: Any) -> None:
        global _Board
        super().__init_subclass__(**options)
        if BoardValue in cls.__bases__:
            _Board = cls
        else:
            break_circles(cls, _Board)
            cls._never_remembered = open_questions(cls, _Board)
            added = set(cls.__mro__) - set(_Board.__mro__)
            cls._has_slots = any("__slots__" in vars(kind) for kind in added)
            if isinstance(moves := vars(cls).get("moves"), property) and moves.fget:
                cls.moves = moves.getter(_asked_once(moves.fget))  # type: ignore[attr-defined]

    @property
    def cells(self) -> Cells:
        """The marks, as a read-only array of integers in the shape of the board."""
        return np.ndarray(self._geometry.shape, _INT16, _storage(self))

    @property
    def shape(self) -> Shape:
        """(rows, columns), or (layers, rows, columns)."""
        return self._geometry.shape

    @property
    def in_a_row(self) -> int:
        """How many marks make a line."""
        return self._geometry.in_a_row

    def _set_up(self, geometry: Geometry, marks: list[int], turn: int, line: Line = ()) -> None:
        self._geometry = geometry
        self._marks = marks
        self._turn = turn
        self._full_line = line
        self._earlier_free = self._remembered = None

    def _free_squares(self) -> tuple[int, ...]:
        if not (earlier := self._earlier_free):
            return tuple(compress(self._geometry.squares, map(not_, self._marks)))
        place = earlier.index(self._taken)
        return earlier[:place] + earlier[place + 1 :]

    def _next_board(
        self: AnyBoard, square: int, marks: list[int], turn: int, line: Line
    ) -> AnyBoard:
        kind, geometry = type(self), self._geometry
        if geometry.is_small and kind is _Board:
            return _shared_board(geometry, tuple(marks), turn, line)  # type: ignore[no-any-return]
        board = _blank(kind)  # As _set_up does, without a call for every node.
        board._geometry, board._marks, board._turn = geometry, marks, turn
        board._full_line, board._remembered = line, None
        board._earlier_free = self._remembered.get("moves") if self._remembered else None
        board._taken = square
        if kind is not _Board and (self._has_slots or self.__dict__):
            board._restore(added_state(self, BoardValue))
        return board

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BoardValue):
            return NotImplemented
        if self._marks != other._marks or self._turn != other._turn:
            return False
        if (self.shape, self.in_a_row) != (other.shape, other.in_a_row):
            return False
        return self.__class__ is other.__class__ is _Board or (
            same_rules(self.__class__, other.__class__)
            and added_state(self, BoardValue) == added_state(other, BoardValue)
        )

    def __hash__(self) -> int:
        return hash(tuple(self._marks))

    def __getstate__(self) -> tuple[Any, ...]:
        # Saved pickles hold this tuple, so later versions must go on reading it.
        state = (self.shape, self.in_a_row, _storage(self), self._turn)
        added = added_state(self, BoardValue)
        if self._full_line and self._full_line != _a_full_line(self._geometry, self._marks):
            added["_full_line"] = self._full_line  # A subclass has played on past an earlier one.
        return (*state, added) if added else state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        shape, in_a_row, storage, turn, *added = state
        geometry, marks = geometry_of(shape, in_a_row), np.frombuffer(storage, _INT16).tolist()
        self._set_up(geometry, marks, turn, _a_full_line(geometry, marks))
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

    def _repr_html_(self: Any) -> str:
        return f"{grid_html(self.cells, self.winning_line)}<div>{describe(self)}</div>"


def remembered(method: Method) -> Method:
    """Keep a board's answer, to give again."""
    name = method.__name__

    @wraps(method)
    def answer(board: BoardValue) -> Any:
        known = board._remembered
        if known is None:
            known = board._remembered = {}
        elif name in known:
            return known[name]
        value = method(board)
        if name not in board._never_remembered:
            known[name] = value
        return value

    return cast(Method, answer)


def _asked_once(rule: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Keep a subclass's `moves`, which is wanted several times a ply, and hand out copies.

    A board with attributes of its own is asked every time, since they may be set at any moment.
    So is any board while a rule is running, since it then gives provisional answers.
    """

    @wraps(rule)
    def moves(board: BoardValue) -> Any:
        if being_asked or board._has_slots or board.__dict__:
            return rule(board)
        if (known := board._remembered) is None:
            known = board._remembered = {}
        elif rule in known:
            return known[rule][:]
        answer = rule(board)
        if type(answer) in (list, tuple):
            known[rule] = answer[:]
        return answer

    return moves


def shared(play: Method) -> Method:
    """Let a small board remember the moves played on it, and give `play` only a real square.

    The 549,945 moves in the 3x3 tree are only 16,167 different ones, so remembering pays.
    On a larger board few moves repeat, and it would only slow a search down.
    """

    @wraps(play)
    def shared_play(self: Any, square: int) -> Any:
        if type(square) is not int:
            if not is_whole_number(square):
                raise InvalidMove(f"A move is a whole number, not {excerpt(square)}.")
            square = int(square)
        known = self._remembered
        if known and square in known:
            return known[square]
        if type(self) is not _Board:
            try:
                is_over = self.winner if type(self).is_over is _Board.is_over else self.is_over
                if is_over or not _is_free(self, square):  # Whatever its `moves` says.
                    raise InvalidMove(why_not(self, square))
                return play(self, square)
            except TypeError:
                require_position(self)  # It names a forgotten @property.
                raise
        board = play(self, square)
        if self._geometry.is_small:
            self._remembered[square] = board  # Asking for its moves has made the dictionary.
        return board

    return cast(Method, shared_play)


@lru_cache(maxsize=8192)
def _shared_board(geometry: Geometry, marks: tuple[int, ...], turn: int, line: Line) -> Any:
    """One Board for each position of a small game, however it was reached."""
    board = _blank(_Board)
    board._set_up(geometry, list(marks), turn, line)
    return board


@remembered
def _storage(board: BoardValue) -> bytes:
    return np.array(board._marks, _INT16).tobytes()


def _a_full_line(geometry: Geometry, marks: list[int]) -> Line:
    lines = geometry.full_lines(marks, CROSSES) or geometry.full_lines(marks, NOUGHTS)
    return lines[0] if lines else ()


def _is_free(board: BoardValue, square: int) -> bool:
    return 1 <= square <= len(board._marks) and board._marks[square - 1] == EMPTY


def why_not(board: Any, square: int) -> str:
    """Why a square cannot be played."""
    if board.is_over:
        return f"The game is over: {describe(board)}. Start a new one."
    if _is_free(board, square):
        return f"Square {square} cannot be played now. Choose from {excerpt(board.moves, 60)}."
    if not 1 <= square <= len(board._marks):
        return f"That number is outside 1 to {len(board._marks)}. Choose a square on the board."
    return f"Square {square} is taken. Choose a free one."


def describe(board: Any) -> str:
    """How the game stands, in a few words."""
    if not board.is_over:
        return f"{NAMES[board.turn]} to move"
    if board.winner == NO_WINNER:
        return "a draw"
    return f"{NAMES[CROSSES if board.winner > 0 else NOUGHTS]} wins"


def marks_of(board: BoardValue) -> list[int]:
    """The marks in the order of their squares: board.cells, flattened, but much quicker."""
    return board._marks.copy()


def board_from(cells: Cells, in_a_row: int, turn: int, like: AnyBoard | None = None) -> AnyBoard:
    """A board holding these marks, taken on trust, and with the rules of `like` if given."""
    board: AnyBoard = _blank(_Board if like is None else like.__class__)
    added = {} if like is None else added_state(like, BoardValue)
    state = (cells.shape, in_a_row, cells.astype(_INT16).tobytes(), turn, added)
    BoardValue.__setstate__(board, state)
    return board


def require_board(board: AnyBoard) -> AnyBoard:
    """Give a clear error for the commonest slip: passing text or an array as a Board."""
    if not isinstance(board, BoardValue):
        raise InvalidBoard(
            f"A Board is needed here, not {excerpt(board)}. Make one with Board() or parse_board()."
        )
    return board


def has_ordinary_rules(position: object) -> bool:
    """Whether this is a Board, or a subclass that changes none of the rules."""
    return isinstance(position, BoardValue) and same_rules(position.__class__, _Board)


def require_ordinary_rules(position: Any, what: str, advice: str) -> None:
    """Refuse, and do not answer wrongly, where `what` is true of noughts and crosses only."""
    if hasattr(position, "play") and not has_ordinary_rules(position):
        raise InvalidBoard(
            f"{what} assumes the ordinary rules of a Board, "
            f"and {position.__class__.__name__} has its own. {advice}."
        )
    require_board(position)
