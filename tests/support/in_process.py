"""A stand-in for break-it's Program, which saves starting some 150 interpreters for each review.

It cannot stop a game, so floods, aborts and held output need the real one. A game that means to
hang calls the global `stall`, which is put there for it.
"""

import io
import sys
import threading
import traceback
from pathlib import Path
from unittest.mock import patch

from ttt_course.breakit.runs import ProgramRun, split_replies

_one_at_a_time = threading.Lock()  # There is only one sys.stdin.


class Stalled(BaseException):
    pass


def stall(is_busy):
    raise Stalled(is_busy)


class Keyboard(io.RawIOBase):
    """Gives one line for each read, and notes how much had been printed before its Enter."""

    def __init__(self, keys, screen):
        self.keys, self.screen, self.taken, self.breaks, self.rest = keys, screen, 0, [], b""

    def readable(self):
        return True

    def readinto(self, buffer):
        if not self.rest and self.taken < len(self.keys):
            line = self.keys[self.taken]
            self.taken += 1
            self.breaks += [self.screen.tell()] if line else []
            self.rest = line.encode(errors="surrogateescape") + b"\n"
        part, self.rest = self.rest[: len(buffer)], self.rest[len(buffer) :]
        buffer[: len(part)] = part
        return len(part)


class InProcess:
    """Runs the command `python -S FILE WORDS...`."""

    def __init__(self, command, seconds, cwd):
        self.seconds, self.argv = seconds, command[2:]
        self.code = compile(Path(cwd or "", command[2]).read_bytes(), command[2], "exec")

    def __enter__(self):
        return self

    def close(self, *_error):
        pass

    __exit__ = close

    def run(self, keys, usual, last):
        screen = io.BytesIO()
        keyboard = Keyboard(keys, screen)
        stdin = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8", "replace", "\n")
        stdout = io.TextIOWrapper(screen, "utf-8", "replace", write_through=True)
        status, errors, is_busy = 0, io.StringIO(), False
        streams = {"stdin": stdin, "stdout": stdout, "stderr": errors}
        with _one_at_a_time, patch.multiple(sys, argv=self.argv, **streams):
            try:
                exec(self.code, {"__name__": "__main__", "stall": stall})
            except Stalled as stop:
                status, is_busy = None, stop.args[0]
            except SystemExit as stop:
                status = int(stop.code or 0)
            except Exception as error:
                its_own = error.__traceback__.tb_next
                status = 1
                traceback.print_exception(None, error, its_own)
        replies = split_replies(screen.getvalue(), keyboard.breaks)
        pauses = (0,) * (keyboard.taken + 1)
        return ProgramRun(
            keys, keyboard.taken, replies, errors.getvalue(), status, False, pauses, is_busy
        )
