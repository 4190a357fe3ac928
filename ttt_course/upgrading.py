"""ttt upgrade: bring what an earlier release stored up to date, and keep each original."""

import sys
from collections.abc import Iterator
from pathlib import Path

from .errors import Refusal
from .mark.folder import is_folder_of_marks, upgrade_marks
from .paths import full_path
from .upgrade import upgrade_file

_SUFFIXES = (".ipynb", ".pickle", ".pkl", ".p")


def upgrade_all(typed: list[str]) -> int:
    return max(_upgrade(full_path(one)) for one in typed)


def _upgrade(path: Path) -> int:
    """The exit status. A file that cannot be upgraded does not stop the others."""
    try:
        if not path.exists():
            raise Refusal(f"there is no {path}.")
        if path.is_dir() and not is_folder_of_marks(path):
            if not (found := list(_stored_in(path))):
                raise Refusal(f"{path} has no marks, and no file ending {', '.join(_SUFFIXES)}.")
            return max(map(_upgrade, found))
        if not (upgrade_marks(path) if path.is_dir() else upgrade_file(path)):
            print(f"{path} is up to date.")
    except (Refusal, OSError) as error:
        print(f"Not upgraded: {error}", file=sys.stderr)
        return 1
    return 0


def _stored_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("[!.]*")):
        if is_folder_of_marks(path) or (path.is_file() and path.suffix.lower() in _SUFFIXES):
            yield path
        elif path.is_dir() and not (path.is_symlink() or (path / "pyvenv.cfg").exists()):
            yield from _stored_in(path)
