"""Whose file is whose, in a folder of folders or in a learning platform's flat export."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..syllabus import lessons

Files = dict[Path, Path]  # From the name that the student gave a file, to where it is.

_PLATFORMS = [
    r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",  # Moodle
    r".+?_(?P<name>[^_]+)(?P<id>)_attempt_\d{4}(?:-\d\d){5}_?(?P<file>.*)",  # Blackboard
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - .*?\d{4}.*?(?: - (?P<file>.*))?",  # Brightspace
    r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d{3,})_\d{3,}_(?P<file>.+)",  # Canvas
]
_LESSONS = [path.stem for path in lessons()]
_NUMBERED = [f"lesson_?{int(name[:2])}" for name in reversed(_LESSONS)]  # 10 is tried before 1.
_OUR_NAMES = "|".join([*_LESSONS, "my_game", "flawed_game", *_NUMBERED]).replace("_", "[ _-]")
_COPY_MARKS = r"^Copy of | ?\(\d+\)|-Copy\d+| - Copy\b|-checkpoint"


def find_students(folder: Path, out: Path) -> tuple[dict[str, Files], list[str]]:
    """Each student's files, in order of name; and the names of files that are nobody's."""
    found: dict[tuple[str, str], Files] = defaultdict(dict)
    loose = []
    for path in sorted(folder.iterdir()):
        if _is_clutter(path, out):
            continue
        name = unicodedata.normalize("NFC", path.name)
        export = next(filter(None, (re.fullmatch(form, name) for form in _PLATFORMS)), None)
        who = (export["name"], export["id"]) if export else (name, "")
        if path.is_dir():
            files = found[who]
            # A second attempt may be a second folder.
            inside = Path(name if files else "")
            files.update({inside / file.relative_to(path): file for file in _walk(path, out)})
        elif export:
            given = Path(export["file"] or name)
            found[who][Path(name) if given in found[who] else given] = path
        elif path.suffix.lower() == ".ipynb" or is_game(path):
            found[_owner(Path(name).stem) or folder.name, ""][Path(name)] = path
        else:
            loose.append(path)
    strays = []
    for path in loose:  # Such as ann_helpers.py, beside ann_03_game_trees.ipynb.
        owners = [who for who in found if re.match(rf"{re.escape(who[0])}[ _.-]", path.name)]
        if owners:
            who = max(owners)
            found[who][Path(path.name[len(who[0]) :].lstrip(" _-"))] = path
        else:
            strays.append(path.name)
    namesakes = Counter(name for name, _ in found)
    students = {
        f"{name} ({number})" if namesakes[name] > 1 and number else name: files
        for (name, number), files in found.items()
    }
    return dict(sorted(students.items(), key=lambda item: item[0].casefold())), strays


def is_game(path: Path) -> bool:
    return bool(re.search(r"my[ _-]?game.*\.py$", path.name, re.IGNORECASE))


def _owner(stem: str) -> str:
    """What is left of a file's name without the lesson's name and the marks of a copy."""
    stem = re.sub(_COPY_MARKS, "", stem)
    parts = [part.strip(" _-.") for part in re.split(_OUR_NAMES, stem, flags=re.IGNORECASE)]
    if len(parts) > 1 and parts[0] and re.fullmatch(r"v?\d{1,2}|final|new|old|copy", parts[-1]):
        parts.pop()
    return " ".join(filter(None, parts))


def _is_clutter(path: Path, out: Path) -> bool:
    """What is hidden, made by a tool, or the model answers."""
    return (
        path.name.startswith(".")
        or path.name in ("__MACOSX", "__pycache__")
        or path.name.endswith("-checkpoint.ipynb")
        or path == out
        or os.path.exists(path / "pyvenv.cfg")
        or (path.name == "answers" and any(os.path.exists(path / f"{n}.py") for n in _LESSONS))
    )


def _walk(folder: Path, out: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter(Path(place, name), out))
        paths = (Path(place, name) for name in sorted(names))
        yield from (path for path in paths if os.path.isfile(path) and not _is_clutter(path, out))
