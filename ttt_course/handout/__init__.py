"""ttt lessons: copy the lessons to a student's folder, and open them there."""

import argparse
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from ..errors import Refusal
from ..paths import NOTEBOOKS, full_path, make_folder
from ..syllabus import lessons
from .files import handout, notebooks_in

_USUAL_NAME = "ttt-lessons"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Copy the lessons to a folder, never losing a file, and open JupyterLab there."
    )
    flag = parser.add_argument
    flag("folder", nargs="?", help=f"default: the lessons folder that you are in, or {_USUAL_NAME}")
    flag("--from", dest="source", metavar="DIR", help="hand out the notebooks in DIR instead")
    flag("--no-open", action="store_true", help="only copy")
    flag("--answers", action="store_true", help="add the model answers")
    flag("--allow-root", action="store_true", help="let JupyterLab run as root")


def run(options: argparse.Namespace, _parser: argparse.ArgumentParser) -> int:
    source = None if options.source is None else full_path(options.source)
    if source and not source.is_dir():
        raise Refusal(f"{source} is not a folder. Name the folder that holds the notebooks.")
    folder = _folder_meant(options.folder, source)
    if folder == source:
        raise Refusal(f"the copies cannot go in {source} itself. Name another folder for them.")
    try:
        files = handout(source, options.answers, partial(print, file=sys.stderr))
    except (Refusal, OSError) as error:
        raise Refusal(f"{error}\nNothing was written.") from None
    _copy(files, folder)
    _upgrade(folder)
    if options.answers and not any(name.startswith("answers/") for name in files):
        print("These lessons came with no model answers, so none were copied.")
    print(f"Your lessons are in {folder}")
    if options.no_open:
        return 0
    notebooks = [name for name in files if name.endswith(".ipynb")]
    # Once work has begun, JupyterLab itself reopens whatever was open last.
    is_new = all(_holds(folder / name, files[name]) for name in notebooks)
    return _open_lab(folder, notebooks[0] if is_new else None, options.allow_root)


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.read_bytes() == content


def _folder_meant(typed: str | None, source: Path | None) -> Path:
    """The same command, typed again inside the folder that it made, means that folder."""
    here = Path.cwd().resolve()
    names = {path.name for path in [*lessons(), *notebooks_in(source)]}
    for folder in (here, *here.parents):
        if folder in (NOTEBOOKS, source) and not typed:
            return folder.parent / _USUAL_NAME  # Work does not belong among the originals.
        # One lesson on its own may only be a download.
        is_ours = sum(os.path.isfile(folder / name) for name in names) >= 2
        if typed and is_ours and not os.path.exists(typed):
            parts = Path(typed).parts
            if folder.parts[-len(parts) :] == parts:
                return folder
        elif not typed and (is_ours or folder.name == _USUAL_NAME):
            return folder
    return full_path(typed or _USUAL_NAME)


def _copy(files: dict[str, bytes], folder: Path) -> None:
    """Copy whatever is missing from the folder. A file that is already there stays."""
    for name, content in files.items():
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


def _upgrade(folder: Path) -> None:
    from ..upgrade import upgrade_file  # Only here, since a build imports this package.

    for path in notebooks_in(folder):
        try:
            upgrade_file(path)
        except (Refusal, OSError) as error:  # One such file must not keep a student from the rest.
            print(f"Not upgraded: {error}")


def _open_lab(folder: Path, notebook: str | None, allow_root: bool) -> int:
    """Run JupyterLab in the folder until the student stops it."""
    command = [sys.executable, "-m", "jupyterlab"] + ["--allow-root"] * allow_root
    if notebook:
        command.append(str(folder / notebook))
    # So that `ttt` and `python` in JupyterLab's terminal are this installation's.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    sys.stdout.flush()
    lab = subprocess.Popen(command, cwd=folder, env=os.environ | {"PATH": path})
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets Ctrl-C too, and asks before it shuts down.
