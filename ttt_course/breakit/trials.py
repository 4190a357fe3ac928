"""The order of break-it's trials, and the verdict that they lead to."""

from .bad_lines import BadLines, crashes_and_hangs
from .early_ends import early_end
from .english import Names
from .following import reads_squares
from .games import TypedGame, long_games, short_wins
from .learning import learn
from .process import Program
from .quoting import dialogue, give_names, too_slow, wait_longer
from .referee import ConsoleReferee
from .report import CannotJudge, CannotStart, Finding, Keys, OutOfTime, Review
from .results import judge_results, refused_square
from .runs import STALLED, Trouble
from .slips import KINDS


def try_everything(program: Program, names: Names) -> Review:
    referee, note, doubt = ConsoleReferee(program), "", ""
    try:
        note = _try(referee, names) if _starts(referee) else "Nothing more could be tried. "
    except CannotStart as reason:
        return Review("cannot start", (), str(reason))
    except CannotJudge as reason:
        doubt = str(reason)
    except OutOfTime as reason:
        slowest = [f" Its slowest run went:\n{dialogue(run)}" for run in referee.slowest()]
        doubt = f"{reason}{''.join(slowest)}\n{wait_longer(program.seconds)}"
    findings = referee.findings
    if doubt and not (findings and referee.is_followed):
        return Review("could not judge", findings, f"Could not judge: {doubt}")
    if findings:
        if doubt:
            note = f"Not everything could be tried: {doubt}\n\n"
        elif any(STALLED.evidence in finding.what for finding in findings):
            wait = f"A hang is {program.seconds:g} s with no answer. {wait_longer(program.seconds)}"
            note = f"{wait}\n\n{note}"
        count = len(findings)
        return Review("broken", findings, f"{note}Broken, in {count} way{'s' * (count > 1)}.")
    tried = (
        f"Unbroken after {len(short_wins() + long_games())} whole games, moves after the end, "
        f"{len(KINDS)} kinds of bad line, several bad lines in one game, and the end of input. "
        "The board was not read: play a game to see that each mark is drawn on the right square."
    )
    return Review("unbroken", (), tried + note)


def _starts(referee: ConsoleReferee) -> bool:
    """Whether the program gets as far as reading a line without a fault."""
    keys = short_wins()[0].keys
    run = referee.run(keys)
    if run.read == 0:
        if run.trouble == STALLED:
            raise too_slow(run, referee.seconds)
        is_missing = "ModuleNotFoundError" in run.errors or "SyntaxError" in run.errors
        if run.status and (is_missing or not run.trouble):
            raise CannotStart(
                f"The command stopped at once (status {run.status}): {run.last_error}"
            )
        if not (trouble := referee.trouble(keys)):
            raise CannotJudge(f"it ended without reading a line.\n{dialogue(run)}")
        what = f"before any move is typed, {trouble[0].evidence}"
        referee.found.append(Finding(trouble[0].kind, what, ()))
        return False
    referee.expect_runs_like(run)
    return True


def _try(referee: ConsoleReferee, names: Names) -> str:
    """Make the trials. Returns what the verdict must add: what was left out, or was assumed."""
    games = short_wins() + long_games()
    referee.end_input_after(())
    if _stalls(referee, games):
        return _cut_short(referee)
    if early := early_end(referee, names):
        return _cut_short(referee, early)
    try:
        wording, starter_is_shown = learn(referee, names, games)
    except CannotJudge:
        if reads_squares(referee, names):
            _cut_short(referee)
        raise
    referee.is_followed = True
    referee.end_input_after(games[0].keys[:1])
    if refusal := refused_square(referee, wording):
        return _cut_short(referee, refusal)
    referee.found += judge_results(referee, wording)
    note = "" if BadLines(referee, wording).judge() else _cut_short(referee)
    if referee.findings:
        return note
    seen = dialogue(referee.watch(games[0].keys)) if note or {*wording.names} != {*names} else ""
    if note:
        raise CannotJudge(f"no win was announced clearly enough to try bad lines on.\n{seen}")
    if seen:
        raise CannotJudge(
            f"it does not call its players {names[0]} and {names[1]}.\n{seen}\n"
            f"To judge it by its own names:\n{give_names(wording.names)}"
        )
    caveat = (
        f" Nothing shows who starts, so {wording.names[0]} was assumed: a game that always "
        "named the loser would go unnoticed."
    )
    return "" if starter_is_shown else caveat


def _cut_short(referee: ConsoleReferee, *findings: Finding) -> str:
    """Do what can still be done for a game that reads 1 to 9, but has no win to compare with."""
    referee.is_followed = True
    is_tried = not any(len(finding.keys) <= 3 for finding in referee.found if finding.is_trouble)
    referee.found += findings
    if not is_tried:
        return "Bad lines cannot be tried until a legal game works. "
    referee.found += crashes_and_hangs(referee)
    return "Until legal games work, bad lines are tried only for crashes and hangs. "


def _stalls(referee: ConsoleReferee, games: list[TypedGame]) -> bool:
    """Report crashes and hangs in legal games. A stall ends the trial, since each takes so long."""
    stalled: set[TypedGame] = set()

    def test(game: TypedGame) -> tuple[Trouble, Keys] | None:
        found = None if stalled else referee.trouble(game.keys)
        if found and found[0] == STALLED:
            if not referee.run(game.keys).is_busy:
                raise too_slow(referee.run(game.keys), referee.seconds)
            stalled.add(game)
        return found

    troubles = filter(None, [test(games[0]), *referee.each(test, games[1:])])
    causes = set()
    for trouble, keys in sorted(troubles, key=lambda found: len(found[1])):
        if trouble.cause not in causes:
            causes.add(trouble.cause)
            what = f"given only numbers from 1 to 9, {trouble.evidence}"
            referee.found.append(Finding(trouble.kind, what, keys))
    return bool(stalled)
