"""Finding the answers as a notebook runs, and giving each its mark."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..checking.borrowing import borrowing
from ..exercises import check
from .notebooks import definitions, is_filled_in
from .session import Session

Mark = dict[str, str]  # A status, and perhaps a reason, a report in HTML and a note.

_TOO_SLOW = "It may be right but slow: a larger --seconds would tell."


class _Answer(NamedTuple):
    cell: int
    function: Any
    mark: Mark


class Lesson:
    def __init__(self, job: dict[str, Any], tell: Callable[..., None]) -> None:
        self._job, self._tell = job, tell
        self._session = Session(job, tell)
        self._answers: dict[str, list[_Answer]] = {name: [] for name in job["names"]}
        self._filled = {
            name: [cell for cell, code in enumerate(job["cells"], 1) if is_filled_in(name, code)]
            for name in job["names"]
        }

    def mark(self) -> dict[str, Any]:
        variables = self._session.variables
        for number, source in enumerate(self._job["cells"], 1):
            seen = {name: [variables.get(name)] for name in self._answers}
            for _ in self._session.run_cell(number, source):
                for name, functions in seen.items():
                    if callable(new := variables.get(name)) and new is not functions[-1]:
                        functions.append(new)
            # Checked at once, as the student would, since later cells may reuse their variables.
            for name, functions in seen.items():
                self._take_the_last(number, name, functions[1:])
        marks = {name: self._final_mark(name) for name in self._answers}
        has_failed = any(mark["status"] in ("failed", "missing") for mark in marks.values())
        errors = self._session.errors[:5] if has_failed else []
        return {"marks": marks, "notes": self._session.troubles + errors}

    def _take_the_last(self, cell: int, name: str, functions: list[Any]) -> None:
        """The last definition counts, except that a stub never displaces an attempt."""
        answers, cells = self._answers[name], self._job["cells"]
        if functions and name not in cells[cell - 1] and self._filled[name] and answers:
            # Nor does a namesake that comes with %run my_game.py.
            self._session.variables[name] = answers[-1].function
            return
        # Checking an answer that is about to be replaced would only take time.
        again = [n for n in self._filled[name] if n > cell and f"def {name}(" in cells[n - 1]]
        for index, function in reversed(list(enumerate(functions))):
            mark = {"status": "unchecked"}
            if not (again and cell in self._filled[name]):
                mark = self._check(f"{name} {cell}.{index}", name, function)
            if answers and answers[-1].mark["status"] == "not attempted":
                answers.pop()
            if mark["status"] != "not attempted" or not answers:
                answers.append(_Answer(cell, function, mark))
            self._session.variables[name] = answers[-1].function
            if mark["status"] != "not attempted":
                return

    def _final_mark(self, name: str) -> Mark:
        cells, answers = self._job["cells"], self._answers[name]
        mark = {"status": "missing", "note": "is not defined anywhere in the notebook."}
        if answers:
            cell, function, mark = answers[-1]
            if mark["status"] != "passed" and mark.get("reason") != "time limit":
                # A cell further down may hold a helper, or a mended one.
                later = self._check(f"{name} at the end", name, function)
                if mark["status"] == "unchecked":
                    mark = later
                elif later["status"] == "passed":
                    mark = later | {"note": "passes only after the cells below it have run."}
                elif "note" in mark or mark.get("reason") == "unknown name":  # It lacked a helper.
                    mark = later
        elif any(definitions(name, code) for code in cells):
            mark = {"status": "not attempted"}
        never_ran = [number for number in self._filled[name] if not answers or number != cell]
        if mark["status"] == "not attempted" and never_ran:
            why = f"is written in cell {never_ran[-1]}, but running that did not give a function."
            return {"status": "failed", "note": why}
        notes = [mark.get("note", "")]
        versions = {"".join(definitions(name, cells[a.cell - 1])[-1:]).strip() for a in answers}
        if len(versions) > 1:
            notes.append(f"is defined more than once: the last, in cell {cell}, was marked.")
        if mark["status"] == "passed" and (borrowed := borrowing(name, function)):
            notes.append(f"{borrowed}.")
        return mark | {"note": " It ".join(filter(None, notes))}

    def _check(self, step: str, name: str, function: Any) -> Mark:
        settled: Mark | None = self._job["settled"].get(step)
        if settled and "lost" in settled:
            advice = f" {_TOO_SLOW}" if settled["reason"] == "time limit" else ""
            note = f"{settled['lost']}, while being checked.{advice}"
            return {"status": "failed", "reason": settled["reason"], "note": note}
        if settled:
            return settled
        seconds = self._job["seconds"]
        self._tell(step=step, limit=30 * seconds)
        self._session.variables[name] = function  # Its recursion goes through this name.
        began, worked = time.monotonic(), time.process_time()
        mark = _checked(name, function, seconds)
        slowdown = (time.monotonic() - began) / max(time.process_time() - worked, 0.001)
        if mark.get("reason") == "time limit" and slowdown > 1.2:  # It had only part of a core.
            mark = _checked(name, function, seconds * min(1.5 * slowdown, 10))
        self._tell(step=step, outcome=mark)
        return mark


def _checked(name: str, function: Any, seconds: float) -> Mark:
    np.random.seed(0)  # check seeds only the random module.
    try:
        report = check(function, exercise=name, seconds=seconds)
    except BaseException as error:
        return {"status": "failed", "note": f"could not be judged: the check met {error!r:.100}."}
    mark = {"status": report.status, "reason": report.reason or "", "html": report._repr_html_()}
    headline = repr(report).partition("\n")[0].removeprefix(f"{name} ")
    if report.reason == "time limit":
        mark["note"] = f"{headline} {_TOO_SLOW}"
    elif report.reason == "not judged":
        mark["note"] = headline
    return mark
