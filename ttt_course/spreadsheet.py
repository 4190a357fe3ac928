"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Mapping

_LONGEST_CELL = 30_000  # Excel's limit is 32,767.


def as_text(cell: str) -> str:
    """A spreadsheet would take these for formulas."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + cell[:_LONGEST_CELL]


def csv_file(columns: Iterable[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows(rows)
    # The byte order mark is what tells Excel that this is UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")
