"""The games that more than one sitting plays. Lesson 6 shows ConnectFour as it is written here."""

from functools import cache
from typing import Any

from ttt.board import Board
from ttt.squares.marks import CHANCE, CROSSES
from ttt.squares.text import one_line_text

from ..checking.values import shown


class ConnectFour(Board):
    @property
    def moves(self) -> list[int]:
        columns = self.shape[1]
        lowest = {}
        for square in super().moves:
            lowest[square % columns] = square
        return sorted(lowest.values())


class Slippery:
    """A mark lands where it is aimed, or slips to the next free square. `aim` may be None."""

    def __init__(self, board: Board, aim: int | None) -> None:
        self.board, self.aim = board, aim
        self.turn = board.turn if aim is None else CHANCE
        self.moves: list[Any] = list(board.moves) if aim is None else ["lands", "slips"]
        self.is_over, self.winner = board.is_over, board.winner

    def chance(self, move: str) -> float:
        return {"lands": 0.75, "slips": 0.25}[move]

    def play(self, move: Any) -> "Slippery":
        if self.aim is None:
            return Slippery(self.board, move)
        free = self.board.moves
        place = (free.index(self.aim) + (move == "slips")) % len(free)
        return Slippery(self.board.play(free[place]), None)

    def __repr__(self) -> str:
        return f"Slippery({shown(self.board)}, {self.aim})"

    def __str__(self) -> str:
        """What a picture of a search shows in each node."""
        return one_line_text(self.board.cells).replace(" ", "\n")

    def _repr_html_(self) -> str:
        return self.board._repr_html_().partition("<div>")[0]  # Without whose turn it is.


def ice_expert(position: Slippery) -> Any:
    return max(position.moves, key=lambda aim: position.turn * _worth_on_ice(position.board, aim))


@cache
def _worth_on_ice(board: Board, aim: int | None) -> float:
    """The kit's expectiminimax has no cache, and would take minutes over the first move."""
    node = Slippery(board, aim)
    if node.is_over:
        return node.winner
    values = [_worth_on_ice(child.board, child.aim) for child in map(node.play, node.moves)]
    if node.turn == CHANCE:
        return node.chance("lands") * values[0] + node.chance("slips") * values[1]
    return max(values) if node.turn == CROSSES else min(values)
