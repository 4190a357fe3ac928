"""Slipping bad lines into games. A sound program ends each just as it does without them."""

from collections import Counter
from itertools import islice, permutations

from .games import FIRST, LINES, SECOND, TypedGame, long_games, race, short_wins, typed
from .reading import Wording
from .referee import ConsoleReferee
from .report import NOT_TEXT, Finding, Keys, listed
from .results import says
from .runs import ProgramRun, Trouble
from .slips import FAMILY, KINDS, Slip

_ACCEPTED = "Accepted bad move"
_ASTRAY = "Wrong result"


def crashes_and_hangs(referee: ConsoleReferee) -> list[Finding]:
    """All that bad lines can show in a game whose wins are not understood."""
    game = short_wins()[0]
    afters = {"a taken square": 1, "a player's own square": 2}

    def test(kind: str) -> Finding | None:
        slip = Slip(game, (kind,), (afters.get(kind, 0),))
        found = referee.trouble(slip.keys[: len(slip.start) + 1])
        return _trouble_from(slip, *found) if found and found[1] == slip.start else None

    faults = zip(KINDS, referee.each(test, KINDS), strict=True)
    return _merged({kind: fault for kind, fault in faults if fault})


class BadLines:
    def __init__(self, referee: ConsoleReferee, wording: Wording) -> None:
        self._referee, self._wording = referee, wording
        # Each win is compared with the program's own usual one, even if that is itself wrong.
        self._usual: dict[int, frozenset[int]] = {}
        for player in (FIRST, SECOND):
            wins = [wording.hear(referee.run(g.keys)) for g in short_wins() if g.result == player]
            counts = Counter(filter(None, (win.stated or win.meant & {player} for win in wins)))
            self._usual[player] = max(counts, key=counts.__getitem__, default=frozenset())
        self._sound = [
            game
            for game in short_wins() + long_games()
            if self._usual.get(game.result)
            and self._is_won(referee.run(game.keys), game.result)
            and not referee.trouble(game.keys)
        ]

    def judge(self) -> bool:
        """Add what is found to the referee's findings. False if no game was fit to use."""
        if not self._sound:
            return False
        # A bad line may be misread as 1, 2 or 9, so the best games do not open there.
        games = sorted(self._sound, key=lambda game: (len(game.moves), game.moves[0] in (1, 2, 9)))
        other = next((game for game in games if game.result == SECOND), games[0])
        faults = self._one_at_a_time(games[0], other)
        self._referee.found += _merged(faults)
        # Only lines that are harmless alone can show what is wrong with several.
        kinds = [kind for kind in ("a word", "10", "0", "a taken square") if kind not in faults]
        self._several(kinds, games[0], other, games[-1])
        return True

    def _one_at_a_time(self, game: TypedGame, other: TypedGame) -> dict[str, Finding]:
        """Try each kind at each player's turn. A taken square is one that the winner needs."""
        turns = {
            "a taken square": [(game, 1), (other, 2)],
            "a player's own square": [(game, 2), (other, 3)],
        }

        def test(kind: str) -> Finding | None:
            slips = (Slip(g, (kind,), (at,)) for g, at in turns.get(kind, [(game, 0), (game, 1)]))
            return next(map(self._explained, filter(self._fails, slips)), None)

        faults = zip(KINDS, self._referee.each(test, KINDS), strict=True)
        return {kind: fault for kind, fault in faults if fault}

    def _several(
        self, kinds: list[str], game: TypedGame, other: TypedGame, longest: TypedGame
    ) -> None:
        running = [
            Slip(g, (kind, kind), (at,)) for g, at in ((game, 1), (other, 2)) for kind in kinds
        ]
        running += [Slip(game, pair, (1,)) for pair in permutations(kinds, 2)]
        long = [Slip(longest, (kind,), (1,)) for kind in kinds]
        many = [Slip(game, (kind,) * 12, (1,)) for kind in kinds]
        many += [Slip(longest, (kind,), tuple(range(1, 8))) for kind in kinds]
        self._referee.each(self._referee.end_input_after, [slip.start for slip in long])
        self._referee.each(self._fails, running + long + many)
        faulty = [*islice(filter(self._fails, running), 1), *islice(filter(self._fails, long), 1)]
        self._referee.found += map(self._explained, faulty or islice(filter(self._fails, many), 1))

    def _is_won(self, run: ProgramRun, player: int) -> bool:
        # A program may play the last free square itself, so that line need not be read.
        is_finished = run.read >= len(run.keys) - 1
        return is_finished and self._wording.hear(run).is_only(self._usual[player])

    def _fails(self, slip: Slip) -> bool:
        if self._referee.trouble(slip.keys):
            return True
        # A program may fairly take bytes that are not text for a broken keyboard, and leave.
        return NOT_TEXT not in slip.keys and self._referee.always(
            slip.keys, lambda run: not self._is_won(run, slip.game.result)
        )

    def _explained(self, slip: Slip) -> Finding:
        referee, wording = self._referee, self._wording
        if trouble := referee.trouble(slip.keys):
            return _trouble_from(slip, *trouble)
        run = referee.run(slip.keys)
        if slip.afters[0] < run.read <= len(slip.start):
            return Finding("Gives up", f"given {slip}, it ends the game.", slip.keys[: run.read])
        if keys := self._as_two_moves(slip):
            return Finding(_ACCEPTED, f"given {slip}, it plays them as two moves.", keys)

        # If the turn has passed, the other player can now win along any open line.
        # If the bad line also left a mark, that blocks some of them.
        played = slip.game.moves[: slip.afters[0]]
        gainer = FIRST if len(played) % 2 else SECOND
        lines = [g.lines[0] for g in short_wins() if g.result == gainer and g in self._sound]
        races = [race(line, played[::-2], played[-2::-2]) for line in lines if slip.game.free]
        probes = [slip.start + typed(moves) for moves in races if moves]
        won = [keys for keys in probes if self._is_won(referee.run(keys), gainer)]
        said = says(wording, wording.hear(run), slip.game.result)
        effect = f"{wording.name(slip.game.result)} should win this game, but {said}."
        if not won:
            return Finding(_ASTRAY, f"given {slip}, it goes astray. {effect}", slip.keys)
        if won != probes or self._is_welcomed(slip, won[0], gainer):
            return Finding(
                _ACCEPTED, f"given {slip}, it takes that for a move. {effect}", slip.keys
            )
        what = f"given {slip}, it passes the turn, so this game goes to {wording.name(gainer)}."
        return Finding("Lost turn", what, won[0])

    def _as_two_moves(self, slip: Slip) -> Keys:
        """A game that is won with the first of two numbers, and no further turn for it; or ()."""
        if slip.kinds != ("two numbers",):
            return ()
        first, second = map(int, slip.start[-1].split())
        played = (*slip.game.moves[: slip.afters[0]], first, second)
        mover = SECOND if len(played) % 2 else FIRST
        races = (race(line, played[-2::-2], played[::-2]) for line in LINES if first in line)
        probes = (slip.start + typed(moves) for moves in races if moves)
        return next((keys for keys in probes if self._is_won(self._referee.run(keys), mover)), ())

    def _is_welcomed(self, slip: Slip, probe: Keys, gainer: int) -> bool:
        """Whether a line that blocks nothing was still taken for a move."""
        if slip.kinds[1:] or self._wording.novelties(self._referee.run(slip.start)):
            return False
        # A square off the board, such as board[0] in a list of ten, is taken the second time.
        twice = slip.start + probe[len(slip.start) - 1 :]
        return (
            slip.kinds == ("a player's own square",)
            or self._is_won(self._referee.run(twice), gainer)
            or bool(self._wording.novelties(self._referee.run(twice[: len(slip.start) + 1])))
        )


