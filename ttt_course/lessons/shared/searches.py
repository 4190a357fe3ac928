"""What the checks of all searches share: their job, and the usual wrong ways to back values up."""

from collections.abc import Callable
from functools import partial
from math import inf
from operator import attrgetter, itemgetter
from typing import Any

from ttt.squares.marks import CHANCE, NOUGHTS

from ...checking.watching import Job

Choices = tuple[Any, Any]  # What CROSSES and NOUGHTS each take of their children's values.

_SEARCHES = ["minimax", "alphabeta", "expectiminimax", "solve", "next_move", "count_nodes", "trace"]
SEARCHING = Job(_SEARCHES, ["one_node"], "recurses", "my_minimax")
CHOOSING = Job(_SEARCHES, unless="looks ahead")

_WRONG_CHOICES: dict[str, Choices] = {
    "both players take the largest value. NOUGHTS takes the smallest.": (max, max),
    "both players take the smallest value. CROSSES takes the largest.": (min, min),
    "the players are swapped. CROSSES takes the largest value.": (min, max),
    "only the first child counts. It must choose from all of them.": (itemgetter(0),) * 2,
    "only the last child counts. It must choose from all of them.": (itemgetter(-1),) * 2,
}


def backed_up(
    position: Any,
    depth: float = inf,
    leaf: Callable[[Any], float] = attrgetter("winner"),
    choices: Choices = (max, min),
) -> Any:
    if depth <= 0 or position.is_over:
        return leaf(position)
    values = [backed_up(position.play(move), depth - 1, leaf, choices) for move in position.moves]
    if position.turn == CHANCE:
        return sum(position.chance(m) * v for m, v in zip(position.moves, values, strict=True))
    return choices[position.turn == NOUGHTS](values)


def wrong_choices(search: Callable[..., Any]) -> dict[str, Callable[[Any], Any]]:
    """Slips, from a search of a case that takes `choices`."""
    return {
        f"Its answers are those of a search in which {words}": partial(search, choices=choices)
        for words, choices in _WRONG_CHOICES.items()
    }
