"""A student's feedback page: one file, which needs nothing else and runs no scripts."""

import re
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path

from ..checking.report import Report, Status
from .course import GAME, Course
from .student import Marked

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.45 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { margin-bottom: .3em } h2 small { font-weight: normal; font-size: 70%; color: #555 }
section { margin: .5em 0 } pre { white-space: pre-wrap; font-size: 14px }
section > p { margin: .2em 17px } body { overflow-wrap: anywhere }
</style>"""
_GAMES_LOOK: dict[str, Status] = {"unbroken": "passed", "broken": "failed"}


def page_names(students: Iterable[str], feedback: Path) -> dict[str, str]:
    """A file name for each, safe and distinct on any system. One who has a page keeps it."""
    pages = sorted(feedback.glob("*.html"), key=lambda path: len(path.name), reverse=True)
    names = {_whose(path): path.name for path in pages}
    taken = {"con", "prn", "aux", "nul", *(path.stem.casefold() for path in pages)}
    numbers: dict[str, int] = {}
    for student in students:
        if student not in names:
            stem = start = re.sub(r"[^\w ()'-]", "_", student)[:60]
            while stem.casefold() in taken:
                numbers[start] = numbers.get(start, 1) + 1
                stem = f"{start}_{numbers[start]}"
            taken.add(stem.casefold())
            names[student] = f"{stem}.html"
    return names


def _whose(page: Path) -> str:
    title = re.search(rb"<title>Feedback for ([^<]*)</title>", page.read_bytes())
    return unescape(title[1].decode(errors="replace")) if title else ""


def page(student: str, marked: Marked, course: Course, not_found: list[str]) -> str:
    title = f"Feedback for {escape(student)}"
    parts = [_HEAD, f"<title>{title}</title><h1>{title}</h1>"]
    given = [name for name in marked.marks if marked.statuses[name]]
    if given:
        count = f"{len(given)} exercise{'s' * (len(given) > 1)}"
        parts.append(f"<p>You passed {marked.total} of the {count} below.</p>")
    for lesson in course.lessons:
        if names := [name for name in lesson.answers if name in given]:
            files = ", ".join(dict.fromkeys(str(marked.notebooks[name]) for name in names))
            parts.append(f"<h2>{escape(lesson.title)} <small>{escape(files)}</small></h2>")
            parts += [f"<section>{_report(name, marked)}</section>" for name in names]
    if marked.review:
        look = _GAMES_LOOK.get(marked.verdict, "not attempted")
        verdict = Report(look, f"{GAME}: {marked.verdict}")._repr_html_()
        parts += ["<h2>Your console game</h2>", verdict, f"<pre>{escape(marked.review)}</pre>"]
    if marked.notes:
        parts += ["<h2>Notes</h2><ul>", *(f"<li>{escape(note)}</li>" for note in marked.notes)]
        parts.append("</ul>")
    if any(re.search(r"\bcell \d", note) for note in marked.all_notes):
        parts.append("<p>Cells are counted from the top, with cells of text included.</p>")
    if not_found:
        parts.append(
            f"<p>Not found in the work that was marked: {escape(', '.join(not_found))}.</p>"
        )
    return "\n".join(parts) + "\n"


def _report(name: str, marked: Marked) -> str:
    mark = marked.marks[name]
    note = f"{name} {mark['note']}" if mark.get("note") else ""
    if "html" not in mark:
        return Report("failed", note)._repr_html_()
    is_said = mark["reason"] is not None or not note  # Such a note only repeats the headline.
    return str(mark["html"]) + ("" if is_said else f"<p>{escape(note)}</p>")
