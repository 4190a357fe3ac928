"""What runs inside the kernel, as an extension. It answers the calls of check, and logs them."""

import json
import os
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .. import breakit, exercises
from ..checking.report import Report
from ..checking.source import name_in_cell
from ..checking.twins import notebooks
from ..exercises import check
from ..lessons import EXERCISES
from .precautions import take_precautions

_MOST_TIMED_APART = 10  # Checks of one exercise. Any more may be an endless loop of them.
_TOO_SLOW = " It may be right but slow: a larger --seconds would tell."


def load_ipython_extension(shell: Any) -> None:
    shell.examiner = Examiner(shell, json.loads(Path("job").read_text()))


class Examiner:
    def __init__(self, shell: Any, job: dict[str, Any]) -> None:
        self._shell, self._job, self._pid = shell, job, os.getpid()
        self._log = os.open("log", os.O_WRONLY | os.O_APPEND)
        # The options of each of the teacher's calls, with their variables now and as they were.
        self._calls: dict[str, list[tuple[Any, Any, Any]]] = {
            name: [] if name in job["taught"] else [({}, {}, {})] for name in job["answers"]
        }
        self._last: dict[str, Any] = {}  # The function that was checked, and its report.
        self._times: Counter[str] = Counter()
        self._is_checking = False
        vars(breakit)["break_it"] = lambda *_, **__: None  # The game is marked apart.
        take_precautions(shell, self._tell)

    def begin(self, who: str, folder: str) -> None:
        """Give the teacher's notebook, or the student's, variables and modules of its own."""
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(self._job["teacher"]):
                del sys.modules[name]
        self._shell.init_create_namespaces()
        self._shell.init_sys_modules()
        self._shell.reset()
        os.chdir(Path(self._job[who], folder))
        vars(exercises)["check"] = self._learn if who == "teacher" else self._check
        random.seed(0)
        np.random.seed(0)

    def finish(self, name: str) -> None:
        """An exercise that has not passed a check is tried as the whole notebook leaves it."""
        variables, (checked, seen) = self._shell.user_ns, self._last.get(name, (None, None))
        # After check(judge, exercise=...), the answer is whatever is called judge by now.
        renamed = variables.get(str(getattr(checked, "__name__", "")), checked)
        named = variables.get(self._job["answers"][name])
        for function in filter(callable, [named] if named is renamed else [named, renamed]):
            if seen:
                return
            report = self._examine(name, function)
            # Short of a pass, the report that the student saw stands, unless it is stale.
            is_stale = function is not checked or seen.reason in ("unknown name", "not judged")
            if report or seen is None or (is_stale and report.reason):
                self._record(name, function, seen := report)

    def try_out(self, name: str) -> None:
        """Unless an unwritten answer is "not attempted", the teacher's calls can mark nobody."""
        self._record(name, _unwritten, self._examine(name, _unwritten))

    def play(self, game: str) -> None:
        self._tell(limit=60 * self._job["seconds"])
        found = breakit.review([sys.executable, f"./{game}"], seconds=self._job["seconds"])
        self._tell(verdict=found.verdict, review=str(found))

    def _learn(self, function: Any, *, exercise: Any = None, **options: Any) -> Report:
        if hasattr(options.get("cases"), "__iter__") and not isinstance(options["cases"], str):
            options["cases"] = list(options["cases"])
        if isinstance(options.get("expected"), Iterator):  # It is needed for every check.
            options["expected"] = list(options["expected"])
        name, variables = self._meant(function, exercise), self._shell.user_ns
        if name in self._job["taught"] and (options or all(c[0] for c in self._calls[name])):
            self._calls[name].append((options, variables, dict(variables)))
        return Report("passed", "")

    def _check(self, function: Any, *, exercise: Any = None, **options: Any) -> Report:
        """Their own cases and time limit count for nothing, though they hear how those went."""
        name = self._meant(function, exercise)
        if name in self._calls and callable(function) and not self._is_checking:
            self._record(name, function, report := self._examine(name, function))
            if "cases" not in options:
                return report
        return check(function, exercise=name, **options)

    def _meant(self, function: Any, exercise: Any) -> str:
        if isinstance(exercise, str) and (exercise in self._calls or exercise in EXERCISES):
            return exercise
        by_answer: dict[str, str] = {answer: name for name, answer in self._job["answers"].items()}
        name = name_in_cell(function, sys._getframe(2), [*by_answer, *EXERCISES])
        name = name or str(getattr(function, "__name__", type(function).__name__))
        return by_answer.get(name, exercise if isinstance(exercise, str) else name)

    def _examine(self, name: str, function: Any) -> Report:
        self._times[name] += 1
        if self._times[name] > _MOST_TIMED_APART:
            return self._judge(name, function)
        usual = self._job["seconds"]
        limit = 30 * sum(max(call[0].get("seconds", 0), usual) for call in self._calls[name])
        self._tell(limit=limit)
        try:
            return self._judge(name, function)
        except KeyboardInterrupt:
            stopped = f"{name} was stopped after {limit:g} seconds of checking."
            return Report("failed", stopped, reason="time limit")
        finally:
            self._tell(limit=None)

    def _record(self, name: str, function: Any, report: Report) -> None:
        self._last[name] = function, report
        mark = {"status": report.status, "html": report._repr_html_()}
        mark |= {"case": report.case, "cause": report.cause}
        if report.reason in ("time limit", "memory limit", "not judged"):
            headline = repr(report).partition("\n")[0].removeprefix(f"{name} ")
            is_ours = not any("seconds" in options for options, *_ in self._calls[name])
            advice = _TOO_SLOW * (report.reason == "time limit" and is_ours)
            mark |= {"status": "not judged", "note": headline + advice}
        own_name = str(getattr(function, "__name__", ""))
        self._tell(exercise=name, mark=mark, reason=report.reason, function=own_name)

    def _judge(self, name: str, function: Any, patience: int = 1) -> Report:
        began, worked = time.monotonic(), time.process_time()
        report, self._is_checking = _undecided(name, "the teacher's check was not reached."), True
        try:
            for options, variables, as_they_were in self._calls[name]:
                variables.update(as_they_were)  # A later cell may reuse a name that a model needs.
                seconds = patience * options.get("seconds", self._job["seconds"])
                notebooks.update(teacher=variables, student=self._shell.user_ns)
                if not (report := check(function, exercise=name, **options | {"seconds": seconds})):
                    break
        except Exception as error:  # Its later lines may quote a model, so only the teacher sees.
            lines = str(error).splitlines()
            return _undecided(name, " ".join(lines if function is _unwritten else lines[:1]))
        finally:
            self._is_checking = False
            notebooks.update(teacher={}, student={})
        slowdown = (time.monotonic() - began) / max(time.process_time() - worked, 0.001)
        if report.reason == "time limit" and slowdown > 1.2 and patience == 1:  # A busy machine.
            return self._judge(name, function, min(round(1.5 * slowdown), 10))
        return report

    def _tell(self, **event: Any) -> None:
        if os.getpid() != self._pid:
            os._exit(0)  # A copy that the student's code forked.
        os.write(self._log, json.dumps(event).encode() + b"\n")


def _undecided(name: str, why: str) -> Report:
    return Report("failed", f"{name} could not be judged: {why}", reason="not judged")


def _unwritten(*_: object) -> None:
    raise NotImplementedError
