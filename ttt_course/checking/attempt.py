"""The link between an exercise and a student's function: it makes the calls and words a failure."""

import io
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, TypeVar

from ttt.board import Board

from .accidents import cause_of, unwritten
from .frames import students_line
from .report import Reason, Report
from .values import plain, shown

Case = TypeVar("Case")

_MOST_KEPT, _MOST_SHOWN = 20_000, 600
_PROGRESS_AFTER = 2.0


class Mistake(Exception):
    """Raised by an exercise when the latest answer is wrong.

    Give a `cause` only if this answer proves it. `got` replaces the wording of the answer.
    """

    def __init__(self, expected: object, cause: str = "", got: str | None = None) -> None:
        self.expected, self.cause, self.got = str(expected), cause, got


class Judged(BaseException):
    """Ends an exercise whose report is written."""


class Printed(io.StringIO):
    """Keeps the start of what is printed and drops the rest, however much there is."""

    def write(self, text: str) -> int:
        if (room := _MOST_KEPT - self.tell()) > 0:
            super().write(text[:room])
        return len(text)


class Progress:
    """A line that counts cases, shown only once a check has become slow."""

    def __init__(self) -> None:
        self._stream, self._line = sys.stdout, ""
        self._due = time.monotonic() + _PROGRESS_AFTER

    def update(self, done: int, cases: int) -> None:
        if done and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.5
            self._line = f"Checking: {done:,} of {cases:,} cases"
            print(f"\r{self._line}", end="", file=self._stream, flush=True)

    def erase(self) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=self._stream, flush=True)


class Attempt:
    """A student's function, the latest call made to it, and the first failure."""

    def __init__(self, function: Callable[..., Any], name: str) -> None:
        self.function, self.name = function, name
        self.report: Report | None = None
        self.printed, self.progress = Printed(), Progress()
        self.board: Board | None = None  # The board to draw if this call goes wrong.
        self.arguments: tuple[Any, ...] = ()
        self.typed = ""  # The call as a student would type it, if not name(arguments).
        self.answer: Any = None
        self.order = "simplest"  # Of the cases.
        self.if_slow = ""  # Advice for an exercise in which slow is wrong.
        self.slowest_call = 0.0
        self.cases = 0
        self._began: float | None = None

    def each(self, cases: Sequence[Case]) -> Iterator[Case]:
        """Go through the cases, keeping count."""
        self.cases += len(cases)
        for done, case in enumerate(cases, self.cases - len(cases)):
            self.progress.update(done, self.cases)
            yield case

    def call(
        self, board: Board | None, *arguments: Any, through: Callable[..., Any] | None = None
    ) -> Any:
        """Call the function on these arguments, or have `through` do so, about this board."""
        self.board, self.arguments = board, arguments
        self.printed.seek(0)
        self.printed.truncate()
        self._began = time.monotonic()
        try:
            self.answer = plain((through or self.function)(*arguments))
            self.slowest_call = max(self.slowest_call, self.time_in_call())
        finally:
            self._began = None
        return self.answer

    def call_on_cells(self, board: Board, *before: Any) -> Any:
        """Call it on its own copy of the board's array, which it must leave as it was."""
        cells = board.cells.copy()
        self.call(board, *before, board.cells, through=lambda *_: self.function(*before, cells))
        if cells.tolist() != board.cells.tolist():
            raise Mistake(
                "cells left as it was",
                "The function changes what it is given. Work on cells.copy(), or only read it.",
                got=f"{shown(self.answer)}, with cells changed to {shown(cells)}",
            )
        return self.answer

    def time_in_call(self) -> float:
        began = self._began
        return 0 if began is None else time.monotonic() - began

    def fail(self, error: BaseException) -> None:
        if self.report is None:
            self.report = self.reporter(error)("")

    def reporter(self, error: BaseException) -> Callable[[str], Report]:
        """Word the latest call's failure now, leaving room for a cause that is found later."""
        frames = list(traceback.walk_tb(error.__traceback__))[::-1]
        line = {"Your line": students_line(frames)}
        own_names = (self.name, getattr(self.function, "__name__", ""), "__init__")
        if isinstance(error, Mistake):
            headline = f"is not right yet. Here is the {self.order} case it fails."
            got = shown(self.answer) if error.got is None else error.got
            printed = self.printed.getvalue()[:_MOST_SHOWN].rstrip()
            details = {"Expected": error.expected, "Came back": got, "It printed": printed}
            return self._failure("wrong answer", headline, details, error.cause)
        if isinstance(error, SystemExit):
            details = {**line, "Advice": "Use return instead."}
            return self._failure("exit", "called exit().", details)
        if (stub := unwritten(error, frames)) in own_names:
            return lambda _: Report("not attempted", f"{self.name} is not attempted yet.")
        if stub:
            advice = f"Write {stub} and run its cell, then run this check again."
            headline = f"could not be judged: it calls {stub}, which is not written yet."
            return self._failure("not judged", headline, {"Advice": advice})
        text = f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
        cause = cause_of(text, frames, self.board, self.arguments)
        advice = self.if_slow if isinstance(error, RecursionError) and not cause else ""
        reason: Reason = "unknown name" if type(error) is NameError else "error"
        details = {"Error": text, **line, "Advice": advice}
        return self._failure(reason, "raised an error.", details, cause)

    def stopped(self, frame: FrameType | None, reason: Reason, headline: str, advice: str) -> None:
        line = students_line(traceback.walk_stack(frame)) if frame else ""
        details = {"Your line": line, "Advice": advice}
        if self.report is None:
            self.report = self._failure(reason, headline, details)("")

    def _failure(
        self, reason: Reason, headline: str, details: dict[str, str], cause: str = ""
    ) -> Callable[[str], Report]:
        board = self.board
        call = self.typed or f"{self.name}({', '.join(map(shown, self.arguments))})"

        def report(later_cause: str) -> Report:
            parts = {"Call": call, **details, "Likely cause": cause or later_cause}
            parts = {name: text for name, text in parts.items() if text}
            return Report("failed", f"{self.name} {headline}", board, parts, reason)

        return report
