"""Reading a student's notebooks, however damaged, and choosing one for each exercise."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..checking.source import is_stub
from ..syllabus import checks_made_by, names_set_by, outside_definitions, parse_cell
from .course import Course, Lesson
from .download import is_notebook

Files = dict[Path, Path]  # From the name that the student gave a file, to where it is.

_UNREADABLE = (OSError, ValueError, RecursionError, MemoryError)


@dataclass(eq=False)
class Notebook:
    cells: list[str]  # The code of each cell. A cell of text has none.
    is_whole: bool
    lessons: list[Lesson]  # Those that it is a copy of. One borrowed function is not a lesson.
    filled: dict[str, int]  # The exercises that are more than a stub, and the last such cell.
    as_text: dict[str, int]  # Those that are defined in a cell of text.
    mentioned: set[str]
    own: list[str]  # Exercises that it checks against a model, as a teacher's own are.


@cache
def read(path: Path, course: Course) -> Notebook:
    cells, is_whole = _cells(path)
    code = [source if is_code else "" for is_code, source in cells]
    filled: dict[str, int] = {}
    held, as_text, mentioned = set(), {}, set()
    answers = course.answers
    for number, (is_code, source) in enumerate(cells, 1):
        words = set(re.findall(r"\w+", source))
        for name in (name for name in answers if {name, answers[name]} & words):
            mentioned.add(name)
            if is_code and (written := _written(source, name, answers[name])) is not None:
                held.add(name)
                filled |= {name: number} if written else {}
            elif not is_code and _has_heading(source, answers[name]):
                held.add(name)
                as_text[name] = number
    counts = {lesson: len(held.intersection(lesson.answers)) for lesson in course.lessons}
    enough = max(min(3, max(counts.values())), 1)
    lessons = [one for one, count in counts.items() if count >= min(enough, len(one.answers))]
    # Outside its own lesson, my_move = 5 is only a variable.
    home, text = {name for lesson in lessons for name in lesson.answers}, "\n".join(code)
    for name in filled.keys() - home:
        is_checked = re.search(rf"check\(.*\b{re.escape(name)}\b", text)
        if not (is_checked or _has_heading(text, answers[name])):
            del filled[name]
    own = [name for source in code for name in _own_exercises(source) if name not in answers]
    return Notebook(code, is_whole, lessons, filled, as_text, mentioned, own)


def read_all(files: Files, course: Course) -> dict[Path, Notebook]:
    return {name: read(path, course) for name, path in files.items() if is_notebook(name.name)}


def choose_notebooks(files: Files, course: Course) -> tuple[dict[str, Path], list[str]]:
    """The notebook in which to mark each exercise that was handed in, and notes on the choice."""
    books = read_all(files, course)
    chosen, notes = {}, []
    for lesson in course.lessons:
        answered = {name: len(book.filled.keys() & lesson.answers) for name, book in books.items()}
        copies = [name for name in books if lesson in books[name].lessons]
        ranked = sorted(books, key=lambda n: (n in copies, answered[n], lateness(files[n])))
        for exercise in lesson.answers:
            homes = [name for name in ranked if exercise in books[name].filled]
            if homes := homes or (ranked if copies else []):
                chosen[exercise] = homes[-1]
                if copies and homes[-1] != ranked[-1]:
                    notes.append(
                        f"{exercise} was marked in {homes[-1]}, which has an answer to it."
                    )
        if others := [name for name in ranked[:-1] if name in copies]:
            is_tied = answered[others[-1]] == answered[ranked[-1]]
            notes.append(
                f"{lesson.title}: took {ranked[-1]}, which "
                f"{'looks the latest' if is_tied else 'has the most answers'}, "
                f"and not {' or '.join(map(str, others))}."
            )
    for name, book in books.items():
        if not book.is_whole:
            count = len(book.cells)
            notes.append(f"{name} is damaged or cut short: {count} of its cells could be read.")
        elif not book.lessons:
            notes.append(f"{name} has none of the exercises, so it was not marked.")
    return chosen, notes


def lateness(path: Path) -> tuple[int, int, str]:
    """Unpacking may give files much the same time, and then "x (2)" is later than "x"."""
    return int(path.stat().st_mtime) // 2, len(path.name), path.name


@cache
def _written(source: str, exercise: str, answer: str) -> bool | None:
    """Whether a cell answers an exercise, only sets it (False), or does neither (None)."""
    try:
        code = parse_cell(source, "")
        checked = [check.answer for check in checks_made_by(code) if check.exercise == exercise]
        nodes = [node for node in outside_definitions(code) if answer in _names_given_by(node)]
    except _UNREADABLE:
        return _has_heading(source, answer) or None  # The stub was sound when it was handed out.
    if not (nodes or checked):
        return None
    return not all(map(is_stub, nodes)) or any(name != answer for name in checked)


def _own_exercises(source: str) -> list[str]:
    with suppress(*_UNREADABLE):
        checks = checks_made_by(parse_cell(source, "")) if "against" in source else ()
        return [check.exercise for check in checks if check.exercise and check.model is not None]
    return []


def _names_given_by(node: ast.AST) -> list[str]:
    return [node.asname or node.name] if isinstance(node, ast.alias) else list(names_set_by(node))


def _has_heading(source: str, name: str) -> bool:
    return bool(re.search(rf"^[#> \t]*(def|class) +{name}\b", source, re.MULTILINE))


def _cells(path: Path) -> tuple[list[tuple[bool, str]], bool]:
    """Each cell that can be read, with whether it is code; and whether that is all of them."""
    text = path.read_text("utf-8-sig", errors="replace")
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        return [_cell(cell) for cell in json.loads(text)["cells"]], True
    cells = []
    for start in re.finditer(r'\{\s*"(?:attachments|cell_type)"', text):
        with suppress(ValueError, TypeError, RecursionError):
            cells.append(_cell(json.JSONDecoder().raw_decode(text, start.start())[0]))
    return cells, False


def _cell(cell: Any) -> tuple[bool, str]:
    if not isinstance(cell, dict):
        return False, ""
    return cell.get("cell_type") == "code", "".join(map(str, cell.get("source") or ""))
