"""The order of break-it's trials, and the verdict that they lead to."""

from .bad_lines import BadLines
from .english import Names
from .games import Game, long_games, short_wins
from .learning import learn
from .process import Program
from .referee import ERRATIC, TOO_SLOW, Referee
from .report import CannotJudge, CannotStart, Finding, Review
from .results import judge_results, refused_square
from .runs import STALLED
from .slips import KINDS


def try_everything(program: Program, names: Names) -> Review:
    referee = Referee(program)
    try:
        is_complete, caveat = _try(referee, names) if _starts(referee) else (False, "")
    except CannotStart as reason:
        return Review("cannot start", (), str(reason))
    except CannotJudge as reason:
        first = " Mend what is listed above first, which may be why." if referee.findings else ""
        return Review("could not judge", referee.findings, f"Could not judge: {reason}.{first}")
    if count := len(referee.findings):
        untried = "" if is_complete else "Bad lines cannot be tried until a legal game works. "
        ways = f"Broken, in {count} way{'s' * (count > 1)}."
        return Review("broken", referee.findings, untried + ways)
    tried = (
        f"Unbroken after {len(short_wins() + long_games())} whole games, moves after a win, "
        f"{len(KINDS)} kinds of bad line, several bad lines in one game, and the end of input."
    )
    return Review("unbroken", (), tried + caveat)


def _starts(referee: Referee) -> bool:
    """Whether the program gets as far as reading a line without a fault."""
    keys = short_wins()[0].keys
    run = referee.run(keys)
    if run.trouble == STALLED and run.read < len(keys):
        raise CannotJudge(TOO_SLOW)
    if run.read == 0:
        is_missing = "ModuleNotFoundError" in run.errors or "SyntaxError" in run.errors
        if run.status and (is_missing or not run.trouble):
            raise CannotStart(
                f"The command stopped at once (status {run.status}): {run.last_error}"
            )
        if not (trouble := referee.trouble(keys)):
            raise CannotJudge("it ended without reading a line, so check that it starts its game")
        what = f"before any move is typed, {trouble[0].evidence}"
        referee.found.append(Finding(trouble[0].kind, what, ()))
        return False
    referee.expect_runs_like(run)
    return True


def _try(referee: Referee, names: Names) -> tuple[bool, str]:
    """Make the trials. Returns whether bad lines were among them, and any doubt that remains."""
    games = short_wins() + long_games()
    referee.end_input_after(())
    if referee.run(games[0].keys).trouble == STALLED and referee.trouble(games[0].keys):
        raise CannotJudge(TOO_SLOW)
    _survives(referee, games)
    wording, starter_is_shown = learn(referee, names, games)
    referee.end_input_after(games[0].keys[:1])
    if refusal := refused_square(referee, wording):
        referee.found.append(refusal)
        return False, ""
    referee.found += judge_results(referee, wording)
    is_complete = BadLines(referee, wording).judge()
    if not is_complete and not referee.findings:
        raise CannotJudge(ERRATIC)
    caveat = (
        f" Nothing shows who starts, so {wording.names[0]} was assumed: a game that always "
        "named the loser would go unnoticed."
    )
    return is_complete, "" if starter_is_shown else caveat


def _survives(referee: Referee, games: list[Game]) -> None:
    """Report crashes and hangs in legal games, which need no knowledge of the wording."""
    troubles = filter(None, referee.each(referee.trouble, [game.keys for game in games]))
    causes = set()
    for trouble, keys in sorted(troubles, key=lambda found: len(found[1])):
        if trouble.cause not in causes:
            causes.add(trouble.cause)
            what = f"given only free squares from 1 to 9, {trouble.evidence}"
            referee.found.append(Finding(trouble.kind, what, keys))
