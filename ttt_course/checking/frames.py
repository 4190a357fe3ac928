"""Telling a student's code from ours and the libraries', and reading what it was doing."""

import dis
import os
import sys
from collections.abc import Collection
from functools import lru_cache
from types import CodeType, FrameType, FunctionType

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


@lru_cache(maxsize=256)
def jumps_on_the_spot(code: CodeType) -> bool:
    """Whether it has a `while True: pass`, which some Pythons never report as a new line."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


def shuts_out_threads(function: object) -> bool:
    """On Python 3.10, a loop that is only a `try` may let in neither a thread nor a signal."""
    if sys.version_info >= (3, 11):
        return False
    for neighbour in [function, *getattr(function, "__globals__", {}).values()]:
        if isinstance(neighbour, FunctionType):
            steps = list(dis.get_instructions(neighbour))
            tries = {step.offset for step in steps if step.opname == "SETUP_FINALLY"}
            if any(step.opname == "JUMP_ABSOLUTE" and step.argval in tries for step in steps):
                return True
    return False


def students_line(frames: Frames) -> str:
    """The innermost line that the student wrote."""
    for frame, number in frames:
        if frame.f_globals.get("__package__") == __package__ and frame.f_code.co_name == "call":
            break  # Beyond this lies the cell that called check.
        if is_students(frame) and number:
            return quoted_line(frame, number)
    return ""


def returned_nothing(frame: FrameType) -> bool:
    """Whether a finished call ran off its end, as against returning a variable that held None."""
    done = [step for step in dis.get_instructions(frame.f_code) if step.offset <= frame.f_lasti]
    last = done[-2] if done[-1].opname == "RETURN_VALUE" else done[-1]
    return last.opname.endswith("_CONST") and last.argval is None


def names_in(code: CodeType, before: float = float("inf")) -> list[str]:
    """The names of variables and attributes that some code mentions, in order."""
    names: list[str] = []
    for step in dis.get_instructions(code):
        if step.offset < before and step.opcode not in dis.hasconst:
            parts = step.argval if isinstance(step.argval, tuple) else [step.argval]
            names += [part for part in parts if isinstance(part, str)]
    return names


def name_in_cell(function: object, caller: FrameType, exercises: Collection[str]) -> str | None:
    """After my_winner = judge, the function has an exercise's name only in the caller's code."""
    variables = {**caller.f_globals, **caller.f_locals}
    names = [name for name in exercises if variables.get(name) is function]
    written = [name for name in names_in(caller.f_code, before=caller.f_lasti) if name in names]
    if written or getattr(function, "__name__", "") in exercises:
        return written[-1] if written else None
    return names[0] if names else None
