"""Refusing at once a search to the end that would use up its whole budget and then be refused."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import inf
from random import Random
from typing import Any, TypeVar

from ..errors import TooLarge
from ..evaluation import outcome
from ..inner.limits import TooDeep
from ..inner.positions import check_step, is_hashable, legal_moves
from ..squares.marks import CROSSES, NOUGHTS

Found = TypeVar("Found")

QUICK = 10_000  # Nodes: too few to keep anybody waiting.
_GAMES, _PLIES = 400, 60


def unless_hopeless(
    search: Callable[[float], Found], starts: list[Any], limit: float, cache: bool
) -> Found:
    """search(limit), which is alpha-beta from each start, or its TooLarge without the wait."""
    try:
        return search(min(limit, QUICK))
    except TooLarge as refusal:
        if isinstance(refusal, TooDeep) or limit <= QUICK or is_hopeless(starts, limit, cache):
            raise
    return search(limit)


def is_hopeless(starts: list[Any], limit: float, cache: bool) -> bool:
    """Whether alpha-beta would pass the limit by far.

    However good its cuts, it tries all the moves of one player against the first move of the
    other (Knuth and Moore, 1975). A sample of those games tells how many there are.
    """
    nodes = positions = 0.0
    for player in (CROSSES, NOUGHTS):
        for games in _sample(starts, player):
            if any(position.is_over and abs(outcome(position)) == inf for position, _ in games):
                return False  # An infinite value can cut anywhere.
            nodes += sum(stands_for for _, stands_for in games)
            positions += _how_many([position for position, _ in games]) if cache else inf
            # With a cache, many games may pass through few positions, as in Nim. A sample sees
            # only the commonest of them, and a search looks each one up several times.
            if nodes > 5 * limit and positions > limit / 10:
                return True
    return False


def _sample(starts: list[Any], player: int) -> Iterator[list[tuple[Any, float]]]:
    """Ply by ply, where each game has got to, and how many nodes it stands for."""
    choose = Random(0).choice  # One picture always gets the same answer.
    games = [(choose(starts), len(starts) / _GAMES) for _ in range(_GAMES)]
    for ply in range(_PLIES):
        yield games
        going, games = [game for game in games if not game[0].is_over], []
        for position, stands_for in going:
            moves = legal_moves(position)[: 1 if position.turn == -player else None]
            games.append((position.play(choose(moves)), stands_for * len(moves)))
            check_step(games[-1][0], ply)


def _how_many(drawn: list[Any]) -> float:
    """About how many positions these were drawn from. The fewer, the more pairs are alike."""
    if not all(map(is_hashable, drawn)):
        return inf  # No cache can hold them.
    alike = sum(count * (count - 1) for count in Counter(drawn).values())
    return len(drawn) * (len(drawn) - 1) / (alike + 2)
