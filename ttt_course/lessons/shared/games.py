"""Games whose turns do not simply alternate. The first is the dice lesson's."""

from typing import Any

from ttt.board import Board
from ttt.squares.marks import CHANCE, CROSSES, NAMES
from ttt.squares.text import one_line_text

from ...checking.values import shown


class Careless:
    """CROSSES plays at random, so chance takes its turns, and NOUGHTS makes every choice."""

    def __init__(self, board: Board) -> None:
        self.board, self.moves = board, board.moves
        self.turn = CHANCE if board.turn == CROSSES else board.turn
        self.is_over, self.winner = board.is_over, board.winner

    def chance(self, move: int) -> float:
        return 1 / len(self.moves)

    def play(self, move: int) -> "Careless":
        return Careless(self.board.play(move))

    def __str__(self) -> str:
        """What a picture of the search shows in each node."""
        return one_line_text(self.board.cells).replace(" ", "\n")

    def __repr__(self) -> str:
        return f"Careless({shown(self.board)})"


class InTurns:
    """A textbook's tree, and whose turn it is at each ply. A player may move twice running."""

    def __init__(self, below: Any, turns: tuple[int, ...]) -> None:
        self.below, self.turns = below, turns
        self.turn, self.is_over = (*turns, CROSSES)[0], not turns
        self.moves = [*range(1, len(below) + 1)] if turns else []
        self.winner = 0 if turns else below

    def play(self, move: int) -> "InTurns":
        return InTurns(self.below[move - 1], self.turns[1:])

    def __str__(self) -> str:
        return str(self.below)

    def __repr__(self) -> str:
        return f"InTurns({self.below}, [{', '.join(NAMES[turn] for turn in self.turns)}])"
