"""tournament(players, start) plays everybody, or Swiss rounds, with a clock on every move."""

import sys
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from ttt.errors import BadType, BadValue, excerpt, is_whole_number, printable
from ttt.game import Position, require_position

from ..checking.guard import refuse_nesting
from ..checking.output import Progress
from ..checking.values import require_seconds
from .entrants import Entrant, Player
from .referee import Referee
from .standings import Standings


def tournament(
    players: Iterable[Player] | Mapping[str, Player],
    start: Position,
    *,
    games: int = 2,
    seconds: float = 1,
    seed: int = 0,
    random_plies: int = 0,
    rounds: int | None = None,
) -> Standings:
    """Every player starts `games` games against every other. A win is 1 point and a draw is ½.

    With `rounds`, each meets only that many others, who have about as many points.
    A player is a function, or the path of a .py file that defines my_champion. An error, an exit,
    an illegal move or one that takes over `seconds` of processor time loses that game. Each game
    opens with `random_plies` random moves, which are the same for every pair. A seed gives the
    same games, unless a player reads the clock.

    It is no sandbox: the players run with your permissions.

    >>> from ttt import Board, solve
    >>> players = {"first": lambda b: b.moves[0], "perfect": lambda b: solve(b).moves[0]}
    >>> tournament(players, Board(), seconds=10).points
    {'perfect': 4.0, 'first': 0.0}
    """
    refuse_nesting()  # Or a file that enters itself would start processes without end.
    require_seconds(seconds)
    counts = [("games", games, 1), ("random_plies", random_plies, 0)]
    for name, number, least in counts + [("rounds", rounds, 1)] * (rounds is not None):
        if not (is_whole_number(number) and number >= least):
            raise BadValue(f"{name} is a whole number from {least} up, not {excerpt(number)}.")
    if require_position(start).is_over:
        raise BadValue("The game is over at start, so there is nothing to play.")
    with Referee(_entrants(players), start, seconds, seed, random_plies) as referee:
        referee.load()
        with Progress("Played {n_fmt} of {total_fmt} games") as progress:
            for _ in referee.play(games, rounds):
                progress.total = referee.planned
                progress.update()
    return referee.standings()


def _entrants(players: Iterable[Player] | Mapping[str, Player]) -> dict[str, Entrant]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise BadType(
            f"players is a list of functions or files, not {excerpt(players, 80)}. "
            'For a folder, give Path(folder).glob("*.py").'
        )
    named = players.items() if isinstance(players, Mapping) else [(_name(p), p) for p in players]
    entrants = {}
    for name, player in named:
        if (name := printable(str(name))) in entrants:
            raise BadValue(
                f"Two players are called {excerpt(name)}. Rename one, or give a dictionary from "
                "names to players."
            )
        entrants[name] = entrant_for(player, Path.cwd())
    if len(entrants) < 2:
        raise BadValue(f"A tournament needs two players or more, and this has {len(entrants)}.")
    return entrants


def entrant_for(player: Player, folder: Path) -> Entrant:
    """A file runs in that folder, and can import from it."""
    if callable(player):
        return Entrant(player)
    if not isinstance(player, str | PathLike) or Path(player).suffix.lower() != ".py":
        raise BadType(
            f"A player is a function, or the path of a .py file, not {excerpt(player, 80)}."
        )
    if not (file := Path(player).absolute()).is_file():
        raise FileNotFoundError(f"There is no file {file}.")
    if sys.platform == "emscripten":  # JupyterLite has no processes.
        return Entrant(file)
    from .processes import EntrantApart

    return EntrantApart(file, folder)


def _name(player: Player) -> str:
    if isinstance(player, str | PathLike):
        return Path(player).stem
    return getattr(player, "__name__", type(player).__name__)
