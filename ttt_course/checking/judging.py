"""Trying an answer on its cases, and naming a cause only when there is evidence for it.

The evidence is a match with a slip: a known wrong answer to the exercise, which the student's
function agrees with on every case tried. Very different code can give the same answers, so a
slip's words say what the answers are, and what the rule is. They give no order.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import unwrap
from itertools import takewhile
from math import isclose
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from ttt.tracing.calls import watching_calls

from .attempt import Attempt, Failure, Judged, Mistake
from .frames import returned_nothing
from .values import either, frozen, is_move, is_number, shown

Case = TypeVar("Case")
# Each is a cause and a wrong answer.
Slips = Mapping[str, Callable[[Case], Any]] | Iterable[tuple[str, Callable[[Case], Any]]]

_MOST_PROBES = 1500
_PROBING_SECONDS = 5
_VARIES = (
    "Asked the same thing twice, it answers differently, as if it kept something between calls, "
    "in a global variable or a default argument."
)


class AnyOf(tuple[Any, ...]):
    """What a slip answers when it leaves the choice open."""


class _Raised(NamedTuple):
    kind: type


def examine(
    attempt: Attempt,
    cases: Sequence[Case],
    judge: Callable[[Case, Any], None],
    slips: Slips[Case] = (),
    *,
    ask: Callable[[Case], Any] | None = None,
    probes: Sequence[Case] | None = None,
    explain: Callable[[Failure], None] | None = None,
    may_vary: bool = False,
    none_is_an_answer: bool = False,
) -> None:
    """Stop at the first case on which `judge` raises Mistake, and look for its cause.

    `ask` calls the function on a case, which is a Board unless it is given. Slips are compared
    on `probes`, for exercises in which some of the cases are slow. `explain` adds to the
    report of a wrong answer, while the call that gave it is still the latest.
    """

    def ask_about(board: Any) -> Any:
        return attempt.call(board, board)

    question = ask or ask_about
    for case in attempt.each(cases):
        try:
            judge(case, question(case))
        except Exception as error:
            # This stands if a later call has to be stopped.
            attempt.failure = failure = attempt.failure_from(error)
            if failure.reason in (None, "not judged") or isinstance(
                error, RecursionError | NotImplementedError
            ):
                raise Judged from None
            if isinstance(error, Mistake) and not failure.cause:
                if attempt.answer is None and not none_is_an_answer:
                    failure.cause = _missing_return(attempt, question, case)
                elif not may_vary and _varies(attempt, question, case):
                    failure.cause = _VARIES
            if may_vary and _sometimes_right(question, judge, case):
                failure.details["Note"] = "Its answer varies: this call fails only sometimes."
            if explain and isinstance(error, Mistake):
                explain(failure)
            if not failure.cause:
                spread = cases if probes is None else probes
                sample = [case, *spread[:100], *spread[100 :: len(spread) // _MOST_PROBES + 1]]
                known = list(slips.items() if isinstance(slips, Mapping) else slips)
                failure.cause = _matching_slip(sample, question, judge, known)
            raise Judged from None


def _outcome(function: Callable[[Case], Any], case: Case) -> Any:
    try:
        return function(case)
    except Exception as error:
        return _Raised(type(error))


def _varies(attempt: Attempt, ask: Callable[[Case], Any], case: Case) -> bool:
    before = shown(attempt.answer)
    return not isinstance(_outcome(ask, case), _Raised) and shown(attempt.answer) != before


def _sometimes_right(
    ask: Callable[[Case], Any], judge: Callable[[Case, Any], None], case: Case
) -> bool:
    give_up = time.process_time() + _PROBING_SECONDS / 5
    tries = takewhile(lambda _: time.process_time() < give_up, range(40))
    return any(_outcome(lambda case: judge(case, ask(case)), case) is None for _ in tries)


def _missing_return(attempt: Attempt, ask: Callable[[Case], Any], case: Case) -> str:
    code = getattr(unwrap(attempt.function), "__code__", None)
    last: list[FrameType] = []

    def note(frame: FrameType, event: str, _detail: object) -> None:
        if event == "return" and frame.f_code is code:
            last[:] = [frame]

    with watching_calls(note):
        _outcome(ask, case)
    if not (last and returned_nothing(last[0])):
        return ""
    printing = " Printing is not returning." if attempt.printed.getvalue() else ""
    return f"In this case the function ends with no return of a value.{printing}"


def _matching_slip(
    cases: list[Case],
    ask: Callable[[Case], Any],
    judge: Callable[[Case, Any], None],
    slips: list[tuple[str, Callable[[Case], Any]]],
) -> str:
    def is_wrong(case: Case, answer: Any) -> bool:
        return isinstance(answer, _Raised) or bool(_outcome(lambda c: judge(c, answer), case))

    def choices(slip: Callable[[Case], Any], case: Case) -> AnyOf:
        answer = _outcome(slip, case)
        return answer if isinstance(answer, AnyOf) else AnyOf([answer])

    give_up, wrong = time.process_time() + _PROBING_SECONDS, 0
    for case in cases:
        answer = _outcome(ask, case)
        slips = [slip for slip in slips if frozen(answer) in map(frozen, choices(slip[1], case))]
        if not slips or time.process_time() > give_up:
            return ""
        wrong += is_wrong(case, answer)
    exact = {cause for cause, slip in slips if not isinstance(_outcome(slip, cases[0]), AnyOf)}
    if exact:  # Two that give the same answers prove neither.
        return exact.pop() if len(exact) == 1 else ""
    for cause, slip in slips:
        # A slip that leaves the choice open also covers answers that are nearly right.
        # It explains only those that go wrong about as often as it would.
        by_chance = 0.0
        for case in cases:
            answers = choices(slip, case)
            by_chance += sum(is_wrong(case, one) for one in answers) / len(answers)
        if wrong >= 0.7 * by_chance:
            return cause
    return ""


def require_number(answer: Any, right: float, expected: str = "") -> None:
    if not (is_number(answer) and answer == right):
        raise Mistake(expected or right, wrong_kind(answer))


def is_near(answer: Any, right: float) -> bool:
    return is_number(answer) and isclose(answer, right, rel_tol=0, abs_tol=1e-6)


def require_near(answer: Any, right: float) -> None:
    if not is_near(answer, right):
        raise Mistake(f"{right:.10g}", wrong_kind(answer))


def require_move(answer: Any, right: Sequence[int], why: str = "") -> None:
    if not is_move(answer, right):
        cause = "A move is an int, and this is a float." if isinstance(answer, float) else ""
        raise Mistake(either(right) + (why and f" ({why})"), cause or wrong_kind(answer))


def wrong_kind(answer: Any) -> str:
    """The cause, if an answer that should be a number is some other kind of thing."""
    if answer is None or is_number(answer) or isinstance(answer, float):
        return ""
    if isinstance(answer, str) and answer in ("CROSSES", "NOUGHTS", "NO_WINNER"):
        return f"One number is needed, and this is text. With no quotes, {answer} is a number."
    return f"One number is needed, and this is of type {type(answer).__name__}."
