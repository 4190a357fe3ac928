"""Reading what a student types in the practice, and judging it against the question."""

import re
from math import inf
from typing import NamedTuple

from ..tracing import Visit
from ..tracing.words import written
from .narration import in_words, own_bound
from .questions import Question
from .steps import so_far

_YES_OR_NO = {"y": True, "yes": True, "cut": True, "n": False, "no": False}
_SPELLINGS = {"\N{MINUS SIGN}": "-", "∞": "inf", "<=": "≤", "=<": "≤", ">=": "≥", "=>": "≥"}
_NUMBER = r"\d{0,20}\.?\d{1,20}|inf(?:inity)?"
_ENTRY = rf"=?([≤≥<>]?)([+-]?)(?:(\d{{1,20}}) (?=\d+/))?({_NUMBER})(?:/([1-9]\d{{0,19}}))?"


class TypedAnswer(NamedTuple):
    value: float | bool
    sign: str = ""  # One of ≤ ≥ < >, if the student gave the value as a bound.


def read_entry(question: Question, text: str) -> TypedAnswer | None:
    """None if the text is not the kind of answer that the question takes."""
    # A space matters only between two figures: 3 3/4 is not 33/4.
    text = re.sub(r"(?<![\d.]) | (?![\d.])", "", " ".join(text.lower().split()))
    if question.kind == "cut":
        return TypedAnswer(_YES_OR_NO[text]) if text in _YES_OR_NO else None
    for typed, meant in _SPELLINGS.items():
        text = text.replace(typed, meant)
    if found := re.fullmatch(_ENTRY, text):
        sign, minus, whole, number, below = found.groups()
        value = int(number) if number.isdecimal() else float(number)
        value = int(whole or 0) + value / int(below) if below else value
        value = -value if minus == "-" else value
        is_near = question.slack and abs(value - question.answer) <= question.slack
        return TypedAnswer(question.answer if is_near else value, sign)
    return None


def fault_in(entry: TypedAnswer, question: Question) -> str:
    """What to tell the student about a wrong entry. Empty if it is right."""
    if entry.value not in (question.answer, question.fail_hard):
        return question.nudge
    if not entry.sign:
        return ""
    node = question.step.node
    if question.kind == "bound":
        return f"The number is right, but {own_bound(node, 0)[0]} is one number, with no sign."
    return _fault_in_sign(entry, node)


def _fault_in_sign(entry: TypedAnswer, node: Visit) -> str:
    """A value comes back as a bound only if it is outside the window, and on that side."""
    alpha, beta = node.window if node.window and node.children else (-inf, inf)
    low, high = node.possible
    is_right = {
        "≥": entry.value >= beta,
        ">": entry.value >= beta and low > entry.value,
        "≤": entry.value <= alpha,
        "<": entry.value <= alpha and high < entry.value,
    }
    if is_right[entry.sign]:
        return ""
    if low == high:
        return f"Check the sign: this node is known to be worth exactly {in_words(node)}."
    way, other = ("higher", "lower") if node.value >= beta else ("lower", "higher")
    why = "the moves that were cut" if node.skipped else "a child that gave only a bound"
    return (
        f"Check the sign: this node is worth {in_words(node)}. It may be just "
        f"{written(node.value, node.board)}, or {why} may make it {way}, but never {other}."
    )


def carry_up(path: tuple[Visit, ...], value: float) -> None:
    """Put a fail-hard value in the record, so that later questions and pictures follow from it.

    Only values outside their windows change, so the search makes the same visits and cuts.
    """
    *above, node = path
    if value != node.value:
        node.value = value
        node.possible = (value, inf) if value >= node.window[1] else (-inf, value)
        carry_up(tuple(above), so_far(above[-1], len(above[-1].children)))
