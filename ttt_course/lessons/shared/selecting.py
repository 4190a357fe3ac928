"""How Monte Carlo tree search selects a child: the right rule, and the usual wrong ones."""

from collections.abc import Callable
from math import log, sqrt
from typing import Any, NamedTuple

_NEAR = 0.03  # Scores this close are a tie, so 1.4 will do for the square root of 2.


class Choice(NamedTuple):
    """What there is to go on in selecting a child."""

    turn: int
    visits: int
    children: tuple[tuple[int, int], ...]  # The visits and total of each.


# From a choice, and a child's average and bonus, to that child's score.
Rule = Callable[[Choice, float, float], float]

WRONG_RULES: dict[str, Rule] = {
    "It chooses for CROSSES at every node. Each node chooses for its own player on turn.": (
        lambda _, average, bonus: average + bonus
    ),
    "It chooses for NOUGHTS at every node. Each node chooses for its own player on turn.": (
        lambda _, average, bonus: bonus - average
    ),
    "It chooses for the other player. Each node chooses for its own player on turn.": (
        lambda choice, average, bonus: bonus - choice.turn * average
    ),
    "For NOUGHTS, the bonus counts against a child. It is added for both players.": (
        lambda choice, average, bonus: choice.turn * (average + bonus)
    ),
    "It chooses by the average alone, with no bonus.": lambda c, average, _: c.turn * average,
    "It chooses by the bonus alone, with no average.": lambda _, average, bonus: bonus,
    "It chooses the lowest score.": lambda c, average, bonus: -c.turn * average - bonus,
}


def scores(choice: Choice, rule: Rule | None = None) -> list[float]:
    rule = rule or (lambda choice, average, bonus: choice.turn * average + bonus)
    return [
        rule(choice, total / visits, sqrt(2 * log(choice.visits) / visits))
        for visits, total in choice.children
    ]


def choice_at(node: Any) -> Choice:
    records = tuple((child.visits, child.total) for child in node.children)
    return Choice(node.position.turn, node.visits, records)


def promising(node: Any) -> Any:
    found = scores(choice_at(node))
    return node.children[found.index(max(found))]


def best_places(choice: Choice, rule: Rule | None = None) -> list[int]:
    found = scores(choice, rule)
    return [place for place, score in enumerate(found) if score >= max(found) - _NEAR]
