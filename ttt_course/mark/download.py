"""What a class's download holds, as a tree in which every zip has been opened."""

import os
import re
import time
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

from ..syllabus import lessons

MOST_UNPACKED = 2 * 2**30
LARGEST_INNER_ZIP = 200 * 2**20
NOTEBOOK = r"\.ipynb(\.json|\.txt)?$"
ARCHIVE = r"\.(zip|7z|rar|tgz|tar(\.\w+)?)$"
_SMALLEST_FILE = 4096  # So that a zip of a million empty files is large too.
_DEEPEST_ZIP, _DEEPEST_FOLDER = 4, 40
_NOT_UNPACKED = {"site-packages", ".git", "__MACOSX"}
_ENVIRONMENT = {"bin", "etc", "include", "lib", "lib64", "scripts", "share"}


def is_notebook(name: str) -> bool:
    return bool(re.search(NOTEBOOK, name, re.IGNORECASE))


def is_game(name: str) -> bool:
    return bool(re.search(r"my[ _-]?game.*\.py$", name, re.IGNORECASE))


@dataclass(eq=False)
class Entry:
    """A file, or a folder or zip with what is in it. One with a `why_not` is not looked into."""

    path: Path
    is_folder: bool = False
    inside: list["Entry"] = field(default_factory=list)
    why_not: str = ""

    @cached_property
    def name(self) -> str:
        text = os.fsencode(self.path.name).decode("utf-8", "backslashreplace")
        return unicodedata.normalize("NFC", text)

    @cached_property
    def work(self) -> list["Entry"]:
        """The notebooks and games that it is or holds."""
        if self.is_folder or self.why_not:
            return [file for entry in self.inside for file in entry.work]
        return [self] if is_notebook(self.name) or is_game(self.name) else []

    @property
    def is_archive(self) -> bool:
        return bool(re.search(ARCHIVE, self.name, re.IGNORECASE)) and self.path.is_file()

    @property
    def folders(self) -> list["Entry"]:
        return [entry for entry in self.inside if entry.is_folder]

    def walk(self, called: Path = Path()) -> Iterator[tuple[Path, "Entry"]]:
        """Itself and all below it, each with its place."""
        yield called, self
        for entry in self.inside:
            yield from entry.walk(called / entry.name)


def open_download(path: Path, out: Path, scratch: Path) -> Entry:
    """Zips are unpacked into `scratch`."""
    download = _Reader(out, scratch).read(path, 0, 0)
    if not download.is_folder:
        why = download.why_not or "neither a folder nor a zip"
        raise OSError(f"{path} is {why}. Name the folder or zip that holds the class's work.")
    return download


class _Reader:
    def __init__(self, out: Path, scratch: Path) -> None:
        self._out, self._scratch, self._unpacked = out, scratch, 0

    def read(self, path: Path, depth: int, zips: int) -> Entry:
        entry, place = Entry(path), path
        if depth and (why_not := self._why_not(path, depth)):
            return Entry(path, why_not=why_not)
        if entry.is_archive:
            if path.suffix.lower() != ".zip":
                return Entry(path, why_not="an archive that is not a zip")
            place, zips = Path(mkdtemp(dir=self._scratch)), zips + 1
            most = LARGEST_INNER_ZIP if depth else MOST_UNPACKED
            if zips > _DEEPEST_ZIP:
                return Entry(path, why_not="a zip inside too many others")
            if why_not := self._unpack(path, place, most):
                return Entry(path, why_not=why_not)
        if place.is_dir():
            paths = [path for path in sorted(place.iterdir()) if not _is_clutter(path)]
            entry.is_folder, entry.inside = True, [self.read(p, depth + 1, zips) for p in paths]
        if why_not := _made_by_a_tool(entry):
            return Entry(path, why_not=why_not)
        return entry

    def _why_not(self, path: Path, depth: int) -> str:
        if path == self._out:
            return "a folder of marks"
        if _is_hidden(path) or path.name.endswith("-checkpoint.ipynb"):
            return "Jupyter's own copy" if "checkpoint" in path.name else "hidden"
        is_tools = path.name.lower() in _ENVIRONMENT and (path.parent / "pyvenv.cfg").exists()
        if is_tools or path.name == "site-packages":
            return "part of a virtual environment"
        if not (os.access(path, os.R_OK) and (path.is_file() or path.is_dir())):
            return "unreadable"
        if path.is_dir() and (depth > _DEEPEST_FOLDER or (depth > 1 and path.is_symlink())):
            return "a link to a folder" if path.is_symlink() else "too deep in folders"
        return ""

    def _unpack(self, path: Path, into: Path, most: int) -> str:
        """Returns why it could not be done, if it could not."""
        try:
            with ZipFile(path) as archive:
                for member in archive.infolist():
                    member.filename = member.filename.replace("\\", "/")
                    # Only the folder is made, so that it can be named as left out.
                    if skipped := _NOT_UNPACKED.intersection(parts := member.filename.split("/")):
                        member.filename = (
                            "/".join(parts[: min(map(parts.index, skipped)) + 1]) + "/"
                        )
                files = [member for member in archive.infolist() if not member.is_dir()]
                size = sum(max(member.file_size, _SMALLEST_FILE) for member in files)
                if size > most:
                    return f"a zip that unpacks to more than {most // 2**20:,} MB"
                self._unpacked += size
                for member in archive.infolist() if self._unpacked <= MOST_UNPACKED else ():
                    written = time.mktime((*member.date_time, 0, 0, -1))
                    os.utime(archive.extract(member, into), (written, written))
        except Exception as error:  # Each way of compressing has errors of its own.
            return f"a zip that could not be opened ({str(error)[:100]})"
        if self._unpacked > MOST_UNPACKED:
            raise OSError(
                f"the zips unpack to more than {MOST_UNPACKED // 2**20:,} MB in all. "
                "Mark the class in parts, into the same --out."
            )
        if sum(len(names) for _, _, names in os.walk(into)) < len(files):
            return "a zip with two files of one name"
        return ""


def _is_hidden(path: Path) -> bool:
    """Moodle's name for somebody with one name may begin with a dot."""
    return bool(re.match(r"\.\S", path.name)) and "_assignsubmission_" not in path.name


def _is_clutter(path: Path) -> bool:
    """What is nobody's work, and so is not worth naming."""
    if path.name in ("__MACOSX", "__pycache__") or path.name.startswith("._"):
        return True
    if not _is_hidden(path):
        return False
    below = (name for _, _, names in os.walk(path) for name in names)
    return not any(
        is_notebook(name) or name.endswith((".py", ".zip")) for name in (path.name, *below)
    )


def _made_by_a_tool(folder: Entry) -> str:
    names = {entry.name for entry in folder.inside}
    if any(is_notebook(file.name) for file in folder.work):
        return ""
    if folder.name == "answers" and names & {f"{lesson.stem}.py" for lesson in lessons()}:
        return "the model answers"
    if folder.work:
        return ""
    if "pyvenv.cfg" in names and re.search(r"env\d*$", folder.name):
        return "a virtual environment"
    is_ours = names == {"feedback"} or any(re.fullmatch(r"marks.*\.csv", name) for name in names)
    return "a folder of marks" if is_ours and "feedback" in names else ""
