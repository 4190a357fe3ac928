"""Games other than noughts and crosses, in the styles that students write, and a plain minimax."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from ttt import CHANCE, CROSSES, Board, TextbookTree


class Nim(NamedTuple):
    stones: int
    turn: int = CROSSES

    @property
    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    def play(self, take):
        return Nim(self.stones - take, -self.turn)

    @property
    def is_over(self):
        return self.stones == 0

    @property
    def winner(self):
        return -self.turn


class Pig(NamedTuple):
    """OpenSpiel's rules: a player whose stake is enough to win must hold. It has no `chance`."""

    goal: int
    banked: tuple = (0, 0)  # The player's, and the other's.
    stake: int = 0
    player: int = CROSSES
    is_rolling: bool = False

    @property
    def turn(self):
        return CHANCE if self.is_rolling else self.player

    @property
    def moves(self):
        if self.is_rolling:
            return range(1, 7)
        return ["hold"] if self.banked[0] + self.stake >= self.goal else ["roll", "hold"]

    def play(self, move):
        if move == "roll":
            return self._replace(is_rolling=True)
        if move in (1, "hold"):
            mine = self.banked[0] + self.stake * (move == "hold")
            return Pig(self.goal, (self.banked[1], mine), 0, -self.player)
        return self._replace(stake=self.stake + move, is_rolling=False)

    @property
    def is_over(self):
        return self.banked[1] >= self.goal

    @property
    def winner(self):
        return -self.player


class Chain:
    """One move from each position, which is None. A negative length never ends."""

    def __init__(self, length, turn=CROSSES):
        self.length, self.turn, self.moves = length, turn, [None]
        self.is_over, self.winner = length == 0, 1

    def play(self, move):
        return Chain(self.length - 1, -self.turn)


@dataclass
class Odd:
    """Unhashable, with moves that cannot be sorted, and players who may move twice running."""

    seed: int
    path: tuple = ()

    def chance(self, what):
        return random.Random(f"{self.seed} {self.path} {what}")

    @property
    def turn(self):
        return self.chance("turn").choice([1, -1])

    @property
    def moves(self):
        return iter([None, "<b>$", [1], 0][: self.chance("moves").randint(1, 2 + len(self.path))])

    def play(self, move):
        return Odd(self.seed, (*self.path, move))

    @property
    def is_over(self):
        return len(self.path) >= self.chance("over").randint(2, 4)

    @property
    def winner(self):
        assert self.is_over
        return self.chance("winner").randint(-4, 4) / 2

    def __str__(self):
        return f"${len(self.path)}^{{$"


class ConnectFour(Board):
    @property
    def moves(self):
        free = super().moves
        return [square for square in free if square + self.shape[1] not in free]


class Misere(Board):
    @property
    def winner(self):
        return -super().winner


def ragged_tree(seed):
    """Uneven branches and few different values, so that there are many ties."""
    chance = random.Random(seed)

    def grow(plies):
        if plies == 0 or (plies < 3 and chance.random() < 0.2):
            return chance.randint(-3, 4)
        return [grow(plies - 1) for _ in range(chance.randint(1, 3))]

    return TextbookTree(grow(4), first=chance.choice([1, -1]))


def true_value(position, depth=99, evaluate=lambda position: position.winner):
    if position.is_over or depth == 0:
        return evaluate(position)
    values = [true_value(position.play(move), depth - 1, evaluate) for move in position.moves]
    return max(values) if position.turn == CROSSES else min(values)
