"""What the Stop button says: which of the student's lines was running, and what to try."""

import linecache
import os
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import FrameType
from typing import Any

import numpy as np

Frames = Iterable[tuple[FrameType, int]]  # With their line numbers, innermost first.

_SMALLER = (
    "If that is a search, try a position nearer the end. If it is still slow, it may be stuck."
)
_LIBRARIES = (
    "<frozen",
    os.path.dirname(os.__file__) + os.sep,
    os.path.dirname(os.path.dirname(np.__file__)) + os.sep,
    os.path.dirname(__file__) + os.sep,
)


@contextmanager
def stoppable(advice: str = "Try a smaller depth, or a position nearer the end.") -> Iterator[None]:
    """Stop is still a KeyboardInterrupt, but a notebook shows two lines and not our insides."""
    try:
        yield
    except KeyboardInterrupt as stop:
        inside = list(traceback.walk_tb(stop.__traceback__))
        calls = [*reversed(inside), *traceback.walk_stack(None)]
        explain(stop, [call for call in calls if is_in_a_cell_or_script(call[0])], advice)
        raise


def shorten_every_stop() -> None:
    """The same two lines in any cell, since nothing of ours surrounds a student's own search."""

    def show(shell: Any, kind: type, stop: BaseException, calls: Any, **_: object) -> None:
        if not hasattr(stop, "_render_traceback_"):
            inside = reversed(list(traceback.walk_tb(calls)))
            explain(stop, [call for call in inside if is_in_a_cell_or_script(call[0])], _SMALLER)
        shell.showtraceback((kind, stop, calls))

    # IPython has room for only one such handler, and another library's is left in its place.
    if (shell := running_shell()) and not shell.custom_exceptions:
        shell.set_custom_exc((KeyboardInterrupt,), show)


def running_shell() -> Any:
    """IPython's shell, or None in plain Python, which should not wait for IPython to load."""
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def is_in_a_cell_or_script(frame: FrameType) -> bool:
    return not (frame.f_globals.get("__package__") or is_library(frame.f_code.co_filename))


def explain(stop: BaseException, own_calls: Frames, advice: str) -> None:
    where = next((f" at your line: {quoted_line(*call)}" for call in own_calls), ".")
    # IPython shows this in place of a traceback.
    vars(stop)["_render_traceback_"] = lambda: [f"Stopped{where}", advice]


@lru_cache(maxsize=256)
def is_library(path: str) -> bool:
    """Whether a file is Python's, a library's or this package's, and so not a student's."""
    return path.startswith(_LIBRARIES)


def quoted_line(frame: FrameType, number: int) -> str:
    name = frame.f_code.co_name
    inside = "" if name == "<module>" else f", in {name}"
    line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
    return f"{line}    (line {number}{inside})"
