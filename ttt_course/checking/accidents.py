"""What an error proves about the slip behind it."""

import re
from types import FrameType
from typing import Any

from ttt.board import Board
from ttt.stopping import Frames, source_line
from ttt.tracing.roles import function_of

from .frames import is_students
from .values import frozen

_UNKNOWN_NAME = (
    "That name is not known here. It may be misspelt, not imported, in a cell that has not "
    "been run, or a variable of another function."
)
# Each cause needs both a pattern in the error and a pattern in the student's line.
_EVIDENCE = [
    ("^UnboundLocalError", "", "In this case the variable is read before it is given a value."),
    (
        "^NotImplementedError",
        "^$|NotImplementedError",
        "The raise NotImplementedError is still there, and stops your code. Remove that line.",
    ),
    (
        "'TextbookTree' object has no attribute",
        "",
        "The lesson goes on to a TextbookTree, with only turn, moves, play, is_over and winner.",
    ),
    (
        r"^TypeError: \w+\(\) takes no arguments",
        "",
        "The class has no __init__, with two underscores at each end.",
    ),
    (
        "unhashable type: 'numpy.ndarray'",
        r"\[[\w.]*cells\[[^,]*\]",
        "cells with one index is a whole row. cells.flat with one index is one mark.",
    ),
    ("^TraitError: .* expected a unicode string", "", "A widget can show only text."),
    (
        "'str' object is not callable",
        r"\bkey(_of)?\(",
        "The name of the key function holds text here: a key has been put in the function's place.",
    ),
    ("read-only", "", "A Board never changes. board.play(square) gives you a new one."),
    (
        "truth value of an array",
        "",
        "An array is used as one True or False, but comparing arrays gives an answer for each "
        "element. For one answer, write (a == b).all(), or make lists first with .tolist().",
    ),
    (
        "'(bool|int|tuple|numpy.ndarray)' object is not callable",
        r"(board|position)\w*\.(is_over|winner|turn|moves|cells|lines)\(",
        "is_over, winner, turn, moves, cells and lines are values, so they take no brackets.",
    ),
    (
        "'(list|dict|tuple|int)' object is not callable",
        r"\bkey\s*=\s*(?!lambda|\s)",
        "key= takes a function, which is called on each item. It has been given a value.",
    ),
    (
        r"^TypeError: .*\(\) missing \d required positional",
        r"\bkey\s*=\s*(\w+\s*[,)]|lambda \w+\s*,)",
        "The function given to key= is called with one argument, the item, and yours needs more.",
    ),
    (
        "concatenate.*tuple|'tuple' object has no attribute '(sort|remove|pop|append|insert)'",
        r"\.moves\b",
        "board.moves is a tuple. list(board.moves) makes a list of it.",
    ),
    (
        r"invalid literal for int\(\)",
        r"\bint\(",
        "int() refuses this text with a ValueError, and nothing catches that on this line.",
    ),
]


def cause_of(error: str, frames: Frames, board: Board | None, arguments: tuple[Any, ...]) -> str:
    own = [(frame, number) for frame, number in frames if is_students(frame)]
    line = source_line(*own[0]) if own else ""
    if error.startswith("RecursionError"):
        return _recursion_cause([frame for frame, _ in own])
    if error.startswith("NameError"):
        is_in_method = bool(own) and "self" in own[0][0].f_locals
        return _UNKNOWN_NAME + " Only what is stored on self is kept." * is_in_method
    if board is not None and board.is_over and re.search(r"(max|min)\(\) .*empty", error):
        return "This game is over, so it has no moves to choose among."
    is_one_past = re.search(r"index (9|27) is out of bounds.* size \1$", error)
    if is_one_past and ".flat" in line and not any(isinstance(given, str) for given in arguments):
        return "That index is one past the end. Squares count from 1, but arrays count from 0."
    for in_error, in_line, cause in _EVIDENCE:
        if re.search(in_error, error) and re.search(in_line, line):
            return cause
    return ""


def _recursion_cause(frames: list[FrameType]) -> str:
    named = [frame for frame in frames[:12] if not frame.f_code.co_name.startswith("<")]
    calls = [(frame.f_code, frozen(function_of(frame.f_code).arguments(frame))) for frame in named]
    if not any(calls.count(call) > 1 for call in calls):
        return ""
    return (
        "The recursion never stops, because the function is called again with the same arguments. "
        "Each call must be one step nearer the end than the call that makes it."
    )
