"""ttt lessons: copy the lessons to a student's folder, and open them there."""

import argparse
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from .handout import FOR_STUDENTS, handout
from .paths import full_path, make_folder

_USUAL_NAME = "ttt-lessons"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the lessons inside the package. In a checkout they lie beside it.
_SOURCE = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Copy the lessons to a folder, never overwriting a file, and open JupyterLab there."
    )
    flag = parser.add_argument
    flag("folder", nargs="?", help=f"default: the lessons folder that you are in, or {_USUAL_NAME}")
    flag("--no-open", action="store_true", help="only copy")
    flag("--answers", action="store_true", help="add the model answers")
    flag("--allow-root", action="store_true", help="let JupyterLab run as root")


def run(options: argparse.Namespace, _parser: argparse.ArgumentParser) -> int:
    folder = _folder_meant(options.folder)
    copy_lessons(folder, options.answers)
    print(f"Your lessons are in {folder}")
    return 0 if options.no_open else open_lab(folder, options.allow_root)


def _folder_meant(typed: str | None) -> Path:
    """The same command, typed again inside the folder that it made, means that folder."""
    here = Path.cwd().resolve()
    for folder in (here, *here.parents):
        if folder == _SOURCE and not typed:
            return folder.parent / _USUAL_NAME  # Work does not belong in tracked files.
        # One lesson on its own may only be a download.
        is_ours = sum(os.path.isfile(folder / name) for name in FOR_STUDENTS) >= 2
        if typed and is_ours and not os.path.exists(typed):
            parts = Path(typed).parts
            if folder.parts[-len(parts) :] == parts:
                return folder
        elif not typed and (is_ours or folder.name == _USUAL_NAME):
            return folder
    return full_path(typed or _USUAL_NAME)


def copy_lessons(folder: Path, answers: bool) -> None:
    """Copy whatever is missing from the folder. A file that is already there is never touched."""
    for name, content in handout(_SOURCE, answers, partial(print, file=sys.stderr)).items():
        target = folder / name
        make_folder(target.parent)
        if target.is_dir():
            print(f"skipped {name} (a folder of that name is in the way)")
            continue
        try:
            copy = target.open("xb")  # "x" refuses an existing file, with no gap for a race.
        except FileExistsError:
            print(f"kept    {name} (already there)")
            continue
        try:
            with copy:
                copy.write(content)
        except BaseException:
            target.unlink()  # Or half a lesson would be kept for ever as the student's own.
            raise
        print(f"copied  {name}")


def open_lab(folder: Path, allow_root: bool) -> int:
    """Run JupyterLab in the folder until the student stops it."""
    command = [sys.executable, "-m", "jupyterlab"] + ["--allow-root"] * allow_root
    # So that `ttt` and `python` in JupyterLab's terminal are this installation's.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    sys.stdout.flush()
    lab = subprocess.Popen(command, cwd=folder, env=os.environ | {"PATH": path})
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets Ctrl-C too, and asks before it shuts down.
