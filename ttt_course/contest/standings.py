"""A tournament's result: its games, and the table, chart and file that are made from them."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from ttt.board import Board
from ttt.errors import excerpt, is_whole_number, printable
from ttt.inner.positions import MOST_PLIES_IN_A_GAME
from ttt.squares.marks import CROSSES, NOUGHTS

from ..checking.report import typeset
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
    """Shows as a table. `points` has the best player first, and `games` is in order of play."""

    def __init__(self, names: list[str], start: Any, games: list[Game], planned: int) -> None:
        self.games, self._start, self._planned = games, start, planned
        self._scores = {name: [game._score(name) for game in games] for name in names}
        points = {name: s.count(1) + s.count(0) / 2 for name, s in self._scores.items()}
        self.points = dict(sorted(points.items(), key=lambda item: -item[1]))

    def plot(self, ax: Axes | None = None) -> Axes:
        """A bar for each player."""
        from ttt.pictures.charts import plot_bars  # Only here, since matplotlib is slow to load.

        ax = plot_bars(self.points, ax)
        ax.set(xlim=(0, 1.12 * max(1, *self.points.values())), xlabel="points")
        ax.locator_params(axis="x", integer=True)
        ax.set_title(self._unfinished(), size=10)
        return ax

    def save(self, path: str | PathLike[str]) -> None:
        """Write the table as CSV. It never overwrites."""
        notes = {name: f"{self._unfinished()} {self._forfeits(name)}" for name in self.points}
        rows = [row | {"notes": notes[row["player"]].strip()} for row in self._rows()]
        cells = ({column: as_text(cell) for column, cell in row.items()} for row in rows)
        with open(path, "xb") as file:
            file.write(csv_file([*_COLUMNS, "notes"], cells))

    def replay(self, number: int, ax: Axes | None = None) -> Axes | None:
        """Draw a game with its moves numbered. If it is not on a Board, print it."""
        from ttt.pictures.boards import draw_board

        if not (is_whole_number(number) and 1 <= number <= len(self.games)):
            raise ValueError(f"The games are 1 to {len(self.games)}, not {excerpt(number)}.")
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
        table = [_COLUMNS, *(row.values() for row in self._rows())]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([*lines, *self._notes()])

    def _repr_html_(self) -> str:
        def cells(tag: str, row: Any) -> str:
            return "".join(f"<{tag}>{typeset(cell)}</{tag}>" for cell in row)

        rows = "".join(f"<tr>{cells('td', row.values())}</tr>" for row in self._rows())
        table = f"<table><thead><tr>{cells('th', _COLUMNS)}</tr></thead><tbody>{rows}</tbody>"
        return f"{table}</table>{cells('div', self._notes())}"

    def _rows(self) -> list[dict[str, str]]:
        rows = []
        for name, points in self.points.items():
            place = 1 + sum(other > points for other in self.points.values())
            cells = [place, name, f"{points:g}", *map(self._scores[name].count, (1, 0, -1))]
            rows.append(dict(zip(_COLUMNS, map(str, cells), strict=True)))
        return rows

    def _forfeits(self, name: str) -> str:
        lost = [game for game in self.games if name in game.forfeits]
        if not lost:
            return ""
        others = f" and {len(lost) - 1} more" * (len(lost) > 1)
        return printable(f"{name} forfeits game {lost[0].number}{others}. {lost[0].forfeits[name]}")

    def _unfinished(self) -> str:
        if len(self.games) == self._planned:
            return ""
        return f"Stopped after {len(self.games):,} of {self._planned:,} games."

    def _notes(self) -> list[str]:
        notes = [self._unfinished(), *map(self._forfeits, self.points)]
        if endless := sum(len(game.moves) == MOST_PLIES_IN_A_GAME for game in self.games):
            notes.append(f"Games that were stopped as draws, for being too long: {endless}.")
        return list(filter(None, notes))
