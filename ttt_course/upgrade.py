"""All that is known of earlier formats. Formats 1, 2 and 3 are those of versions 0.1, 0.2 and 0.3.

- Notebooks and pickles in formats 1 and 2 name modules that have since gone.
- A folder of marks in format 2 or 3 has sheets and pages, but no records. Its pages say what
  marking found, and so do the sheets that still match their seals. The rest is the teacher's.
"""

import hashlib
import pickle
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from io import BytesIO
from itertools import count, pairwise, zip_longest
from pathlib import Path
from pickletools import genops
from tempfile import mkdtemp
from typing import Any

import ttt

from .errors import Refusal
from .lessons import EXERCISES
from .paths import write_whole
from .spreadsheet import Row, one_line, read_rows
from .syllabus import notebook_file, read_notebook

# Modules that held public names, which all come from ttt or ttt_course now.
_GONE = (
    "charts|counting|draw_trees|draw|exercises|explorer|marks|players|record|solver|source|widgets"
)
_HOMES = dict.fromkeys(ttt.__all__, "ttt") | dict.fromkeys(["check", "break_it"], "ttt_course")
_NAMES = r"\([^)]*\)|(?:[\w ,]|\\\r?\n)*\w"
_FROM = re.compile(rf"(?m)(^[ \t]*)?\bfrom (ttt(?:\.(?:{_GONE}))?) import ({_NAMES})")
_DOTTED = {
    r"\bimport ttt\.exercises\b(?!\.| +as)": "import ttt, ttt_course",
    r"\bttt\.exercises(?=\.check\b| +as| import \*)": "ttt_course",
    r"(?m)^([ \t]*)ttt\.break_it\(": r"\1from ttt_course import break_it\n\1break_it(",
    r"\bfrom ttt import exercises\b(?! *,| +as)": "import ttt_course as exercises",
}
_STALE = re.compile(rf"\bttt\.(?!widgets\.)({_GONE}|break_it|commands)\b")
_ALL_AND_BREAK_IT = "from ttt import *; from ttt_course import break_it"
_PICKLED_FROM = dict.fromkeys((f"ttt.{name}" for name in _GONE.split("|")), "ttt") | {
    "ttt.commands.breakit": "ttt_course",
    "ttt.counting": "ttt.machines.counting",
    "ttt.exercises": "ttt_course",
    "ttt.exercises.lesson6": "ttt_course.supplies.games",
    "ttt.exercises.report": "ttt_course.checking.report",
    "ttt.game": "ttt.textbook",
    "ttt.record": "ttt.tracing",
    "ttt.solver": "ttt.machines.solver",
}
_GAME, _LAST_COPY = "my_game.py", ".marks.last"
_OTHER_COLUMNS = ["student", "id", "late", "total", "notes"]
_NOTHING = ("", "missing")
_SIGNS = {"✓": "passed", "✗": "failed", "○": "not attempted"}
_FOUND = [*_SIGNS.values(), "unbroken", "broken", "could not judge", "cannot start"]


def upgrade_file(path: Path) -> bool:
    """Rewrite a notebook or a pickle if it needs that, and keep the original beside it."""
    old = path.read_bytes()
    if path.suffix.lower() == ".ipynb":
        new = notebook_file(book) if upgrade_cells(book := read_notebook(path)) else old
        stale = _stale_lines(book)
    else:
        new, stale = _upgraded_pickles(old, path), []
    if new != old:
        names = (f"{path.name}.before-upgrade{f'-{n}' * (n > 1)}" for n in count(1))
        kept = next(path.with_name(name) for name in names if not path.with_name(name).exists())
        shutil.copy2(path, kept)
        write_whole(path.resolve(), new)
        shutil.copymode(kept, path)
        print(f"upgraded {path} (the original is kept as {kept.name})")
    if stale:
        raise Refusal(f"in {path}, mend this by hand, to import from ttt or ttt_course: {stale[0]}")
    return new != old


def upgrade_cells(notebook: Any) -> bool:
    """Whether any changed. Cells of text count too, since students copy code from them."""
    old = [cell.source for cell in notebook.cells]
    for cell in notebook.cells:
        cell.source = _FROM.sub(_from_their_homes, cell.source)
        for pattern, new in _DOTTED.items():
            cell.source = re.sub(pattern, new, cell.source)
    text = "\n".join(cell.source for cell in notebook.cells)
    if "break_it(" in text and not re.search(r"ttt_course.*(break_it|\*)", text):
        for cell in notebook.cells:  # It was among all the names of ttt.
            cell.source = cell.source.replace("from ttt import *", _ALL_AND_BREAK_IT)
    return old != [cell.source for cell in notebook.cells]


def _from_their_homes(statement: re.Match[str]) -> str:
    indent, module, listed = statement.groups()
    homes: dict[str, list[str]] = {}
    for name, alias in re.findall(r"(\w+)( +as +\w+)?", re.sub("#.*", "", listed)):
        homes.setdefault(_HOMES.get(name, module), []).append(name + alias)
    lines = [f"from {home} import {', '.join(names)}" for home, names in homes.items()]
    between = "; " if indent is None else f"\n{indent}"
    return statement[0] if list(homes) == [module] else (indent or "") + between.join(lines)


def _stale_lines(notebook: Any) -> list[str]:
    """Those of its code that still name a module which has gone."""
    lines = [line for c in notebook.cells if c.cell_type == "code" for line in c.source.split("\n")]
    return [line.strip() for line in lines if _STALE.search(line.partition("#")[0])]


def _upgraded_pickles(old: bytes, path: Path) -> bytes:
    """Nothing is loaded. So no code is run, and a class from somebody's notebook does no harm."""
    stream = BytesIO(old)
    steps: list[tuple[str, Any, bytes]] = []
    try:
        while stream.tell() < len(old):  # A file may hold several.
            steps += [(op.name, arg, old[at : stream.tell()]) for op, arg, at in genops(stream)]
    except ValueError:
        raise Refusal(
            f"{path} is neither a notebook (.ipynb) nor a whole, uncompressed pickle."
        ) from None
    # Frames are optional, and their lengths would be wrong.
    codes = {n: code for n, (name, _, code) in enumerate(steps) if name != "FRAME"}
    changes, pushes = {}, [n for n in codes if steps[n][0] != "MEMOIZE"]
    for n, then in zip_longest(pushes, pushes[2:]):
        name, text, code = steps[n]
        # Up to protocol 3 a class is one step. After that it is three: a module, a name, and both.
        if name == "GLOBAL" and (new := _PICKLED_FROM.get(module := text.split()[0])):
            changes[n] = code.replace(module.encode(), new.encode(), 1)
        elif then and steps[then][0] == "STACK_GLOBAL" and (new := _PICKLED_FROM.get(text)):
            changes[n] = pickle.SHORT_BINUNICODE + bytes([len(new)]) + new.encode()
    return b"".join((codes | changes).values()) if changes else old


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
