"""Learning how one program announces a result, from games in which every move is legal.

What it also prints in unfinished games, or however a game ends, is no result. Of the rest,
plain English is taken at its word. Other wording can clear a program, but never contradict it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from .english import Names, named, nameless, phrases, stated
from .games import DRAW, FIRST, SECOND, TypedGame
from .runs import ProgramRun

RESULTS = (FIRST, SECOND, DRAW)


class Heard(NamedTuple):
    """The results that a run gave, from the surest reading to the most generous."""

    stated: frozenset[int]  # In plain English.
    meant: frozenset[int]  # In that, or in words that the program is known to use for them.
    possible: frozenset[int]  # In those, or in last words that were never heard before.

    def is_only(self, results: Iterable[int]) -> bool:
        return self.stated <= frozenset(results) <= self.possible


class Wording:
    def __init__(
        self, names: Names, openings: list[ProgramRun], games: dict[TypedGame, ProgramRun]
    ) -> None:
        self.names, self._openings, self._games = names, openings, games
        self.chatter = {phrase for run in openings for phrase in self.phrases(run)}
        self.known = self.chatter.union(*map(self.phrases, games.values()))
        self.prompts = self.chatter  # What comes before every move, for one player or the other.
        for run in openings:
            counts = Counter(map(nameless, self.phrases(run)))
            self.prompts = {p for p in self.prompts if counts[nameless(p)] > len(run.keys)}
        # A last-square win is where programs go wrong, so nothing is learnt from one.
        self._models = {game: games[game] for game in games if game.free or game.result == DRAW}
        shares = {result: self._shares(result) for result in RESULTS}
        # Leaving may forfeit the game, in the very words of a real win.
        during = {p for run in openings for p in self.phrases(run, slice(-1))}
        self.forfeits = {
            phrase
            for phrase in self.chatter - during
            if any(stated(phrase) == {p} and shares[p][phrase] > 0.2 for p in (FIRST, SECOND))
        }
        news = self.known - self.chatter | self.forfeits
        always = {phrase for phrase in news if all(shares[r][phrase] > 0.5 for r in RESULTS)}
        self._stated = {phrase: stated(phrase) for phrase in news - always}
        self._meant = {
            phrase: {result}
            for phrase in news
            for result in RESULTS
            if all(shares[result][phrase] > 2 * shares[r][phrase] for r in RESULTS if r != result)
            and (result == DRAW or result in named(phrase))
            and not stated(phrase)
        }
        self._unexplained = {p for p in news if not any(shares[r][p] for r in RESULTS)}
        if not any(DRAW in results for results in (self._stated | self._meant).values()):
            self._stated |= {phrase: {DRAW} for phrase in always if stated(phrase) == {DRAW}}

    def name(self, player: int) -> str:
        return self.names[player == SECOND]

    def phrases(self, run: ProgramRun, part: slice = slice(None)) -> list[str]:
        return [p for reply in run.replies[part] for p in phrases(reply, self.names)]

    def novelties(self, run: ProgramRun) -> set[str]:
        """The phrases of a run that no legal game has, such as complaints."""
        return set(self.phrases(run)) - self.known

    def hear(self, run: ProgramRun) -> Heard:
        said = self.phrases(run)
        plain = frozenset(result for phrase in said for result in self._stated.get(phrase, ()))
        meant = possible = plain.union(*(self._meant.get(phrase, ()) for phrase in said))
        if run.read == len(run.keys) and not plain:
            # It may pick its words at random, or have special ones for a rare ending.
            for phrase in self.phrases(run, slice(-1, None)) if run.replies[1:] else said[-2:]:
                if phrase not in self.known or phrase in self._unexplained:
                    possible |= stated(phrase) or named(phrase) or {DRAW}
        return Heard(plain, meant, possible)

    def announcements(self, run: ProgramRun) -> list[str]:
        """The lines of a run that give a result."""
        return [
            line
            for line in _lines(run)
            for phrase in phrases(line, self.names)
            if self._stated.get(phrase) or phrase in self._meant
        ]

    def asks_for_a_move(self, run: ProgramRun) -> bool:
        """Whether a run ends with all that comes before every move, and with nothing new."""
        ending = takewhile(self.chatter.__contains__, reversed(self.phrases(run)))
        return bool(self.prompts) and {*map(nameless, self.prompts)} <= {*map(nameless, ending)}

    def is_foreign(self, result: int) -> bool:
        """Whether games with this result are never understood, yet end in a way of their own."""
        runs = [run for game, run in self._models.items() if game.result == result]
        if any(result in heard.meant or heard.stated for heard in map(self.hear, runs)):
            return False
        others = self._openings + [run for g, run in self._games.items() if g.result != result]
        lines = Counter(line for run in runs for line in set(_lines(run)))
        own = [
            line
            for line in set(lines).difference(*map(_lines, others))
            if lines[line] == len(runs) or set(phrases(line, self.names)) - self.chatter
        ]
        return bool(own) or any(re.search(r"(?i)\byou (have )?w[io]n", line) for line in lines)

    def _shares(self, result: int) -> defaultdict[str, float]:
        """For each phrase, the share of the games with this result in which it is printed."""
        runs = [run for game, run in self._models.items() if game.result == result]
        counts = Counter(phrase for run in runs for phrase in set(self.phrases(run)))
        return defaultdict(float, {phrase: count / len(runs) for phrase, count in counts.items()})


def _lines(run: ProgramRun) -> list[str]:
    return [line.strip() for reply in run.replies for line in reply.splitlines()]
