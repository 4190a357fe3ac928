"""Reading a student's notebooks, however damaged, and choosing one for each lesson."""

import ast
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..checking.source import is_stub
from ..syllabus import exercises_by_lesson
from .submissions import Files


class Notebook(NamedTuple):
    name: Path
    cells: list[str]  # The code of each cell. A cell of text has none.


def choose_notebooks(files: Files) -> tuple[dict[int, Notebook], list[str]]:
    """The notebook to mark for each lesson that was handed in, and notes on the choice."""
    notes = []
    copies: dict[int, list[Notebook]] = {}
    for name, path in files.items():
        if path.suffix.lower() in (".zip", ".7z", ".rar", ".gz"):
            notes.append(f"{name} was not opened: unpack it to have it marked.")
        if not re.search(r"\.ipynb(\.json|\.txt)?$", path.name, re.IGNORECASE):
            continue
        cells, is_whole = _read(path)
        lessons = _lessons_in("\n".join(cells))
        if not is_whole:
            notes.append(
                f"{name} is damaged or cut short: {len(cells)} of its cells could be read."
            )
        elif not lessons:
            notes.append(f"{name} has none of the exercises, so it was not marked.")
        for lesson in lessons:
            copies.setdefault(lesson, []).append(Notebook(name, cells))
    chosen = {}
    for lesson, notebooks in sorted(copies.items()):
        *others, chosen[lesson] = sorted(
            notebooks, key=lambda book: (_answers(lesson, book), *lateness(files[book.name]))
        )
        if others:
            tied = _answers(lesson, others[-1]) == _answers(lesson, chosen[lesson])
            notes.append(
                f"Lesson {lesson}: took {chosen[lesson].name}, which "
                f"{'looks the latest' if tied else 'has the most answers'}, "
                f"and not {' or '.join(str(other.name) for other in others)}."
            )
    return chosen, notes


def lateness(path: Path) -> tuple[int, int, str]:
    """Unpacking may give files much the same time, and then "x (2)" is later than "x"."""
    return int(path.stat().st_mtime) // 2, len(path.name), str(path)


def definitions(name: str, source: str) -> list[str]:
    """Each def, class or assignment of this name. It works on code with syntax errors too."""
    start = rf"^(?:(?:def|class) +{name}\b|{name} *=(?!=))"
    return re.findall(rf"{start}.*(?:\n(?:[ \t#)].*|$))*", source, re.MULTILINE)


def is_filled_in(name: str, source: str) -> bool:
    """Whether this code defines the name as anything but a stub."""
    try:
        return not all(is_stub(ast.parse(code).body[0]) for code in definitions(name, source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True  # The stub was sound Python when it was handed out.


def _answers(lesson: int, notebook: Notebook) -> int:
    names = exercises_by_lesson()[lesson]
    return sum(any(is_filled_in(name, cell) for cell in notebook.cells) for name in names)


def _lessons_in(code: str) -> list[int]:
    """The lesson whose exercises this mostly holds. One borrowed function is not a lesson."""
    held = {
        lesson: sum(bool(definitions(name, code)) or f"check({name}" in code for name in names)
        for lesson, names in exercises_by_lesson().items()
    }
    return [
        lesson for lesson, count in held.items() if count and count >= min(3, max(held.values()))
    ]


def _read(path: Path) -> tuple[list[str], bool]:
    """The code of each cell that can be read, and whether that is all of them."""
    try:
        text = path.read_text("utf-8-sig", errors="replace")
    except OSError:
        return [], False
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        return [_code(cell) for cell in json.loads(text)["cells"]], True
    cells = []
    for start in re.finditer(r'\{\s*"(?:attachments|cell_type)"', text):
        with suppress(ValueError, RecursionError):
            cells.append(_code(json.JSONDecoder().raw_decode(text, start.start())[0]))
    return cells, False


def _code(cell: Any) -> str:
    if not isinstance(cell, dict) or cell.get("cell_type") != "code":
        return ""
    return "".join(map(str, cell.get("source") or ""))
