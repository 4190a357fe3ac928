"""The probabilities at a chance node: reading them, checking them and writing them."""

from collections.abc import Sequence
from fractions import Fraction
from numbers import Real
from random import Random
from typing import Any

from ..errors import InvalidBoard, excerpt

_SLACK = 1e-6  # Six floats of 1/6 do not quite add up to 1.


def chance_of(position: Any, move: Any) -> float:
    """How likely a move is at a chance node. Without a `chance` member, all are equally so."""
    if not hasattr(position, "chance"):
        return 1 / len(list(position.moves))
    chance: float = position.chance(move)
    return chance


def thrown(position: Any, moves: Sequence[Any], dice: Random) -> Any:
    """One of a chance node's moves, each as often as it should be."""
    return dice.choices(moves, [chance_of(position, move) for move in moves])[0]


def check_chances(chances: Sequence[Any], source: str) -> None:
    for chance in chances:
        if not isinstance(chance, Real) or isinstance(chance, bool) or chance != chance:
            raise InvalidBoard(f"A probability {source} is a number, not {excerpt(chance)}.")
        if not 0 <= chance <= 1 + _SLACK:  # type: ignore[operator]
            fault = "negative" if chance < 0 else "more than 1"
            raise InvalidBoard(
                f"The probability {excerpt(chance)} {source} is {fault}. Each is from 0 to 1."
            )
    if abs((total := sum(chances)) - 1) > _SLACK:
        rounded = " Write a third as 1/3, and not as 0.33." * (abs(total - 1) < 0.05)
        raise InvalidBoard(
            f"The probabilities {source}, {excerpt(list(chances), 60)}, "
            f"add up to {float(total):.7g} and not to 1.{rounded}"
        )


def chance_text(chance: float) -> str:
    """As one would type it, and exactly: 0.25, or 1/6."""
    decimal = str(float(chance)).removesuffix(".0")
    fraction = Fraction(float(chance)).limit_denominator(10_000)
    return str(fraction) if len(decimal) > 6 and float(fraction) == float(chance) else decimal
