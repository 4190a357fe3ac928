"""A teacher's own exercise: some cases, and their right values or a model answer."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from math import isclose
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ttt.board import Board
from ttt.errors import BadValue

from .attempt import Attempt, Mistake
from .guard import run_guarded
from .judging import examine
from .output import MOST_KEPT, MOST_SHOWN
from .report import Report
from .twins import remade
from .values import frozen, plain, shown

Arguments = tuple[Any, ...]


class _Outcome(NamedTuple):
    value: Any
    arguments: Arguments  # As the call left them.
    printed: str | None  # None if there was too much to keep.


def compare(attempt: Attempt, model: Any, cases: Iterable[Any], seconds: float) -> Report:
    """`model` is a function, or else the list of its values."""
    calls = _calls(cases)
    if callable(model):
        right = _model_outcomes(model, calls, seconds)
    elif len(model) == len(calls):
        right = [_Outcome(value, call, "") for value, call in zip(model, calls, strict=True)]
    else:
        raise BadValue(f"There are {len(calls)} cases, but expected has {len(model)} values.")
    # A model that never returns anything does its work by printing, or by changing its arguments.
    returns = any(outcome.value is not None for outcome in right)
    prints = not returns and any(outcome.printed != "" for outcome in right)
    if prints and any(outcome.printed is None for outcome in right):
        raise BadValue(
            f"The model answer prints more than {MOST_KEPT:,} characters for one case, which is "
            "too much to compare, so nothing was judged."
        )
    changes = not returns and not _same([outcome.arguments for outcome in right], calls)

    def judge(index: int, _answer: Any) -> None:
        expected, got = right[index], latest[0]
        if (returns or not (prints or changes)) and not _same(got.value, expected.value):
            raise _unequal(expected.value, got.value)
        if prints and got.printed != expected.printed:
            raise _misprinted(expected.printed or "", got.printed)
        if changes and not _same(got.arguments, expected.arguments):
            raise _unequal(expected.arguments, got.arguments, "arguments left as ")

    def ask(index: int) -> Any:
        latest[:] = [_call(attempt, given[index])]
        with suppress(TypeError, ValueError):  # What cannot be copied is judged as it is.
            latest[0] = remade(latest[0], "student", "teacher")
        return latest[0].value

    def exercise(attempt: Attempt) -> None:
        examine(attempt, range(len(calls)), judge, ask=ask, none_is_an_answer=not returns)

    given = remade(calls, "teacher", "student")
    latest: list[_Outcome] = []
    attempt.order = "first"
    return run_guarded(exercise, attempt, seconds)


def values_of(model: Callable[..., Any], cases: Iterable[Any], seconds: float) -> list[Any]:
    values = [outcome.value for outcome in _model_outcomes(model, _calls(cases), seconds)]
    if all(value is None for value in values):
        raise BadValue("The model returns nothing. Set an exercise that returns its result.")
    return values


def _calls(cases: Iterable[Any]) -> list[Arguments]:
    if calls := [case if isinstance(case, tuple) else (case,) for case in cases]:
        return calls
    raise BadValue("cases is empty, so any answer would pass. Give at least one case.")


def _model_outcomes(
    model: Callable[..., Any], calls: list[Arguments], seconds: float
) -> list[_Outcome]:
    outcomes: list[_Outcome] = []

    def exercise(attempt: Attempt) -> None:
        for arguments in calls:
            outcomes.append(_call(attempt, arguments))
            if not _same(_call(attempt, arguments).value, outcomes[-1].value):
                cause = "It is random, or keeps something between calls, or == cannot compare it."
                raise Mistake(f"{shown(outcomes[-1].value)}, as it gave before", cause)

    report = run_guarded(exercise, Attempt(model, getattr(model, "__name__", "model")), seconds)
    if not report:
        raise BadValue(f"The model answer cannot be used, so nothing was judged.\n{report}")
    return outcomes


def _call(attempt: Attempt, arguments: Arguments) -> _Outcome:
    copies = deepcopy(arguments)

    def call(*_: Any) -> Any:
        value = attempt.function(*copies)
        return list(value) if isinstance(value, Iterator) else value

    board = next((argument for argument in arguments if isinstance(argument, Board)), None)
    value = attempt.call(board, *arguments, through=call)
    printed = "\n".join(map(str.rstrip, attempt.printed.getvalue().rstrip().splitlines()))
    return _Outcome(_as_it_is_now(value), copies, None if attempt.printed.is_cut_short else printed)


def _as_it_is_now(value: Any) -> Any:
    """A copy, since a later call may reuse the value. Some values equal only themselves."""
    with suppress(TypeError, ValueError):
        if _same(copy := deepcopy(value), value):
            return copy
    return value


def _unequal(right: Any, got: Any, before: str = "") -> Mistake:
    texts = shown(right), shown(got)
    if texts[0] == texts[1]:  # They differ in a part that is cut off.
        with np.printoptions(threshold=sys.maxsize):
            texts = _where_they_part(repr(right), repr(got))
    return Mistake(before + texts[0], got=before + texts[1])


def _misprinted(right: str, got: str | None) -> Mistake:
    if got is None:
        return Mistake(right[:MOST_SHOWN], got=f"a printout of over {MOST_KEPT:,} characters")
    if max(len(right), len(got)) <= MOST_SHOWN:
        return Mistake(right or "no printout", got="the printout below" if got else "no printout")
    line = os.path.commonprefix([right, got]).count("\n") + 1
    expected, came = (f"at line {line:,}: {text!r}" for text in _where_they_part(right, got))
    return Mistake(expected, got=came)


def _where_they_part(one: str, other: str) -> tuple[str, str]:
    start = max(len(os.path.commonprefix([one, other])) - 30, 0)
    dots = "..." * (start > 0)
    return dots + one[start : start + 90], dots + other[start : start + 90]


def _same(got: Any, right: Any) -> bool:
    """As ==, but looking inside arrays, and allowing for the rounding of floats."""
    got, right = (v.tolist() if isinstance(v, np.ndarray) else plain(v) for v in (got, right))
    if isinstance(right, list | tuple):
        is_alike = isinstance(got, list if isinstance(right, list) else tuple)
        return is_alike and len(got) == len(right) and all(map(_same, got, right))
    if isinstance(right, dict) and isinstance(got, dict):
        return got.keys() == right.keys() and all(_same(got[key], right[key]) for key in right)
    # A whole float, such as 1e18, is not excused for missing a whole number that is right.
    is_rounded = isinstance(right, float) or (isinstance(got, float) and not got.is_integer())
    if is_rounded and isinstance(got, Real) and isinstance(right, Real):
        return isclose(got, right, abs_tol=1e-12) or (got != got and right != right)
    return bool(frozen(got) == frozen(right))
