"""Marking all that one student handed in."""

import hashlib
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from ..checking.report import Report, Status
from ..downloads.names import uncopied
from ..downloads.submissions import Files, Submission
from . import kernel
from .course import GAME, Course, Lesson, is_game, is_notebook
from .notebooks import Notebook, read
from .records import MISSING, NOT_JUDGED, Mark, Marks
from .verdicts import mark_for, troubles

_LARGEST_UNNAMED = 20 * 2**20  # A larger file is copied only if the notebook names it.
_GAMES_LOOK: dict[str, Status] = {"unbroken": "passed", "broken": "failed"}


def try_the_teachers_checks(course: Course, seconds: float) -> None:
    for lesson in (lesson for lesson in course.lessons if lesson.cells):
        steps = _teachers_steps(lesson) | {name: _call("try_out", name) for name in lesson.answers}
        events = kernel.run(steps, _job([lesson], seconds), {}, course.own_files)
        for name in lesson.answers:
            if (mark := mark_for(name, name, Notebook({}), events)).status != "not attempted":
                fault = f"in {lesson.file}.ipynb, {name} {mark.note}"
                raise OSError("\n".join([fault, *troubles(events, True)]))


def mark_student(
    course: Course, seconds: float, expected: set[Lesson], student: Submission
) -> tuple[Marks, list[str]]:
    """Marks and notes. What cannot be read may be any of the `expected` lessons."""
    names = sorted(student.files, key=student.lateness)
    books = {name: read(student.files[name]) for name in names if is_notebook(name.name)}
    found = {name: _mark_notebook(name, student.files, course, seconds) for name in books}
    marks, notes = _choose(found, course)
    left_out = dict(student.left_out)
    for name, book in books.items():
        if book.fault or not found[name]:
            left_out[name] = f"unreadable ({book.fault})" if book.fault else "none of the lessons"
    for name in left_out:
        if left_out[name].startswith(("unreadable", "a zip", "an archive")):
            unread = Mark(
                NOT_JUDGED, f"could not be judged: {name} cannot be read.", file=str(name)
            )
            for lesson in course.lessons_in(student.files.get(name, name)) or expected:
                if not any(marks[one].is_attempt for one in lesson.answers if one in marks):
                    marks |= dict.fromkeys(lesson.answers, unread)
    games = [name for name in names if course.has_game and is_game(name.name)]
    # my_game.py is the game, and my_game_tools.py is not, whichever is the later.
    games.sort(key=lambda name: -len(uncopied(name.name).rstrip("-0123456789")))
    if games:
        marks[GAME] = _mark_game(games[-1], student.files, seconds)
    for name in {path: name for name, path in reversed(student.files.items())}.values():
        if name not in (*books, *games[-1:]):
            left_out[name] = "no notebook" + f", and not the {GAME} that was taken" * bool(games)
    for why in dict.fromkeys(left_out.values()):
        own = sorted(str(name) for name in left_out if left_out[name] == why)
        notes.append(f"Not marked, being {why}: {', '.join(own)}.")
    return marks, notes + ["No lesson was found."] * (not marks)


def _choose(found: dict[Path, Marks], course: Course) -> tuple[Marks, list[str]]:
    """Of two copies of a lesson, the one with more answers, or else the later, which comes last."""
    marks, notes = {}, []
    for lesson in course.lessons:
        own = {file: [m[name] for name in lesson.answers if name in m] for file, m in found.items()}
        ranked = sorted(own, key=lambda file: sum(mark.is_attempt for mark in own[file]))
        for name in lesson.answers:
            if offers := [found[file][name] for file in reversed(ranked) if name in found[file]]:
                marks[name] = max(offers, key=lambda mark: mark.weight)
        if (copies := [str(file) for file in ranked if own[file] and not own[file][0].is_stray])[
            1:
        ]:
            notes.append(
                f"{lesson.title}: took {copies[-1]}, the latest with the most answers, and "
                f"{' or '.join(copies[:-1])} only for an answer that it lacks."
            )
    return marks, notes


