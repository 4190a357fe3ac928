"""A player's file in a process of its own, where no slip of its author's reaches anybody else."""

import json
import os
import pickle
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from subprocess import DEVNULL, PIPE
from time import monotonic
from typing import Any

import cloudpickle
import psutil

from ..errors import Refusal
from ..strays import SETTINGS, end_family, usage
from .entrants import (
    SECONDS_TO_LOAD,
    Entrant,
    Forfeit,
    Steps,
    champion_in,
    choice,
    longest_wait,
    too_late,
)

_MOST_MEMORY = 2**30
_TICK = 0.05  # Looking at a process costs more than most moves do.
_OPEN_FILES = 10_000  # Each process takes two, and macOS allows 256 until it is asked for more.
_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class EntrantApart(Entrant):
    def __init__(self, file: Path, folder: Path) -> None:
        self.player, self._folder = file, folder
        self._process: Any = None
        if sys.platform != "win32":
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            most = _OPEN_FILES if hard < 0 else min(_OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))

    def load(self, start: Any) -> Steps[None]:
        command, env = [sys.executable, "-c", _SERVE, *map(str, sys.path)], os.environ | SETTINGS
        self._process = psutil.Popen(command, env=env, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        self._messenger = ThreadPoolExecutor(1)  # Windows cannot wait for several pipes at once.
        try:
            yield from self._ask(SECONDS_TO_LOAD, "start", start)
        except Forfeit as why:  # None of the student's code has run, so it is no forfeit.
            raise Refusal(f"a player's process could not start. {why}") from None
        yield from self._ask(SECONDS_TO_LOAD, "load", self.player, self._folder)

    def move(self, position: Any, legal: list[Any], seconds: float, seed: int) -> Steps[int]:
        if not self._process:
            yield from self.load(position)
        return (yield from self._ask(seconds, "move", position, legal, seconds, seed))

    def close(self, only_for_memory: bool = False) -> None:
        with suppress(psutil.Error):
            if only_for_memory and self._process:
                free = psutil.virtual_memory().available
                if self._process.memory_info().rss < _MOST_MEMORY < free:
                    return
        if process := self._process:
            end_family(process.pid)
            with suppress(OSError, AttributeError):  # Windows has no groups.
                os.killpg(process.pid, signal.SIGKILL)  # What it started may have outlived it.
            with suppress(OSError), process:  # This closes its pipes, and waits for it.
                self._messenger.shutdown(wait=False)
            self._process = None

    def _ask(self, seconds: float, *question: Any) -> Steps[int]:
        """The guard in the process stops most accidents. This is for those that it cannot."""
        _Pickler(message := BytesIO()).dump(question)
        reply = self._messenger.submit(_exchange, self._process, message.getvalue())
        began, first = monotonic(), None
        try:
            while not reply.done():
                if (waited := monotonic() - began) > _TICK:
                    now = usage(self._process.pid)
                    worked = now.seconds - (first := first or now).seconds
                    if now.memory > _MOST_MEMORY:
                        raise Forfeit("It took more than a gigabyte of memory, so it was stopped.")
                    if worked > seconds + 1 or waited > longest_wait(seconds) + 5:
                        raise too_late(worked, seconds)
                yield reply
            answer: int | str = reply.result()
        except Forfeit:
            self.close()
            raise
        if isinstance(answer, str):
            raise Forfeit(answer)
        return answer


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        """cloudpickle cannot send the caches of a notebook's class, so new ones are made."""
        if isinstance(thing, cached_property):
            return cached_property, (thing.func,), {"attrname": thing.attrname}
        if isinstance(thing, type(cache(len))) and thing.__module__ == "__main__":
            return cache, (thing.__wrapped__,)
        return super().reducer_override(thing)


def _exchange(process: Any, question: bytes) -> Any:
    try:
        process.resume()
        process.stdin.write(question)
        process.stdin.flush()
        answer = json.loads(process.stdout.readline())
        process.suspend()  # Or a thread that it left running would take a core from the others.
    except (OSError, ValueError, psutil.Error):
        raise Forfeit("It ended Python, or crashed it.") from None
    return answer


def serve() -> None:
    """What the player's process runs. Its answer is a move's index, or why it forfeits."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgid(0, 0)  # If the referee is killed, the system then ends one that is suspended.
    questions, answers = open(os.dup(0), "rb"), open(os.dup(1), "w")  # noqa: SIM115
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    try:
        while True:
            kind, *details = pickle.load(questions)
            answer: int | str = 0
            try:
                if kind == "load":
                    file, folder = details
                    libraries = [place for place in sys.path if place not in ("", os.getcwd())]
                    sys.path[:] = [*libraries, str(file.parent), str(folder)]
                    os.chdir(folder)
                    champion = champion_in(file)
                elif kind == "move":
                    answer = choice(champion, *details)
            except Forfeit as why:
                answer = str(why)
            print(json.dumps(answer), file=answers, flush=True)
    except Exception as error:
        print(json.dumps(f"It could not be given the position: {error}"), file=answers, flush=True)
    finally:
        os._exit(0)  # Without waiting for the player's threads.