def _trouble_from(slip: Slip, trouble: Trouble, keys: Keys) -> Finding:
    return Finding(trouble.kind, f"given {slip}, {trouble.evidence}", keys)


def _merged(faults: dict[str, Finding]) -> list[Finding]:
    """One finding for all the kinds of line that one missing check would explain."""
    # `text in "123456789"` lets in an empty line and 12, but not a word or 10.
    is_substring = {"an empty line", "12"} <= set(faults) and not {"a word", "10"} & set(faults)
    groups: list[tuple[set[object], list[str]]] = []
    for kind, fault in faults.items():
        family = "range" if is_substring and kind == "an empty line" else FAMILY[kind]
        # Where a number is not checked, some are accepted and others crash.
        is_unchecked = fault.kind in (_ACCEPTED, _ASTRAY if family == "text" else "Crash")
        signs: set[object] = {(family, is_unchecked or fault.kind)}
        if fault.kind != _ACCEPTED:  # The same exception, say, is the same fault in any family.
            signs.add(fault.what.partition(", ")[2].partition(": ")[0][:20])
        group = next((group for group in groups if group[0] & signs), None)
        if group is None:
            groups.append(group := (set(), []))
        group[0].update(signs)
        group[1].append(kind)
    findings = []
    for _, (first, *others) in groups:
        what = faults[first].what
        crashes = [kind for kind in others if faults[kind].kind == "Crash"]
        rest = [kind for kind in others if kind not in crashes]
        for verb, kinds in (("fails", rest), ("crashes", crashes)):
            if kinds:
                what = f"{what.removesuffix('.')}. It also {verb} on {listed(kinds)}."
        findings.append(faults[first]._replace(what=what))
    return findings
