"""marks.csv, which is saved after every student, but never over a teacher's edits."""

import csv
import hashlib
import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .student import EXERCISES, Marked

_COLUMNS = ["student", *EXERCISES, "my_game.py", "total", "notes"]
_LONGEST_CELL = 30_000  # Excel's limit is 32,767.


class Sheet:
    def __init__(self, out: Path) -> None:
        self.rows: dict[str, list[str]] = {}
        self.path: Path | None = None
        self._out = out

    def add(self, student: str, marked: Marked) -> None:
        notes = " ".join(marked.notes)
        row = [student, *marked.statuses.values(), marked.verdict, str(marked.total), notes]
        self.rows[student] = list(map(_as_text, row))
        text = io.StringIO()
        rows = (self.rows[name] for name in sorted(self.rows, key=str.casefold))
        csv.writer(text).writerows([_COLUMNS, *rows])
        # The byte order mark is what tells Excel that this is UTF-8.
        self._save(text.getvalue().encode("utf-8-sig", errors="replace"))

    def _save(self, content: bytes) -> None:
        draft = self._out / ".draft"
        draft.write_bytes(content)
        for path in self._free_names("marks"):
            with suppress(PermissionError):  # On Windows, a sheet that is open in Excel.
                if self.path is None and path.exists():  # This run may never catch up with it.
                    _move(path, next(self._free_names("marks-before")))
                self.path = _move(draft, path)
                return

    def _free_names(self, stem: str) -> Iterator[Path]:
        for number in range(1, 1000):
            path = self._out / (f"{stem}.csv" if number == 1 else f"{stem}-{number}.csv")
            if not path.exists() or _is_as_we_left_it(path):
                yield path
        raise OSError(f"cannot save the marks in {self._out}. Name another folder with --out.")


def _move(sheet: Path, to: Path) -> Path:
    fingerprint = hashlib.sha256(sheet.read_bytes()).digest()
    sheet.replace(to)
    to.with_name(f".{to.name}.sha256").write_bytes(fingerprint)
    return to


def _is_as_we_left_it(sheet: Path) -> bool:
    with suppress(OSError):
        fingerprint = sheet.with_name(f".{sheet.name}.sha256").read_bytes()
        return fingerprint == hashlib.sha256(sheet.read_bytes()).digest()
    return False


def _as_text(cell: str) -> str:
    """A spreadsheet would take these for formulas."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + cell[:_LONGEST_CELL]
