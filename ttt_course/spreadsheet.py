"""CSV that a spreadsheet opens as it was meant, and reading it back as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from ttt.errors import printable

from .errors import Refusal

Row = dict[str, str]

_LONGEST_CELL = 30_000  # Excel's limit is 32,767.
_CODE_PAGES = [
    "utf_8",
    "utf_16",
    "mac_roman",
    "gbk",
    *(f"cp{n}" for n in [*range(1250, 1259), 850, 874, 932, 949, 950]),
]
_SAVE_AGAIN = "Save it as CSV UTF-8, with its headings, or delete it to have it made again."


def as_text(cell: str) -> str:
    """A spreadsheet would take these for formulas."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + cell[:_LONGEST_CELL]


def one_line(text: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", text).split()))


def as_saved(text: str) -> re.Pattern[str]:
    """A code page that lacks a character saves another in its place."""
    return re.compile("".join(re.escape(char) if char.isascii() else "." for char in text))


def csv_file(columns: Iterable[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows(rows)
    # The byte order mark is what tells Excel that this is UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def read_rows(sheet: Path, columns: Iterable[str], ids: Mapping[str, str]) -> list[Row]:
    """The rows below the headings. These columns, and the students in `ids`, get our spelling."""
    header, *table = _table(sheet, list(ids))
    ours = {column.casefold(): column for column in columns} | {c: c for c in columns}
    header = [ours.get(h) or ours.get(h.casefold().replace(" ", "_"), h) for h in header]
    if twice := [heading for heading in header if heading and header.count(heading) > 1]:
        raise Refusal(f'{sheet} has two columns called "{twice[0]}". Rename or delete one.')
    rows = []
    for cells in filter(any, table):
        named = zip(header + [""] * len(cells), cells, strict=False)
        row = {h or f"column {n}": cell for n, (h, cell) in enumerate(named, 1) if h or cell}
        if not row.get("student"):
            raise Refusal(f'{sheet} has a row with no student: "{",".join(cells):.80}". Name it.')
        rows.append(row | {"student": re.sub("^'(?=[=+@-])", "", one_line(row["student"]))})
    absent = ids.keys() - {row["student"] for row in rows}
    for row in (row for row in rows if row["student"] not in ids):
        alike = {name for name in absent if as_saved(name.lstrip("0")).fullmatch(row["student"])}
        same_id = {name for name in absent if ids[name] and ids[name] == row.get("id")}
        if len(meant := same_id or alike) > 1:
            raise Refusal(
                f'in {sheet}, "{row["student"]}" may be {" or ".join(sorted(meant))}. Type the '
                "name again, and save as CSV UTF-8."
            )
        row["student"] = min(meant, default=row["student"])
    return rows


def _table(sheet: Path, names: list[str]) -> list[list[str]]:
    from charset_normalizer import from_bytes  # Only here: a browser writes sheets, but reads none.

    # A few accents fit many code pages. The right one spells the most of our students' names.
    content = sheet.read_bytes()
    readings = sorted(
        from_bytes(content, 1, len(content) + 1, threshold=1, cp_isolation=_CODE_PAGES),
        key=lambda one: (one.chaos, "cp1252" not in one.could_be_from_charset),
    )
    text = max(map(str, readings), key=lambda text: sum(n in text for n in names), default="")
    lines = io.StringIO(text, newline="").readlines()
    try:
        headers = [
            (len(cells), -number, gap)
            for number, line in enumerate(lines[:50])
            for gap in ",;\t|"
            for cells in csv.reader([line], delimiter=gap)
            if "student" in [cell.strip().casefold() for cell in cells]
        ]
        if not headers:
            raise Refusal(f'{sheet} is not CSV with a column called "student". {_SAVE_AGAIN}')
        _, start, gap = max(headers)
        table = csv.reader(lines[-start:], delimiter=gap, strict=True)
        return [[cell.strip() for cell in cells] for cells in table]
    except csv.Error as error:
        raise Refusal(f"{sheet} cannot be read as CSV ({error}). {_SAVE_AGAIN}") from None
