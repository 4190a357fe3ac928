"""A proved win for whoever starts on 4x4x4: a win by threats, or else a move from the book.

Each line of book.txt is a game so far, as squares with spaces between them. Its last square is the
move to play after the others, and after any image of them under the cube's 192 symmetries.
docs/proof.md says how the book was found and how it is checked.
"""

from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import permutations

import numpy as np

from ..board import Board
from ..errors import TooLarge
from ..searching.positions import has_ordinary_rules, require_ordinary_rules
from ..squares.geometry import geometry_of
from ..squares.storage import marks_of
from .threats import forced_win

Marks = frozenset[int]

_SHAPE, _IN_A_ROW = (4, 4, 4), 4
# The book goes on until a win can be found within 7,000 threats and their blocks.
_THREAT_NODES = 14_010


def proven_move(board: Board) -> int | None:
    """The next square of a proved win on 4x4x4 for the player on turn, or None if there is none.

    >>> proven_move(Board((4, 4, 4)))
    1
    """
    require_ordinary_rules(board, "proven_move", "alphabeta searches any game")
    if not is_the_proved_game(board) or board.is_over:
        return None
    with suppress(TooLarge):
        if win := forced_win(board, max_nodes=_THREAT_NODES):
            return win[0]
    return book_move(board)


def is_the_proved_game(board: Board) -> bool:
    return has_ordinary_rules(board) and (board.shape, board.in_a_row) == (_SHAPE, _IN_A_ROW)


def book_move(board: Board) -> int | None:
    """Turn the cube until it looks like a position in the book, and turn the move back."""
    marks = list(enumerate(marks_of(board)))
    own = [index for index, mark in marks if mark == board.turn]
    other = [index for index, mark in marks if mark == -board.turn]
    for image in _symmetries():
        position = frozenset(image[i] for i in own), frozenset(image[i] for i in other)
        if position in _book():
            return image.index(_book()[position]) + 1
    return None


@cache
def _book() -> dict[tuple[Marks, Marks], int]:
    text = files("ttt.machines").joinpath("book.txt").read_text("ascii")
    games = (list(map(int, line.split())) for line in text.splitlines())
    return {(frozenset(game[:-1:2]), frozenset(game[1::2])): game[-1] for game in games}


@cache
def _symmetries() -> list[list[int]]:
    """Each way to move the squares that keeps every line a line: where each square goes.

    Besides turning the cube, we may reorder its layers, rows and columns, all in the same way,
    so long as opposite ones stay opposite. That can turn it inside out.
    """
    cube = np.arange(1, 65).reshape(_SHAPE)
    orders = [order for order in permutations(range(4)) if order[0] + order[3] == 3]
    turns = geometry_of(_SHAPE, _IN_A_ROW).symmetries
    images = [cube[np.ix_(order, order, order)].ravel()[turns] for order in orders]
    return list(np.unique(np.concatenate(images), axis=0).tolist())
