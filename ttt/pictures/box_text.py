"""The words in a node's box: str(position), arranged so that nodes can be told apart."""

import re
from itertools import groupby
from textwrap import wrap
from typing import Any

from ..errors import printable
from ..searching.positions import has_text

_MOST_LINES = 12
_NARROW, _WIDEST = 28, 72  # Letters in a line.

Line = tuple[int, int, str]  # Which part of the text, which line of that part, and its words.


def box_texts(positions: list[Any], letters: int | None) -> list[list[str]]:
    """The lines of each box, wrapped at so many letters or, with None, kept narrow."""
    texts = [_lines_of(position, letters) for position in positions]
    is_too_long = max(map(len, texts)) > _MOST_LINES
    shared = set(texts[0]).intersection(*texts) if is_too_long else set()
    if len(shared) == max(map(len, texts)):
        shared = set()  # The boxes are all alike, so there is nothing else to show.
    return [_shortened(text, shared) for text in texts]


def _lines_of(position: Any, letters: int | None) -> list[Line]:
    name = position.__class__.__name__
    parts = (str(position) if has_text(position) else name).expandtabs().splitlines() or [""]
    if len(parts) > 1:  # It is a drawing, which wrapping would spoil.
        return [(n, 0, _clipped(part)) for n, part in enumerate(parts)]
    # A dataclass or a named tuple is narrowest with a line for each field.
    if letters is None and (fields := re.fullmatch(r"[\w.<>]+\((\w+=.*)\)", parts[0])):
        parts = re.split(r", (?=\w+=)", fields[1])
    return [
        (n, place, line)
        for n, part in enumerate(parts)
        for place, line in enumerate(wrap(part, max(_NARROW, letters or 0)) or [""])
    ]


def _clipped(line: str) -> str:
    return line if len(line) <= _WIDEST else line[: _WIDEST - 1] + "…"


def _shortened(text: list[Line], shared: set[Line]) -> list[str]:
    """Lines that are the same in every box are the first to go."""
    lines = []
    for is_shared, run in groupby(text, shared.__contains__):
        lines += ["…"] if is_shared else [printable(words) for _, _, words in run]
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]
