"""Typing at somebody's program, with limits, and leaving nothing behind."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from ..strays import end_family, end_tagged, usage
from .report import CannotStart, Keys, OutOfTime
from .runs import ProgramRun, split_replies

MOST_OUTPUT = 500_000
_TAG = "TTT_BREAK_IT"
_WAITS_IN_A_REVIEW = 20
# Python would hold its output back, and on Windows would use a code page with no box drawing.
_AS_AT_A_TERMINAL = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8:replace"}


class Limits(NamedTuple):
    """How long a program may take over one line, and how much it may print in reply."""

    seconds: float
    output: int = MOST_OUTPUT


class Program:
    """A command to run many times. Leaving the `with` block ends everything that it started."""

    def __init__(
        self, command: Sequence[str], seconds: float, cwd: str | os.PathLike[str] | None
    ) -> None:
        # Left to itself, Windows finds the base Python and not the virtual environment's.
        found = None if os.path.dirname(command[0]) else shutil.which(command[0])
        self._command, self._cwd = [found or command[0], *command[1:]], cwd
        self._environment = os.environ | _AS_AT_A_TERMINAL | {_TAG: uuid.uuid4().hex}
        self._deadline = time.monotonic() + _WAITS_IN_A_REVIEW * seconds
        self.seconds = seconds

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_error: object) -> None:
        end_tagged(_TAG, self._environment[_TAG])

    def close(self) -> None:
        """Cut short any runs in progress."""
        self._deadline = 0

    def run(self, keys: Keys, usual: Limits, last: Limits) -> ProgramRun:
        """Type these lines and end the input. The last line has limits of its own."""
        flooded, is_busy, used = False, False, None
        with TemporaryFile() as output, TemporaryFile() as errors:
            typist = _Typist(keys, output)
            with typist.keyboard, typist.pipe:
                child = self._start(typist.keyboard, output, errors)
                try:
                    typist.start()
                    while (status := _status(child)) is None:
                        self._check_time()
                        limits = usual if typist.is_alive() else last
                        printed = _size(output) - max(typist.breaks, default=0) + _size(errors)
                        flooded = printed > limits.output
                        waited = (time.monotonic() - typist.times[-1]) / limits.seconds
                        if waited < 0.25:
                            used = None
                        elif used is None:
                            used = usage(child.pid).seconds
                        if flooded or waited > 1:
                            least = max(0.05, limits.seconds / 25)
                            is_busy = used is not None and usage(child.pid).seconds > used + least
                            break
                finally:
                    _end(child)
                    typist.stop()
            times = [*typist.times, time.monotonic()]
            pauses = tuple(b - a for a, b in zip(times, times[1:], strict=False))
            most = max(typist.breaks, default=0) + (MOST_OUTPUT // 50 if flooded else MOST_OUTPUT)
            replies = split_replies(_contents(output, most), typist.breaks)
            complaints = split_replies(_contents(errors, MOST_OUTPUT), [])[0]
            read = len(typist.times) - 1
            return ProgramRun(keys, read, replies, complaints, status, flooded, pauses, is_busy)

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime(f"time ran out, after {_WAITS_IN_A_REVIEW * self.seconds:g} s in all.")

    def _start(self, *files: IO[bytes]) -> "subprocess.Popen[bytes]":
        self._check_time()
        try:
            return subprocess.Popen(
                self._command,
                stdin=files[0],
                stdout=files[1],
                stderr=files[2],
                cwd=self._cwd,
                env=self._environment,
                start_new_session=True,
            )
        except OSError as error:
            name = error.filename or self._command[0]
            raise CannotStart(f"Cannot start {name!r}: {error.strerror}.") from None


class _Typist(threading.Thread):
    """Types each line only when the one before has been read, as a person would.

    A program that has read a line's text is waiting for its Enter, so whatever it has
    printed by then is its whole reply to the line before. No guess about timing is needed.
    """

    def __init__(self, keys: Keys, output: IO[bytes]) -> None:
        super().__init__(daemon=True)
        reading, writing = os.pipe()
        self.keyboard, self.pipe = os.fdopen(reading, "rb", 0), os.fdopen(writing, "wb", 0)
        self._keys, self._output, self._over = keys, output, threading.Event()
        self.times = [time.monotonic()]  # The start, and when each line was read.
        self.breaks: list[int] = []  # How much had been printed by then.

    def run(self) -> None:
        if sys.platform == "win32":
            self.keyboard.close()  # So that a wait for the program ends when the program does.
        with suppress(OSError, ValueError), self.pipe:
            for line in self._keys:
                self._type(line.encode(errors="surrogateescape") or b"\n")
                self.times.append(time.monotonic())
                if line:
                    self.breaks.append(_size(self._output))
                    self._type(b"\n")

    def stop(self) -> None:
        self._over.set()
        self.join(5)

    def _type(self, text: bytes) -> None:
        self.pipe.write(text)
        if sys.platform == "win32":
            os.fsync(self.pipe)  # On a pipe, this waits until everything has been read.
        else:
            import fcntl
            import termios

            pause, was_over = 0.0001, False
            while any(fcntl.ioctl(self.keyboard, termios.FIONREAD, bytes(4))):
                if was_over:
                    raise BrokenPipeError
                was_over = self._over.wait(pause := min(2 * pause, 0.01))


def _status(child: "subprocess.Popen[bytes]") -> int | None:
    with suppress(subprocess.TimeoutExpired):
        return child.wait(0.01)
    return None


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _contents(file: IO[bytes], most: int) -> bytes:
    file.seek(0)
    text = file.read(most)
    return text if len(text) < most else text.rpartition(b"\n")[0]  # Half a line would mislead.


def _end(child: "subprocess.Popen[bytes]") -> None:
    if child.poll() is None:
        end_family(child.pid)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()
