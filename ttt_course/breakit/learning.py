"""Finding out whether a program plays the game that break-it knows, and in what words."""

from ttt.squares.marks import CROSSES, NAMES, NOUGHTS

from .english import USUAL_NAMES, Names, asked_first, named, phrases, stated
from .following import MOST_WINS, ends_on_wins, marks_squares
from .games import DRAW, FIRST, LINES, SECOND, TypedGame, short_wins
from .quoting import dialogue, erratic, give_names
from .reading import Wording
from .referee import ConsoleReferee
from .report import CannotJudge
from .runs import ProgramRun

_ENDINGS = {FIRST: "a win for the starter", SECOND: "a win for the second player", DRAW: "a draw"}
_NEEDS = (
    "break-it needs a game for two people that reads one move a line, from 1 to 9 in rows of "
    "three, asks for nothing else first, and announces each result on standard output."
)


def learn(referee: ConsoleReferee, names: Names, games: list[TypedGame]) -> tuple[Wording, bool]:
    """How the program announces results, and whether anything else shows who starts.

    If it never uses the given names, but does use some usual ones, the wording has those.
    """
    # Most stop at the starter's turn, and some at the other's, as a goodbye may name a player.
    starts = dict.fromkeys(game.keys[: 3 if i % 4 == 3 else 4] for i, game in enumerate(games[:24]))
    openings = referee.each(referee.run, starts)
    runs = dict(zip(games, referee.each(referee.run, [game.keys for game in games]), strict=True))
    wording, is_shown = _in_order_of_play(names, openings, runs)
    if not _wins_understood(wording, runs):
        others = (_in_order_of_play(pair, openings, runs) for pair in USUAL_NAMES)
        fitting = (other for other in others if _wins_understood(other[0], runs) > len(LINES))
        wording, is_shown = next(fitting, (wording, is_shown))

    def doubt(result: int | None, advice: str) -> CannotJudge:
        # 1 2 5 3 9 shows most: it begins like a row and a column, and ends off a board from 0.
        fitting = [game for game in games if result in (None, game.result)]
        game = min(
            fitting,
            key=lambda g: (wording.hear(runs[g]).meant == {g.result}, g.lines != [(1, 5, 9)]),
        )
        return CannotJudge(
            f"the last of the moves {' '.join(game.keys)} should bring {_ENDINGS[game.result]}, "
            f"and break-it cannot see that it does.\n{dialogue(referee.watch(game.keys))}\n{advice}"
        )

    if _has_a_machine(wording, openings) or not _plays_our_game(referee, wording, runs):
        raise doubt(None, _NEEDS)
    for player in (FIRST, SECOND):
        if wording.is_foreign(player) or not any(map(named, wording.known)):
            raise doubt(
                player,
                f"break-it needs the winner to be named, as {names[0]} or {names[1]}. If the game "
                f"has other names, give them in place of A and B:\n{give_names(('A', 'B'))}",
            )
    if wording.is_foreign(DRAW):
        raise doubt(DRAW, 'break-it needs a draw to be announced in words, such as "It is a draw".')
    return wording, is_shown


def _in_order_of_play(
    names: Names, openings: list[ProgramRun], runs: dict[TypedGame, ProgramRun]
) -> tuple[Wording, bool]:
    given = Wording(names, openings, runs)
    prompted = [asked_first(given.phrases(run)) for run in openings]
    if {FIRST} in prompted and {SECOND} in prompted:
        raise erratic(openings[prompted.index({FIRST})], openings[prompted.index({SECOND})])
    starters = set().union(*prompted) or _first_mark(names, openings)
    wordings = {FIRST: given, SECOND: Wording((names[1], names[0]), openings, runs)}
    if len(starters) == 1:
        return wordings[starters.pop()], True
    return max(wordings.values(), key=lambda wording: _wins_understood(wording, runs)), False


def _first_mark(names: Names, openings: list[ProgramRun]) -> set[int]:
    """Whose mark the first move adds to the board, if the names tell us."""
    marks = [
        {mark for row in reply.upper().splitlines() if not phrases(row, names) for mark in row}
        & {"X", "O"}
        for reply in openings[0].replies[:2]
    ]
    if names == (NAMES[CROSSES], NAMES[NOUGHTS]) and marks in ([set(), {"X"}], [set(), {"O"}]):
        return {FIRST if "X" in marks[1] else SECOND}
    return set()


def _wins_understood(wording: Wording, runs: dict[TypedGame, ProgramRun]) -> int:
    return sum(game.result in wording.hear(runs[game]).meant for game in short_wins())


def _has_a_machine(wording: Wording, openings: list[ProgramRun]) -> bool:
    """Whether four lines can finish a game, and nothing shows that two people take turns."""

    def is_finished(run: ProgramRun) -> bool:
        news = set(wording.phrases(run, slice(1, -1))) - set(wording.phrases(run, slice(1)))
        has_left = run.read < len(run.keys) and not run.trouble
        return has_left or any(stated(phrase) - {DRAW} for phrase in news)

    takes_turns = any(asked_first(wording.phrases(run)) for run in openings)
    return not takes_turns and any(map(is_finished, openings))


def _plays_our_game(
    referee: ConsoleReferee, wording: Wording, runs: dict[TypedGame, ProgramRun]
) -> bool:
    """Whether its mistakes, if any, are a faulty game's rather than a different game's.

    Other numbering, or a question before the first move, also gives some right results by chance.
    """
    heard = {game: wording.hear(run) for game, run in runs.items()}
    wrong = sum(game.result not in heard[game].meant for game in short_wins())
    missed = sum(not heard[game].meant - {DRAW} for game in short_wins())
    draws = [heard[game] for game in runs if game.result == DRAW]
    if wrong > 4 and sum(bool(draw.meant - {DRAW}) for draw in draws) > 2:
        return False
    if len(short_wins()) - missed >= MOST_WINS:
        # Where leaving forfeits the game, a win is announced whatever was typed.
        return not wording.forfeits or ends_on_wins(referee, wording.names)
    if any(run.errors and not run.trouble for run in runs.values()):
        return False  # The results may be among them.
    if ends_on_wins(referee, wording.names):
        return True
    # It misses most wins. A game that refused every line might also call a draw after nine.
    if 2 * sum(DRAW in draw.stated for draw in draws) > len(draws):
        return marks_squares(referee)
    # It never gives a result. A larger board would not, either, but would take 10 as it takes 9.
    nine, ten = (wording.phrases(referee.watch((key,))) for key in ("9", "10"))
    return (
        not any(heard[game].meant or run.read < len(game.keys) for game, run in runs.items())
        and bool(asked_first(wording.phrases(referee.watch(short_wins()[0].keys[:4]))))
        and nine != ten
        and marks_squares(referee)
    )
