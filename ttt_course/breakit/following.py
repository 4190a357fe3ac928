"""Signs that a program reads squares 1 to 9, which need no knowledge of its wording."""

import re
from collections import Counter

from .english import Names, phrases
from .games import DRAW, SQUARES, long_games, short_wins, typed
from .referee import ConsoleReferee

MOST_WINS = 10  # Of the 16. With a question before the first move, 8 still end in a win.


def reads_squares(referee: ConsoleReferee, names: Names) -> bool:
    return marks_squares(referee) or _crashes_on_squares(referee) or ends_on_wins(referee, names)


def marks_squares(referee: ConsoleReferee) -> bool:
    """Whether each of 1 to 9 brings a picture of its own, and 10 brings none of those.

    Numbers are masked, since a game may echo a line that it took for a name or refused.
    """
    runs = referee.each(referee.run, [(key,) for key in typed((*SQUARES, 10))])
    pictures = {re.sub(r"\d+", "0", "".join(run.replies)[:5000]) for run in runs}
    return len(pictures) == len(runs)


def ends_on_wins(referee: ConsoleReferee, names: Names) -> bool:
    """Whether a win makes it stop, or say something new, when six moves without one never do."""
    starts = [game.keys[:6] for game in long_games() if game.result == DRAW]
    unfinished = referee.each(referee.watch, dict.fromkeys(starts))
    if not all(run.reads_on for run in unfinished):
        return False
    wins = referee.each(referee.watch, [game.keys for game in short_wins()])
    chatter = {phrase for run in unfinished for phrase in phrases("\n".join(run.replies), names)}
    news = Counter(p for run in wins for p in set(phrases(run.replies[-1], names)) - chatter)
    stops = sum(run.read == len(run.keys) for run in wins)
    return max([stops, *news.values()]) >= MOST_WINS


def _crashes_on_squares(referee: ConsoleReferee) -> bool:
    """Whether 1 and 9 crash it alike, and not because it wanted some other kind of line."""
    runs = [referee.watch((key,)) for key in ("1", "9", "0", "10")]
    one, nine, *others = (run.trouble.cause if run.trouble and run.read else "" for run in runs)
    offered = set(re.findall(r"\d+", runs[0].replies[0])) & {"0", "1", "9"}
    # Taking "1" apart as a row and a column raises one of these.
    is_offered = offered == {"1", "9"} and one not in ("ValueError", "IndexError")
    return bool(one) and one == nine and (is_offered or one not in others)
