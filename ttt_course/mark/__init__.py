"""ttt mark: from a folder of submissions to a sheet of marks and a page for each student."""

import argparse

from ..paths import full_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Run each student's lessons under the kit's checks, and write marks.csv and a feedback "
        "page for each. This is no sandbox: their code runs with all your permissions."
    )
    flag = parser.add_argument
    flag(
        "folder",
        metavar="FOLDER",
        help="the class's work: a platform's download, or folders; or a zip of them",
    )
    flag("--lessons", metavar="DIR", help="mark just the exercises in your own notebooks there")
    flag("--out", metavar="DIR", help="where to write (default: FOLDER-marks, beside FOLDER)")
    flag(
        "--seconds",
        type=float,
        default=10,
        metavar="S",
        help="limit on one call of an answer; the other time limits grow with it (default 10)",
    )


def run(options: argparse.Namespace, parser: argparse.ArgumentParser) -> int:
    from .classroom import mark_class  # Only here, so that the game starts sooner.

    if not 0 < options.seconds < 1e6:
        parser.error("--seconds takes a number above 0, and below a million")
    folder = full_path(options.folder)
    if not folder.exists():
        raise OSError(f"{folder} is not a folder or a zip. Name the one with the class's work.")
    out = full_path(options.out or f"{folder if folder.is_dir() else folder.with_suffix('')}-marks")
    lessons = None if options.lessons is None else full_path(options.lessons)
    return mark_class(folder, out, options.seconds, lessons)
