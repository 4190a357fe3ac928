"""What a search needs of a game: five members, and nothing else."""

from __future__ import annotations

from collections.abc import Iterable
from inspect import isroutine
from typing import Any, Protocol

from .errors import InvalidBoard, excerpt

MEMBERS = ("turn", "moves", "play", "is_over", "winner")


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


def require_position(position: Any) -> Any:
    """Name the member that is missing or of the wrong kind."""
    kind = position.__class__
    if kind is type:
        name = position.__name__
        raise InvalidBoard(f"{name} is a class. Make a position from it: {name}(...).")
    missing = [name for name in MEMBERS if not (hasattr(kind, name) or hasattr(position, name))]
    if len(missing) == len(MEMBERS):
        raise InvalidBoard(
            f"A position is needed here, not {excerpt(position)}. Make one with Board(), "
            f"parse_board() or TextbookTree(), or give your class {', '.join(MEMBERS)}."
        )
    if missing:
        raise InvalidBoard(f"{kind.__name__} has no {' or '.join(missing)}, which a search needs.")
    for name in ("turn", "moves", "is_over", "winner"):
        if callable(member := getattr(kind, name, None)) and isroutine(member):
            raise InvalidBoard(
                f"{kind.__name__}.{name} is a method, but must be a value. "
                "Put @property on the line above its def."
            )
    if not callable(position.play):
        raise InvalidBoard(f"{kind.__name__}.play must be a method: def play(self, move).")
    return position
