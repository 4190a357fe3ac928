"""Finding out whether a program plays the game that break-it knows, and in what words."""

import json

from ttt.squares.marks import CROSSES, NAMES, NOUGHTS

from .english import Names, asked_first, named, phrases
from .games import DRAW, FIRST, LINES, SECOND, Game, short_wins
from .reading import Wording
from .referee import ERRATIC, Referee
from .report import CannotJudge
from .runs import Run

_USUAL_NAMES = [("X", "O"), ("Player 1", "Player 2"), ("Player One", "Player Two"), ("P1", "P2")]
_MOVES = (
    "it needs a game for two people that reads one move a line, from 1 to 9 in rows of three, "
    "asks for nothing else first, and announces each result"
)


def learn(referee: Referee, names: Names, games: list[Game]) -> tuple[Wording, bool]:
    """How the program announces results, and whether anything else shows who starts."""
    # Most stop at the starter's turn, and some at the other's, as a goodbye may name a player.
    starts = dict.fromkeys(game.keys[: 3 if i % 4 == 3 else 4] for i, game in enumerate(games[:24]))
    openings = referee.each(referee.run, starts)
    runs = dict(zip(games, referee.each(referee.run, [game.keys for game in games]), strict=True))
    wording, is_shown = _in_order_of_play(names, openings, runs)
    if not _wins_understood(wording, runs):
        for others in _USUAL_NAMES:
            if _wins_understood(_in_order_of_play(others, openings, runs)[0], runs) > len(LINES):
                flags = " ".join(f'"{name}"' if " " in name else name for name in others)
                raise CannotJudge(
                    f"it needs the players' names, so use --names {flags} "
                    f"(in a notebook, names={json.dumps(others)})"
                )
    if not _plays_our_game(wording, runs):
        raise CannotJudge(_MOVES)
    is_named = any(map(named, wording.known))
    if not is_named or wording.is_foreign(FIRST) or wording.is_foreign(SECOND):
        raise CannotJudge(
            f"it needs the winner to be named, as {names[0]} or {names[1]} "
            "(for other names, use --names A B, or in a notebook names=['A', 'B'])"
        )
    if wording.is_foreign(DRAW):
        raise CannotJudge('it needs a draw to be announced in words, such as "It is a draw"')
    return wording, is_shown


def _in_order_of_play(
    names: Names, openings: list[Run], runs: dict[Game, Run]
) -> tuple[Wording, bool]:
    given = Wording(names, openings, runs)
    prompted = [asked_first(given.phrases(run)) for run in openings]
    if {FIRST} in prompted and {SECOND} in prompted:
        raise CannotJudge(ERRATIC)
    starters = set().union(*prompted) or _first_mark(names, openings)
    wordings = {FIRST: given, SECOND: Wording((names[1], names[0]), openings, runs)}
    if len(starters) == 1:
        return wordings[starters.pop()], True
    return max(wordings.values(), key=lambda wording: _wins_understood(wording, runs)), False


def _first_mark(names: Names, openings: list[Run]) -> set[int]:
    """Whose mark the first move adds to the board, if the names tell us."""
    marks = [
        {mark for row in reply.upper().splitlines() if not phrases(row, names) for mark in row}
        & {"X", "O"}
        for reply in openings[0].replies[:2]
    ]
    if names == (NAMES[CROSSES], NAMES[NOUGHTS]) and marks in ([set(), {"X"}], [set(), {"O"}]):
        return {FIRST if "X" in marks[1] else SECOND}
    return set()


def _wins_understood(wording: Wording, runs: dict[Game, Run]) -> int:
    return sum(game.result in wording.hear(runs[game]).meant for game in short_wins())


def _plays_our_game(wording: Wording, runs: dict[Game, Run]) -> bool:
    """Whether its mistakes, if any, are a faulty game's rather than a different game's.

    Other numbering, or a question before the first move, also gives some right results by chance.
    """
    heard = {game: wording.hear(run) for game, run in runs.items()}
    wrong = sum(game.result not in heard[game].meant for game in short_wins())
    missed = sum(not heard[game].meant - {DRAW} for game in short_wins())
    draws = [heard[game] for game in runs if game.result == DRAW]
    if wrong > 4 and sum(bool(draw.meant - {DRAW}) for draw in draws) > 2:
        return False
    return missed <= 6 or 2 * sum(DRAW in draw.stated for draw in draws) > len(draws)
