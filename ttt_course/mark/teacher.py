"""Running a teacher's notebook to learn its calls of check, apart from any student's variables."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ..checking.frames import name_in_cell
from ..checking.report import Report
from ..exercises import check
from ..lessons import EXERCISES
from .session import Session


class Call(NamedTuple):
    options: dict[str, Any]
    variables: dict[str, Any]  # The notebook's own.
    as_they_were: dict[str, Any]  # A later cell may reuse a name that the model needs.

    def make(self, function: Any, exercise: str, seconds: float, patience: float = 1) -> Report:
        """`seconds` is for a call that gives no limit of its own."""
        self.variables.update(self.as_they_were)
        seconds = patience * self.options.get("seconds", seconds)
        options: dict[str, Any] = self.options | {"seconds": seconds}
        return check(function, exercise=exercise, **options)


PLAIN_CALL = Call({}, {}, {})


def exercise_meant(function: Any, exercise: Any, caller: Any, answers: dict[str, str]) -> str:
    """Which exercise a call of check is for."""
    if isinstance(exercise, str) and (exercise in answers or exercise in EXERCISES):
        return exercise
    exercises = {answer: name for name, answer in answers.items()}
    name = name_in_cell(function, caller, [*exercises, *EXERCISES])
    name = name or str(getattr(function, "__name__", type(function).__name__))
    return exercises.get(name, exercise if isinstance(exercise, str) else name)


def learn_calls(
    lesson: dict[str, Any], job: dict[str, Any], tell: Callable[..., None], folder: Path
) -> tuple[dict[str, list[Call]], list[str]]:
    """Each exercise's calls, and what went wrong in the notebook."""
    calls: dict[str, list[Call]] = {name: [] for name in lesson["answers"]}

    def record(function: Any, *, exercise: Any = None, **options: Any) -> Report:
        own = calls.get(exercise_meant(function, exercise, sys._getframe(1), lesson["answers"]), [])
        if hasattr(options.get("cases"), "__iter__") and not isinstance(options["cases"], str):
            options["cases"] = list(options["cases"])
        if options or all(call.options for call in own):
            own.append(Call(options, session.variables, dict(session.variables)))
        return Report("passed", "")

    back, loaded = os.getcwd(), set(sys.modules)
    os.chdir(folder)
    sys.path.append(str(folder))
    session = Session(lesson["title"], job, tell, record)
    session.run(lesson["cells"])
    sys.path.remove(str(folder))
    os.chdir(back)
    for name in set(sys.modules) - loaded:  # The student may have a helpers.py too.
        if str(getattr(sys.modules[name], "__file__", "")).startswith(str(folder)):
            del sys.modules[name]
    return calls, session.troubles + session.errors


def fault_in(calls: list[Call], exercise: str, seconds: float) -> str:
    """Why no student could be marked by these calls, if that is so."""
    for call in calls:
        try:
            call.make(_unwritten, exercise, seconds)
        except (TypeError, ValueError) as error:
            return f"the check of {exercise} cannot be made. {error}"
    return "" if calls else f"the check of {exercise} was not reached."


def _unwritten(*_: object) -> None:
    raise NotImplementedError
