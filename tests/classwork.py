"""Students' notebooks to mark."""

import json
import re

from helpers import LESSONS, ROOT

ANSWER_FILES = [f"answers/{path.name}" for path in (ROOT / "notebooks/answers").glob("*.py")]
FOR_STUDENTS = [*(path.name for path in LESSONS), "flawed_game.py"]


def notebook(*sources):
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": s} for s in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)


def solved(lesson):
    """A lesson with the model answers pasted in above each check."""
    answers = (lesson.parent / "answers" / f"{lesson.stem}.py").read_text("utf-8")
    book = json.loads(lesson.read_bytes())
    for cell in book["cells"]:
        if "exercise" in cell["metadata"].get("tags", ()):
            source = "".join(cell["source"])
            start = re.search(r"^check\(", source, re.MULTILINE).start()
            cell["source"] = f"{source[:start]}{answers}\n{source[start:]}"
    return json.dumps(book)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def lesson(number):
    return LESSONS[number - 1]
