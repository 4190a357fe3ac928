"""The folder of marks: its records, and the files that are made from them."""

import json
from contextlib import suppress
from pathlib import Path

from ..errors import Refusal
from ..paths import make_folder, write_whole
from ..upgrade import earlier_marks, putting_aside
from .course import Course
from .pages import for_moodle, page
from .records import Mark, Records, Student
from .sheet import sheet_of, take_edits
from .summary import summary

SHEET, FOR_MOODLE = "marks.csv", "feedback-for-moodle.zip"
_RECORDS, _FORMAT = "records.json", 4


def open_records(out: Path, course: Course) -> Records:
    """With the teacher's latest edits. Nothing is written."""
    path = out / _RECORDS
    try:
        facts = json.loads(path.read_bytes()) if path.exists() else earlier_marks(out)
        if facts.get("format", _FORMAT) != _FORMAT:
            raise ValueError("a later version of the kit wrote it")
        records = Records(facts["lessons"])
        for name, own in facts["students"].items():
            marks = {exercise: Mark(**mark) for exercise, mark in own["marks"].items()}
            records.students[name] = Student(**own | {"marks": marks})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Refusal(f"cannot read {path} ({error}). Restore it, or name another --out.") from None
    records.include(course)
    if path.exists() and (out / SHEET).exists():
        take_edits(records, out / SHEET)
    return records


def is_folder_of_marks(out: Path) -> bool:
    return (out / _RECORDS).exists() or (out / "feedback").is_dir() and any(out.glob("marks*.csv"))


def upgrade_marks(out: Path) -> bool:
    """False if there is no need."""
    if is_old := not (out / _RECORDS).exists():
        begin_marking(open_records(out, Course([])), out)
    return is_old


def begin_marking(records: Records, out: Path) -> None:
    make_folder(out / "feedback")
    if not (out / _RECORDS).exists():
        with putting_aside(out):
            _save(records, out)
    elif (out / SHEET).exists():
        write_whole(out / "marks-before.csv", (out / SHEET).read_bytes())
    publish(records, out)


def publish(records: Records, out: Path) -> bool:
    """Save the records, and then their views. False if Excel, on Windows, has the sheet open."""
    sheet, exercises = sheet_of(records), records.exercises()
    _save(records, out)
    marked = {name: student for name, student in records.students.items() if student.page}
    pages = {name: page(name, records, exercises) for name in marked}
    views = {out / "feedback" / marked[name].page: pages[name] for name in marked}
    views[out / "summary.txt"] = summary(records).encode()
    if any(student.moodle for student in marked.values()):
        views[out / FOR_MOODLE] = for_moodle(records, pages)
    for path, content in views.items():
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)
    with suppress(PermissionError):
        write_whole(out / SHEET, sheet)
        return True
    return False


def _save(records: Records, out: Path) -> None:
    facts = json.dumps({"format": _FORMAT} | vars(records), default=vars)
    write_whole(out / _RECORDS, facts.encode())
