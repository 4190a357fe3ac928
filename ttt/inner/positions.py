"""Naming the usual slips in anybody's game, before a search trips over them."""

from collections.abc import Iterable
from inspect import isroutine
from typing import Any

from ..errors import InvalidBoard, excerpt
from ..squares.marks import CHANCE, CROSSES, NOUGHTS
from .dice import HasDice, check_dice
from .limits import MOST_PLIES, TooDeep

MEMBERS = ("turn", "moves", "play", "is_over", "winner")
MOST_PLIES_IN_A_GAME = 2000  # Between machines, which may never end it.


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
        member = getattr(kind, name, None)
        if callable(member) and isroutine(member):
            raise InvalidBoard(
                f"{kind.__name__}.{name} is a method, but must be a value. "
                "Put @property on the line above its def."
            )
    if not callable(position.play):
        raise InvalidBoard(f"{kind.__name__}.play must be a method: def play(self, move).")
    return position


def check_step(position: Any, ply: int) -> None:
    """On reaching a node of anybody's game: is it a position, and are we too far down?"""
    if position is None:
        raise InvalidBoard("play gave None. It must return the next position.")
    if ply > MOST_PLIES:
        raise TooDeep(
            f"This game is still going after {MOST_PLIES} plies, which is as deep as a search "
            "can go. It may never end. Stop sooner, with a depth such as 4."
        )


def is_hashable(position: Any) -> bool:
    try:
        hash(position)
    except TypeError:
        return False
    return True


def has_text(position: Any) -> bool:
    """Whether str() gives more than an address."""
    kind = position.__class__
    return not (kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__)


def legal_moves(position: Any) -> list[Any]:
    """The moves from an unfinished position of anybody's game, with the usual slips named."""
    if position.turn in (CROSSES, NOUGHTS):
        return _listed_moves(position)
    if position.turn != CHANCE or position.turn is False:
        raise InvalidBoard(
            f"{position.__class__.__name__}.turn is CROSSES (1) or NOUGHTS (-1), not "
            f"{excerpt(position.turn)}. Where dice are thrown, it is CHANCE (0)."
        )
    check_dice(position, moves := _listed_moves(position))
    return moves


def players_moves(position: Any) -> list[Any]:
    """The same, for a search that has no rule for a chance node."""
    if position.turn == CHANCE and position.turn is not False:
        message = (
            "This game has a chance node, which minimax and alphabeta cannot value. "
            "Use expectiminimax (after from ttt import expectiminimax)."
        )
        if not hasattr(position, "chance"):
            name = position.__class__.__name__
            message += f" If no dice are meant: {name}.turn is CROSSES (1) or NOUGHTS (-1), not 0."
        raise HasDice(message)
    return legal_moves(position)


def _listed_moves(position: Any) -> list[Any]:
    name, moves = position.__class__.__name__, position.moves
    if not isinstance(moves, Iterable):
        raise InvalidBoard(f"{name}.moves is a list of moves, not {excerpt(moves)}.")
    if listed := list(moves):
        return listed
    raise InvalidBoard(
        f"{excerpt(position, 60)} has no moves, but is_over is false. End the game there, "
        "or give the player a move that passes."
    )
