"""marks.csv, to which each marking adds, but never over a teacher's edits."""

import csv
import hashlib
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..paths import write_whole
from ..spreadsheet import as_text, csv_file
from .course import COLUMNS_AFTER, COLUMNS_BEFORE, GAME
from .student import Marked
from .submissions import Submission

Row = dict[str, str]

_LAST_COPY = ".marks.last"  # For the rows that an edited sheet has lost, or cannot give back.


class Sheet:
    def __init__(self, out: Path, exercises: list[str]) -> None:
        self._out, self._exercises = out, exercises
        self.path: Path | None = None  # Where this marking has saved.
        self.remarks: dict[str, None] = {}

    def rows(self) -> dict[str, Row]:
        """The marks so far, by name. They are read afresh, since the teacher may be at work."""
        *older, newest = self._numbered("marks")
        if (self._out / _LAST_COPY).exists():
            is_edited = newest.exists() and not _is_as_we_left_it(newest)
            sheets = [self._out / _LAST_COPY] * is_edited + [newest]
        else:  # In format 2, each sheet has only the students of one marking.
            sheets = [*self._numbered("marks-before"), *older, newest]
        rows: dict[str, Row] = {}
        for row in (row for sheet in sheets if sheet.exists() for row in self._read(sheet)):
            name = as_text(row["student"])
            rows[name] = rows.get(name, {}) | row | {"student": name}
        return rows

    def names(self) -> set[str]:
        return {name.removeprefix("'") for name in self.rows()}

    def name(self, students: list[Submission]) -> dict[Submission, str]:
        """Each student's name in the sheet. Namesakes have their id after it."""
        rows, counts = self.rows(), Counter(student.name for student in students)
        namesakes = {
            name.removesuffix(f" ({row.get('id')})")
            for name, row in rows.items()
            if name.endswith(")")
        }
        names, taken = {}, set()
        for student in students:
            name = student.name
            own = student.id.lstrip("0")  # A spreadsheet drops the zeros from 007.
            holder = rows.get(as_text(name), {}).get("id", "").lstrip("0")
            if own and holder != as_text(own):
                is_shared = holder or counts[name] > 1 or as_text(f"{name} ({student.id})") in rows
                name += f" ({student.id})" * bool(is_shared)
            elif holder and not own and as_text(name) in namesakes:
                name += " (no id)"
            while as_text(name) in taken:
                name += "_"
            names[student] = name
            taken.add(as_text(name))
        return names

    def save(self, fresh: list[Row]) -> None:
        """A fresh row replaces its student's cells. Any other columns keep theirs."""
        rows = self.rows()
        for row in fresh:
            rows[row["student"]] = rows.get(row["student"], {}) | row
        ours = [*COLUMNS_BEFORE, *self._exercises, *COLUMNS_AFTER]
        columns = dict.fromkeys([*ours, *(column for row in rows.values() for column in row)])
        self._write(csv_file(columns, (rows[name] for name in sorted(rows, key=str.casefold))))

    def _write(self, content: bytes) -> None:
        sheet = self._numbered("marks")[-1]
        before = sheet.read_bytes() if self.path is None and _is_as_we_left_it(sheet) else None
        self.path = self._write_newest("marks", content)
        write_whole(self._out / _LAST_COPY, content)
        if self.path != sheet:
            self.remarks[f"{sheet.name} has been edited, or is open, so it was left alone."] = None
        elif before:  # Only now, since in format 2 it had rows that were nowhere else.
            self._write_newest("marks-before", before)

    def _write_newest(self, stem: str, content: bytes) -> Path:
        sheet = self._numbered(stem)[-1]
        if not sheet.exists() or _is_as_we_left_it(sheet):
            with suppress(PermissionError):  # On Windows, a sheet that is open in Excel.
                return _write_ours(sheet, content)
        later = (self._out / f"{stem}-{number}.csv" for number in count(_number(sheet) + 1))
        return _write_ours(next(path for path in later if not path.exists()), content)

    def _numbered(self, stem: str) -> list[Path]:
        """marks.csv, then marks-2.csv and so on, but not a teacher's own marks-2026.csv."""
        paths = [p for p in self._out.glob("*.csv") if re.fullmatch(rf"{stem}-\d+", p.stem)]
        ours = [path for path in paths if _seal(path).exists() or _number(path) <= len(paths) + 1]
        return [self._out / f"{stem}.csv", *sorted(ours, key=_number)]

    def _read(self, sheet: Path) -> list[Row]:
        with suppress(UnicodeError, csv.Error):
            text = sheet.read_bytes().decode("utf-8-sig")
            delimiter = max(",;\t", key=text.partition("\n")[0].count)
            table = csv.DictReader(io.StringIO(text, newline=""), restval="", delimiter=delimiter)
            if "student" in (table.fieldnames or ()):
                return [{c: row[c] for c in row if c} for row in table if row["student"]]
        self.remarks[
            f'{sheet.name} is not CSV in UTF-8 with a column "student", so what only it holds is '
            "not in the new sheet."
        ] = None
        return []


def row_for(name: str, student: Submission, marked: Marked) -> Row:
    row = {"student": name, "late": "late" * student.is_late, **marked.statuses}
    row |= {GAME: marked.verdict, "total": str(marked.total), "notes": " ".join(marked.all_notes)}
    row |= {"id": student.id} if student.id else {}
    return {column: as_text(cell) for column, cell in row.items()}


def _number(sheet: Path) -> int:
    digits = sheet.stem.rpartition("-")[2]
    return int(digits) if digits.isdecimal() else 1


def _seal(sheet: Path) -> Path:
    return sheet.with_name(f".{sheet.name}.sha256")


def _write_ours(sheet: Path, content: bytes) -> Path:
    write_whole(sheet, content)
    write_whole(_seal(sheet), hashlib.sha256(content).digest())
    return sheet


def _is_as_we_left_it(sheet: Path) -> bool:
    with suppress(OSError):
        return _seal(sheet).read_bytes() == hashlib.sha256(sheet.read_bytes()).digest()
    return False
