"""What a class's download holds, as a tree in which every zip has been opened."""

import errno
import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

from ..errors import Refusal
from ..syllabus import lessons

MOST_UNPACKED = 2 * 2**30
LARGEST_INNER_ZIP = 200 * 2**20
ARCHIVE = r"(?i)\.(zip|7z|rar|tgz|tar(\.\w+)?)$"
_SMALLEST_FILE = 4096  # So that a zip of a million empty files is large too.
_DEEPEST_ZIP, _DEEPEST_FOLDER = 4, 40
_CLUTTER = {"site-packages", ".git", "__MACOSX", "__pycache__"}
_ENVIRONMENT = {"bin", "etc", "include", "lib", "lib64", "scripts", "share"}
_OF_OUR_DISK = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO}
_SAYS_UTF_8, _UNREADABLE = 0x800, "unreadable"


@dataclass(eq=False)
class Entry:
    """A file, or a folder or zip with what is in it. One with a `why_not` is not looked into."""

    path: Path
    is_folder: bool = False
    inside: list["Entry"] = field(default_factory=list)
    is_work: bool = False
    why_not: str = ""

    @cached_property
    def name(self) -> str:
        text = os.fsencode(self.path.name).decode("utf-8", "backslashreplace")
        return unicodedata.normalize("NFC", text)

    @cached_property
    def work(self) -> list["Entry"]:
        return [self] if self.is_work else [file for entry in self.inside for file in entry.work]

    @property
    def is_archive(self) -> bool:
        return bool(re.search(ARCHIVE, self.name)) and self.path.is_file()

    @property
    def is_unopened(self) -> bool:
        return self.why_not == _UNREADABLE or bool(self.why_not and self.is_archive)

    @property
    def folders(self) -> list["Entry"]:
        return [entry for entry in self.inside if entry.is_folder]

    def walk(self, called: Path = Path()) -> Iterator[tuple[Path, "Entry"]]:
        """Itself and all below it, each with its place."""
        yield called, self
        for entry in self.inside:
            yield from entry.walk(called / entry.name)


@dataclass
class Unpacker:
    is_work: Callable[[Path], bool]
    scratch: Path
    out: Path  # Where the results go, which may be among the work.
    _unpacked: int = 0

    def read(self, path: Path, depth: int = 0, zips: int = 0) -> Entry:
        entry, place = Entry(path, why_not=_why_not(path, depth) if depth else ""), path
        entry.why_not = "a folder of marks" if path == self.out else entry.why_not
        if entry.is_archive and not entry.why_not:
            place, zips = Path(mkdtemp(dir=self.scratch)), zips + 1
            entry.why_not = self._unpack(path, place, depth, zips)
        if entry.why_not:
            return entry
        if not place.is_dir():
            return Entry(path, is_work=self.is_work(path))
        paths = [path for path in sorted(place.iterdir()) if not _is_clutter(path)]
        entry = Entry(path, True, [self.read(inner, depth + 1, zips) for inner in paths])
        return Entry(path, why_not=why_not) if (why_not := _made_by_a_tool(entry)) else entry

    def _unpack(self, path: Path, into: Path, depth: int, zips: int) -> str:
        """Returns why it could not be done, if the zip is to blame."""
        if path.suffix.lower() != ".zip":
            return "an archive that is not a zip"
        if zips > _DEEPEST_ZIP:
            return "a zip inside too many others"
        most = LARGEST_INNER_ZIP if depth else MOST_UNPACKED
        try:
            with ZipFile(path) as archive:
                for member in archive.infolist():
                    member.filename = member.filename.replace("\\", "/")
                    if not member.flag_bits & _SAYS_UTF_8:  # macOS writes UTF-8 and does not say.
                        with suppress(UnicodeError):
                            member.filename = member.filename.encode("cp437").decode()
                kept = [m for m in archive.infolist() if _CLUTTER.isdisjoint(m.filename.split("/"))]
                size = sum(max(member.file_size, _SMALLEST_FILE) for member in kept)
                if size > most:
                    return f"a zip that unpacks to more than {most // 2**20:,} MB"
                self._unpacked += size
                for member in kept if self._unpacked <= MOST_UNPACKED else ():
                    written = time.mktime((*member.date_time, 0, 0, -1))
                    os.utime(archive.extract(member, into), (written, written))
        except Exception as error:  # Each way of compressing has errors of its own.
            if getattr(error, "errno", None) in _OF_OUR_DISK:
                raise Refusal(f"cannot unpack {path.name} in {self.scratch}: {error}") from None
            return f"a zip that could not be opened ({str(error)[:100]})"
        if self._unpacked > MOST_UNPACKED:
            raise Refusal(
                f"the zips unpack to more than {MOST_UNPACKED // 2**20:,} MB in all. "
                "Mark the class in parts, into the same --out."
            )
        if sum(len(names) for _, _, names in os.walk(into)) < sum(not m.is_dir() for m in kept):
            return "a zip with two files of one name"
        return ""


def _why_not(path: Path, depth: int) -> str:
    if _is_hidden(path) or path.name.endswith("-checkpoint.ipynb"):
        return "Jupyter's own copy" if "checkpoint" in path.name else "hidden"
    if path.name.lower() in _ENVIRONMENT and (path.parent / "pyvenv.cfg").exists():
        return "part of a virtual environment"
    if not (os.access(path, os.R_OK) and (path.is_file() or path.is_dir())):
        return _UNREADABLE
    if path.is_dir() and (depth > _DEEPEST_FOLDER or (depth > 1 and path.is_symlink())):
        return "a link to a folder" if path.is_symlink() else "too deep in folders"
    return ""


def _is_hidden(path: Path) -> bool:
    """Moodle's name for somebody with one name may begin with a dot."""
    return bool(re.match(r"\.\S", path.name)) and "_assignsubmission_" not in path.name


def _is_clutter(path: Path) -> bool:
    """What is nobody's work, and so is not worth naming."""
    if path.name in _CLUTTER or path.name.startswith("._"):
        return True
    return _is_hidden(path) and not any(
        inner.suffix in (".ipynb", ".py", ".zip") for inner in (path, *path.rglob("*"))
    )


def _made_by_a_tool(folder: Entry) -> str:
    names = {entry.name for entry in folder.inside}
    if any(not file.name.endswith(".py") for file in folder.work):
        return ""
    if folder.name == "answers" and names & {f"{lesson.stem}.py" for lesson in lessons()}:
        return "the model answers"
    if "pyvenv.cfg" in names and re.search(r"env\d*$", folder.name) and not folder.work:
        return "a virtual environment"
    return "a folder of marks" if names >= {"feedback", "marks.csv"} and not folder.work else ""
