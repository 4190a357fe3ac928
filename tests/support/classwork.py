"""Students' notebooks to mark."""

import csv
import json
import os
import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import psutil

from tests.support.helpers import LESSONS, ROOT

ANSWER_FILES = [f"answers/{path.name}" for path in (ROOT / "notebooks/answers").glob("*.py")]
FOR_STUDENTS = [*(path.name for path in LESSONS), "flawed_game.py"]
RIGHT = "def my_square(layer, row, column):\n    return 9 * layer + 3 * row + column + 1\n"
WRONG = RIGHT.replace(" + 1", "")
STUB = "def my_square(layer, row, column):\n    raise NotImplementedError\n"
FOREVER = "while True:\n    pass\n"


def notebook(*sources):
    """Each is a cell's code, or a dictionary of what is special about the cell."""
    plain = {"cell_type": "code", "metadata": {}, "outputs": []}
    cells = [plain | (s if isinstance(s, dict) else {"source": s}) for s in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)


def text(source):
    return {"cell_type": "markdown", "source": source}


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
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(files):
    with ZipFile(content := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def lesson(number):
    return LESSONS[number - 1]


def start(folder, *flags, first="", verb="mark"):
    """`first` is code for the marker to run before it starts."""
    main = f"{first}\nfrom ttt_course.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", main, verb, folder, *flags]
    environment = os.environ | {"CLASS_UNDER_TEST": str(folder), "TMPDIR": str(folder.parent)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def mark(folder, *flags, status=0, **options):
    with start(folder, *flags, **options) as marker:
        printed = marker.stdout.read()
    assert marker.returncode == status and "Traceback" not in printed, printed
    return printed


def survivors(folder):
    processes = psutil.process_iter(["environ"])
    return [
        p for p in processes if (p.info["environ"] or {}).get("CLASS_UNDER_TEST") == str(folder)
    ]


def rows(folder):
    return read(f"{folder}-marks/marks.csv")


def read(path, key="student"):
    with open(path, encoding="utf-8-sig", newline="") as sheet:
        return {row[key].lstrip("'"): row for row in csv.DictReader(sheet)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
