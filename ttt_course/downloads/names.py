"""Telling a student's name from the rest of what people call their files and folders."""

import re
from collections.abc import Iterable

from .unpacking import ARCHIVE

# Any other word may be a name. So a word that is missing here leads to a question, not a merge.
_PLAIN_WORDS = """
    answers assignment attempt backup class code copy coursework data download draft env exercises
    files final first fixed homework images lab late latest lesson lessons my new notebook notebooks
    of old original part project release second solution solutions source src submissions submitted
    try ttt untitled v venv version week work working
"""
_PLAIN = frozenset(_PLAIN_WORDS.split())
_COPY_MARKS = r"^Copy of | ?\(\d+\)|-Copy\d+| - Copy\b"


def titles_in(stems: Iterable[str]) -> re.Pattern[str]:
    """What finds the names of the files that were handed out, however they have been respelt."""
    forms = [re.escape(stem).replace("_", "[ _-]") for stem in stems]
    return re.compile("|".join([*forms, r"lesson[ _-]?\d\d?(?!\d)"]), re.IGNORECASE)


def owner(name: str, titles: re.Pattern[str]) -> str:
    """A name without a lesson's or the marks of a copy, if what is left may be somebody's."""
    parts = [part.strip(" _-.") for part in titles.split(uncopied(name))]
    if len(parts) > 1 and parts[0] and re.fullmatch(r"v?\d{1,2}", parts[-1]):
        parts.pop()
    return " ".join(part for part in parts if part and not _is_plain(part))


def bare(name: str) -> str:
    return re.sub(rf"{ARCHIVE}|\.ipynb(\.\w+)?$|\.py$", "", name)


def uncopied(name: str) -> str:
    return re.sub(_COPY_MARKS, "", bare(name))


def is_a_groups(name: str) -> bool:
    return bool(re.search(r"(?i)(?<![a-z])(group|team|section|tutorial)(?![a-z])", name))


def attempt_number(name: str) -> int:
    match = re.fullmatch(r"(?i)(?:attempt|vers\w*?)[ _-]*(\d+)(?:\.zip)?", name)
    return int(match[1]) if match else 0


def _is_plain(text: str) -> bool:
    """A long number is somebody's id, as in lab4_20261001."""
    words = re.findall(r"[^\W\d_]+|\d{3,}", text.lower())
    return bool(words) and _PLAIN.issuperset(words)
