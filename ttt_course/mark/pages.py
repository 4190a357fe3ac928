"""A student's feedback page: one file, which needs nothing else and runs no scripts."""

import re
from collections.abc import Iterable
from html import escape

from ..syllabus import exercises_by_lesson
from .student import Marked

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.45 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { margin-bottom: .3em } h2 small { font-weight: normal; font-size: 70%; color: #555 }
section { margin: .5em 0 } pre { white-space: pre-wrap; font-size: 14px }
body { overflow-wrap: anywhere }
.plain { border-left: 5px solid #888; padding: 4px 12px; font-weight: bold }
</style>"""


def page_names(students: Iterable[str]) -> dict[str, str]:
    """A file name for each student, safe and distinct on any system."""
    names: dict[str, str] = {}
    taken = {"con", "prn", "aux", "nul"}
    for student in students:
        stem = re.sub(r"[^\w ()'-]", "_", student)[:60]
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        names[student] = f"{stem}.html"
    return names


def page(student: str, marked: Marked) -> str:
    title, by_lesson = f"Feedback for {escape(student)}", exercises_by_lesson()
    given = sum(len(by_lesson[lesson]) for lesson in marked.notebooks)
    parts = [_HEAD, f"<title>{title}</title><h1>{title}</h1>"]
    if given:
        parts.append(f"<p>You passed {marked.total} of the {given} exercises in these lessons.</p>")
    for lesson, filename in marked.notebooks.items():
        parts.append(f"<h2>Lesson {lesson} <small>{escape(filename)}</small></h2>")
        for name in by_lesson[lesson]:
            status = marked.statuses[name]
            plain = f"{name}: {status}{'. See the notes below' * (status != 'not attempted')}."
            report = marked.reports[name] or f'<div class="plain">{plain}</div>'
            parts.append(f"<section>{report}</section>")
    if marked.review:
        parts.append(f"<h2>Your console game <small>{marked.verdict}</small></h2>")
        parts.append(f"<pre>{escape(marked.review)}</pre>")
    if marked.notes:
        parts += ["<h2>Notes</h2><ul>", *(f"<li>{escape(note)}</li>" for note in marked.notes)]
        parts.append("</ul><p>Cells are counted from the top, with cells of text included.</p>")
    absent = [f"lesson {lesson}" for lesson in by_lesson if lesson not in marked.notebooks]
    if absent := absent + ["my_game.py"] * (marked.verdict == "missing"):
        parts.append(f"<p>Not found in what you handed in: {', '.join(absent)}.</p>")
    return "\n".join(parts) + "\n"
