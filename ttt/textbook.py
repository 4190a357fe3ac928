"""The simplest game there is: a tree of numbers, as a textbook draws it."""

from __future__ import annotations

import json
import re
from numbers import Real
from random import Random
from typing import Any

from .errors import InvalidBoard, InvalidMove, TooLarge, excerpt, is_whole_number
from .squares.marks import CROSSES, NOUGHTS

_MOST_LEAVES, _MOST_LEVELS = 200_000, 100


class TextbookTree:
    """The position at the root of nested lists of numbers. Moves count from 1, left to right.

    >>> tree = TextbookTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    >>> tree.play(1)
    TextbookTree([3, 12, 8], first=NOUGHTS)
    >>> tree.play(1).play(2).winner
    12
    """

    __slots__ = ("_below", "_turn")

    def __init__(self, leaves: Any, first: int = CROSSES) -> None:
        if not (is_whole_number(first) and first in (CROSSES, NOUGHTS)):
            raise InvalidBoard(f"first is CROSSES (MAX) or NOUGHTS (MIN), not {excerpt(first)}.")
        nested = _read_lists(leaves) if isinstance(leaves, str) else leaves
        self._below, self._turn = _frozen(nested, 0, []), int(first)

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def is_over(self) -> bool:
        return not isinstance(self._below, tuple)

    @property
    def winner(self) -> float:
        """A leaf's number."""
        return self._below if self.is_over else 0

    @property
    def moves(self) -> tuple[int, ...]:
        return () if self.is_over else tuple(range(1, len(self._below) + 1))

    def play(self, move: int) -> TextbookTree:
        if self.is_over or not (is_whole_number(move) and 1 <= move <= len(self._below)):
            raise InvalidMove(f"The moves here are {excerpt(self.moves)}, not {excerpt(move)}.")
        child = object.__new__(self.__class__)  # Its branch has been checked already.
        child._below, child._turn = self._below[move - 1], -self._turn
        return child

    @classmethod
    def random(
        cls, depth: int = 3, branching: int = 2, seed: int | str | None = None
    ) -> TextbookTree:
        """A tree to practise on, in which alpha-beta makes a cut. A seed always gives one tree."""
        for name, size in (("depth", depth), ("branching", branching)):
            if not (is_whole_number(size) and size >= 2):
                raise ValueError(f"A cut needs a {name} of 2 or more, not {excerpt(size)}.")
        if depth > 20 or int(branching) ** int(depth) > _MOST_LEAVES:
            raise TooLarge(f"A tree has at most {_MOST_LEAVES:,} leaves. Try a smaller depth.")
        # Of Random's methods, only random() is promised to stay the same in every Python.
        chance = Random(int(seed) if is_whole_number(seed) else seed).random

        def grow(plies: int) -> Any:
            return [grow(plies - 1) for _ in range(branching)] if plies else 1 + int(20 * chance())

        while not _has_a_cut(leaves := grow(depth), depth, CROSSES):
            pass
        return cls(leaves)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TextbookTree):
            return NotImplemented
        return (self._below, self._turn) == (other._below, other._turn)

    def __hash__(self) -> int:
        return hash((self._below, self._turn))

    def __str__(self) -> str:
        return json.dumps(self._below)

    def __repr__(self) -> str:
        return f"TextbookTree({self}{', first=NOUGHTS' * (self._turn == NOUGHTS)})"


def _read_lists(text: str) -> Any:
    """Nested lists from text, which is parsed as JSON and never run."""
    tidy = text.strip("\ufeff").translate(str.maketrans("()\N{MINUS SIGN}\N{EN DASH}", "[]--"))
    tidy = re.sub(r"(?<![\w.+-])\+(?=\d)|(?<=[\d\]])\s*,\s*(?=\])", "", " ".join(tidy.split()))
    try:
        return json.loads(tidy)
    except RecursionError:
        raise TooLarge(f"A tree has at most {_MOST_LEVELS} levels.") from None
    except ValueError:
        raise InvalidBoard(
            f"{excerpt(text)} is not nested lists of numbers. Pair up the brackets, and put "
            "commas between the items, as in [[3, 12], [2, 4]]."
        ) from None


def _frozen(nested: Any, level: int, leaves: list[float]) -> Any:
    """Nested lists as nested tuples, checked on the way."""
    if level > _MOST_LEVELS or len(leaves) >= _MOST_LEAVES:
        raise TooLarge(f"A tree has at most {_MOST_LEVELS} levels and {_MOST_LEAVES:,} leaves.")
    nested = nested.tolist() if hasattr(nested, "tolist") else nested  # From NumPy.
    if isinstance(nested, list | tuple) and nested:
        return tuple([_frozen(branch, level + 1, leaves) for branch in nested])
    is_number = isinstance(nested, Real) and not isinstance(nested, bool)
    if not (is_number and abs(nested) < 1e300):  # Neither inf nor nan is less.
        raise InvalidBoard(
            f"A branch is a finite number or a list of branches, not {excerpt(nested)}."
        )
    leaves.append(nested if isinstance(nested, int) else float(nested))
    return leaves[-1]


def _has_a_cut(branch: Any, plies: int, turn: int) -> bool:
    """Whether, two plies above the leaves, some move is refuted before its last reply.

    Alpha-beta then either makes that cut, or never comes there because of another.
    """
    if plies > 2:
        return any(_has_a_cut(child, plies - 1, -turn) for child in branch)
    gains = [[turn * leaf for leaf in replies] for replies in branch]
    return any(min(gains[n][:-1]) <= max(map(min, gains[:n])) for n in range(1, len(gains)))
