"""Marking all that one student handed in."""

import threading
from dataclasses import dataclass, field

from ..syllabus import exercises_by_lesson
from .notebooks import choose_notebooks, lateness
from .submissions import Files, is_game
from .supervisor import supervise

EXERCISES = [name for names in exercises_by_lesson().values() for name in names]


@dataclass
class Marked:
    statuses: dict[str, str] = field(default_factory=lambda: dict.fromkeys(EXERCISES, "missing"))
    reports: dict[str, str] = field(default_factory=dict)  # check's own HTML.
    notebooks: dict[int, str] = field(default_factory=dict)
    verdict: str = "missing"
    review: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return list(self.statuses.values()).count("passed")


def mark_student(files: Files, seconds: float, stop: threading.Event) -> Marked:
    notebooks, notes = choose_notebooks(files)
    marked = Marked(notes=notes)
    for lesson, notebook in notebooks.items():
        names = exercises_by_lesson()[lesson]
        job = {"seconds": seconds, "folder": str(notebook.name.parent)}
        result = supervise(job | {"cells": notebook.cells, "names": names}, files, stop) or {
            "marks": {name: {"status": "failed"} for name in names},
            "notes": ["could not be judged, since it kept having to be stopped. Mark it by hand."],
        }
        marked.notebooks[lesson] = str(notebook.name)
        for name, mark in result["marks"].items():
            marked.statuses[name], marked.reports[name] = mark["status"], mark.get("html", "")
            notes += [f"{name} {mark['note']}"] if mark.get("note") else []
        notes += [f"Lesson {lesson}: {note}" for note in result["notes"]]
    if games := sorted(filter(is_game, files), key=lambda name: lateness(files[name])):
        *others, game = games
        if others:
            notes.append(
                f"Took {game}, which looks the latest, and not {', '.join(map(str, others))}."
            )
        job = {"seconds": seconds, "folder": str(game.parent), "game": game.name}
        marked.verdict, marked.review = supervise(job, files, stop)
        if marked.verdict not in ("unbroken", "broken"):
            notes.append(f"break-it gave no verdict on {game}: the feedback page says why.")
    elif not notebooks:
        notes.append("No lesson or my_game.py was found.")
    return marked
