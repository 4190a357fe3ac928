"""ttt upgrade: bring what an earlier release stored up to date, and keep each original."""

import argparse
import sys
from pathlib import Path

from .errors import Refusal
from .paths import full_path

_SUFFIXES = (".ipynb", ".pickle", ".pkl", ".p")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Bring what an earlier release stored up to date, keeping each original."
    about = "a notebook, a pickle, a folder of those, or a folder of marks"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about)


def run(options: argparse.Namespace, _parser: argparse.ArgumentParser) -> int:
    return max(_upgrade(full_path(typed)) for typed in options.paths)


def _upgrade(path: Path) -> int:
    """The exit status. A file that cannot be upgraded does not stop the others."""
    # Only here, so that the game starts sooner.
    from .mark.folder import is_folder_of_marks, upgrade_marks
    from .upgrade import upgrade_file

    try:
        if not path.exists():
            raise Refusal(f"there is no {path}.")
        if path.is_dir() and not is_folder_of_marks(path):
            files = [
                file for file in sorted(path.glob("[!.]*")) if file.suffix.lower() in _SUFFIXES
            ]
            if not files:
                raise Refusal(f"{path} has no marks, and no file ending {', '.join(_SUFFIXES)}.")
            return max(map(_upgrade, files))
        if not (upgrade_marks(path) if path.is_dir() else upgrade_file(path)):
            print(f"{path} is up to date.")
    except (Refusal, OSError) as error:
        print(f"Not upgraded: {error}", file=sys.stderr)
        return 1
    return 0
