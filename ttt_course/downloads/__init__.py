"""Whose work is whose, in a class's download."""

import argparse
from pathlib import Path

from ..errors import Refusal
from ..paths import full_path


def download_and_out(
    options: argparse.Namespace, parser: argparse.ArgumentParser, kind: str
) -> tuple[Path, Path]:
    """From a command's arguments, a class's work and the folder for results of this kind."""
    if not 0 < options.seconds < 1e6:
        parser.error("--seconds takes a number above 0, and below a million")
    folder = full_path(options.folder)
    if not folder.exists():
        raise Refusal(f"{folder} is not a folder or a zip. Name the one with the class's work.")
    stem = folder if folder.is_dir() else folder.with_suffix("")
    if (out := full_path(options.out or f"{stem}-{kind}")) == folder:
        raise Refusal("results cannot go among the submissions. Name another folder with --out.")
    return folder, out
