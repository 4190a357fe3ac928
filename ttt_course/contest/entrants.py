"""Running a player's file, and asking a player for a move, under the guard and the clock."""

import copy
import gc
import os
import runpy
import sys
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from os import PathLike
from random import seed as seed_python  # By name, since students write random.seed = 42.
from time import perf_counter, process_time
from typing import Any, TypeVar

from numpy.random import get_state, set_state
from numpy.random import seed as seed_numpy

from ttt.errors import is_whole_number

from ..checking.attempt import Attempt
from ..checking.guard import run_guarded
from ..checking.values import frozen, shown

Player = Callable[[Any], Any] | str | PathLike[str]
Answer = TypeVar("Answer")
# Work that yields whenever it waits for another process, so that other games can go on.
Steps = Generator["Future[Any]", None, Answer]

CHAMPION = "my_champion"
USUAL_SECONDS = 0.2  # For a move, in a class's contest.
SECONDS_TO_LOAD = 10  # Enough to import any library.
_processor_time = perf_counter if sys.platform == "emscripten" else process_time


class Forfeit(Exception):
    """Why a player loses a game."""


class Entrant:
    """A player that runs in this Python, and so is never waited for."""

    def __init__(self, player: Player) -> None:
        self.player: Any = player

    def load(self, start: Any) -> Steps[None]:
        yield from ()
        if not callable(self.player):
            self.player = champion_in(self.player)

    def move(self, position: Any, legal: list[Any], seconds: float, seed: int) -> Steps[int]:
        yield from ()
        # It gets a copy, since a student's own kind of position can be changed.
        return choice(self.player, copy.deepcopy(position), legal, seconds, seed)

    def close(self, only_for_memory: bool = False) -> None:
        """End its process, if it has one."""


def champion_in(file: str) -> Any:
    run = partial(runpy.run_path, init_globals={"exit": sys.exit, "quit": sys.exit})
    champion = _guarded(run, str(file), SECONDS_TO_LOAD, 0).get(CHAMPION)
    if not callable(champion):
        raise Forfeit(f"It has no function called {CHAMPION}.")
    return champion


def choice(player: Any, position: Any, legal: list[Any], seconds: float, seed: int) -> int:
    """The index of the move that it chooses, or else a Forfeit."""
    answer = _guarded(player, position, seconds, seed)
    with suppress(Exception):  # Some values cannot even be compared with a move.
        for index, move in enumerate(legal):
            # 5.0 and True equal whole numbers, but a Board would refuse them.
            if is_whole_number(move) == is_whole_number(answer) and frozen(move) == frozen(answer):
                return index
    advice = "Is a return missing?" if answer is None else f"The moves were {shown(legal)}."
    raise Forfeit(f"It returned {shown(answer)}, which is not a legal move. {advice}")


def longest_wait(seconds: float) -> float:
    """The limit by the clock on the wall, for a player that sleeps. A busy laptop is within it."""
    return 5 + 10 * seconds


def too_late(worked: float, seconds: float) -> Forfeit:
    if worked > seconds:
        return Forfeit(f"It took longer than {seconds:g} s of processor time.")
    return Forfeit(f"It gave no answer in {longest_wait(seconds):g} s, by the clock on the wall.")


def _guarded(function: Callable[[Any], Any], argument: Any, seconds: float, seed: int) -> Any:
    def ask(attempt: Attempt) -> None:
        seed_python(seed)  # The guard puts this one back.
        attempt.call(None, argument)

    def spent() -> float:
        waited = (perf_counter() - began) / longest_wait(seconds)
        return max(_processor_time() - worked, waited * seconds)

    attempt = Attempt(function, getattr(function, "__name__", CHAMPION))
    attempt.is_a_check = False
    attempt.clock, began, worked = spent, perf_counter(), _processor_time()
    with ExitStack() as undo:
        undo.callback(os.chdir, os.getcwd())
        undo.callback(set_state, get_state())
        seed_numpy(seed)
        # Clearing up after other players can take a tenth of a second, so it waits for the move.
        undo.callback(gc.enable if gc.isenabled() else gc.disable)
        gc.disable()
        run_guarded(ask, attempt, seconds)
    failure = attempt.failure
    # The guard looks at the clock only now and then, and cannot stop one long step of Python's.
    if failure.reason == "time limit" if failure else attempt.slowest_call > seconds:
        raise too_late(_processor_time() - worked, seconds)
    if failure:
        error, line = (failure.details.get(name) for name in ("Error", "Your line"))
        what = f"raised {error.rstrip('.')}." if error else failure.headline
        raise Forfeit(f"It {what}" + (f" At: {line}" if line else ""))
    return attempt.answer
