"""Judging the results of legal games. Games that go wrong in the same way are one finding."""

from collections import Counter
from functools import partial

from .english import named
from .games import DRAW, FIRST, SECOND, SQUARES, TypedGame, long_games, short_wins, typed
from .quoting import erratic
from .reading import Heard, Wording
from .referee import ConsoleReferee
from .report import Finding, Keys, listed
from .runs import ProgramRun

_WRONG = "Wrong result"


def refused_square(referee: ConsoleReferee, wording: Wording) -> Finding | None:
    """A square that is never allowed, as with range(1, 9). That spoils almost every game."""
    wins = short_wins()
    right = [game for game in wins if wording.hear(referee.run(game.keys)).is_only({game.result})]
    for square in set(SQUARES).difference(*(game.moves for game in right)) if right else ():
        keys = (str(square), *right[0].keys)
        if referee.always(keys, lambda run: wording.hear(run).is_only({right[0].result})):
            what = f"square {square} is free, but it is not accepted."
            return Finding("Refused good move", what, keys[:1])
    return None


def judge_results(referee: ConsoleReferee, wording: Wording) -> list[Finding]:
    def is_wrong(game: TypedGame) -> bool:
        if referee.trouble(game.keys):
            return False
        if referee.always(game.keys, lambda run: not wording.hear(run).is_only({game.result})):
            return True
        heard = wording.hear(referee.run(game.keys))
        if heard.stated and game.result not in heard.meant:
            runs = referee.attempts(game.keys)
            raise erratic(runs[0], runs[-1])
        return False

    games = short_wins() + long_games()
    verdicts = zip(games, referee.each(is_wrong, games), strict=True)
    wrong = {game: wording.hear(referee.run(game.keys)) for game, fails in verdicts if fails}
    sound = [game for game in games if game not in wrong and not referee.trouble(game.keys)]
    early = dict(
        zip(wrong, referee.each(partial(_false_win, referee, wording), wrong), strict=True)
    )
    missed = {game: wrong[game] for game in short_wins() if game in wrong and not early[game]}
    findings = _missed_lines(wording, missed)
    bad_lines = {line for game in missed for line in game.lines}
    if keys := min(filter(None, early.values()), key=len, default=()):
        what = f"nobody has a line, but {says(wording, wording.hear(referee.run(keys)), DRAW)}."
        if 0 < len(bad_lines) <= 2:  # One mistyped line does both.
            both = f"{findings[0].what} And after {' '.join(keys)}, {what}"
            findings[0] = findings[0]._replace(what=both)
        else:
            findings.append(Finding(_WRONG, what, keys))
    plays_on = _plays_on(referee, wording, [game for game in sound if game in short_wins()])

    # The faults above also spoil some of the long games. One example will do for the others.
    examples: dict[bool, Finding] = {}
    for game in sorted(wrong, key=lambda game: len(game.lines)):
        is_extra = game.result in wrong[game].meant
        if early[game] or bad_lines & set(game.lines) or is_extra and (plays_on or missed):
            continue
        how = "two lines at once" if len(game.lines) > 1 else "a line with the last move"
        fact = f"{wording.name(game.result)} makes {how}" if game.result else "the game is a draw"
        what = f"{fact}, but {says(wording, wrong[game], game.result)}."
        examples.setdefault(game.result == DRAW, Finding(_WRONG, what, game.keys))
    endings = plays_on or [
        *_plays_on_after_a_draw(referee, wording, sound),
        *_announced_twice(referee, wording, sound),
    ]
    return [*findings, *examples.values(), *endings]


def says(wording: Wording, heard: Heard, result: int) -> str:
    """What a program said, where it should have given just this result."""
    words = {FIRST: f"{wording.names[0]} wins", SECOND: f"{wording.names[1]} wins"}
    others = sorted((heard.stated or heard.meant - {DRAW}) - {result})
    if not others:
        return "it does not say so" if result == DRAW else "it does not name the winner"
    also = "also " * (result in heard.meant)
    return f"it {also}says that {listed(words.get(other, 'it is a draw') for other in others)}"


def _missed_lines(wording: Wording, missed: dict[TypedGame, Heard]) -> list[Finding]:
    groups: dict[tuple[bool, bool], list[TypedGame]] = {}
    for game, heard in missed.items():
        groups.setdefault((game.result in heard.meant, bool(heard.stated)), []).append(game)
    findings = []
    for first, *others in groups.values():
        name, line = wording.name(first.result), _dashed(first.lines[0])
        what = f"{name} has the line {line}, but {says(wording, missed[first], first.result)}."
        lines = [_dashed(game.lines[0]) for game in others if game.lines != first.lines]
        if lines:
            which = "every other line" if len(set(lines)) == 7 else listed(lines)
            what += f" The same goes for {which}."
        findings.append(Finding(_WRONG, what, first.keys))
    return findings


