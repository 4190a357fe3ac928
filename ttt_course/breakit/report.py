"""What break-it concludes, and how it words it."""

import textwrap
from collections.abc import Iterable
from typing import Literal, NamedTuple

Keys = tuple[str, ...]  # Lines to type, without their line ends.
Verdict = Literal["unbroken", "broken", "could not judge", "cannot start"]

NOT_TEXT = b"\xff\xfe".decode(errors="surrogateescape")
END_OF_INPUT = "<end of input>"


class CannotStart(Exception):
    """The command never became a running game."""


class CannotJudge(Exception):
    """The game cannot be followed. The message quotes what it did."""


class OutOfTime(Exception):
    """The review has had all the time that it may take."""


class Finding(NamedTuple):
    """One fault, and the typing that shows it."""

    kind: str
    what: str
    keys: Keys

    @property
    def is_trouble(self) -> bool:
        return self.kind in ("Crash", "Hang")


class Review(NamedTuple):
    """A verdict, the faults that were seen, and the words that end the report."""

    verdict: Verdict
    findings: tuple[Finding, ...]
    conclusion: str

    def __str__(self) -> str:
        findings = [_worded(number, finding) for number, finding in enumerate(self.findings, 1)]
        # An indented line is a quotation, or something to type, and stays whole.
        lines = [row if row[:1] == " " else _wrapped(row) for row in self.conclusion.split("\n")]
        return "\n\n".join([*findings, "\n".join(lines)])


def listed(things: Iterable[str]) -> str:
    """Such as "a, b and c", with no repeats."""
    *others, last = dict.fromkeys(things)
    return f"{', '.join(others)} and {last}" if others else last


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, 88, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def _worded(number: int, finding: Finding) -> str:
    text = _wrapped(f"{number}. {finding.kind}: {finding.what}", "   ")
    keys = "  ".join(map(shown, finding.keys))
    return f"{text}\n   Type, one to a line:  {keys}" if keys else text


def shown(line: str) -> str:
    """A line to type, as a report gives it."""
    if len(line) > 40:
        return f"<{line[0]} typed {len(line):,} times>"
    special = {"": "<Enter alone>", NOT_TEXT: "<the bytes ff fe>", END_OF_INPUT: END_OF_INPUT}
    return special.get(line, f'"{line}"' if " " in line else line)
