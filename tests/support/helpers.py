import random
import re
import shutil
from functools import reduce
from pathlib import Path
from zipfile import ZipFile

from ttt import Board
from ttt_course.syllabus import lessons

ROOT = Path(__file__).parents[2]
LESSONS = lessons()
RELEASES = ROOT / "tests" / "cases" / "released"


def released_lessons(commit):
    """What `ttt lessons --answers` wrote at that commit, by name."""
    with ZipFile(RELEASES / commit / "lessons.zip") as files:
        return {name: files.read(name) for name in files.namelist()}


RELEASED_EXERCISES = {
    name.decode()
    for lesson in released_lessons("64d6519").values()
    for name in re.findall(rb'"check\((\w+)\)', lesson)
}


def copy_of_the_project(folder):
    for name in ("ttt", "ttt_course", "notebooks", "tests", "tools", "docs"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def played(*moves, shape=(3, 3), **options):
    return reduce(Board.play, moves, Board(shape, **options))


def random_game(board, seed):
    """Every position of one seeded random game."""
    choose = random.Random(seed).choice
    boards = [board]
    while not boards[-1].is_over:
        boards.append(boards[-1].play(choose(boards[-1].moves)))
    return boards


def flat(board):
    return "".join(".XO"[mark] for mark in board.cells.flat)


def find(widget, description):
    if getattr(widget, "description", None) == description:
        return widget
    found = (find(child, description) for child in getattr(widget, "children", ()))
    return next(filter(None, found), None)


def run_cells(sources, folder=ROOT / "notebooks"):
    """Run code in a fresh kernel, in a folder. Gives each cell's text; an error raises."""
    import nbformat  # Only here, so that the benchmark's memory figures do not include them.
    from nbclient import NotebookClient

    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return [
        "".join(
            out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs
        )
        for cell in notebook.cells
    ]
