"""What an answer calls, and so whether it does its own job.

Watching makes a call several times slower, so only some are watched, and only as they begin.
"""

import linecache
import sys
from collections.abc import Callable, Collection
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from ttt.board import Board
from ttt.tracing.calls import watching_calls
from ttt.tracing.roles import function_of

from .frames import is_students, students_line

_FIRST_CALLS, _THEN_ONE_IN, _MOST_HEARD = 20, 97, 200
_OWN_WORK = {
    "": "The exercise is to do that work yourself.",
    "recurses": "The exercise is a search of your own, which calls itself on each child.",
    "looks ahead": "The exercise is to try each move yourself, and choose among them.",
}


class Job(NamedTuple):
    """What an answer must not leave to others."""

    kits: Collection[str] = ()  # The kit's functions that would do it,
    pages: Collection[str] = ()  # and those in the folded cells of lessons from 0.3.0.
    unless: Literal["", "recurses", "looks ahead"] = ""  # Then the kit has only been a help.
    original: str = ""  # The function that the lesson says to copy.


class Watcher:
    def __init__(self) -> None:
        self.job = Job()
        self.is_sampling = False
        self.is_thorough = False  # If so, every call is watched to its end.
        self.calls = 0
        self.seen: dict[CodeType, dict[str, Any]] = {}  # The student's code, with its globals.
        # The rest are of the latest call that was watched.
        self.did: set[str] = set()
        self.ended: FrameType | None = None  # The last call of the student's to return.
        self.borrowed, self.line, self._heard = "", "", 0
        self._given: tuple[Any, ...] = ()
        self._in_the_kit: FrameType | None = None

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        self.calls += 1
        is_due = self.is_sampling and (self.calls <= _FIRST_CALLS or not self.calls % _THEN_ONE_IN)
        if not (is_due or self.is_thorough):
            return function(*arguments)
        self.did, self.borrowed, self._heard, self._given = set(), "", 0, arguments
        self.ended = self._in_the_kit = None
        try:
            with watching_calls(self._hear):
                answer = function(*arguments)
                if self.borrowed and self.job.unless and self.job.unless not in self.did:
                    # A hit in functools' cache makes no call, so it may have hidden their search.
                    for code, variables in self.seen.items():
                        getattr(variables.get(code.co_name), "cache_clear", lambda: None)()
                    answer = function(*arguments)
                return answer
        finally:
            if self.job.unless in self.did and self.borrowed in self.job.kits:
                self.borrowed = ""

    def rule_broken(self) -> str:
        if self.borrowed in self.job.kits:
            return f"It uses the kit's {self.borrowed}. {_OWN_WORK[self.job.unless]}"
        return f"It uses {self.borrowed}, which the lesson supplies. {_OWN_WORK['']}"

    def _hear(self, frame: FrameType, event: str, _detail: object) -> None:
        if self._in_the_kit:  # What the kit calls is its own business.
            if event == "return" and frame is self._in_the_kit:
                self._in_the_kit = None
        elif self._heard > _MOST_HEARD and not (self.borrowed or self.is_thorough):
            sys.setprofile(None)
        elif event == "return" and is_students(frame):
            self.ended = frame
        elif event == "call" and is_students(frame):
            self._heard += 1
            self._note_own_call(frame)
        elif event == "call" and frame.f_globals.get("__name__", "").partition(".")[0] == "ttt":
            self._heard, self._in_the_kit = self._heard + 1, frame
            if frame.f_code.co_name in self.job.kits:
                self._note_arguments(frame)
                self._note_borrowing(frame, frame.f_code.co_name)

    def _note_own_call(self, frame: FrameType) -> None:
        code, names = frame.f_code, [frame.f_code.co_name]
        self.seen[code] = frame.f_globals
        if self.job.unless == "looks ahead":
            self._note_arguments(frame)
        elif self.job.unless and any(f.f_code is code for f, _ in walk_stack(frame.f_back)):
            self.did.add("recurses")
        if code.co_name == "__init__":
            names = [kind.__name__ for kind in type(frame.f_locals.get("self")).__mro__]
        for name in set(names).intersection(self.job.pages):
            if linecache.getline(code.co_filename, 1).startswith("# Plumbing"):
                self._note_borrowing(frame, name)

    def _note_arguments(self, frame: FrameType) -> None:
        for one in function_of(frame.f_code).arguments(frame):
            if isinstance(one, Board) and all(one is not given for given in self._given):
                self.did.add("looks ahead")

    def _note_borrowing(self, frame: FrameType, name: str) -> None:
        if not self.borrowed:
            self.borrowed, self.line = name, students_line(walk_stack(frame.f_back))
