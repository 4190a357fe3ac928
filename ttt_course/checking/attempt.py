"""The link between an exercise and a student's function: it makes the calls and words a failure."""

import inspect
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from math import inf
from statistics import mode
from types import CodeType, FrameType
from typing import Any, TypeVar

from ttt.board import Board
from ttt.errors import TooLarge
from ttt.textbook import TextbookTree
from ttt.tracing.roles import function_of

from .frames import is_students, students_line
from .output import MOST_SHOWN, Printed, Progress
from .report import Reason, Report
from .source import functions_of, is_unwritten
from .values import frozen, plain, shown
from .watching import Watcher

Case = TypeVar("Case")


class Mistake(Exception):
    """Raised by an exercise when the latest answer is wrong.

    A `cause` is what was seen and the rule, never a guess. `got` rewords the answer.
    """

    def __init__(self, expected: object, cause: str = "", got: str | None = None) -> None:
        self.expected, self.cause, self.got = str(expected), cause, got


class Judged(BaseException):
    """Ends an exercise whose failure is written down."""


@dataclass
class Failure:
    """The first case that went wrong. Later calls may add to its details, or find its cause."""

    reason: Reason | None  # None if the answer is still the stub.
    headline: str  # What follows the exercise's name.
    board: Board | None
    details: dict[str, str]
    cause: str = ""
    picture: bytes = b""  # A PNG of its search.


