"""The rules: who is to move, which moves are legal, and who has won.

A board keeps its marks in a list, in which square s is item s - 1. Storing, comparing, saving and
showing boards is no part of the rules. StoredBoard does that, and has the names that begin with _.
"""

from collections.abc import Sequence
from typing import TypeVar

from numpy.typing import ArrayLike

from .errors import InvalidBoard, InvalidMove, excerpt, is_whole_number
from .game import require_position
from .squares.geometry import Line, checked_geometry
from .squares.marks import CROSSES, EMPTY, NO_WINNER, NOUGHTS, as_cells
from .squares.storage import StoredBoard, as_square, why_not
from .squares.subclasses import adopt, forbids

AnyBoard = TypeVar("AnyBoard", bound="Board")  # A Board, or any subclass of it.


class Board(StoredBoard):
    """One position in a game. It never changes: playing a move gives a new Board.

    >>> board = Board().play(5).play(1)
    >>> board.moves
    (2, 3, 4, 6, 7, 8, 9)

    For other rules on the same squares, make a subclass and override `moves` or `winner`.
    The game then ends when your `winner` names a player, or your `moves` is empty.
    """

    __slots__ = ()  # A plain Board takes no new attributes. A subclass may add its own.

    def __init__(
        self, shape: Sequence[int] = (3, 3), in_a_row: int | None = None, first: int = CROSSES
    ) -> None:
        if not is_whole_number(first) or first not in (CROSSES, NOUGHTS):
            raise InvalidBoard(f"first is CROSSES (1) or NOUGHTS (-1), not {excerpt(first)}.")
        geometry = checked_geometry(shape, in_a_row)  # It knows the squares and their lines.
        self._set_up(geometry, [EMPTY] * len(geometry.squares), int(first))
        require_position(self)  # A subclass may have forgotten an @property.

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        adopt(cls, Board)

    @property
    def turn(self) -> int:
        """Who is to move: CROSSES or NOUGHTS."""
        return self._turn

    @property
    def winner(self) -> int:
        """Whoever has made a line: CROSSES, NOUGHTS or NO_WINNER."""
        if not self._full_line:
            return NO_WINNER
        return self._marks[self._full_line[0] - 1]

    @property
    def moves(self) -> tuple[int, ...]:
        """The free squares in ascending order. A game that is won has no moves."""
        if self.winner:
            return ()
        return self._free_squares or self._find_free_squares()

    @property
    def is_over(self) -> bool:
        """Whether somebody has won, or no move is left."""
        if type(self) is not Board:  # A subclass may have its own winner, or its own moves.
            return bool(self.winner) or not tuple(self.moves)
        return bool(self._full_line) or EMPTY not in self._marks

    def play(self: AnyBoard, square: int) -> AnyBoard:
        """The board after the player on turn takes a square. Raises InvalidMove if they cannot."""
        if type(square) is not int:
            square = as_square(square)  # NumPy's integers will do, but 2.0 and "2" will not.
        if square in self._remembered:  # A small board remembers the moves played on it.
            return self._remembered[square]  # type: ignore[no-any-return]
        is_free = 1 <= square <= len(self._marks) and self._marks[square - 1] == EMPTY
        if self.winner or not is_free or (type(self) is not Board and forbids(self, square, Board)):
            raise InvalidMove(why_not(self, square))

        # Make the move on a copy of the marks.
        player = self.turn
        marks = self._marks.copy()
        marks[square - 1] = player

        # Only a line through that square can have been filled by it.
        for line in self._geometry.lines_through[square]:
            for other in line:
                if marks[other - 1] != player:
                    break
            else:  # The inner loop came to its end with no break: every mark is the player's.
                return self._next_board(square, marks, -player, line)
        return self._next_board(square, marks, -player, self._full_line)

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line on this kind of board, as a tuple of squares."""
        return self._geometry.lines

    @property
    def winning_line(self) -> Line:
        """The squares of a line that won the game, or () if there is none."""
        if not self.winner:
            return ()
        return self._full_line


def check_for_winner(the_board: Board | ArrayLike) -> int:
    """CROSSES or NOUGHTS if that player has a line, and otherwise NO_WINNER.

    It judges lines alone, not whether a game could have reached them.

    >>> check_for_winner([[-1, 1, 1], [0, -1, 0], [1, 0, -1]]) == NOUGHTS
    True
    """
    cells = as_cells(the_board)
    in_a_row = the_board.in_a_row if isinstance(the_board, Board) else None
    geometry = checked_geometry(cells.shape, in_a_row)
    for player in (CROSSES, NOUGHTS):
        if geometry.full_lines(cells.ravel().tolist(), player):
            return player
    return NO_WINNER
