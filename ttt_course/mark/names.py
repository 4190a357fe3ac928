"""Telling a student's name from the rest of what people call their files and folders."""

import re
from functools import cache

from .course import Course
from .download import ARCHIVE, NOTEBOOK, Entry

# Any other word may be a name. So a word that is missing here leads to a question, not a merge.
_PLAIN_WORDS = """
    answers assignment attempt backup class code copy coursework data download draft env exercises
    files final first fixed homework images lab late latest lesson lessons my new notebook notebooks
    of old original project release second solution solutions source src submissions submitted try
    ttt untitled v venv version week work working
"""
_PLAIN = frozenset(_PLAIN_WORDS.split())
_COPY_MARKS = r"^Copy of | ?\(\d+\)|-Copy\d+| - Copy\b"
_ENDING = rf"(?i){NOTEBOOK}|{ARCHIVE}|\.py$"


def attempt_number(folder: Entry) -> int | None:
    match = re.fullmatch(r"(?i)(?:attempt|vers\w*?)[ _-]*(\d+)(?:\.zip)?", folder.name)
    return int(match[1]) if match and folder.is_folder else None


def owner(entry: Entry, course: Course) -> str:
    """Its name without a lesson's or the marks of a copy, if what is left may be somebody's."""
    stem = re.sub(_COPY_MARKS, "", bare(entry))
    parts = [part.strip(" _-.") for part in _lesson_names(course).split(stem)]
    if len(parts) > 1 and parts[0] and re.fullmatch(r"v?\d{1,2}", parts[-1]):
        parts.pop()
    return " ".join(part for part in parts if part and not _is_plain(part))


def is_only_a_name(entry: Entry, course: Course) -> bool:
    """Whether it is like zoe.ipynb, where "zoe" could as well be what the work is about."""
    return not _lesson_names(course).search(entry.name)


def bare(entry: Entry) -> str:
    return re.sub(_ENDING, "", entry.name)


def _is_plain(text: str) -> bool:
    """A long number is somebody's id, as in lab4_20261001."""
    words = re.findall(r"[^\W\d_]+|\d{3,}", text.lower())
    return bool(words) and _PLAIN.issuperset(words)


@cache
def _lesson_names(course: Course) -> re.Pattern[str]:
    stems = [lesson.file for lesson in course.lessons + Course.of_the_kit().lessons]
    forms = [re.escape(stem).replace("_", "[ _-]") for stem in [*stems, "my_game", "flawed_game"]]
    return re.compile("|".join([*forms, r"lesson[ _-]?\d\d?(?!\d)"]), re.IGNORECASE)
