"""Marking all that one student handed in."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .course import GAME, Course, Lesson
from .download import is_game, is_notebook
from .notebooks import Files, Notebook, choose_notebooks, lateness, read, read_all
from .submissions import Submission
from .supervisor import supervise

_KITS_OWN = "flawed_game.py"


@dataclass
class Marked:
    statuses: dict[str, str]  # "" for an exercise that their copy of the lesson never had.
    notebooks: dict[str, Path]  # Where each exercise was marked.
    notes: list[str]
    marks: dict[str, dict[str, Any]] = field(default_factory=dict)  # With check's own HTML.
    unknown: list[str] = field(default_factory=list)  # Exercises of somebody's own.
    verdict: str = ""
    review: str = ""

    @property
    def total(self) -> int:
        return list(self.statuses.values()).count("passed")

    @property
    def all_notes(self) -> list[str]:
        own = [f"{name} {mark['note']}" for name, mark in self.marks.items() if mark.get("note")]
        return own + self.notes


class Marker:
    def __init__(self, course: Course, seconds: float, avoid: list[Path]) -> None:
        """Nothing in `avoid` is taken for one of the teacher's own files."""
        self._course, self._seconds = course, seconds
        self.stop = threading.Event()
        self._teachers: Files = {}
        if course.folder and any(lesson.cells for lesson in course.lessons):
            self._teachers = {
                "lessons" / path.relative_to(course.folder): path
                for pattern in ("*", "[!.]*/*")
                for path in course.folder.glob(pattern)
                if path.is_file() and {path, path.parent}.isdisjoint(avoid)
            }

    def try_the_teachers_checks(self) -> None:
        for lesson in self._course.lessons:
            if lesson.cells:
                result = self._run(None, lesson.answers, {}, Path())
                if not result or result["faults"]:
                    fault = result["faults"][0] if result else "the checks do not finish."
                    notes = "".join(f"\nIts {note}" for note in result["notes"]) if result else ""
                    raise OSError(f"in {lesson.file}.ipynb, {fault}{notes}")

    def prepare(self, student: Submission) -> Marked:
        """All that can be told without running anything."""
        notebooks, notes = choose_notebooks(student.files, self._course)
        marked = Marked(dict.fromkeys(self._course.answers, "missing"), notebooks, notes)
        marked.verdict = "missing" * self._course.has_game
        games = self._games(student)
        if games[1:]:
            others = ", ".join(map(str, games[:-1]))
            notes.append(f"Took {games[-1]}, which looks the latest, and not {others}.")
        if not (notebooks or games):
            notes.append(f"No lesson{f' or {GAME}' * self._course.has_game} was found.")
        if not self._course.folder:
            books = read_all(student.files, self._course).values()
            marked.unknown = sorted({name for book in books for name in book.own})
        unmarked = {"none of the kit's exercises": marked.unknown} if marked.unknown else {}
        for name, why in (self._other_files(student, games) | student.unmarked).items():
            unmarked.setdefault(why, []).append(str(name))
        notes += [f"Not marked, being {why}: {', '.join(own)}." for why, own in unmarked.items()]
        return marked

    def handed_in(self, student: Submission) -> set[str]:
        """The titles of their lessons, and the game."""
        books = read_all(student.files, self._course).values()
        titles = {lesson.title for book in books for lesson in book.lessons}
        return titles | ({GAME} if self._games(student) else set())

    def _games(self, student: Submission) -> list[Path]:
        games = [name for name in student.files if is_game(name.name) and self._course.has_game]
        return sorted(games, key=lambda name: lateness(student.files[name]))

    def _other_files(self, student: Submission, games: list[Path]) -> dict[Path, str]:
        first_names = {path: name for name, path in reversed(student.files.items())}
        why = f"neither a notebook nor {GAME}" if self._course.has_game else "no notebook"
        why += " (though it may be used by one)"
        return {
            name: "part of the hand-out" if name.name == _KITS_OWN else why
            for name in sorted(first_names.values())
            if not (is_notebook(name.name) or name in games)
        }

    def mark(self, student: Submission, marked: Marked) -> None:
        for name in dict.fromkeys(marked.notebooks.values()):
            self._mark_notebook(name, student.files, marked)
        for game in self._games(student)[-1:]:
            job = {"seconds": self._seconds, "folder": str(game.parent), "game": game.name}
            marked.verdict, marked.review = supervise(job, _at_work(student.files), self.stop)
            if marked.verdict not in ("unbroken", "broken"):
                why = " ".join(marked.review.rpartition("\n\n")[2].split())
                marked.notes.append(f"break-it gave no verdict on {game}. {why}")

    def _mark_notebook(self, name: Path, files: Files, marked: Marked) -> None:
        notebook = read(files[name], self._course)
        answers = {e: a for e, a in self._course.answers.items() if marked.notebooks.get(e) == name}
        lost = "could not be judged, since its notebook kept having to be stopped."
        result = self._run(notebook.cells, answers, files, name.parent) or {
            "marks": {exercise: {"status": "failed", "note": lost} for exercise in answers},
            "notes": [],
            "unsound": [],
        }
        for exercise, mark in result["marks"].items():
            marked.marks[exercise] = self._explained(exercise, mark, notebook, result["unsound"])
            marked.statuses[exercise] = marked.marks[exercise]["status"]
        marked.notes[:0] = [f"{name}: {note}" for note in result["notes"]]

    def _explained(
        self, name: str, mark: dict[str, Any], notebook: Notebook, unsound: list[int]
    ) -> dict[str, Any]:
        """Where check had no answer to judge, say what the notebook has instead."""
        cell = notebook.filled.get(name)
        if mark["status"] not in ("missing", "not attempted"):
            return mark
        if cell in unsound:
            return {"status": "failed", "note": f"is in cell {cell}, which has a syntax error."}
        if cell and mark["status"] == "missing":
            why = f"is written in cell {cell}, but running the notebook left no such function."
            return {"status": "failed", "note": why}
        if mark["status"] == "not attempted":
            why = f"is written in cell {cell}, but what check was given is still unwritten."
            return mark | {"note": why} if cell else mark
        if name in notebook.as_text:
            why = f"is written in cell {notebook.as_text[name]}, which is text and not code."
            return mark | {"note": why}
        if name in notebook.mentioned or self._course.folder or not notebook.is_whole:
            return mark | {"note": "is not defined in the notebook."}
        return {"status": ""}

    def _run(
        self, cells: list[str] | None, answers: dict[str, str], files: Files, folder: Path
    ) -> Any:
        lessons = [_as_job(one) for one in self._course.lessons if one.answers.keys() & answers]
        job = {"seconds": self._seconds, "folder": str(folder), "cells": cells, "answers": answers}
        handed_out = {folder / name: path for name, path in self._course.handed_out.items()}
        return supervise(
            job | {"lessons": [lesson for lesson in lessons if lesson["cells"]]},
            _at_work(handed_out | files) | self._teachers,
            self.stop,
        )


def _as_job(lesson: Lesson) -> dict[str, Any]:
    return {"title": f"{lesson.file}.ipynb", "answers": lesson.answers, "cells": lesson.cells}


def _at_work(files: Files) -> Files:
    return {"work" / name: path for name, path in files.items()}