def _mark_notebook(file: Path, files: Files, course: Course, seconds: float) -> Marks:
    book = read(files[file])
    lessons = [one for one in course.lessons if any(map(book.mentions, one.answers.values()))]
    if not lessons:
        return {}
    job = _job(lessons, seconds)
    steps = {step: code for one in lessons for step, code in _teachers_steps(one).items()}
    steps |= {"the start": _call("begin", "student", str(file.parent))} | book.code
    steps |= {name: _call("finish", name) for name in job["answers"]}
    beside = {file.parent / name: path for name, path in course.handed_out.items()} | files
    events = kernel.run(steps, job, _needed(beside, book), course.own_files)
    marks = {name: mark_for(name, answer, book, events) for name, answer in job["answers"].items()}
    defined = {name for cell in book.cells.values() for name in cell.defines}
    held = {
        n for n, mark in marks.items() if mark.status != MISSING or job["answers"][n] in defined
    }
    home = {name for lesson in course.copied(held) for name in lesson.answers}
    for name in home - held:
        if not (course.is_a_teachers or book.mentions(name)):
            marks[name] = Mark("")  # Their copy of the lesson is older than this exercise.
    has_failed = any(marks[name].status in ("failed", MISSING, NOT_JUDGED) for name in home)
    notes = [f"{file}: {note}" for note in troubles(events, has_failed)]
    modules = [
        path for name, path in files.items() if name.suffix == ".py" and book.mentions(name.stem)
    ]
    work = _fingerprint("\n".join(book.code.values()).encode(errors="replace"), modules)
    return {
        name: replace(mark, notes=notes, file=str(file), work=work, is_stray=name not in home)
        for name, mark in marks.items()
        if name in home or mark.is_attempt
    }


def _mark_game(file: Path, files: Files, seconds: float) -> Mark:
    steps = {"the start": _call("begin", "student", str(file.parent))}
    steps["break-it"] = _call("play", file.name)
    last = kernel.run(steps, _job([], seconds), _needed(files, Notebook({})), {})[-1]
    if "error" in last:
        raise OSError(f"break-it {last['error']}")
    verdict = last.get("verdict", "could not judge")
    review = last.get("review") or f"break-it {last.get('stopped')}."
    html = Report(_GAMES_LOOK.get(verdict, "not attempted"), f"{GAME}: {verdict}")._repr_html_()
    why = " ".join(review.rpartition("\n\n")[2].split())
    note = "" if verdict in _GAMES_LOOK else f"got no verdict from break-it. {why}"
    html += f"<pre>{escape(review)}</pre>"
    return Mark(verdict, note, html, file=str(file), work=_fingerprint(b"", [files[file]]))


def _job(lessons: list[Lesson], seconds: float) -> dict[str, Any]:
    answers = {name: answer for lesson in lessons for name, answer in lesson.answers.items()}
    taught = [name for lesson in lessons if lesson.cells for name in lesson.answers]
    return {"answers": answers, "taught": taught, "seconds": seconds}


def _teachers_steps(lesson: Lesson) -> kernel.Steps:
    cells = {f"{lesson.file}.ipynb: {step}": code for step, code in lesson.cells.items()}
    return cells and {f"{lesson.file}.ipynb": _call("begin", "teacher", ".")} | cells


def _call(method: str, *arguments: str) -> str:
    return f"get_ipython().examiner.{method}(*{arguments!a})"


def _needed(files: Files, book: Notebook) -> Files:
    return {
        name: path
        for name, path in files.items()
        if path.stat().st_size <= _LARGEST_UNNAMED or book.mentions(name.name)
    }


def _fingerprint(code: bytes, files: list[Path]) -> str:
    return hashlib.sha256(code + b"".join(sorted(map(Path.read_bytes, files)))).hexdigest()[:16]
