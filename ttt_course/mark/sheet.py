"""marks.csv: made from the records, and read back for what the teacher has changed in it."""

from collections import Counter, defaultdict
from pathlib import Path

from ..errors import Refusal
from ..spreadsheet import Row, as_saved, as_text, csv_file, one_line, read_rows
from .course import FIRST_COLUMNS, LAST_COLUMNS
from .records import DECIDED, MISSING, NOT_JUDGED, Mark, Records, Student

_WORDS = (*DECIDED, "not attempted", NOT_JUDGED, MISSING)


def sheet_of(records: Records) -> bytes:
    """The records remember each row, so that a sheet that was left open is known for an old one."""
    exercises, rows = records.exercises(), []
    for name in sorted(records.students, key=str.casefold):
        student, said = records.students[name], _notes(records.students[name], exercises)
        row = {"student": name, "id": student.id, "late": "late" * student.is_late}
        row |= {"total": str(records.total(student)), "notes": " ".join([*said, student.remark])}
        row |= {exercise: student.found(exercise) for exercise in exercises}
        row = {column: as_text(cell.strip()) for column, cell in row.items()}
        student.shown = [*(earlier for earlier in student.shown if earlier != row), row]
        student.said = sorted({*student.said, *said}, key=lambda note: (-len(note), note))
        rows.append(row | student.edits)
    own = (column for row in rows for column in row)
    return csv_file(dict.fromkeys([*FIRST_COLUMNS, *exercises, "notes", *own]), rows)


def _notes(student: Student, exercises: list[str]) -> list[str]:
    about: dict[str, list[str]] = defaultdict(list)
    for name in exercises:
        mark, work = student.marks.get(name, Mark(MISSING)), student.edited_work.get(name, "")
        decided = f"has your mark. Marking gives {mark.status or 'none'}."
        if work != mark.work:
            decided += f" The work {'has' if work else 'may have'} changed since you gave it."
        for note in filter(None, [decided * (name in student.edits), mark.note, mark.history]):
            about[note].append(name)
    notes = [
        f"{', '.join(names)}{': each' * bool(names[1:])} {note}" for note, names in about.items()
    ]
    return list(map(one_line, notes + student.general_notes()))


def take_edits(records: Records, sheet: Path) -> None:
    students, ours = records.students, [*FIRST_COLUMNS, *records.lessons, *LAST_COLUMNS]
    rows = read_rows(sheet, ours, {name: student.id for name, student in students.items()})
    names = Counter(row["student"] for row in rows)
    if twice := [name for name in names if names[name] > 1]:
        raise Refusal(f'{sheet} has two rows for "{twice[0]}". Delete one.')
    absent = [name for name in students if name not in names and students[name].page]
    if absent and (strangers := names.keys() - students.keys()):
        raise Refusal(
            f'{sheet} has a row for "{min(strangers)}", and none for "{absent[0]}". If that is '
            "one person, put the name back. If not, add a row with only the missing name."
        )
    records.students = {name: one for name, one in students.items() if one.page or name in names}
    for row in rows:
        student = records.students.setdefault(row.pop("student"), Student())
        if any(row.values()):
            _take_row(student, row, ours)
            totals = ["", str(records.total(student)), *(shown["total"] for shown in student.shown)]
            if row.get("total", "") not in totals:
                student.remark = f"{student.remark} You gave a total of {row['total']}.".strip()


def _take_row(student: Student, row: Row, ours: list[str]) -> None:
    row = {column: one_line(cell) if column in ours else cell for column, cell in row.items()}
    notes = row.pop("notes", None)
    if notes is not None and notes not in [shown["notes"] for shown in student.shown[-1:]]:
        student.remark = notes.removeprefix("'")
        for note in student.said:
            student.remark = as_saved(note).sub("", student.remark).strip()
    # A row with the total and the notes of an earlier one is that row, and its marks are not news.
    earlier = [shown for shown in student.shown if shown["total"] == row.get("total")]
    earlier = [shown for shown in earlier if as_saved(shown["notes"]).fullmatch(notes or "")]
    before, student.edits = student.edits, {c: student.edits[c] for c in ours if c in student.edits}
    ids = [shown["id"] for shown in student.shown if shown["id"]]
    for column, cell in row.items():
        cell = cell.lower() if column in ours and cell.lower() in _WORDS else cell
        usual = ["late" * student.is_late] if column == "late" else ["", student.found(column)]
        if column == "total" or (column == "id" and (student.id or cell in ids)):
            continue
        if column not in ours or cell == before.get(column):
            student.edits[column] = cell
        elif cell in usual + [shown.get(column) for shown in earlier]:
            student.edits.pop(column, None)
        else:
            student.edits[column], student.edited_work[column] = cell, student.work(column)
