"""Games that end before anybody could have a line, as when the turn is never passed."""

from collections import Counter
from itertools import permutations

from .english import USUAL_NAMES, Names, named, nameless, phrases, stated
from .following import marks_squares
from .games import DRAW, LINES, SQUARES, long_games, typed
from .quoting import quoted
from .referee import ConsoleReferee
from .report import Finding
from .runs import ProgramRun


def early_end(referee: ConsoleReferee, names: Names) -> Finding | None:
    """Such a fault spoils every game, so it is looked for before the wording is learnt."""
    draws = [referee.run(game.keys) for game in long_games() if game.result == DRAW]
    if not all(run.read < 9 or _names_a_winner(run, names) for run in draws):
        return None
    # The turn may stick from the start, or after it has passed once.
    return (
        _after_one_move(referee, names)
        or _after_three_in_a_row(referee, names, lead=0)
        or _after_three_in_a_row(referee, names, lead=1)
    )


def _after_one_move(referee: ConsoleReferee, names: Names) -> Finding | None:
    runs = referee.each(referee.watch, [(key,) for key in typed(SQUARES)])
    if not all(_is_over(run, names) for run in runs):
        return None
    # A game that is typed in some other way may end at any line that it does not understand.
    is_won = _names_a_winner(runs[0], names) and not _is_over(referee.watch(("10",)), names)
    if not (is_won or marks_squares(referee)):
        return None
    what = f"the game ends after one move: {_ending(runs[0])}"
    return Finding("Wrong result", what, runs[0].keys)


def _after_three_in_a_row(referee: ConsoleReferee, names: Names, lead: int) -> Finding | None:
    """Every line wins when typed straight through. A machine player would spoil some of them."""
    no_line = referee.watch(typed((9, 1, 2, 4)[1 - lead :]))
    if not no_line.reads_on or _is_over(no_line, names):
        return None
    leads = {line: sorted({*SQUARES} - {*line})[:lead] for line in LINES}
    for order in permutations(range(3)):
        games = [typed([*leads[line], *(line[i] for i in order)]) for line in LINES]
        if not all(_is_over(run, names) for run in referee.each(referee.watch, games)):
            return None
    run = referee.watch(typed([*leads[LINES[0]], *LINES[0]]))
    if any(_asks_one_player(no_line, pair, lead) for pair in (names, *USUAL_NAMES)):
        when = "every time after the first move" if lead else "every time"
        what = f"the same player is asked {when}, and makes a line unopposed: {_ending(run)}"
        return Finding("Stuck turn", what, run.keys)
    what = f"players who take turns have no line after {len(run.keys)} moves, but it ends: "
    return Finding("Wrong result", what + _ending(run), run.keys)


def _ending(run: ProgramRun) -> str:
    return quoted(run.replies[-1], 3 if run.replies[1:] else 1)


def _is_over(run: ProgramRun, names: Names) -> bool:
    if not run.reads_on:
        return run.read == len(run.keys) and not run.trouble
    # Output that was held back may end with a goodbye, and that may award the game.
    return len(run.replies) > 1 and _names_a_winner(run, names)


def _names_a_winner(run: ProgramRun, names: Names) -> bool:
    text = "\n".join(run.replies[1:] or run.replies)
    return any(stated(p) - {DRAW} for pair in (names, *USUAL_NAMES) for p in phrases(text, pair))


def _asks_one_player(run: ProgramRun, names: Names, lead: int) -> bool:
    """Whether all that it says to a player at every turn is said to the same one."""
    said = Counter(p for p in phrases("\n".join(run.replies), names) if len(named(p)) == 1)
    forms = Counter(map(nameless, said.elements()))
    prompts = [phrase for phrase in said if forms[nameless(phrase)] > len(run.keys)]
    return bool(prompts) and all(
        min(said[prompt], forms[nameless(prompt)] - said[prompt]) <= lead for prompt in prompts
    )
