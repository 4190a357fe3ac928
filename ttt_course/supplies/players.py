"""Small parts of players."""

from collections.abc import Callable
from typing import Any

from ttt.board import Board
from ttt.evaluation import open_lines
from ttt.machines.threats import winning_squares as finishing_squares

__all__ = ["finishing_squares", "huge_lines", "player_from"]


def player_from(search: Callable[..., float], *others: Any) -> Callable[[Any], Any]:
    """A player that asks search(position, *others) for the value after each move."""

    def your_player(position: Any) -> Any:
        def worth(move: Any) -> Any:
            return position.turn * search(position.play(move), *others)

        return max(position.moves, key=worth)

    return your_player


def huge_lines(board: Board) -> float:
    """An evaluation whose scores pass any number that might be taken for infinity."""
    return 99999.5 * open_lines(board)
