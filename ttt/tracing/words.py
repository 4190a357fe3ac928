"""Moves, probabilities and values, as every picture and sentence writes them."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from ..errors import printable
from ..searching.dice import chance_of, chance_text
from ..searching.kinds import tie
from ..squares.marks import CHANCE
from ..textbook import TextbookTree, has_dice
from .visits import Visit, possible_after


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def moves_named(moves: Sequence[Any]) -> str:
    if len(moves) > 9:
        return f"{len(moves)} of its moves"
    return f"move{'s' * (len(moves) > 1)} {listed(map(move_name, moves))}"


def plainly(value: float, position: Any) -> str:
    """A value as a student's own code would print it, with no plus."""
    return written(value, position).removeprefix("+")


def move_name(move: Any) -> str:
    text = printable(str(move))
    return text if len(text) <= 16 else text[:15] + "…"


def chance_name(parent: Any, move: Any) -> str:
    """The probability of a move, or nothing if a player chooses it."""
    if parent.turn != CHANCE:
        return ""
    text = chance_text(chance := chance_of(parent, move))
    return text if len(text) <= 9 else f"{float(chance):.3g}"


def written(value: float, position: Any) -> str:
    """A value as the lessons write it for this kind of game: +1 on a board, 12 in a textbook."""
    if isinstance(position, TextbookTree) and abs(value) != inf:
        # A leaf is shown as it was typed, but an average may go on for ever.
        is_long_average = len(str(value)) > 8 and has_dice(position)
        text = str((round(value, 3) if is_long_average else value) + 0).removesuffix(".0")
    elif abs(value) < 1e9 and tie(value, round(value)):
        text = f"{round(value):+}" if round(value) else "0"
    elif 1000 <= abs(value) < 1e9:
        text = f"{float(value):+.1f}"
    else:
        text = f"{float(value):+.4g}".replace("inf", "∞")
    return text.replace("-", "\N{MINUS SIGN}")


def proved(visit: Visit, heard: int | None = None) -> str:
    """What is known of a node's value, in the end or after so many children: exact, or a bound."""
    if not visit.is_ours:  # Somebody else's search proves nothing. It only returns.
        has_returned = heard is None or heard == len(visit.children)
        own = visit.returned[:8] if visit.value is None else written(visit.value, visit.board)
        return own if has_returned else ""
    low, high = visit.possible
    if heard is not None and heard < len(visit.children):
        if visit.turn == CHANCE:
            return ""  # One unheard child could make an average anything.
        unheard = [child.move for child in visit.children[heard:]]
        low, high = possible_after(visit.board, visit.children[:heard], unheard)
    if low == high:
        return written(low, visit.board)
    if (low, high) == (-inf, inf):
        return ""
    if low == -inf or (high != inf and visit.value == high):
        return f"≤ {written(high, visit.board)}"
    return f"≥ {written(low, visit.board)}"


def window_text(node: Visit, heard: int, separator: str) -> str:
    window = zip("αβ", node.window_after(heard), strict=False)
    return separator.join(f"{name} = {written(value, node.board)}" for name, value in window)
