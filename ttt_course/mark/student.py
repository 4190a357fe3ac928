"""Marking all that one student handed in."""

import hashlib
from dataclasses import replace
from html import escape
from pathlib import Path
from textwrap import shorten

from ..downloads.names import uncopied
from ..downloads.submissions import Files, Submission
from ..errors import Refusal
from . import kernel
from .course import GAME, Course, Lesson, is_game, is_notebook
from .notebooks import read
from .pages import banner
from .records import MISSING, NOT_JUDGED, UNDECIDED, Mark, Marks
from .verdicts import START, mark_for, troubles

_LARGEST_UNNAMED = 20 * 2**20  # A larger file is copied only if the code names it.


def try_the_teachers_checks(course: Course, seconds: float) -> None:
    for lesson in (lesson for lesson in course.lessons if lesson.cells):
        steps = {name: _call("try_out", name) for name in lesson.answers}
        events = _run(course, seconds, [lesson], steps, {})
        for name in lesson.answers:
            if (mark := mark_for(name, name, {}, events)).status != "not attempted":
                fault = f"in {lesson.file}.ipynb, {name} {mark.note}"
                raise Refusal("\n".join([fault, *troubles(events, True)]))


def mark_student(
    course: Course, seconds: float, expected: set[Lesson], student: Submission
) -> tuple[Marks, list[str]]:
    """Marks and notes. What cannot be read, and gives no hint, is the `expected` lessons."""
    files = {name: student.files[name] for name in sorted(student.files, key=student.lateness)}
    books = {name: read(path) for name, path in files.items() if is_notebook(name.name)}
    unread = [*student.unopened, *(name for name in books if books[name].is_damaged)]
    found = [_mark_notebook(course, seconds, name, files) for name in books if name not in unread]
    marks: Marks = {}
    # Of two copies, the one with more answers is taken, or else the later.
    for own in sorted(found, key=lambda own: sum(mark.is_attempt for mark in own.values())):
        marks |= {
            name: mark for name, mark in own.items() if mark.weight >= marks.get(name, mark).weight
        }
    for name in unread:
        lost = Mark(NOT_JUDGED, f"could not be judged: {name} cannot be read.", file=str(name))
        for lesson in (name in files and course.lessons_in(files[name])) or expected:
            if not any(marks[one].is_attempt for one in lesson.answers if one in marks):
                marks |= dict.fromkeys(lesson.answers, lost)
    if games := [name for name in reversed(files) if course.has_game and is_game(name.name)]:
        # my_game.py is the game, and my_game_tools.py is not, whichever is the later.
        game = min(games, key=lambda name: len(uncopied(name.name).rstrip("-0123456789")))
        marks[GAME] = _mark_game(course, seconds, game, files)
    return marks, _what_was_left(student, marks, course)


def _what_was_left(student: Submission, marks: Marks, course: Course) -> list[str]:
    left_out, taken = student.left_out | student.unopened, {mark.file for mark in marks.values()}
    # A file may be there under two names, of which the first is the student's.
    for path, name in {path: name for name, path in reversed(student.files.items())}.items():
        if is_notebook(name.name) and read(path).is_damaged:
            left_out[name] = "damaged, or cut short"
        elif is_notebook(name.name) and str(name) not in taken:
            left_out[name] = (
                "an earlier or emptier copy" if course.lessons_in(path) else "no lesson"
            )
        elif str(name) not in taken:
            left_out[name] = "no notebook (though one may use it)"
    names = {
        why: sorted(str(n) for n in left_out if left_out[n] == why) for why in left_out.values()
    }
    return [f"Not marked, being {why}: {', '.join(own)}." for why, own in names.items()]


def _mark_notebook(course: Course, seconds: float, file: Path, files: Files) -> Marks:
    book, home = read(files[file]), course.lessons_in(files[file])
    if not home:
        return {}
    lessons = [one for one in course.lessons if any(a in book.text for a in one.answers.values())]
    answers = {name: answer for lesson in lessons for name, answer in lesson.answers.items()}
    steps = {START: _call("begin", "student", str(file.parent))} | book.code
    steps |= {name: _call("finish", name) for name in answers}
    beside = {file.parent / name: path for name, path in course.handed_out.items()} | files
    events = _run(course, seconds, lessons, steps, beside)
    marks, own = {}, {name for lesson in home for name in lesson.answers}
    for name, answer in answers.items():
        mark = mark_for(name, answer, book.cells, events)
        if name in own or mark.is_attempt:
            # A copy of one of the kit's lessons may be older than the exercise.
            is_set = mark.status != MISSING or course.is_a_teachers or answer in book.text
            marks[name] = replace(mark if is_set else Mark(""), is_stray=name not in own)
    has_failed = any(mark.status in ("failed", MISSING, NOT_JUDGED) for mark in marks.values())
    theirs = [event for event in events if event["step"] in book.cells]
    notes = [f"{file}: {note}" for note in troubles(theirs, has_failed)]
    modules = [files[name] for name in files if name.suffix == ".py" and name.stem in book.text]
    work = _fingerprint(ascii([*book.code.values()]).encode(), *map(Path.read_bytes, modules))
    return {name: replace(marks[name], notes=notes, file=str(file), work=work) for name in marks}


def _mark_game(course: Course, seconds: float, file: Path, files: Files) -> Mark:
    steps = {START: _call("begin", "student", str(file.parent))}
    last = _run(course, seconds, [], steps | {GAME: _call("play", file.name)}, files)[-1]
    verdict, review = last.get("verdict", "could not judge"), last.get("review") or last["stopped"]
    why = "got no verdict from break-it: " + shorten(review, 200)
    html = banner(verdict, f"{GAME}: {verdict}") + f"<pre>{escape(review)}</pre>"
    work = _fingerprint(files[file].read_bytes())
    return Mark(verdict, why * (verdict in UNDECIDED), html, file=str(file), work=work)


def _run(
    course: Course, seconds: float, lessons: list[Lesson], steps: kernel.Steps, files: Files
) -> list[kernel.Event]:
    """Take these steps, after whichever of the teacher's notebooks have calls to be learnt."""
    taught, first = [lesson for lesson in lessons if lesson.cells], {}
    for lesson in taught:
        first[f"{lesson.file}.ipynb"] = _call("begin", "teacher", ".")
        first |= {f"{lesson.file}.ipynb: {step}": code for step, code in lesson.cells.items()}
    answers = {name: answer for lesson in lessons for name, answer in lesson.answers.items()}
    job = {"seconds": seconds, "answers": answers, "taught": [n for t in taught for n in t.answers]}
    code = "\n".join(steps.values())
    needed = {
        n: p for n, p in files.items() if p.stat().st_size <= _LARGEST_UNNAMED or n.name in code
    }
    return kernel.run(first | steps, job, needed, course.own_files)


def _call(method: str, *arguments: str) -> str:
    return f"get_ipython().examiner.{method}(*{arguments!a})"


def _fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(sorted(contents))).hexdigest()[:16]
