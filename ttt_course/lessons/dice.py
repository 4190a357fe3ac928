"""Checks for the lesson on dice."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import isclose
from typing import Any, NamedTuple

from ttt.board import Board
from ttt.errors import HasDice
from ttt.search import expectiminimax
from ttt.squares.marks import CHANCE, CROSSES, NAMES, NOUGHTS
from ttt.textbook import Chance, TextbookTree
from ttt.validation import parse_board

from ..checking.attempt import Attempt, Mistake
from ..checking.judging import Slips, examine, require_near, wrong_kind
from ..checking.values import is_number, shown
from .shared.members import member, require_members, require_values, try_step
from .shared.mistakes import showing_tree
from .shared.searches import WRONG_CHOICES

Numbers = tuple[float, ...]
Average = Callable[[Numbers, Numbers], float]  # Of some probabilities and their values.

_WRONG_AVERAGES: dict[str, Average] = {
    "a plain average, as if all were equally likely.": lambda _, v: sum(v) / len(v),
    "adding up the values, whatever their probabilities.": lambda _, values: sum(values),
    "dividing the sum by the number of values. The probabilities have done that already.": (
        lambda chances, values: _average(chances, values) / len(values)
    ),
    "counting only the first outcome.": lambda chances, values: chances[0] * values[0],
    "counting only the last outcome.": lambda chances, values: chances[-1] * values[-1],
}


def _average(chances: Numbers, values: Numbers) -> float:
    return sum(chance * value for chance, value in zip(chances, values, strict=True))


def _tidy(answer: Any) -> Any:
    """Sums that are made in another order differ in their last digits."""
    return round(answer, 8) if is_number(answer) else answer


def my_average(attempt: Attempt) -> None:
    def ask(case: tuple[Numbers, Numbers]) -> Any:
        call = lambda *lists: attempt.function(*map(list, lists))  # noqa: E731
        return _tidy(attempt.call(None, *map(list, case), through=call))

    dice = [(1,), (0.5, 0.5), (0.9, 0.1), (0, 1), (0.25, 0.25, 0.5), (0.2, 0.3, 0.5), (0.125,) * 8]
    cases: list[tuple[Numbers, Numbers]] = [
        (chances, (values * 3)[: len(chances)])
        for chances in dice
        for values in [(2, 4, 10), (3, 3, 8), (-5, 0, 1.5), (400, -7, -7)]
    ]
    slips: Slips[tuple[Numbers, Numbers]] = {
        f"Its answers are those of {cause}": partial(lambda wrong, case: _tidy(wrong(*case)), wrong)
        for cause, wrong in _WRONG_AVERAGES.items()
    }
    examine(attempt, cases, lambda c, answer: require_near(answer, _average(*c)), slips, ask=ask)


class _Slippery(NamedTuple):
    """The lesson's game, whose moves are not numbered from 1 as a textbook's are."""

    board: Board
    aim: int | None = None

    @property
    def turn(self) -> int:
        return self.board.turn if self.aim is None else CHANCE

    @property
    def moves(self) -> list[Any]:
        return list(self.board.moves) if self.aim is None else ["lands", "slips"]

    @property
    def is_over(self) -> bool:
        return self.board.is_over

    @property
    def winner(self) -> int:
        return self.board.winner

    def chance(self, move: str) -> float:
        return {"lands": 0.75, "slips": 0.25}[move]

    def play(self, move: Any) -> "_Slippery":
        if self.aim is None:
            return _Slippery(self.board, move)
        free = self.board.moves
        place = (free.index(self.aim) + (move == "slips")) % len(free)
        return _Slippery(self.board.play(free[place]))

    def __repr__(self) -> str:
        return f"Slippery({shown(self.board)}, {self.aim})"


def _trees() -> Iterator[TextbookTree]:
    """Every kind of node over every kind, with the better branch first and last."""

    def nodes(one: Any, other: Any) -> list[Any]:
        return [[one, other], [other, one], Chance([(0.75, one), (0.25, other)])]

    def die(*faces: Any) -> Chance:
        return Chance(zip((0.5, 0.3, 0.2), faces, strict=True))

    low = [*nodes(2, 6), *nodes(-3, -8), die(4, 4, 9), [5], Chance([(1, 5)])]
    high = [node for below in low for leaf in (3, -5) for node in nodes(below, leaf)]
    high += [die(*low[:3]), [[40_000, 50_000], [-40_000, -50_000]], [1, 12], [-1, -7]]
    for leaves, first in product([7, *low, *high], (CROSSES, NOUGHTS)):
        yield TextbookTree(leaves, first)
    yield from (TextbookTree.random(2 + seed % 2, 2, seed, chance=True) for seed in range(10))


def _value(position: Any, average: Average = _average, best: tuple[Any, Any] = (max, min)) -> Any:
    if position.is_over:
        return position.winner
    values = tuple(_value(position.play(move), average, best) for move in position.moves)
    if position.turn == CHANCE:
        return average(tuple(map(position.chance, position.moves)), values)
    return best[position.turn == NOUGHTS](values)


def my_expectiminimax(attempt: Attempt) -> None:
    def ask(position: Any) -> Any:
        try:
            return _tidy(attempt.call(None, position))
        except HasDice:  # Its advice is to use the kit's search, which is the exercise.
            cause = "Those have no rule for dice. The function being written can value any child."
            raise Mistake(
                "a value", cause, "an error from the kit's minimax or alphabeta"
            ) from None

    def judge(position: Any, answer: Any) -> None:
        require_near(answer, expectiminimax(position).value)

    wrong: dict[str, dict[str, Any]] = {
        f"At a chance node, its answers are those of {cause}": {"average": average}
        for cause, average in _WRONG_AVERAGES.items()
    } | {
        "A chance node takes the smallest value, as if it were the turn of NOUGHTS.": {
            "average": lambda _, values: min(values)
        },
        "A chance node takes the largest value, as if it were the turn of CROSSES.": {
            "average": lambda _, values: max(values)
        },
    }
    wrong |= {cause: {"best": best} for cause, best in WRONG_CHOICES.items()}
    slips: Slips[Any] = {
        cause: partial(lambda change, position: _tidy(_value(position, **change)), change)
        for cause, change in wrong.items()
    }
    boards = map(parse_board, ["XOX OOX .X.", "XOX OO. .X.", "XO. .X. ..O"])
    cases = [*_trees(), *(_Slippery(board, aim) for board in boards for aim in (7, None))]
    explain = showing_tree(attempt, lambda position, _: expectiminimax(position).value)
    examine(attempt, cases, judge, slips, ask=ask, explain=explain)


class _Pig(NamedTuple):
    crosses: int
    noughts: int
    stake: int
    player: int
    turn: int

    def typed(self, name: str) -> str:
        sides = (NAMES.get(side, "CHANCE") for side in (self.player, self.turn))
        return f"{name}({', '.join([*map(str, self[:3]), *sides])})"

    def moves(self) -> list[Any]:
        if max(self.crosses, self.noughts) >= 100:
            return []
        return [1, 2, 3, 4, 5, 6] if self.turn == CHANCE else ["roll", "hold"]

    def members(self) -> dict[str, Any]:
        """Those that the brief fixes."""
        if self.moves():
            return self._asdict() | {"is_over": False, "moves": self.moves()}
        banks = {"crosses": self.crosses, "noughts": self.noughts}
        winner = CROSSES if self.crosses >= 100 else NOUGHTS
        return banks | {"stake": self.stake, "is_over": True, "winner": winner}

    def play(self, move: Any) -> "_Pig":
        if move == "roll":
            return self._replace(turn=CHANCE)
        if move not in ("hold", 1):
            return self._replace(stake=self.stake + move, turn=self.player)
        crosses, noughts = (self.stake * (move == "hold" and self.player == side) for side in NAMES)
        return _Pig(self.crosses + crosses, self.noughts + noughts, 0, -self.player, -self.player)


def MyPig(attempt: Attempt) -> None:  # noqa: N802
    banks = [(0, 0), (10, 20), (95, 40), (40, 95), (99, 99), (100, 99), (20, 103)]
    pigs = [
        _Pig(*bank, stake, player, player * has_choice)
        for bank, stake, has_choice, player in product(banks, (0, 4, 5, 102), (1, 0), NAMES)
    ]
    # Every position is first made directly, so a fault that only shows later belongs to play.
    for pig in attempt.each(pigs):
        attempt.typed = typed = pig.typed(attempt.name)
        position = attempt.call(None, *pig)
        require_members(attempt, position, typed, [*pig.members(), "winner", "play", "chance"])
        require_values(attempt, position, typed, pig.members())
        for move in pig.moves() if pig.turn == CHANCE else ():
            chance = member(attempt, position, typed, "chance", is_method=True)
            attempt.typed = f"{typed}.chance({move})"
            answer = attempt.call(None, move, through=chance)
            if not (is_number(answer) and isclose(answer, 1 / 6, abs_tol=1e-7)):
                raise Mistake("1 / 6", wrong_kind(answer))
    for pig in pigs:
        for move in pig.moves():
            step, after = ("play", move), pig.play(move).members()
            try_step(attempt, pig, pig.typed(attempt.name), step, pig.members(), after)
