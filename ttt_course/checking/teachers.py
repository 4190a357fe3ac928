"""A teacher's own exercise: a model answer, and cases to compare the student's on."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from math import isclose
from typing import Any, NamedTuple

import numpy as np

from ttt.board import Board
from ttt.errors import excerpt

from .attempt import Attempt, Mistake
from .guard import run_guarded
from .judging import examine
from .report import Report
from .values import frozen, plain, shown

Arguments = tuple[Any, ...]


class _Outcome(NamedTuple):
    value: Any
    arguments: Arguments  # As the call left them.
    printed: list[str]


def compare(
    attempt: Attempt, model: Callable[..., Any], cases: Iterable[Any], seconds: float
) -> Report:
    calls = [case if isinstance(case, tuple) else (case,) for case in cases]
    if not calls:
        raise ValueError("cases is empty, so any answer would pass. Give at least one case.")
    right = _model_outcomes(model, calls, seconds)
    # A model that never returns anything does its work by printing, or by changing its arguments.
    returns = any(outcome.value is not None for outcome in right)
    prints = not returns and any(outcome.printed for outcome in right)
    changes = not returns and not _same([outcome.arguments for outcome in right], calls)

    def judge(index: int, _answer: Any) -> None:
        expected, got = right[index], latest[0]
        if (returns or not (prints or changes)) and not _same(got.value, expected.value):
            if shown(got.value) == shown(expected.value):  # They differ in a part that is cut off.
                raise Mistake(excerpt(expected.value, 2000), got=excerpt(got.value, 2000))
            raise Mistake(shown(expected.value))
        if prints and got.printed != expected.printed:
            said = "the printout below" if got.printed else "no printout"
            raise Mistake("\n".join(expected.printed) or "no printout", got=said)
        if changes and not _same(got.arguments, expected.arguments):
            left = "arguments left as {}".format
            raise Mistake(left(shown(expected.arguments)), got=left(shown(got.arguments)))

    def ask(index: int) -> Any:
        latest[:] = [_call(attempt, calls[index])]
        return latest[0].value

    def exercise(attempt: Attempt) -> None:
        examine(attempt, range(len(calls)), judge, ask=ask, none_is_an_answer=not returns)

    latest: list[_Outcome] = []
    attempt.order = "first"
    return run_guarded(exercise, attempt, seconds)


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
        raise ValueError(f"The model answer cannot be used, so nothing was judged.\n{report}")
    return outcomes


def _call(attempt: Attempt, arguments: Arguments) -> _Outcome:
    copies = deepcopy(arguments)

    def call(*_: Any) -> Any:
        value = attempt.function(*copies)
        return list(value) if isinstance(value, Iterator) else value

    board = next((argument for argument in arguments if isinstance(argument, Board)), None)
    value = attempt.call(board, *arguments, through=call)
    printed = [line.rstrip() for line in attempt.printed.getvalue().rstrip().splitlines()]
    return _Outcome(
        deepcopy(value) if isinstance(value, list | dict | set) else value, copies, printed
    )


def _same(got: Any, right: Any) -> bool:
    """As ==, but looking inside arrays, and allowing for the rounding of floats."""
    got, right = (v.tolist() if isinstance(v, np.ndarray) else plain(v) for v in (got, right))
    if isinstance(right, list | tuple):
        is_alike = isinstance(got, list if isinstance(right, list) else tuple)
        return is_alike and len(got) == len(right) and all(map(_same, got, right))
    if isinstance(right, dict) and isinstance(got, dict):
        return got.keys() == right.keys() and all(_same(got[key], right[key]) for key in right)
    if isinstance(right, float) and isinstance(got, int | float):
        return isclose(got, right, abs_tol=1e-12) or (got != got and right != right)
    return bool(frozen(got) == frozen(right))
