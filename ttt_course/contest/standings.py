"""A tournament's result: its games, and the table, chart and file that are made from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ttt.board import Board
from ttt.errors import BadValue, excerpt, is_whole_number, printable
from ttt.searching.limits import MOST_PLIES_IN_A_GAME
from ttt.squares.marks import CROSSES, NOUGHTS

from ..checking.report import typeset
from ..paths import write_whole
from ..spreadsheet import as_text, csv_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLUMNS = ("place", "player", "points", "won", "drawn", "lost")


@dataclass(frozen=True, repr=False)
class Game:
    number: int
    crosses: str
    noughts: str
    moves: tuple[Any, ...]
    winner: int
    forfeits: dict[str, str]  # Why, by name. If neither file gave a player, both lose.

    def _score(self, name: str) -> int | None:
        side = {self.crosses: CROSSES, self.noughts: NOUGHTS}.get(name)
        return -1 if name in self.forfeits else side and side * self.winner

    def _headline(self) -> str:
        no_winner = "never played" if self.forfeits else "drew with"
        verb = {CROSSES: "beat", NOUGHTS: "lost to"}.get(self.winner, no_winner)
        return f"Game {self.number}: {self.crosses} (X) {verb} {self.noughts} (O)"

    def __repr__(self) -> str:
        why = "".join(f" {name} forfeits. {text}" for name, text in self.forfeits.items())
        plies = "1 ply" if len(self.moves) == 1 else f"{len(self.moves):,} plies"
        return printable(f"{self._headline()}, after {plies}.{why}")


class Standings:
    """Shows as a table. `points` has the best player first, and `games` is in their order."""

    # What a round-robin's pickle may not hold.
    _byes: Mapping[str, int] = {}
    _tiebreaks: Mapping[str, float] = {}
    _absent: Mapping[str, str] = {}

    def __init__(
        self,
        names: list[str],
        start: Any,
        games: list[Game],
        planned: int,
        byes: Mapping[str, int] | None,  # Their points. Only Swiss rounds have any.
        absent: Mapping[str, str],  # Why each did not play.
    ) -> None:
        self.games, self._start, self._planned = games, start, planned
        self._byes, self._absent = byes or {}, absent
        self._scores = {name: [game._score(name) for game in games] for name in names}
        self.points = {
            name: scores.count(1) + scores.count(0) / 2 + self._byes.get(name, 0)
            for name, scores in self._scores.items()
        }
        if byes is not None:
            self._tiebreaks = tiebreaks = dict.fromkeys(names, 0.0)
            for game in games:
                tiebreaks[game.crosses] += self.points[game.noughts]
        self.points = {name: self.points[name] for name in sorted(names, key=self.place)}

    def place(self, name: str) -> int:
        """Counting from 1. Players who are level share a place."""
        merit = {one: (points, self._tiebreaks.get(one, 0)) for one, points in self.points.items()}
        return 1 + sum(other > merit[name] for other in merit.values())

    def plot(self, ax: Axes | None = None) -> Axes:
        """A bar for each player."""
        from ttt.pictures.charts import plot_bars  # Only here, since matplotlib is slow to load.

        ax = plot_bars(self.points, ax)
        ax.set(xlim=(0, 1.12 * max(1, *self.points.values())), xlabel="points")
        ax.locator_params(axis="x", integer=True)
        ax.set_title(self._unfinished(), size=10)
        return ax

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the table as CSV. If another file has that name, it adds a number, and says so."""
        notes = {name: f"{self._unfinished()} {self._remarks(name)}" for name in self.points}
        rows = [row | {"notes": notes[row["player"]].strip()} for row in self._rows()]
        rows += [{"player": name, "notes": why} for name, why in self._absent.items()]
        cells = ({column: as_text(cell) for column, cell in row.items()} for row in rows)
        content, wanted = csv_file(rows[0], cells), Path(path)
        file, number = wanted, 1
        while file.exists() and not (file.is_file() and file.read_bytes() == content):
            file = wanted.with_stem(f"{wanted.stem}-{(number := number + 1)}")
        if not file.exists():
            write_whole(file, content)
        if file != wanted:
            print(f"{wanted.name} holds something else, so this table is in {file.name}.")
        return file

    def replay(self, number: int, ax: Axes | None = None) -> Axes | None:
        """Draw a game with its moves numbered. If it is not on a Board, print it."""
        from ttt.pictures.boards import draw_board

        if not self.games:
            raise BadValue("No game was finished, so there is none to replay.")
        if not (is_whole_number(number) and 1 <= number <= len(self.games)):
            raise BadValue(f"The games are 1 to {len(self.games)}, not {excerpt(number)}.")
        game, position = self.games[number - 1], self._start
        if isinstance(position, Board):
            ax = draw_board(position, ax, moves=game.moves)
            title = game._headline() + "\nby forfeit" * bool(game.forfeits)
            ax.set_title(title, size=10, parse_math=False)
            return ax
        print(game)
        for ply, move in enumerate(game.moves, 1):
            print(f"{ply}. {move!r} gives {(position := position.play(move))!r}")
        return None

    def __repr__(self) -> str:
        rows = self._rows()
        table = [list(rows[0]), *(list(row.values()) for row in rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([*lines, *self._notes()])

    def html(self) -> str:
        def cells(tag: str, row: Any) -> str:
            return "".join(f"<{tag}>{typeset(cell)}</{tag}>" for cell in row)

        rows = self._rows()
        body = "".join(f"<tr>{cells('td', row.values())}</tr>" for row in rows)
        table = f"<table><thead><tr>{cells('th', rows[0])}</tr></thead><tbody>{body}</tbody>"
        return f"{table}</table>{cells('div', self._notes())}"

    _repr_html_ = html

    def _rows(self) -> list[dict[str, str]]:
        rows = []
        for name, points in self.points.items():
            counts = map(self._scores[name].count, (1, 0, -1))
            cells = [self.place(name), name, f"{points:g}", *counts]
            tiebreak = {"tiebreak": f"{self._tiebreaks[name]:g}"} if self._tiebreaks else {}
            rows.append(dict(zip(_COLUMNS, map(str, cells), strict=True)) | tiebreak)
        return rows

    def _remarks(self, name: str) -> str:
        remarks = [f"{name} has {self._byes[name]} points from byes."] if name in self._byes else []
        if lost := [game for game in self.games if name in game.forfeits]:
            others = f" and {len(lost) - 1} more" * (len(lost) > 1)
            remarks += [f"{name} forfeits game {lost[0].number}{others}.", lost[0].forfeits[name]]
        return printable(" ".join(remarks))

    def _unfinished(self) -> str:
        if len(self.games) == self._planned:
            return ""
        if not self.games:
            return "Stopped before any game was finished."
        return f"Stopped after {len(self.games):,} of {self._planned:,} games."

    def _notes(self) -> list[str]:
        notes = [self._unfinished(), *map(self._remarks, self.points)]
        notes += [printable(f"{name} did not play. {why}") for name, why in self._absent.items()]
        if endless := sum(len(game.moves) == MOST_PLIES_IN_A_GAME for game in self.games):
            notes.append(f"Games that were stopped as draws, for being too long: {endless}.")
        return list(filter(None, notes))
