"""tournament(players, start) plays a round-robin, with a clock on every move."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import permutations, product
from random import Random
from typing import Any

from ttt.errors import excerpt, is_whole_number
from ttt.evaluation import outcome
from ttt.game import Position
from ttt.inner.dice import thrown
from ttt.inner.positions import MOST_PLIES_IN_A_GAME, check_step, legal_moves, require_position
from ttt.squares.marks import CHANCE, CROSSES, NOUGHTS

from ..checking.output import Progress
from ..checking.values import require_seconds
from .entrants import Entrant, Forfeit, Player, entrants_from
from .standings import Game, Standings


def tournament(
    players: Iterable[Player] | Mapping[str, Player],
    start: Position,
    *,
    games: int = 2,
    seconds: float = 1,
    seed: int = 0,
    random_plies: int = 0,
) -> Standings:
    """Every player starts `games` games against every other. A win is 1 point and a draw is ½.

    A player is a function, or the path of a .py file that defines my_champion. An error, an exit,
    an illegal move or one that takes over `seconds` loses that game. Each game opens with
    `random_plies` random moves, which are the same for every pair. A seed gives the same games,
    unless a player reads the clock.

    It is no sandbox: the players run with your permissions.

    >>> from ttt import Board, solve
    >>> players = {"first": lambda b: b.moves[0], "perfect": lambda b: solve(b).moves[0]}
    >>> tournament(players, Board(), seconds=10).points
    {'perfect': 4.0, 'first': 0.0}
    """
    require_seconds(seconds)
    for name, number, least in (("games", games, 1), ("random_plies", random_plies, 0)):
        if not (is_whole_number(number) and number >= least):
            raise ValueError(f"{name} is a whole number from {least} up, not {excerpt(number)}.")
    if require_position(start).is_over:
        raise ValueError("The game is over at start, so there is nothing to play.")
    entrants = entrants_from(players)
    # Round by round, so that a tournament that is stopped has treated everybody much alike.
    fixtures = list(product(range(games), permutations(entrants, 2)))
    played: list[Game] = []
    progress = Progress("Played {:,} of {:,} games")
    with suppress(KeyboardInterrupt):
        for entrant in entrants:
            entrant.load()
        for number, (cycle, (crosses, noughts)) in enumerate(fixtures, 1):
            sides = {CROSSES: crosses, NOUGHTS: noughts}
            result = _play(start, sides, seconds, f"{seed} {cycle}", random_plies)
            played.append(Game(number, crosses.name, noughts.name, *result))
            progress.update(number, len(fixtures))
    progress.erase()
    return Standings([entrant.name for entrant in entrants], start, played, len(fixtures))


def _play(
    position: Any, sides: dict[int, Entrant], seconds: float, seed: str, random_plies: int
) -> tuple[tuple[Any, ...], int, dict[str, str]]:
    """One game's moves, its winner, and why anybody forfeited it."""
    if absent := {side: entrant for side, entrant in sides.items() if entrant.trouble}:
        return (), -sum(absent), {entrant.name: entrant.trouble for entrant in absent.values()}
    moves: list[Any] = []
    luck = Random(seed)
    while not position.is_over and len(moves) < MOST_PLIES_IN_A_GAME:
        legal = legal_moves(position)
        if position.turn == CHANCE:
            move = thrown(position, legal, luck)
        elif len(moves) < random_plies and (openings := _not_final(position, legal)):
            move = luck.choice(openings)
        else:
            entrant = sides[position.turn]
            try:
                move = entrant.move(position, legal, seconds, luck.getrandbits(32))
            except Forfeit as forfeit:
                return tuple(moves), -position.turn, {entrant.name: str(forfeit)}
        moves.append(move)
        check_step(position := position.play(move), 0)
    value = outcome(position)
    return tuple(moves), int(value > 0) - int(value < 0), {}


def _not_final(position: Any, moves: list[Any]) -> list[Any]:
    return [move for move in moves if not position.play(move).is_over]
