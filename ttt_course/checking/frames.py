"""Telling a student's code from ours and the libraries'."""

import os
import sys
from functools import lru_cache
from types import FrameType

from ttt.stopping import Frames, is_library, quoted_line

_COURSE = os.path.dirname(os.path.dirname(__file__)) + os.sep


def is_students(frame: FrameType) -> bool:
    return is_students_file(frame.f_code.co_filename)


@lru_cache(maxsize=256)
def is_students_file(path: str) -> bool:
    if path.startswith(_COURSE):  # An installed kit keeps the model answers inside itself.
        return path.startswith(f"{_COURSE}notebooks{os.sep}")
    return not is_library(path)


def is_debugging() -> bool:
    monitoring = getattr(sys, "monitoring", None)
    return bool(sys.gettrace() or monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID))


def students_line(frames: Frames) -> str:
    """The innermost line that the student wrote."""
    for frame, number in frames:
        if frame.f_globals.get("__package__") == __package__ and frame.f_code.co_name == "call":
            break  # Beyond this lies the cell that called check.
        if is_students(frame) and number:
            return quoted_line(frame, number)
    return ""
