"""Earlier formats. A folder of marks in format 2 or 3 has sheets and pages, but no records.

Its pages say what marking found, and so do the sheets that still match their seals. Whatever else
a sheet says is the teacher's.
"""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from .lessons import EXERCISES
from .spreadsheet import Row, one_line, read_rows

_GAME, _LAST_COPY = "my_game.py", ".marks.last"
_OTHER_COLUMNS = ["student", "id", "late", "total", "notes"]
_NOTHING = ("", "missing")
_SIGNS = {"✓": "passed", "✗": "failed", "○": "not attempted"}
_FOUND = [*_SIGNS.values(), "unbroken", "broken", "could not judge", "cannot start"]


def earlier_marks(out: Path) -> dict[str, Any]:
    """The records that such a folder would have had. Any other folder has none."""
    lessons: dict[str, str] = {}
    pages = dict(_read_page(path, lessons) for path in sorted(out.glob("feedback/*.html")))
    history: dict[str, list[tuple[Row, bool]]] = {}  # Each one's rows, and whether we wrote them.
    for sheet in _sheets(out):
        seal, digest = sheet.with_name(f".{sheet.name}.sha256"), hashlib.sha256(sheet.read_bytes())
        is_ours = sheet.name == _LAST_COPY or seal.exists() and seal.read_bytes() == digest.digest()
        ids = dict.fromkeys(pages, "") | {n: own[0][0].get("id", "") for n, own in history.items()}
        columns = [*_OTHER_COLUMNS, *EXERCISES, *lessons, _GAME]
        for row in read_rows(sheet, columns, {} if is_ours else ids):
            history.setdefault(row["student"], []).append((row, is_ours))
    columns = list({column: None for own in history.values() for row, _ in own for column in row})
    lessons = {c: lessons.get(c, "") for c in columns if c in lessons or c in EXERCISES}
    students = {name: _student(history[name], pages.get(name), lessons) for name in history}
    return {"lessons": lessons, "students": students}


def _merged(history: list[tuple[Row, bool]], exercises: list[str]) -> Row:
    """Marking again wrote "missing" over other lessons, and undid edits. Both are put back."""
    merged: Row = {}
    for (before, _), (row, is_ours) in pairwise([({}, True), *history]):
        was_edited = str([before.get(c) for c in exercises].count("passed")) != before.get("total")
        is_same_work = all(row.get(column) == before.get(column) for column in ("total", "notes"))
        undoes = is_ours and was_edited and is_same_work
        for column, cell in row.items():
            is_loss = column in exercises and column in merged and (undoes or cell in _NOTHING)
            if cell != before.get(column) and not is_loss:
                merged[column] = cell
    return merged


def _student(history: list[tuple[Row, bool]], page: Any, lessons: Row) -> dict[str, Any]:
    exercises, student, marks, edits = [*lessons, _GAME], page or {"marks": {}}, {}, {}
    row, ours = _merged(history, exercises), _merged([own for own in history if own[1]], exercises)
    for column, cell in row.items():
        if column in exercises:
            # What is not on the page is from an earlier marking, unless there is no page to say.
            unpaged = cell if not cell or page and cell in _FOUND else "missing"
            found = unpaged if ours.get(column, "") in _NOTHING else ours[column]
            mark = student["marks"].get(column, {"status": found})
            if (mark["status"], cell) == ("failed", "missing"):  # The pages drew both as a cross.
                mark["status"] = cell
            if mark != {"status": "missing"}:
                marks[column] = mark
            if cell and cell.lower() != mark["status"]:
                edits[column] = cell.lower() if cell.lower() in _FOUND else cell
        elif column not in _OTHER_COLUMNS:
            edits[column] = cell
    remark = row.get("notes", "")
    for note in sum(student.get("notes", {}).values(), []):
        remark = remark.replace(note, "")
    found_passes = str([mark["status"] for mark in marks.values()].count("passed"))
    if row.get("total", "") not in ("", found_passes, ours.get("total")):
        remark += f" You gave a total of {row['total']}."
    facts = {"id": row.get("id", ""), "is_late": bool(row.get("late")), "remark": remark.strip()}
    return student | facts | {"marks": marks, "edits": edits}


def _read_page(path: Path, lessons: dict[str, str]) -> tuple[str, dict[str, Any]]:
    """Whose it is, and what it says. Its exercises are added to `lessons`."""
    html, marks = path.read_text("utf-8", errors="replace"), {}
    for heading, body in re.findall(r"(?s)<h2>(.*?)</h2>(.*?)(?=<h2>|<p>Not found|$)", html):
        title, _, file = unescape(heading.removesuffix("</small>")).partition(" <small>")
        if title == "Your console game":
            verdict = re.search(rf"{_GAME}: ([a-z ]+)</b>", body)
            marks[_GAME] = {"status": verdict[1] if verdict else file, "html": body}
        for report in re.findall(r"(?s)<section>(.*?)</section>", body):
            if said := re.search(r'<b>(.) (\S+) |"plain">(\S+): ([a-z ]+)', report):
                lessons[name := unescape(said[2] or said[3])] = title
                marks[name] = {"status": said[4] or _SIGNS[said[1]], "html": report, "file": file}
    name = unescape("".join(re.findall(r"<title>Feedback for ([^<]*)", html)))
    titles = ", ".join(sorted({lessons[name] for name in marks if name != _GAME}))
    notes = [unescape(note) for note in re.findall(r"(?s)<li>(.*?)</li>", html)]
    return one_line(name), {"page": path.name, "marks": marks, "notes": {titles: notes}}


def _sheets(out: Path) -> list[Path]:
    """Oldest first. marks-2.csv is ours, but marks-12.csv with no 11 before it is the teacher's."""
    found = list(out.glob("marks*.csv"))
    ends = ["", *(f"-{number}" for number in range(2, len(found) + 2))]
    paths = [out / f"{stem}{end}.csv" for stem in ("marks-before", "marks") for end in ends]
    paths = [path for path in paths if path in found]
    return [*paths[:-1], *out.glob(_LAST_COPY), *paths[-1:]]


@contextmanager
def putting_aside(out: Path) -> Iterator[None]:
    """Keep a copy of the old sheets and pages. The sheets go once their records are saved."""
    if old := [*_sheets(out), *out.glob(".marks*.sha256")]:
        kept = Path(mkdtemp(prefix="before-upgrade-", dir=out))
        shutil.copytree(out / "feedback", kept / "feedback")
        for path in old:
            path.open("ab").close()  # Stop now if Excel has it open, and not half way.
            shutil.copy2(path, kept)
        print(f"These marks are from an earlier version. Its files are kept in {kept}.")
    yield
    for path in old:
        path.unlink()
