"""check(my_function) tries a student's answer, and shows the simplest case that it gets wrong."""

import sys
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

from ttt.errors import BadType, BadValue, excerpt

from .checking.attempt import Attempt
from .checking.guard import run_guarded
from .checking.report import Reason, Report
from .checking.source import functions_of, name_in_cell
from .checking.teachers import compare
from .checking.values import require_seconds
from .lessons import EXERCISES

_passed: dict[str, object] = {}  # By exercise, the answer in its latest check, if that passed.


def check(
    function: Callable[..., Any],
    *,
    seconds: float = 10,
    against: Callable[..., Any] | None = None,
    cases: Iterable[Any] | None = None,
    expected: Iterable[Any] | None = None,
    exercise: str | None = None,
) -> Report:
    """Try an answer. The report is true if it passed, so `assert check(answer)` is a test.

    The function's name says which exercise it answers, unless `exercise` does. For an exercise
    of your own, give some cases, each one argument or a tuple of them, and either the value
    that is `expected` for each or a model answer to check `against`.
    One call may take `seconds`, or longer if the calls on simpler cases were slow too.

    >>> check(lambda n: n + n, against=lambda n: 2 * n, cases=[0, 1, 7], exercise="double")
    double passed all 3 cases.
    """
    if not callable(function):
        raise BadType(
            f"check takes the function itself, as in check(my_winner), not {excerpt(function)}."
        )
    require_seconds(seconds)
    if not isinstance(exercise, str | None):
        raise BadType(f'exercise is a name, such as "my_winner", not {excerpt(exercise)}.')
    own_name = getattr(function, "__name__", type(function).__name__)
    if against is None and cases is None and expected is None:
        name = exercise or name_in_cell(function, sys._getframe(1), EXERCISES) or own_name
        if name not in EXERCISES:
            raise BadValue(
                f"There is no exercise called {excerpt(name)}. Give your function the name of "
                'one, or say which it answers, as in check(function, exercise="my_winner"). '
                f"The exercises are {', '.join(EXERCISES)}."
            )
        return _check_exercise(function, name, seconds)
    if expected is None and not callable(against):
        raise BadType(
            f"With cases, against is the model function, not {excerpt(against)}. "
            "Or give the right values as expected."
        )
    if expected is not None and against is not None:
        raise BadType("Give against or expected, and not both.")
    if isinstance(cases, str) or not isinstance(cases, Iterable):
        raise BadType(f"cases is a list of cases to try, not {excerpt(cases)}.")
    if expected is None:
        return compare(Attempt(function, exercise or own_name), against, cases, seconds)
    if isinstance(expected, str | Set | Mapping) or not isinstance(expected, Iterable):
        raise BadType(f"expected is a list of values, one a case, not {excerpt(expected)}.")
    if isinstance(cases, Set):
        raise BadType("With expected, cases is a list. A set has no order.")
    return compare(Attempt(function, exercise or own_name), list(expected), cases, seconds)


def has_passed(name: str, function: object) -> bool:
    return name in _passed and _passed[name] is function


def _check_exercise(function: Callable[..., Any], name: str, seconds: float) -> Report:
    _passed.pop(name, None)
    attempt = Attempt(function, name)
    attempt.watcher.is_sampling = True
    if run_guarded(EXERCISES[name], attempt, seconds):
        _passed[name] = function
    failure = attempt.failure
    if failure and _is_fault(failure.reason) and (helper := _failing_helper(attempt, seconds)):
        then = "fails this case." if failure.reason == "wrong answer" else failure.headline
        failure.headline = (
            f"uses {helper}, which fails its own check, so mend that first. For now it {then}"
        )
        failure.cause = ""  # What was seen may be the helper's doing.
    return attempt.report()


def _failing_helper(attempt: Attempt, seconds: float) -> str | None:
    """Another exercise whose answer this one was seen to call, and which is wrong."""
    seen = attempt.watcher.seen
    if attempt.watcher.borrowed:  # That is its own fault, whatever else it calls.
        return None
    used = set(seen) - {function.__code__ for function in functions_of(attempt.function)}
    for other in [name for name in EXERCISES if name != attempt.name]:
        for variables in {id(seen[code]): seen[code] for code in used}.values():
            helper = variables.get(other)
            if callable(helper) and used & {one.__code__ for one in functions_of(helper)}:
                report = run_guarded(EXERCISES[other], Attempt(helper, other), seconds)
                if _is_fault(report.reason):
                    return other
    return None


def _is_fault(reason: Reason | None) -> bool:
    return reason not in (None, "not judged")
