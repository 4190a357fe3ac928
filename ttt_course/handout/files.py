"""What students are given: the notebooks and the files that they link to, with nobody's answers.

A build reads this before anything is installed, so it uses only the standard library.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..paths import NOTEBOOKS
from ..syllabus import answers_to, checks_in, lessons, read_notebook, source_of
from .blanking import blank_exercises

# A link or a picture, in Markdown or in HTML.
_LINK = re.compile(
    r"""\]\(<([^>]+)>|\]\(([^)\s]+)|\b(?:src|href)=["']([^"']+)|(?m:^ *\[.+\]: +(\S+))"""
)


def notebooks_in(source: Path | None) -> list[Path]:
    """Every notebook in a teacher's folder, or without one, the kit's own lessons."""
    return lessons() if source is None else sorted(source.glob("[!.]*.ipynb"))


def handout(source: Path | None, answers: bool, warn: Callable[[str], None]) -> dict[str, bytes]:
    """The name and the contents of each file to hand out. The notebooks come first."""
    folder = source or NOTEBOOKS
    notebooks = {path: read_notebook(path) for path in notebooks_in(source)}
    if not notebooks:
        raise OSError(f"there is no notebook to hand out in {folder}.")
    files = {path: _blank(path, notebook, warn) for path, notebook in notebooks.items()}
    for path, notebook in notebooks.items():
        cells = notebook["cells"]
        text = "\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "markdown")
        files |= {file: file.read_bytes() for file in _linked_files(path, text, warn)}
        if answers:
            files |= {file: file.read_bytes() for file in _answers(path, text)}
        if source:  # So that a forgotten tag is noticed before its answer is handed out.
            names = {check.answer: None for cell in cells for check in checks_in(cell, str(path))}
            warn(f'{path.name}, cells tagged "exercise": {", ".join(names) or "none"}.')
    used = {folder / path.relative_to(folder).parts[0] for path in files}
    unused = set(folder.glob("[!.]*")) - used - {folder / "answers", folder / "__pycache__"}
    if unused:
        rule = "A notebook needs its checks or its answers, and any other file"
        warn(
            f"Left out of {folder}: {', '.join(sorted(path.name for path in unused))}. "
            f"{'Apart from the notebooks at the top, a file' if source else rule} "
            "goes only if a notebook's text links to it."
        )
    return {path.relative_to(folder).as_posix(): content for path, content in files.items()}


def _blank(path: Path, notebook: dict[str, Any], warn: Callable[[str], None]) -> bytes:
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notebook["cells"] = blank_exercises(notebook["cells"], str(path), warn)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _linked_files(notebook: Path, text: str, warn: Callable[[str], None]) -> Iterator[Path]:
    """A link never brings another notebook, an answer, or anything from outside the folder."""
    folder = notebook.parent
    for link in dict.fromkeys(map("".join, _LINK.findall(text))):
        file = Path(os.path.normpath(folder / unquote(link.partition("#")[0])))
        is_ours = folder in file.parents and folder / "answers" not in file.parents
        if ":" in link or file.suffix == ".ipynb" or not is_ours:
            continue
        if os.path.isfile(file):
            yield file
        else:
            warn(f"Warning: {notebook} links to {link}, and there is no such file beside it.")


def _answers(notebook: Path, text: str) -> Iterator[Path]:
    """A lesson's model answers, and those to a program that it names, as in `my_game.py`."""
    own = answers_to(notebook)
    for file in sorted(own.parent.glob("*.py")):
        if file == own or f"`{file.name}`" in text:
            yield file
