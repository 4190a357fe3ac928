"""Stopping code that runs on our own thread, even if it catches every exception.

Where it can, a second thread watches the clock and interrupts this one as the Stop button does,
which costs the code no time. Elsewhere, a trace function looks at the clock between lines.
"""

import ast
import sys
import threading
import traceback
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from time import monotonic
from types import FrameType, FunctionType
from typing import Any, NoReturn

from .frames import is_students, is_students_file
from .report import Reason
from .source import may_loop_on

Overrun = tuple[Reason, str, str]  # With what the code did, and advice.

_TICK = 0.05


class Stop(BaseException):
    """Unwinds a student's code. Being no Exception, it passes through `except Exception`."""


class Brake:
    """Runs some work, asks `runaway` from time to time, and hands any trouble to `stop`."""

    def __init__(
        self,
        runaway: Callable[[], Overrun | None],
        stop: Callable[[FrameType | None, Reason, str, str], NoReturn],
    ) -> None:
        self._runaway, self._stop = runaway, stop
        self._trouble: Overrun | None = None
        self._interruption: BaseException | None = None
        self.interrupted_at: list[tuple[FrameType, int]] = []  # Where the Stop button found it.
        self._applied = False
        self._next_look = 0.0

    def run(self, work: Callable[[], None], must_trace: bool) -> None:
        try:
            with ExitStack() as undo:
                undo.callback(sys.settrace, sys.gettrace())
                undo.callback(setattr, self, "_applied", False)
                try:
                    self._start_clock(undo)
                except (ImportError, AttributeError, OSError, RuntimeError, ValueError):
                    must_trace = True
                if must_trace:
                    sys.settrace(self._look_between_lines)
                self._work(work)
        finally:
            if self._interruption:
                raise self._interruption from None

    def _work(self, work: Callable[[], None]) -> None:
        """Only what is called from here is ever stopped, so our own tidying up never is."""
        if not self._interruption:
            work()

    def _working(self, frame: FrameType | None) -> Iterator[FrameType]:
        """The calls between _work and this frame, or none if it is not inside _work."""
        frames = []
        while frame and frame.f_code is not Brake._work.__code__:
            frames.append(frame)
            frame = frame.f_back
        return iter(frames if frame else [])

    def apply(self, frame: FrameType | None) -> NoReturn:
        """Raise Stop now, and again on each line that the student's code goes on to."""
        self._applied = True
        for caller in filter(is_students, self._working(frame)):
            self._set_tripwire(caller)
        raise Stop

    def _note(self, interruption: BaseException, frame: FrameType | None) -> None:
        self._interruption = interruption
        self.interrupted_at = self.interrupted_at or list(traceback.walk_stack(frame))

    def _set_tripwire(self, frame: FrameType) -> None:
        if self._applied:
            # Python throws away a trace function that raises, so its loss sets the next one.
            frame.f_trace = wire = partial(_trip)
            weakref.finalize(wire, self._set_tripwire, frame).atexit = False
            sys.settrace(_ignore)

    def _start_clock(self, undo: ExitStack) -> None:
        """Raises if there are no signals or threads, or if this is not the main thread."""
        import signal

        usual = signal.getsignal(signal.SIGINT)
        this_thread, finished = threading.get_ident(), threading.Event()

        def on_interrupt(number: int, frame: FrameType | None) -> None:
            if not self._trouble and usual != signal.SIG_IGN:  # So it is the Stop button.
                try:
                    (usual if callable(usual) else signal.default_int_handler)(number, frame)
                except BaseException as interruption:
                    self._note(interruption.with_traceback(None), frame)
            if any(self._working(frame)):
                if self._trouble:
                    self._stop(frame, *self._trouble)
                if self._interruption:
                    self.apply(frame)

        def watch() -> None:
            while not finished.wait(_TICK):
                self._trouble = self._trouble or self._runaway()
                if self._trouble and hasattr(signal, "pthread_kill"):
                    signal.pthread_kill(this_thread, signal.SIGINT)  # It ends a wait, too.
                elif self._trouble:
                    signal.raise_signal(signal.SIGINT)

        if usual is None:
            raise ValueError("The handler was not set from Python, so could not be put back.")
        with ExitStack() as started:
            signal.signal(signal.SIGINT, on_interrupt)
            started.callback(signal.signal, signal.SIGINT, usual)
            clock = threading.Thread(target=watch, daemon=True)
            clock.start()
            started.callback(clock.join)
            started.callback(finished.set)
            undo.push(started.pop_all())

    def _look_between_lines(self, frame: FrameType, event: str, detail: Any) -> Any:
        if event == "call":
            if not is_students(frame):
                return None
            # Some Pythons never report `while True: pass` as a new line.
            frame.f_trace_opcodes = may_loop_on(frame.f_code, ast.Pass, ast.Continue, ast.Expr)
        if event == "exception" and issubclass(detail[0], KeyboardInterrupt):
            self._note(KeyboardInterrupt(), frame)
            self.apply(frame)
        if monotonic() > self._next_look:
            self._next_look = monotonic() + _TICK
            if trouble := self._runaway():
                self._stop(frame, *trouble)
        return self._look_between_lines


def shuts_out_threads(function: object) -> bool:
    """On Python 3.10, a loop that is only a `try` may let in neither a thread nor a signal."""
    if sys.version_info >= (3, 11):
        return False
    near = [function, *getattr(function, "__globals__", {}).values()]
    codes = [one.__code__ for one in near if isinstance(one, FunctionType)]
    return any(is_students_file(code.co_filename) and may_loop_on(code, ast.Try) for code in codes)


def _trip(_frame: FrameType, event: str, _detail: object) -> None:
    if event == "line":
        raise Stop


def _ignore(*_: object) -> None:
    """A frame's own trace function is only heeded while the thread has one too."""