class Attempt:
    """A student's function, the latest call made to it, and the first failure."""

    def __init__(self, function: Callable[..., Any], name: str) -> None:
        self.function, self.name = function, name
        self.is_a_check = True  # Or else it is a move in a tournament.
        self.failure: Failure | None = None
        self.watcher = Watcher()
        self.printed, self.progress = Printed(), Progress("Checking: {n_fmt} of {total_fmt} cases")
        self.board: Board | None = None  # The board to draw if this call goes wrong.
        self.arguments: tuple[Any, ...] = ()
        self.typed = ""  # The call as a student would type it, if not name(arguments).
        self.answer: Any = None
        self.order = "simplest"  # Of the cases.
        self.if_slow = ""  # Advice for a case in which slow is wrong.
        self.clock: Callable[[], float] = time.monotonic
        self.slowest_call = 0.0
        self.cases = 0
        self.give_up = inf  # The processor time at which to stop looking for a cause.
        self._began: float | None = None
        self._ended = inf

    def each(self, cases: Sequence[Case]) -> Iterator[Case]:
        """Go through the cases, keeping count."""
        self.cases += len(cases)
        self.watcher.calls = 0
        for done, case in enumerate(cases, self.cases - len(cases)):
            self.progress.total = self.cases
            self.progress.update(done - self.progress.n)  # Some cases may be gone through again.
            yield case

    def call(
        self,
        board: Board | None,
        *arguments: Any,
        through: Callable[..., Any] | None = None,
        is_traced: bool = False,
    ) -> Any:
        """Call the function on these arguments, or have `through` do so, about this board."""
        self.board, self.arguments, function = board, arguments, through or self.function
        self.printed.clear()
        self._began = began = self.clock()
        try:
            answer = function(*arguments) if is_traced else self.watcher.run(function, arguments)
        finally:
            self._began, self._ended = None, self.clock()
            if borrowed := self.watcher.borrowed:
                details, cause = {"Your line": self.watcher.line}, self.watcher.rule_broken()
                headline = f"hands its job to {borrowed}, so it does not pass."
                self.failure = self._failure("wrong answer", headline, details, cause)
                raise Judged
        self.answer, self.slowest_call = plain(answer), max(self.slowest_call, self._ended - began)
        return self.answer

    def call_leaving(self, name: str, board: Board | None, *arguments: Any) -> Any:
        """Call it with a copy of its last argument, which must be left as it was."""
        own = copy(arguments[-1])
        self.call(board, *arguments, through=lambda *_: self.function(*arguments[:-1], own))
        if frozen(own) != frozen(arguments[-1]):
            got = f"{shown(self.answer)}, with {name} changed to {shown(own)}"
            raise Mistake(f"{name} left unchanged", f"It changes the {name} that it is given.", got)
        return self.answer

    def time_in_call(self) -> float:
        began = self._began
        return 0 if began is None else self.clock() - began

    def time_since_call(self) -> float:
        return self.clock() - self._ended if self._began is None else 0

    def latest_call(self) -> str:
        return self.typed or f"{self.name}({', '.join(map(shown, self.arguments))})"

    def failure_from(self, error: BaseException) -> Failure:
        """Word what the latest call raised, or what the exercise raised on seeing its answer."""
        if isinstance(error, Mistake):
            headline = f"is not right yet. Here is the {self.order} case it fails."
            got = shown(self.answer) if error.got is None else error.got
            printed = self.printed.getvalue()[:MOST_SHOWN].rstrip()
            details = {"Expected": error.expected, "Came back": got, "It printed": printed}
            return self._failure("wrong answer", headline, details, error.cause)
        frames = list(traceback.walk_tb(error.__traceback__))[::-1]
        line, code = {"Your line": students_line(frames)}, frames[0][0].f_code
        codes = [function.__code__ for function in functions_of(self.function)]
        own = students_line(call for call in frames if call[0].f_code in codes)
        if own != line["Your line"]:
            line["Called from"] = own  # The error arose in a helper, which may be blameless.
        if isinstance(error, SystemExit):
            return self._failure("exit", "called exit().", line | {"Advice": "Use return instead."})
        if isinstance(error, NotImplementedError) and is_unwritten(code):
            if self._is_only_the_stub(code):
                return Failure(None, "is not attempted yet.", None, {})
            advice = f"Write {code.co_name} and run its cell, then run this check again."
            headline = f"could not be judged: it calls {code.co_name}, which is not written yet."
            return self._failure("not judged", headline, {"Advice": advice})
        text = f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
        if advice := self.if_slow if isinstance(error, RecursionError | TooLarge) else "":
            text = text.partition(". Try ")[0]  # No depth or budget would do.
        reason: Reason = "unknown name" if type(error) is NameError else "error"
        details = {"Error": text, **line, "Advice": advice}
        return self._failure(reason, "raised an error.", details, _cause_of(error))

    def stopped(self, frame: FrameType | None, reason: Reason, headline: str, advice: str) -> None:
        line = students_line(traceback.walk_stack(frame)) if frame else ""
        details = {"Your line": line, "Advice": advice}
        self.failure = self.failure or self._failure(reason, headline, details)

    def report(self) -> Report:
        if (failure := self.failure) is None:
            cases = "its one case" if self.cases == 1 else f"all {self.cases:,} cases"
            return Report("passed", f"{self.name} passed {cases}.")
        details = failure.details | {"Likely cause": failure.cause}
        return Report(
            "failed" if failure.reason else "not attempted",
            f"{self.name} {failure.headline}",
            failure.board,
            {name: text for name, text in details.items() if text},
            failure.reason,
            failure.picture,
        )

    def _is_only_the_stub(self, stub: CodeType) -> bool:
        if inspect.isclass(self.function):
            # Methods that a decorator has added, as dataclass does, were written in no cell.
            codes = [method.__code__ for method in functions_of(self.function)]
            return all(is_unwritten(code) for code in codes if code.co_filename == stub.co_filename)
        return stub.co_name in (self.name, getattr(self.function, "__name__", ""))

    def _failure(
        self, reason: Reason, headline: str, details: dict[str, str], cause: str = ""
    ) -> Failure:
        return Failure(reason, headline, self.board, {"Call": self.latest_call(), **details}, cause)


def _cause_of(error: BaseException) -> str:
    """An error and its line mostly say all that is known."""
    if isinstance(error, UnboundLocalError):
        return "In this case the variable is read before it is given a value."
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__) if is_students(frame)]
    if isinstance(error, NameError):
        if frames and error.name in dir(frames[-1].f_locals.get("self")):
            return f"That name has no value here, but self.{error.name} has."
        return "That name has no value here. A name is known once a line that sets it has been run."
    if isinstance(error, NotImplementedError) and not error.args:
        return (
            "The raise NotImplementedError is still there, and stops your code. Remove that line."
        )
    is_on_a_tree = isinstance(error, AttributeError) and isinstance(error.obj, TextbookTree)
    if is_on_a_tree and getattr(error, "name", "") in dir(Board):
        return "It must work on a TextbookTree, with only turn, moves, play, is_over and winner."
    if isinstance(error, RecursionError) and len(frames) > 100:
        code, calls = mode(frame.f_code for frame in frames), []
        for frame in [frame for frame in frames if frame.f_code is code][:3]:
            calls.append(f"{code.co_name}({shown(function_of(code).arguments(frame))[1:-1]})")
        return (
            f"The calls go {', '.join(calls)} and so on, until Python stops them. "
            "A recursion must soon come to a call that answers at once."
        )
    return ""
