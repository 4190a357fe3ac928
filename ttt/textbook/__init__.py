"""The simplest game there is: a tree of numbers, as a textbook draws it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any

from ..errors import BadValue, InvalidBoard, InvalidMove, TooLarge, excerpt, is_whole_number
from ..searching.dice import chance_text, check_chances
from ..squares.marks import CHANCE, CROSSES, NOUGHTS
from .notation import CHANCE_WORD, read_lists
from .pruning import with_pruned
from .random_trees import with_a_cut, with_dice

_MOST_LEAVES, _MOST_LEVELS = 200_000, 100
_MOST_LEAVES_WITH_DICE = 1_000  # Many are grown for each that is kept.


@dataclass(frozen=True, init=False, repr=False)
class Chance:
    """A chance node inside a TextbookTree: pairs of a probability and a branch.

    The player who would have moved there moves below it.

    >>> TextbookTree([Chance([(0.9, [2, 5]), (0.1, 3)]), 1]).play(1).play(1)
    TextbookTree([2, 5], first=NOUGHTS)
    """

    chances: tuple[float, ...]
    branches: tuple[Any, ...]

    def __init__(self, pairs: Iterable[tuple[float, Any]]) -> None:
        listed = list(pairs) if isinstance(pairs, Iterable) else []
        if not (listed and all(isinstance(p, list | tuple) and len(p) == 2 for p in listed)):
            raise InvalidBoard(
                "Chance takes a list of (probability, branch) pairs, as in "
                f"Chance([(0.9, [2, 2]), (0.1, 3)]), not {excerpt(pairs)}."
            )
        chances, branches = zip(*listed, strict=True)
        check_chances(chances, "in a Chance")
        object.__setattr__(self, "chances", tuple(map(float, chances)))
        object.__setattr__(self, "branches", branches)

    def __repr__(self) -> str:
        pairs = zip(map(chance_text, self.chances), map(_text, self.branches), strict=True)
        return "Chance([" + ", ".join(f"({chance}, {branch})" for chance, branch in pairs) + "])"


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
        try:
            nested = read_lists(leaves) if isinstance(leaves, str) else leaves
        except RecursionError:
            raise TooLarge(f"A tree has at most {_MOST_LEVELS} levels.") from None
        # At a chance node, _turn is the player who moves next.
        self._below, self._turn = _frozen(nested, 0, []), int(first)

    @property
    def turn(self) -> int:
        return CHANCE if isinstance(self._below, Chance) else self._turn

    @property
    def is_over(self) -> bool:
        return not _branches(self._below)

    @property
    def winner(self) -> float:
        """A leaf's number."""
        return self._below if self.is_over else 0

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(range(1, len(_branches(self._below)) + 1))

    def play(self, move: int) -> TextbookTree:
        child = object.__new__(self.__class__)  # Its branch has been checked already.
        child._below = _branches(self._below)[self._place(move)]
        child._turn = self._turn if self.turn == CHANCE else -self._turn
        return child

    def chance(self, move: int) -> float:
        """The probability of a move at a chance node."""
        if not isinstance(self._below, Chance):
            raise InvalidMove("This is not a chance node, so its moves have no probabilities.")
        return self._below.chances[self._place(move)]

    def _place(self, move: int) -> int:
        if not (is_whole_number(move) and 1 <= move <= len(_branches(self._below))):
            raise InvalidMove(f"The moves here are {excerpt(self.moves)}, not {excerpt(move)}.")
        return move - 1

    @classmethod
    def random(
        cls,
        depth: int = 3,
        branching: int = 2,
        seed: int | str | None = None,
        *,
        chance: bool = False,
        pruned: int | None = None,
    ) -> TextbookTree:
        """A tree to practise on, in which alpha-beta makes a cut. A seed always gives one tree.

        With chance=True it has dice between the moves instead, and every value is a whole number.
        With pruned=N, alpha-beta skips exactly N of its leaves.
        """
        for name, size in (("depth", depth), ("branching", branching)):
            if not (is_whole_number(size) and size >= 2):
                what = "A tree with dice" if chance else "A cut"
                raise BadValue(f"{what} needs a {name} of 2 or more, not {excerpt(size)}.")
        most, falls = (_MOST_LEAVES_WITH_DICE, 2) if chance else (_MOST_LEAVES, 1)
        if depth > 20 or (falls * int(branching)) ** int(depth) > falls * most:
            raise TooLarge(f"A random tree has at most {most:,} leaves. Try a smaller depth.")
        # Of Random's methods, only random() is promised to stay the same in every Python.
        draw = Random(int(seed) if is_whole_number(seed) else seed).random
        if chance and pruned is not None:
            raise BadValue("Alpha-beta cannot search a tree with dice, so leave out pruned.")
        leaves = (with_dice if chance else with_a_cut)(depth, branching, draw)
        return cls(leaves if pruned is None else with_pruned(leaves, pruned, cls, draw))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TextbookTree):
            return NotImplemented
        return (self._below, self._turn) == (other._below, other._turn)

    def __hash__(self) -> int:
        return hash((self._below, self._turn))

    def __str__(self) -> str:
        return _text(self._below)

    def __repr__(self) -> str:
        return f"TextbookTree({self}{', first=NOUGHTS' * (self._turn == NOUGHTS)})"


def next_player(tree: TextbookTree) -> int:
    """Who moves here or, at a chance node, once the dice have fallen."""
    return tree._turn


def has_dice(tree: TextbookTree) -> bool:
    """Whether there is a chance node here or anywhere below."""
    return tree.turn == CHANCE or any(has_dice(tree.play(move)) for move in tree.moves)


def _branches(below: Any) -> tuple[Any, ...]:
    if isinstance(below, Chance):
        return below.branches
    return below if isinstance(below, tuple) else ()


def _text(branch: Any) -> str:
    if isinstance(branch, list | tuple):
        return "[" + ", ".join(map(_text, branch)) + "]"
    return repr(branch)


def _frozen(nested: Any, level: int, leaves: list[float]) -> Any:
    """Nested lists as nested tuples, checked on the way."""
    if level > _MOST_LEVELS or len(leaves) >= _MOST_LEAVES:
        raise TooLarge(f"A tree has at most {_MOST_LEVELS} levels and {_MOST_LEAVES:,} leaves.")
    nested = nested.tolist() if hasattr(nested, "tolist") else nested  # From NumPy.
    if isinstance(nested, list) and nested and isinstance(word := nested[0], str):
        nested = (
            Chance(nested[1] if len(nested) == 2 else nested[1:]) if word == CHANCE_WORD else word
        )
    if isinstance(nested, Chance):
        branches = _frozen(nested.branches, level, leaves)
        return Chance(zip(nested.chances, branches, strict=True))
    if isinstance(nested, list | tuple) and nested:
        return tuple([_frozen(branch, level + 1, leaves) for branch in nested])
    is_number = isinstance(nested, Real) and not isinstance(nested, bool)
    if not (is_number and abs(nested) < 1e300):  # Neither inf nor nan is less.
        raise InvalidBoard(
            f"A branch is a finite number or a list of branches, not {excerpt(nested)}."
        )
    leaves.append(nested if isinstance(nested, int) else float(nested))
    return leaves[-1]
