"""How Monte Carlo tree search selects a child: the right rule, and the usual wrong ones."""

from collections.abc import Callable
from math import log, sqrt
from typing import Any, NamedTuple

_NEAR = 0.03  # Scores this close are a tie, so 1.4 will do for the square root of 2.


class Node:
    """The lesson's own."""

    def __init__(self, position: Any, move: Any) -> None:
        self.position, self.move = position, move
        self.children: list[Node] = []
        self.untried = [] if position.is_over else list(position.moves)
        self.visits = self.total = 0

    def __repr__(self) -> str:
        return f"<move {self.move}: visits {self.visits}, total {self.total}>"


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


def best_places(choice: Choice, rule: Rule | None = None) -> list[int]:
    found = scores(choice, rule)
    return [place for place, score in enumerate(found) if score >= max(found) - _NEAR]
