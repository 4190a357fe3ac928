"""Giving each answer in a notebook its mark.

There is one rule. An exercise is checked where the student last called check on it, and again at
the end if they never did or it did not pass there.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any

from ..checking.borrowing import borrowing
from ..checking.report import Report
from ..exercises import check
from ..lessons import EXERCISES
from .session import Session
from .teacher import PLAIN_CALL, Call, exercise_meant, fault_in, learn_calls

Mark = dict[str, Any]  # A status, and perhaps a reason, a report in HTML and a note.

_TOO_SLOW = "It may be right but slow: a larger --seconds would tell."
_MOST_TIMED_APART = 5  # Checks of one answer by one statement, which may be an endless loop.


def mark_notebook(job: dict[str, Any], tell: Callable[..., None], teachers: Path) -> dict[str, Any]:
    """With no cells, the job is to try the teacher's own calls."""
    calls = {name: [PLAIN_CALL] for name in job["answers"]}
    troubles: list[str] = []
    for lesson in job["lessons"]:
        learnt, troubles = learn_calls(lesson, job, tell, teachers)
        calls |= learnt
    sys.path.append("")  # Last, or a student's random.py would hide the real one.
    if "trial" in job["settled"]:
        return {"faults": [f"a check {job['settled']['trial']['lost']}."], "notes": troubles}
    if job["cells"] is None:
        tell(step="trial", limit=30 * job["seconds"] * len(calls))
        faults = [fault_in(own, name, job["seconds"]) for name, own in calls.items()]
        return {"faults": list(filter(None, faults)), "notes": troubles}
    return _Marker(job, tell, calls).mark()


class _Marker:
    def __init__(
        self, job: dict[str, Any], tell: Callable[..., None], calls: dict[str, list[Call]]
    ) -> None:
        self._job, self._tell, self._calls = job, tell, calls
        self._session = Session("cell", job, tell, self._students_check)
        self._last: dict[str, tuple[Any, Mark]] = {}  # What was last checked, and how it did.
        self._times: Counter[tuple[str, str]] = Counter()
        self._is_checking = False

    def mark(self) -> dict[str, Any]:
        self._session.run(self._job["cells"])
        marks = {name: self._final_mark(name) for name in self._job["answers"]}
        has_failed = any(mark["status"] in ("failed", "missing") for mark in marks.values())
        notes = self._session.troubles + (self._session.errors[:5] if has_failed else [])
        return {"marks": marks, "notes": notes, "unsound": self._session.unsound}

    def _students_check(self, function: Any, *, exercise: Any = None, **options: Any) -> Report:
        """Their own cases and time limit count for nothing."""
        name = exercise_meant(function, exercise, sys._getframe(1), self._job["answers"])
        if self._is_checking or not callable(function):
            return check(function, exercise=name, **options)  # Which says what is wrong.
        if name not in self._job["answers"]:
            return Report("passed", "")
        self._times[self._session.step, name] += 1
        count = self._times[self._session.step, name]
        if count > _MOST_TIMED_APART:
            mark = self._judge(name, function)
        else:
            mark = self._check(f"{self._session.step} {name} {count}", name, function)
            self._session.start_the_clock()
        self._last[name] = function, mark
        return Report(mark["status"], "", reason=mark.get("reason"))

    def _final_mark(self, name: str) -> Mark:
        checked, mark = self._last.get(name, (None, {"status": "missing"}))
        if mark["status"] == "passed":
            return mark
        variables = self._session.variables
        # After check(judge, exercise=...), the answer is whatever is called judge by now.
        own_name = str(getattr(checked, "__name__", ""))
        finals = [variables.get(self._job["answers"][name]), variables.get(own_name, checked)]
        for index, function in enumerate(finals[: 1 + (finals[0] is not finals[1])]):
            if callable(function):
                later = self._check(f"{name} at the end {index}", name, function)
                if later["status"] == "passed":
                    note = "passes only after the cells below its check have run." * bool(checked)
                    return later | {"note": " It ".join(filter(None, [note, later.get("note")]))}
                if _tells_more(later, mark, is_new=function is not checked and not index):
                    mark = later
        return mark

    def _check(self, step: str, name: str, function: Any) -> Mark:
        if not self._calls[name]:
            return {
                "status": "failed",
                "note": "could not be judged: the teacher's check did not run.",
            }
        settled: Mark | None = self._job["settled"].get(step)
        if settled and "lost" in settled:
            advice = f" {_TOO_SLOW}" if settled["reason"] == "time limit" else ""
            note = f"{settled['lost']}, while being checked.{advice}"
            return {"status": "failed", "reason": settled["reason"], "note": note}
        if settled:
            return settled
        limits = [
            max(call.options.get("seconds", 0), self._job["seconds"]) for call in self._calls[name]
        ]
        self._tell(step=step, limit=30 * sum(limits))
        began, worked = time.monotonic(), time.process_time()
        mark = self._judge(name, function)
        slowdown = (time.monotonic() - began) / max(time.process_time() - worked, 0.001)
        if mark.get("reason") == "time limit" and slowdown > 1.2:  # It had only part of a core.
            mark = self._judge(name, function, min(ceil(1.5 * slowdown), 10))
        self._tell(step=step, outcome=mark)
        return mark

    def _judge(self, name: str, function: Any, patience: float = 1) -> Mark:
        self._is_checking, passes = True, ""
        try:
            for call in self._calls[name]:
                if not (report := call.make(function, name, self._job["seconds"], patience)):
                    break
                passes += report._repr_html_()
        except BaseException as error:
            return {
                "status": "failed",
                "note": f"could not be judged: the check met {error!r:.100}.",
            }
        finally:
            self._is_checking = False
        html = passes if report else report._repr_html_()
        mark = {"status": report.status, "reason": report.reason, "html": html}
        headline = repr(report).partition("\n")[0].removeprefix(f"{name} ")
        if report.reason == "time limit":
            mark["note"] = headline if "seconds" in call.options else f"{headline} {_TOO_SLOW}"
        elif report.reason == "not judged":
            mark["note"] = headline
        elif report and name in EXERCISES and (borrowed := borrowing(name, function)):
            mark["note"] = f"{borrowed}."
        return mark


def _tells_more(later: Mark, earlier: Mark, is_new: bool) -> bool:
    """Where neither is a pass, the report that the student saw stands, unless it is stale."""
    if earlier["status"] != "failed":
        return True
    lacked_a_helper = earlier.get("reason") in ("unknown name", "not judged")
    return later["status"] == "failed" and (is_new or lacked_a_helper)
