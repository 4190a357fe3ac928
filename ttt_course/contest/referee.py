"""Who plays whom, and playing their games, one to a core."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from itertools import permutations, product
from random import Random
from typing import Any

from ttt.evaluation import outcome
from ttt.searching.dice import thrown
from ttt.searching.limits import MOST_PLIES_IN_A_GAME, check_step
from ttt.searching.positions import legal_moves
from ttt.squares.marks import CHANCE, CROSSES, NOUGHTS

from ..paths import CORES
from .entrants import Entrant, Forfeit, Steps
from .standings import Game, Standings

Fixture = tuple[int, str, str]  # The number of the opening, who is CROSSES, and who is NOUGHTS.
Ending = tuple[tuple[Any, ...], int, dict[str, str]]  # The moves, the winner and any forfeits.


@dataclass
class Referee:
    """In a `with`, which ends the players' processes, and which Stop leaves quietly."""

    entrants: dict[str, Entrant]
    start: Any
    seconds: float
    seed: int
    random_plies: int
    results: dict[Fixture, Ending] = field(default_factory=dict)  # These are not played again.
    troubles: dict[str, str] = field(default_factory=dict)  # Why a file gave no player.
    planned: int = -1  # Until the files are loaded.
    _fixtures: list[Fixture] = field(default_factory=list)
    _byes: Counter[str] | None = None  # Their points, in Swiss rounds.

    def __enter__(self) -> "Referee":
        return self

    def __exit__(self, kind: object, *_: object) -> bool:
        for entrant in self.entrants.values():
            entrant.close()
        return kind is KeyboardInterrupt

    def load(self) -> None:
        list(_together({(name,): self._load(name) for name in self.entrants}))

    def play(self, games: int, rounds: int | None) -> Iterator[Fixture]:
        """Yields each fixture when it has its result."""
        names = list(self.entrants)
        if rounds is None:
            self.planned = games * len(names) * (len(names) - 1)
            # One opening at a time, so that a tournament that is stopped is as fair as can be.
            for opening in range(games):
                yield from self._play_all([opening], permutations(names, 2))
            return
        self.planned, self._byes = rounds * games * (len(names) // 2 * 2), Counter()
        Random(self.seed).shuffle(names)
        for number in range(rounds):
            order = sorted(names, key=self.standings().place)
            if len(order) % 2:
                order.remove(odd := min(reversed(order), key=self._byes.__getitem__))
                self._byes[odd] += 2 * games
            pairs = _swiss_pairs(order, {fixture[1:] for fixture in self._fixtures})
            both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
            yield from self._play_all(range(number * games, (number + 1) * games), both_ways)

    def standings(self) -> Standings:
        played = enumerate(filter(self.results.__contains__, self._fixtures), 1)
        games = [Game(number, one[1], one[2], *self.results[one]) for number, one in played]
        absent = {name: why for name, why in self.troubles.items() if name not in self.entrants}
        return Standings(list(self.entrants), self.start, games, self.planned, self._byes, absent)

    def _load(self, name: str) -> Steps[None]:
        try:
            yield from self.entrants[name].load(self.start)
        except Forfeit as forfeit:
            self.troubles[name] = f"{self.entrants[name].player.name} could not be run. {forfeit}"
        self.entrants[name].close(only_for_memory=name not in self.troubles)

    def _play_all(self, openings: Iterable[int], pairs: Iterable[Any]) -> Iterator[Fixture]:
        fixtures = [(opening, *pair) for opening, pair in product(openings, pairs)]
        self._fixtures += fixtures
        unplayed = {one: self._play(*one) for one in fixtures if one not in self.results}
        yield from (fixture for fixture in fixtures if fixture not in unplayed)
        for fixture, self.results[fixture] in _together(unplayed):  # noqa: B020
            yield fixture
            for name in fixture[1:]:
                self.entrants[name].close(only_for_memory=True)

    def _play(self, opening: int, crosses: str, noughts: str) -> Steps[Ending]:
        sides = {CROSSES: crosses, NOUGHTS: noughts}
        if absent := {side: name for side, name in sides.items() if name in self.troubles}:
            return (), -sum(absent), {name: self.troubles[name] for name in absent.values()}
        moves: list[Any] = []
        position, luck = self.start, Random(f"{self.seed} {opening}")
        while not position.is_over and len(moves) < MOST_PLIES_IN_A_GAME:
            legal = legal_moves(position)
            if position.turn == CHANCE:
                move = thrown(position, legal, luck)
            elif len(moves) < self.random_plies and (openings := _not_final(position, legal)):
                move = luck.choice(openings)
            else:
                entrant, seed = self.entrants[sides[position.turn]], luck.getrandbits(32)
                try:
                    move = legal[(yield from entrant.move(position, legal, self.seconds, seed))]
                except Forfeit as forfeit:
                    return tuple(moves), -position.turn, {sides[position.turn]: str(forfeit)}
            moves.append(move)
            check_step(position := position.play(move), 0)
        value = outcome(position)
        return tuple(moves), int(value > 0) - int(value < 0), {}


def _not_final(position: Any, moves: list[Any]) -> list[Any]:
    return [move for move in moves if not position.play(move).is_over]


def _swiss_pairs(order: list[str], met: set[tuple[str, str]]) -> list[tuple[str, str]]:
    """Neighbours in the table. One who has met theirs takes the nearest who can change places."""
    for own in range(1, len(order), 2):
        for other in [*range(own, len(order)), *reversed(range(own - 1))]:
            spoils_a_pair = other < own and (order[own], order[other ^ 1]) in met
            if (order[own - 1], order[other]) not in met and not spoils_a_pair:
                order[own], order[other] = order[other], order[own]
                break
    return list(zip(order[::2], order[1::2], strict=True))


def _together(jobs: dict[Any, Steps[Any]]) -> Iterator[tuple[Any, Any]]:
    """Each job's key and value, as it ends. A key holds the names of the players that it needs."""
    waiting = list(jobs)
    running: dict[Any, Future[Any]] = {}
    while waiting or running:
        busy = {name for key in running for name in key[-2:]}
        can_start = (key for key in waiting if busy.isdisjoint(key[-2:]))
        if len(running) < CORES and (key := next(can_start, None)):
            waiting.remove(key)
            due = [key]
        else:
            wait(running.values(), 0.05, FIRST_COMPLETED)
            due = list(running)
        for key in due:
            try:
                running[key] = next(jobs[key])
            except StopIteration as end:
                running.pop(key, None)
                yield key, end.value
