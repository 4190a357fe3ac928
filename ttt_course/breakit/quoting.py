"""Saying what a game asked and did, and what to try next."""

import json
import math
import re

from ttt.errors import printable

from .english import Names
from .report import CannotJudge, shown
from .runs import ProgramRun

_WORD = re.compile(r"[^\W\d_xXoO]{2}|[^\W\d_]{4}")  # A board's rows have none.


def quoted(text: str, most: int = 3) -> str:
    """The last few lines of a text that have words in them, or failing that its last line."""
    lines = list(dict.fromkeys(filter(None, (" ".join(row.split()) for row in text.splitlines()))))
    chosen = list(filter(_WORD.search, lines))[-most:] or lines[-1:]
    short = (line if len(line) <= 100 else f"{line[:60]} ... {line[-35:]}" for line in chosen)
    return "  ".join(f'"{printable(line)}"' for line in short) or "(it prints nothing)"


def dialogue(run: ProgramRun) -> str:
    """A run as indented lines: each line that was typed, and the reply to it."""
    keys = [shown(key) for key in run.keys[: run.read]]
    if len(run.replies) > len(keys):
        labels = ["At the start", *(f"After {key}" for key in keys)]
        rows = [f"{label}:  {quoted(run.replies[i])}" for i, label in enumerate(labels)]
    else:  # It held its output back, so nothing shows which line each part answers.
        rows = [f"Given {'  '.join(keys)}:  {quoted(''.join(run.replies), 6)}"]
    if run.errors.strip() and not run.trouble:
        rows.append(f"On standard error:  {quoted(run.errors)}")
    if run.trouble:
        what = "" if run.status is None else "it crashes: "
        rows.append(f"Then {what}{run.trouble.evidence}.")
    elif run.read < len(run.keys):
        rows.append("Then it ends.")
    return "\n".join(f"   {row}" for row in rows)


def too_slow(run: ProgramRun, seconds: float) -> CannotJudge:
    return CannotJudge(
        f"it gave no answer in {seconds:g} s, and nothing shows whether that is a pause or a "
        f"hang.\n{dialogue(run)}\n{wait_longer(seconds)}"
    )


def erratic(one: ProgramRun, other: ProgramRun) -> CannotJudge:
    return CannotJudge(
        "it does not play the same way each time, and break-it needs the same lines to give the "
        f"same game. One run went:\n{dialogue(one)}\nAnother went:\n{dialogue(other)}"
    )


def wait_longer(seconds: float) -> str:
    longer = max(30, math.ceil(3 * seconds))
    return "To wait longer:\n" + _both_forms(f"--seconds {longer}", f"seconds={longer}")


def give_names(names: Names) -> str:
    words = " ".join(f'"{name}"' if " " in name else name for name in names)
    return _both_forms(f"--names {words}", f"names={json.dumps(names)}")


def _both_forms(flag: str, argument: str) -> str:
    return (
        f"   In a notebook, add to the call of break_it:  {argument}\n"
        f"   In a terminal, add straight after ttt break-it:  {flag}"
    )
