"""What a search needs of a game: five members, and nothing else."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol


class Position(Protocol):
    """Any unchanging object with these five members. It need not inherit from anything.

    Where dice are thrown, the moves are the ways that they can fall. A sixth member, chance(move),
    gives the probability of each. Without it, all are equally likely.
    """

    @property
    def turn(self) -> int:
        """CROSSES (MAX), NOUGHTS (MIN) or CHANCE. A player may move twice running."""

    @property
    def moves(self) -> Iterable[Any]:
        """The legal moves, which may be values of any kind."""

    def play(self, move: Any, /) -> Position:
        """The next position."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""

    @property
    def winner(self) -> float:
        """What a finished game is worth to MAX: +1, 0 or -1, or any number."""
