"""Three books that claim to win every game on the cube."""

from typing import Any

from ttt.board import Board
from ttt.machines.players import next_move
from ttt.machines.threats import forced_win

Book = dict[Board, Any]


def three_books() -> dict[str, Book]:
    cube = Board((3, 3, 3))
    green = _completed({cube: 14}, cube)
    red = _completed(green | {cube.play(14).play(11).play(1).play(27): 17}, cube)
    blue = dict(green)
    del blue[list(green)[-30]]
    return {"red": red, "green": green, "blue": blue}


def _completed(book: Book, board: Board) -> Book:
    if not board.is_over:
        if board not in book:
            book[board] = (forced_win(board) or [next_move(board, 1)])[0]
        after = board.play(book[board])
        for reply in after.moves:
            _completed(book, after.play(reply))
    return book