def _false_win(referee: ConsoleReferee, wording: Wording, game: TypedGame) -> Keys:
    """The fewest moves of a game after which somebody has won with no line, or ()."""
    false = wording.hear(referee.run(game.keys)).meant - {DRAW, game.result}
    lengths = range(5, len(game.keys) + (game.result == DRAW)) if false else ()
    starts = (game.keys[:length] for length in lengths)
    return next((keys for keys in starts if false & wording.hear(referee.run(keys)).meant), ())


def _plays_on(referee: ConsoleReferee, wording: Wording, wins: list[TypedGame]) -> list[Finding]:
    """After a win, free squares must be no more welcome than taken ones.

    That allows for "Play again?", and for a new game that starts unasked.
    """
    most = max((len(wording.announcements(referee.run(win.keys))) for win in wins), default=0)

    def test(game: TypedGame) -> Finding | None:
        # A menu might take a small number for a choice, so the large ones come first.
        free = game.keys + typed(sorted(game.free, reverse=True))
        taken = (game.keys + typed(sorted(game.moves, reverse=True)))[:10]
        if trouble := referee.trouble(free):
            what = f"given more moves after a win, {trouble[0].evidence}"
            return Finding(trouble[0].kind, what, trouble[1])
        if referee.run(free).read <= len(game.keys):
            return None
        control = referee.run(taken)
        refusal = wording.novelties(referee.run(game.keys[:1] * 2)) & wording.novelties(control)

        def goes_on(run: ProgramRun) -> bool:
            usual = max(most, len(wording.announcements(control)))
            return (
                (len(wording.announcements(run)) > usual and control.read > run.read)
                or bool(wording.hear(run).stated - {game.result})
                or bool(refusal - wording.novelties(run))
            )

        what = f"{wording.name(game.result)} wins at move {len(game.moves)}, but the game goes on."
        return Finding("Plays on", what, free) if referee.always(free, goes_on) else None

    # Each player and each kind of line may have a `break` of its own.
    games = [win for win in wins if win.lines[0] in ((4, 5, 6), (1, 4, 7), (1, 5, 9), (3, 5, 7))]
    return [finding for finding in referee.each(test, games) if finding][:1]


def _plays_on_after_a_draw(
    referee: ConsoleReferee, wording: Wording, sound: list[TypedGame]
) -> list[Finding]:
    """No square is free, so the sign is a prompt for a move that belongs to no new game."""

    def lingers(game: TypedGame) -> bool:
        more = game.keys + typed(SQUARES)  # In a new game, these win.
        return referee.always(game.keys, wording.asks_for_a_move) and referee.always(
            more,
            lambda run: run.read > len(game.keys) and wording.hear(run).meant <= {game.result},
        )

    draw, win = (next((g for g in sound if g.result == result), None) for result in (DRAW, SECOND))
    # If a win is followed by the same, "Play again?" may just share the prompt for a move.
    if not draw or not lingers(draw) or (win and lingers(win)):
        return []
    # So may a rematch, unless a player is asked by name or a taken square is refused.
    refusal = wording.novelties(referee.run(draw.keys[:1] * 2))
    is_refused = refusal & wording.novelties(referee.run(draw.keys + typed(SQUARES)))
    if not (is_refused or any(map(named, wording.prompts))):
        return []
    return [Finding("Plays on", "the game is a draw, but it asks for another move.", draw.keys)]


def _announced_twice(
    referee: ConsoleReferee, wording: Wording, sound: list[TypedGame]
) -> list[Finding]:
    def times(run: ProgramRun) -> int:
        return max(Counter(wording.announcements(run)).values(), default=0)

    usual = max((times(referee.run(g.keys)) for g in sound if len(g.lines) == 1), default=0)
    keys = next((game.keys for game in sound if len(game.lines) == 2), ())
    if usual and keys and referee.always(keys, lambda run: times(run) > usual):
        what = f"{wording.name(FIRST)} makes two lines at once, and the win is announced twice."
        return [Finding(_WRONG, what, keys)]
    return []


def _dashed(line: tuple[int, ...]) -> str:
    return "-".join(map(str, line))
