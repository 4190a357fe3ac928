"""The many ways to write a board down, read into marks. A sign is the text for one square."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import filterfalse, groupby
from typing import Any

import numpy as np

from ..errors import InvalidBoard, TooLarge, excerpt, without_invisibles
from .marks import CROSSES, EMPTY, NOUGHTS, Cells

MAX_TEXT = 10_000
_FREE = "._-bB·•–—□◻▫⬜⬛"
_MARKS = dict.fromkeys([*_FREE, "", "None", "nan"], EMPTY)
_MARKS |= dict.fromkeys("Xx×✕✖✗❌", CROSSES) | dict.fromkeys("Oo○◯⭕", NOUGHTS)
_SHAPE_OF_RUN = {9: (3, 3), 16: (4, 4), 27: (3, 3, 3), 64: (4, 4, 4)}
_HEADING = re.compile(r"(\s*layer \d+:?)+\s*", re.IGNORECASE)
_RULE = re.compile(r"[-+=_—\s]+|(?=.*(--|==|——|[+:]))[-+=—:|\s]+")
_TWO_READINGS = "That could be {}x{}, or {}x{} with padding. Cut the padding, or type dots in it."
# Patterns and what replaces them, in order. The first: Markdown's fences, and an emoji's trimmings.
_TIDYING = {r"(?m)^```.*\n?|[\ufe0f\u20e3]": "", r"[│┃║]": "|", r"[─-╿]": "-"}
_LISTS_TO_ROWS: dict[str, Any] = {
    r"^[^[]*(?=\[)|(?<=\])[^]]*$|(?<=\d)\.0*": "",  # The "array(" round a list; decimal points.
    r"""(['"])(.*?)\1""": lambda quoted: quoted[2].replace(" ", ".") or ".",
    r"None|null|EMPTY|(?<=\[) (?=\])": ".",
    r"\b(CROSSES|NOUGHTS)\b": lambda name: "X" if name[0] == "CROSSES" else "O",
    r"[\s,([]+": " ",
    r" ?[])]": "\n",  # So two together leave the blank line that ends a layer.
}


def read_cells(typed: Any) -> Cells:
    """The marks in a board given as text, lists or an array, in the shape it was given in."""
    if not isinstance(typed, Sequence | np.ndarray):
        raise InvalidBoard(f"A board is typed as text or as lists, not {excerpt(typed)}.")
    if len(str(typed)) > MAX_TEXT:
        raise TooLarge(f"A board is at most {MAX_TEXT:,} characters. Paste the board alone.")
    signs = _read_text(typed) if isinstance(typed, str) else _read_lists(typed)
    flat = [sign.strip() for sign in signs.flat]
    if flat != ["1"] and all(re.fullmatch(r"-?[01](\.0)?", sign) for sign in flat):
        marks = [int(float(sign)) for sign in flat]  # The kit's own numbers.
    else:
        marks = [_read_mark(sign, square) for square, sign in enumerate(flat, 1)]
    shape = signs.shape if signs.ndim > 1 else _SHAPE_OF_RUN.get(len(marks))
    if not shape or not marks:
        cause = f"{len(marks)} squares make no board" if marks else "Nothing was typed"
        raise InvalidBoard(f"{cause}. Type 9, 16, 27 or 64 squares, or rows such as XO. .X. ..O")
    if isinstance(typed, str) and len(shape) == 2 and (side := min(shape)) < max(shape):
        # Stray commas at an edge, or spaces between the squares, make a board look longer.
        for kept, pad in (np.s_[:side, ""], np.s_[-side:, ""], np.s_[::2, " "], np.s_[1::3, " "]):
            short = (signs[kept] if shape[0] > side else signs[:, kept]).shape
            if min(short) > 2 and set(np.delete(signs, kept, np.argmax(shape)).flat) <= {"", pad}:
                raise InvalidBoard(_TWO_READINGS.format(*shape, *short))
    return np.array(marks, dtype=np.int16).reshape(shape)


def _read_mark(sign: str, square: int) -> int:
    if sign in _MARKS or sign == str(square):
        return _MARKS.get(sign, EMPTY)
    if sign == "0":
        raise InvalidBoard(f"Square {square} has the digit 0. Use the letter O, or a dot if free.")
    if sign.isdecimal():
        raise InvalidBoard(f"Square {square} shows {excerpt(sign)}. Use a dot or its own number.")
    raise InvalidBoard(f"{excerpt(sign)} is not a mark. Use X, O, and a dot for a free square.")


def _read_lists(lists: Any) -> Any:
    signs = _rectangular(lists)
    are_squares = all(sign in _MARKS or re.fullmatch(r" |-?[\d.]?\d", sign) for sign in signs.flat)
    if signs.ndim > 1 or are_squares and signs.size in _SHAPE_OF_RUN:
        return signs
    return _read_text("\n".join(row.rstrip("\r\n") for row in signs.flat))


def _read_text(text: str) -> Any:
    # NFKC undoes what word processors do: wide letters, hard spaces, "..." as one character.
    text = unicodedata.normalize("NFKC", without_invisibles(text))
    for pattern, tidy in (_TIDYING | (_LISTS_TO_ROWS if "[" in text else {})).items():
        text = re.sub(pattern, tidy, text)
    lines = text.replace('"', "").splitlines()
    return _read_grid(lines) if "|" in text else _read_plain(lines)


def _read_grid(lines: list[str]) -> Any:
    """Read squares that have bars between them. Layers with headings may stand side by side."""
    blocks = list(filter(_rows_of, _blocks(lines)))
    rows = [row for block in blocks for row in _rows_of(block)]
    if not rows or len([line for line in lines if line.strip()]) == 1:
        return _read_plain([row.replace("|", ",") for row in rows])
    bordered = all(re.fullmatch(r"\s*\|.*\|\s*", row) for row in rows)
    if bordered and all(re.fullmatch(r"\s[\s|XxOo]*", row) for row in rows):
        # " |X| " may be one square with an indented border, or three. The square shape wins.
        height, bars = len(_rows_of(blocks[0])), rows[0].count("|")
        is_open = bool(re.search(r"\| +\n", "\n".join(lines)))  # A space follows the last bar.
        if (bars > 2 and abs(height - bars) != 1) if is_open else (height == bars + 1 > 4):
            raise InvalidBoard(_TWO_READINGS.format(height, bars + 1, height, bars - 1))
        bordered = bars > 2 and height != bars + 1
    layers = []
    for block in blocks:
        fields = [(row.strip()[1:-1] if bordered else row).split("|") for row in _rows_of(block)]
        table = _rectangular([[f and (f.strip(" \t_") or ".") for f in row] for row in fields])
        if not any(map(_RULE.fullmatch, block)):  # With no rules, a blank row may be a spacer.
            table[[not "".join(row).strip() for row in fields]] = " "
        across = "".join(block).lower().count("layer") or 1
        step, left_over = divmod(table.shape[1] + 1, across)  # A gap looks like one more column.
        if left_over or step < 2 or set(table[:, step - 1 :: step].flat) - {".", " "}:
            raise InvalidBoard("The layers differ in width. Paste the grid with its headings.")
        layers += [table[:, n * step : (n + 1) * step - 1].tolist() for n in range(across)]
    signs = _rectangular(layers)
    is_cube = any(map(_HEADING.fullmatch, lines)) or min(signs.shape[:2]) > 1
    return signs if is_cube else signs.reshape(-1, signs.shape[-1])


def _rows_of(block: list[str]) -> list[str]:
    """One line for each row of the board, without the ruling, spacers or a table's header."""
    # "-|-|-" is three free squares, unless such lines only ever come between the others.
    others = "".join([*block[::2], block[-1], *filter(_RULE.fullmatch, block)])
    if len(block) > 3 and not re.search("[-_=]", others):
        block = [re.sub(r"^[\s|]*[-_][-_\s|]*$", "---", line) for line in block]
    bands: list[list[str]] = [[]]  # What lies between one rule and the next.
    for line in filterfalse(_HEADING.fullmatch, block):
        if not (is_rule := _RULE.fullmatch(line)) and "|" not in line:
            raise InvalidBoard(f"{excerpt(line)} is not a row of the grid. Paste the grid alone.")
        bands[-1] += [] if is_rule else [line]
        if is_rule or re.search(r"_\w|\w_", line):  # Underlining ends a row too.
            bands.append([])
    bands, rows = [band for band in bands if band], [row for band in bands for row in band]
    if len(bands) == 2 and len(bands[0]) == 1 < len(bands[1]):  # Markdown, which needs a header.
        labels = "" if re.search(r"\d", "".join(bands[1])) else "A-H0-9"
        columns, is_header = rows[0].count("|") - 1, re.fullmatch(rf" *\|[ |{labels}]+", rows[0])
        if is_header and len(rows) == columns > 3:
            raise InvalidBoard(_TWO_READINGS.format(columns, columns, columns - 1, columns))
        return bands[1] if is_header and 2 < columns != len(rows) else rows
    marked = [[row for row in band if row.strip(" |_")] or band[:1] for band in bands]
    return [band[0] for band in marked] if 1 < len(bands) == sum(map(len, marked)) else rows


def _read_plain(lines: list[str]) -> Any:
    """Read squares grouped by blank lines, then line ends, then slashes, then spaces or commas."""
    lines = ["" if _HEADING.fullmatch(line) else line for line in lines]
    for sign in re.findall(r"[^\s\d,;/]", text := "".join(lines)):
        _read_mark(sign, 0)  # A stray word would otherwise be blamed on the rows' lengths.
    # A gap can only stand for a free square if nothing else does.
    gaps_are_free = not any(char in _FREE or char.isdecimal() for char in text)
    if gaps_are_free and _spaces_are_squares([line for line in lines if line]):
        return _rectangular([list(map(list, block)) for block in _blocks(lines, "")]).squeeze()

    def groups(part: str) -> list[list[str]]:
        fields = [field.strip() for field in re.split(r"[,;\t]", part)]
        found = fields if gaps_are_free and len(fields) > 1 else re.findall(r"[^\s,;]+", part)
        return [[group] if re.fullmatch(r"([1-9]\d|-1)?", group) else [*group] for group in found]

    blocks = _blocks(lines, " " if gaps_are_free else " ,;\t")
    nested = [[list(map(groups, line.split("/"))) for line in block] for block in blocks]
    return _rectangular(nested).squeeze()


def _spaces_are_squares(rows: list[str]) -> bool:
    """Tell rows such as "X O" (three squares) from rows such as "X O X" (also three)."""
    if re.search(r"[,;/\t]", "".join(rows)) or len(set(map(len, rows))) != 1:
        return False
    widths = {len(row.replace(" ", "")) for row in rows}
    if len(rows) == 1:
        return len(rows[0]) in _SHAPE_OF_RUN and not widths <= set(_SHAPE_OF_RUN)
    return len(rows[0]) == len(rows) or len(widths) > 1 or min(widths) < 3


def _blocks(lines: list[str], blank: str | None = None) -> list[list[str]]:
    """The runs of lines between blank ones. A blank line has only the characters in `blank`."""
    return [list(run) for full, run in groupby(lines, lambda line: bool(line.strip(blank))) if full]


def _rectangular(nested: Any) -> Any:
    try:
        shape = np.shape(nested)
    except ValueError:
        advice = "Type a dot for every free square, and leave a blank line only between layers."
        raise InvalidBoard(f"The rows or layers differ in length. {advice}") from None
    return np.array([str(sign) for sign in np.array(nested, object).flat], object).reshape(shape)
