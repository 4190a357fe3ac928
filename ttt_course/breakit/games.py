"""The legal games that break-it plays. Either name may start, so players go by their order."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ttt.board import Board

from .report import Keys

FIRST, SECOND, DRAW = 1, -1, 0
SQUARES = Board().moves
LINES = Board().lines

Squares = tuple[int, ...]

# No draw leaves the starter a corner and both its neighbours, so there the other player wins.
_CORNERS = {(1, 2, 4): (3, 6, 9), (2, 3, 6): (1, 4, 7), (4, 7, 8): (3, 6, 9), (6, 8, 9): (1, 4, 7)}


class TypedGame(NamedTuple):
    moves: Squares
    result: int

    @property
    def keys(self) -> Keys:
        return typed(self.moves)

    @property
    def lines(self) -> list[Squares]:
        """The winner's."""
        return _lines_in(self.moves[::-2])

    @property
    def free(self) -> Squares:
        return _without(self.moves)


def typed(moves: Iterable[int]) -> Keys:
    return tuple(map(str, moves))


def _without(squares: Squares) -> Squares:
    return tuple(square for square in SQUARES if square not in squares)


def _lines_in(squares: Squares) -> list[Squares]:
    return [line for line in LINES if set(line) <= set(squares)]


def _in_turn(starter: Squares, other: Squares) -> Squares:
    return tuple((other if i % 2 else starter)[i // 2] for i in range(len(starter + other)))


def race(line: Squares, own: Squares = (), other: Squares = (), wait: bool = False) -> Squares:
    """Moves in which one player fills a line while the other plays harmlessly; () if none.

    `own` and `other` are the squares that they hold. With `wait`, the other moves first.
    """
    needed = tuple(square for square in line if square not in own)
    if needed and not set(line) & set(other) and _lines_in(own + needed[:-1]) == []:
        for replies in combinations(_without(line + own + other), len(needed) - 1 + wait):
            if not _lines_in(other + replies):
                return _in_turn(replies, needed) if wait else _in_turn(needed, replies)
    return ()


def short_wins() -> list[TypedGame]:
    """Each line, for each player."""
    return [TypedGame(race(line, wait=p == SECOND), p) for p in (FIRST, SECOND) for line in LINES]


@cache
def long_games() -> list[TypedGame]:
    """Draws and last-square wins, mostly, in which each player holds every false line."""
    candidates = [TypedGame(_in_turn(three, line), SECOND) for three, line in _CORNERS.items()]
    for firsts in combinations(SQUARES, 5):
        seconds, lines = _without(firsts), _lines_in(firsts)
        lasts = [square for square in firsts if all(square in line for line in lines)]
        if not _lines_in(seconds):
            order = (*(square for square in firsts if square != lasts[-1]), lasts[-1])
            candidates.append(TypedGame(_in_turn(order, seconds), FIRST if lines else DRAW))

    def threes(game: TypedGame) -> set[tuple[int, Squares]]:
        # A false win for the true winner would go unnoticed, so those do not count.
        held = {FIRST: game.moves[::2], SECOND: game.moves[1::2]}
        losers = [player for player in held if player != game.result]
        return {(p, three) for p in losers for three in combinations(sorted(held[p]), 3)}

    # The last square makes a row; a diagonal; and three different pairs of lines.
    wins = [(1, 2, 3, 4, 8), (1, 2, 5, 6, 9), (1, 2, 3, 4, 7), (1, 2, 3, 5, 9), (1, 3, 5, 7, 9)]
    games = [game for game in candidates if tuple(sorted(game.moves[::2])) in wins]
    left = {game: threes(game) for game in candidates}
    for game in games:  # The list grows until nothing is left.
        left = {other: rest - threes(game) for other, rest in left.items()}
        if game == games[-1] and any(left.values()):
            games.append(max(left, key=lambda other: len(left[other])))
    return games
