"""The kit's own folders, and those named on the command line."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import Refusal

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package. In a checkout they lie beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def full_path(typed: str) -> Path:
    if typed.startswith("~") and not os.path.isdir(os.path.expanduser(Path(typed).parts[0])):
        raise Refusal(
            f"{Path(typed).parts[0]} means somebody's home folder, and there is no such folder. "
            "Give the folder's full path, or leave out the ~."
        )
    return Path(os.path.realpath(os.path.expanduser(typed)))


def scratch() -> "TemporaryDirectory[str]":
    return TemporaryDirectory(prefix="ttt-", ignore_cleanup_errors=True)


def files_in(folder: Path) -> dict[Path, Path]:
    """What a teacher's notebook may need, by name: the files beside it, and one folder down."""
    paths = [*folder.glob("*"), *folder.glob("[!.]*/*")]
    return {path.relative_to(folder): path for path in paths if path.is_file()}


def copy_files(files: Mapping[Path, Path], into: Path) -> None:
    """Each goes under the name that is its key."""
    into.mkdir()
    for name, path in files.items():
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, into / name)


def make_folder(folder: Path) -> None:
    for place in (folder, *folder.parents):
        if os.path.lexists(place) and not place.is_dir():
            raise Refusal(f"{place} is a file, not a folder. Move it, or name another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot make {folder}: {error.strerror}. Name another folder.") from None


def write_whole(path: Path, content: bytes) -> None:
    """However the writing ends, the file is either as it was or complete."""
    draft = path.with_name(f".draft-{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
