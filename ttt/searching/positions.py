"""What kind of game a position is in, and its usual slips, named before a search trips on them."""

from collections.abc import Iterable
from typing import Any

from ..board import Board
from ..errors import HasDice, InvalidBoard, excerpt
from ..squares.marks import CHANCE, CROSSES, NOUGHTS
from ..squares.subclasses import same_rules
from .dice import chance_of, check_chances


def require_board(board: Board) -> Board:
    """Give a clear error for the commonest slip: passing text or an array as a Board."""
    if not isinstance(board, Board):
        raise InvalidBoard(
            f"A Board is needed here, not {excerpt(board)}. Make one with Board() or parse_board()."
        )
    return board


def has_ordinary_rules(position: object) -> bool:
    """Whether this is a Board, or a subclass that changes none of the rules."""
    return isinstance(position, Board) and same_rules(position.__class__, Board)


def require_ordinary_rules(position: Any, what: str, advice: str) -> None:
    """Refuse, and do not answer wrongly, where `what` is true of noughts and crosses only."""
    if hasattr(position, "play") and not has_ordinary_rules(position):
        raise InvalidBoard(
            f"{what} assumes the ordinary rules of a Board, "
            f"and {position.__class__.__name__} has its own. {advice}."
        )
    require_board(position)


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
    """The moves from an unfinished position of anybody's game."""
    name, turn, moves = position.__class__.__name__, position.turn, position.moves
    if turn not in (CROSSES, NOUGHTS, CHANCE) or turn is False:
        raise InvalidBoard(
            f"{name}.turn is CROSSES (1) or NOUGHTS (-1), not {excerpt(turn)}. "
            "Where dice are thrown, it is CHANCE (0)."
        )
    if not isinstance(moves, Iterable):
        raise InvalidBoard(f"{name}.moves is a list of moves, not {excerpt(moves)}.")
    if not (moves := list(moves)):
        raise InvalidBoard(
            f"{excerpt(position, 60)} has no moves, but is_over is false. End the game there, "
            "or give the player a move that passes."
        )
    if turn == CHANCE:
        if hasattr(position, "chance") and not callable(position.chance):
            raise InvalidBoard(f"{name}.chance must be a method: def chance(self, move).")
        check_chances([chance_of(position, move) for move in moves], f"from {name}.chance")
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
