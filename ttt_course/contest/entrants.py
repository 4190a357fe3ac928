"""A tournament's players: reading their files, and asking them for a move under the guard."""

import copy
import gc
import os
import random
import runpy
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ttt.errors import excerpt, is_whole_number, printable

from ..checking.attempt import Attempt
from ..checking.guard import run_guarded
from ..checking.values import frozen, shown

Player = Callable[[Any], Any] | str | PathLike[str]

_CHAMPION = "my_champion"
_SECONDS_TO_LOAD = 10  # Enough to import any library.


class Forfeit(Exception):
    """Why a player loses a game."""


class Entrant:
    def __init__(self, name: str, player: Player) -> None:
        self.name = name
        self._player: Any = player
        self.trouble = ""  # Why its file gave no player.

    def load(self) -> None:
        """Run its file, if it has one, with names of its own."""
        if callable(self._player):
            return
        try:
            names = _guarded(runpy.run_path, str(self._player), _SECONDS_TO_LOAD, 0)
        except Forfeit as forfeit:
            self.trouble = f"Its file could not be run. {forfeit}"
        else:
            self._player = names.get(_CHAMPION)
            if not callable(self._player):
                self.trouble = f"Its file has no function called {_CHAMPION}."

    def move(self, position: Any, legal: list[Any], seconds: float, seed: int) -> Any:
        """One of the legal moves, or else a Forfeit."""
        # It gets a copy, since a student's own kind of position can be changed.
        answer = _guarded(self._player, copy.deepcopy(position), seconds, seed)
        with suppress(Exception):  # Some values cannot even be compared with a move.
            for move in legal:
                # 5.0 and True equal whole numbers, but a Board would refuse them.
                is_same_kind = is_whole_number(move) == is_whole_number(answer)
                if is_same_kind and frozen(move) == frozen(answer):
                    return move
        advice = "Is a return missing?" if answer is None else f"The moves were {shown(legal)}."
        raise Forfeit(f"It returned {shown(answer)}, which is not a legal move. {advice}")


def entrants_from(players: Iterable[Player] | Mapping[str, Player]) -> list[Entrant]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(
            f"players is a list of functions or files, not {excerpt(players, 80)}. "
            'For a folder, give Path(folder).glob("*.py").'
        )
    named = players.items() if isinstance(players, Mapping) else [(_name(p), p) for p in players]
    entrants = [Entrant(printable(str(name)), _checked(player)) for name, player in named]
    names = [entrant.name for entrant in entrants]
    for name in names:
        if names.count(name) > 1:
            raise ValueError(
                f"Two players are called {excerpt(name)}. Rename one, or give a dictionary from "
                "names to players."
            )
    if len(names) < 2:
        raise ValueError(f"A tournament needs two players or more, and this has {len(names)}.")
    return entrants


def _checked(player: Player) -> Player:
    if callable(player):
        return player
    if not isinstance(player, str | PathLike) or Path(player).suffix.lower() != ".py":
        raise TypeError(
            f"A player is a function, or the path of a .py file, not {excerpt(player, 80)}."
        )
    if not Path(player).is_file():
        raise FileNotFoundError(f"There is no file {Path(player).absolute()}.")
    return player


def _name(player: Player) -> str:
    if isinstance(player, str | PathLike):
        return Path(player).stem
    return getattr(player, "__name__", type(player).__name__)


def _guarded(function: Callable[[Any], Any], argument: Any, seconds: float, seed: int) -> Any:
    def ask(attempt: Attempt) -> None:
        random.seed(seed)  # The guard puts this one back.
        attempt.call(None, argument)

    with ExitStack() as undo:
        undo.callback(os.chdir, os.getcwd())
        undo.callback(np.random.set_state, np.random.get_state())
        np.random.seed(seed)
        # Clearing up after other players can take a tenth of a second, so it waits for the move.
        undo.callback(gc.enable if gc.isenabled() else gc.disable)
        gc.disable()
        run_guarded(ask, attempt := Attempt(function, _name(function)), seconds)
    failure = attempt.failure
    # The guard looks at the clock only now and then, and cannot stop one long step of Python's.
    is_late = failure.reason == "time limit" if failure else attempt.slowest_call > seconds
    if is_late:
        raise Forfeit(f"It took longer than {seconds:g} s.")
    if failure:
        error, line = (failure.details.get(name) for name in ("Error", "Your line"))
        what = f"raised {error.rstrip('.')}." if error else failure.headline
        raise Forfeit(f"It {what}" + (f" At: {line}" if line else ""))
    return attempt.answer
