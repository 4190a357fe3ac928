"""marks.csv, to which each marking adds, but never over a teacher's edits."""

import csv
import hashlib
import io
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ..paths import write_whole
from .course import COLUMNS_AFTER, COLUMNS_BEFORE, GAME
from .student import Marked
from .submissions import Submission

Row = dict[str, str]

_LONGEST_CELL = 30_000  # Excel's limit is 32,767.
_LAST_COPY = ".marks.last"  # For the rows that an edited sheet has lost, or cannot give back.


class Sheet:
    def __init__(self, out: Path, exercises: list[str]) -> None:
        self._out, self._exercises = out, exercises
        self.path: Path | None = None  # Where this marking has saved.
        self.remarks: dict[str, None] = {}

    def rows(self) -> dict[str, Row]:
        """The marks so far, by name. They are read afresh, since the teacher may be at work."""
        *older, newest = self._numbered("marks")
        if not newest.exists():
            return {}
        if (self._out / _LAST_COPY).exists():
            sheets = [self._out / _LAST_COPY] * (not _is_as_we_left_it(newest)) + [newest]
        else:  # In format 2, each sheet has only the students of one marking.
            sheets = [*self._numbered("marks-before"), *older, newest]
        rows: dict[str, Row] = {}
        for row in (row for sheet in sheets if sheet.exists() for row in self._read(sheet)):
            name = _as_text(row["student"])
            rows[name] = rows.get(name, {}) | row | {"student": name}
        return rows

    def names(self) -> set[str]:
        return {name.removeprefix("'") for name in self.rows()}

    def name(self, students: list[Submission]) -> dict[Submission, str]:
        """Each student's name in the sheet. Namesakes have their id after it."""
        rows, counts = self.rows(), Counter(student.name for student in students)
        names, taken = {}, set()
        for student in students:
            name, in_full = student.name, f"{student.name} ({student.id})"
            holder = rows.get(_as_text(name), {}).get("id")
            is_shared = holder or counts[name] > 1 or _as_text(in_full) in rows
            if student.id and is_shared and holder != _as_text(student.id):
                name = in_full
            while _as_text(name) in taken:
                name += "_"
            names[student] = name
            taken.add(_as_text(name))
        return names

    def save(self, fresh: list[Row]) -> None:
        """A fresh row replaces its student's cells. Any other columns keep theirs."""
        rows = self.rows()
        for row in fresh:
            rows[row["student"]] = {"id": ""} | rows.get(row["student"], {}) | row
        ours = [*COLUMNS_BEFORE, *self._exercises, *COLUMNS_AFTER]
        columns = dict.fromkeys([*ours, *(column for row in rows.values() for column in row)])
        text = io.StringIO()
        writer = csv.DictWriter(text, list(columns))
        writer.writeheader()
        writer.writerows(rows[name] for name in sorted(rows, key=str.casefold))
        # The byte order mark is what tells Excel that this is UTF-8.
        self._write(text.getvalue().encode("utf-8-sig", errors="replace"))

    def _write(self, content: bytes) -> None:
        path = newest = self._numbered("marks")[-1]
        before = None
        if newest.exists():
            with suppress(PermissionError):  # On Windows, a sheet that is open in Excel.
                if _is_as_we_left_it(newest):
                    before = newest.read_bytes()
                    _write_ours(newest, content)
            if before is None or newest.read_bytes() != content:
                path, before = self._unused("marks", after=newest), None
                self.remarks[
                    f"{newest.name} has been edited, or is open, so it was left alone."
                ] = None
        if before is None:
            _write_ours(path, content)
        write_whole(self._out / _LAST_COPY, content)
        if before and self.path is None:
            spare = self._numbered("marks-before")[-1]
            with suppress(PermissionError):
                is_free = not spare.exists() or _is_as_we_left_it(spare)
                _write_ours(spare if is_free else self._unused("marks-before", spare), before)
        self.path = path

    def _numbered(self, stem: str) -> list[Path]:
        """marks.csv, then each marks-2.csv and so on that we wrote."""
        paths = self._out.glob(f"{stem}-*.csv")
        ours = [p for p in paths if re.fullmatch(rf"{stem}-\d+", p.stem) and _seal(p).exists()]
        return [self._out / f"{stem}.csv", *sorted(ours, key=_number)]

    def _unused(self, stem: str, after: Path) -> Path:
        number = _number(after) + 1
        while (path := self._out / f"{stem}-{number}.csv").exists():
            number += 1
        return path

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
    return {column: _as_text(cell) for column, cell in row.items()}


def _number(sheet: Path) -> int:
    digits = sheet.stem.rpartition("-")[2]
    return int(digits) if digits.isdecimal() else 1


def _seal(sheet: Path) -> Path:
    return sheet.with_name(f".{sheet.name}.sha256")


def _write_ours(sheet: Path, content: bytes) -> None:
    if not _seal(sheet).exists():  # First, so that no sheet of ours is ever without one.
        _seal(sheet).touch()
    write_whole(sheet, content)
    write_whole(_seal(sheet), hashlib.sha256(content).digest())


def _is_as_we_left_it(sheet: Path) -> bool:
    with suppress(OSError):
        return _seal(sheet).read_bytes() == hashlib.sha256(sheet.read_bytes()).digest()
    return False


def _as_text(cell: str) -> str:
    """A spreadsheet would take these for formulas."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + cell[:_LONGEST_CELL]
