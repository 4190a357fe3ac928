"""Running a student's code so that its accidents cannot take the kernel with them.

The code runs on the thread that called check, so nothing of it can outlive its cell. A second
process would be easier to stop, but could not see the notebook's variables.
"""

import builtins
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from random import getstate, seed, setstate  # By name, since students write random.seed = 42.
from types import FrameType
from typing import NoReturn

from ttt.stopping import explain, running_shell

from .attempt import Attempt, Judged
from .brake import Brake, Overrun, Stop, shuts_out_threads
from .frames import is_debugging, is_students
from .report import Reason, Report

# Boards come simplest first, and one more free square means about ten times the work.
_ALLOWED_SLOWDOWN = 30
_MOST_NEW_MEMORY = 2**30
_LONGEST_JUDGING = 30  # Seconds, for our own work on one answer. That too may run their code.
_DEEPEST = 3000  # With a higher limit, an endless recursion can crash Python itself.

# A check borrows print and input from the whole program, so checks take turns.
_one_at_a_time = threading.RLock()
_under_way: list[Attempt] = []


def run_guarded(exercise: Callable[[Attempt], None], attempt: Attempt, seconds: float) -> Report:
    with _one_at_a_time:
        refuse_nesting()
        _under_way.append(attempt)
        try:
            _run(exercise, attempt, seconds)
        finally:
            _under_way.clear()
            attempt.progress.close()
    return attempt.report()


def refuse_nesting() -> None:
    with _one_at_a_time:
        if _under_way:
            raise RuntimeError(
                "check or tournament is called inside the code that is being tried. In a cell, "
                "move it to the left margin. In a player's file, delete it."
            )


def check_under_way() -> Attempt | None:
    """The check that this call is inside. One on another thread is waited for."""
    with _one_at_a_time:
        return next((attempt for attempt in _under_way if attempt.is_a_check), None)


def _run(exercise: Callable[[Attempt], None], attempt: Attempt, seconds: float) -> None:
    memory = _memory_gauge()
    memory_limit = memory() + _MOST_NEW_MEMORY
    if is_debugging():
        attempt.clock = time.process_time  # It stands still at a breakpoint.

    def runaway() -> Overrun | None:
        allowed = max(seconds, _ALLOWED_SLOWDOWN * attempt.slowest_call)
        if attempt.time_in_call() > allowed:
            advice = attempt.if_slow or (
                "It may be in a loop that never ends. If it is only slow, it may well be right: "
                f"add seconds={10 * allowed:g} to the call of check."
            )
            headline = f"did not return within {allowed:.3g} seconds, so it was stopped."
            return "time limit", headline, advice
        if time.process_time() > attempt.give_up or attempt.time_since_call() > _LONGEST_JUDGING:
            return "not judged", "could not be judged: reading its answer took too long.", ""
        if memory() > memory_limit:
            advice = "Look for a loop that never ends, or a list that only grows."
            headline = "took more than a gigabyte of memory, so it was stopped."
            return "memory limit", headline, advice
        return None

    def stop(frame: FrameType | None, reason: Reason, headline: str, advice: str) -> NoReturn:
        attempt.stopped(frame, reason, headline, advice)
        brake.apply(frame)

    def judge() -> None:
        try:
            exercise(attempt)
        except Judged:
            pass
        except Stop:
            raise
        except BaseException as error:
            attempt.failure = attempt.failure or attempt.failure_from(error)

    brake = Brake(runaway, stop)
    try:
        with _sealed_off(attempt, stop), suppress(Stop):
            brake.run(judge, must_trace=shuts_out_threads(attempt.function))
    except KeyboardInterrupt as interruption:
        advice = "Nothing was judged. Run the cell again to check it."
        if attempt.arguments or attempt.typed:
            advice = f"Nothing was judged. To see if it is stuck, run: {attempt.latest_call()}"
        own_calls = [call for call in brake.interrupted_at if is_students(call[0])]
        explain(interruption, own_calls, advice)
        raise


def _memory_gauge() -> Callable[[], int]:
    try:
        import psutil
    except ImportError:
        return lambda: 0
    process = psutil.Process()
    return lambda: process.memory_info().rss


@contextmanager
def _sealed_off(
    attempt: Attempt, stop: Callable[[FrameType, Reason, str, str], NoReturn]
) -> Iterator[None]:
    """Catch what is printed, stand in for input() and exit(), and make chance repeatable."""

    def no_input(*_args: object, **_options: object) -> NoReturn:
        stop(sys._getframe(), "input", "called input().", "All that it needs is in its arguments.")

    def no_breakpoint(*_args: object, **_options: object) -> NoReturn:
        advice = "A check cannot wait for typing. To debug this call, run it in a cell of its own."
        stop(sys._getframe(), "input", "called breakpoint().", advice)

    def no_exit() -> NoReturn:
        stop(sys._getframe(), "exit", "called exit().", "Use return instead.")

    class Discard(io.StringIO):
        def write(self, text: str) -> int:
            return len(text)

    stand_ins: list[tuple[object, str, object]] = [
        (sys, "stdout", attempt.printed),
        (sys, "stderr", Discard()),
        (sys, "stdin", io.StringIO()),  # exit() closes it.
        (builtins, "input", no_input),
        (sys, "breakpointhook", no_breakpoint),
    ]
    if shell := running_shell():
        stand_ins.append((shell.display_pub, "publish", lambda *_, **__: None))
        stand_ins.append((shell.display_pub, "clear_output", lambda *_, **__: None))
        if hasattr(shell, "ask_exit"):
            stand_ins.append((shell, "ask_exit", no_exit))
    with ExitStack() as undo:
        for owner, name, stand_in in stand_ins:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, stand_in)
        undo.callback(setstate, getstate())
        seed(0)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(min(sys.getrecursionlimit(), _DEEPEST))
        yield
