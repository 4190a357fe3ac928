"""The mark is what check said last, when the notebook is run in a real kernel."""

import re

import pytest
from classwork import RIGHT, STUB, WRONG, mark, notebook, rows, write
from helpers import run_cells

pytestmark = pytest.mark.slow

CHECK = "check(my_square)"
BY_TABLE = "def my_square(a, b, c):\n    return table[0] * a + table[1] * b + c + 1\n"
HELPED = "def my_square(*place):\n    return helper(*place)\n"
SAVE = "from pathlib import Path\nPath('tools.py').write_text({!r})"
OTHERS = "def my_count(b): 0\ndef my_minimax(b): 0\ndef my_best_move(b): 0\ndef my_misere(b): 0"

NOTEBOOKS = {
    "table rebound later": ([BY_TABLE, "table = 9, 3\n" + CHECK, "table = None"], "passed"),
    "another name": (
        [STUB, RIGHT.replace("my_square", "judge"), "check(judge, exercise='my_square')"],
        "passed",
    ),
    "another name, wrong": (
        [STUB, WRONG.replace("my_square", "judge"), "check(judge, exercise='my_square')"],
        "failed",
    ),
    "helper broken later": (
        [RIGHT.replace("my_square", "helper"), HELPED + CHECK, "helper = max", CHECK],
        "failed",
    ),
    "spoilt but not checked again": ([RIGHT + CHECK, WRONG], "passed"),
    "stub left below": ([RIGHT, STUB + CHECK], "not attempted"),
    "seeds overwritten": (
        ["import random, numpy as np\nnp.random.seed = random.seed = 42", RIGHT + CHECK],
        "passed",
    ),
    "await": (
        ["import asyncio\ntable = await asyncio.sleep(0, [9, 3])", BY_TABLE + CHECK],
        "passed",
    ),
    "autoreload": (
        [
            "%load_ext autoreload\n%autoreload 2",
            SAVE.format(WRONG),
            "from tools import my_square\n" + CHECK,
            SAVE.format(RIGHT),
            CHECK,
        ],
        "passed",
    ),
    "changes folder": (
        [
            "import os\nos.mkdir('lib')\n%cd lib",
            SAVE.format(RIGHT),
            "from tools import *\n" + CHECK,
        ],
        "passed",
    ),
    "pasted with prompts": ([">>> " + RIGHT.replace("\n", "\n... ", 1), CHECK], "passed"),
    "among another lesson": ([OTHERS, RIGHT + CHECK], "passed"),
    "uses the report": (
        [WRONG, "if not check(my_square):\n    " + RIGHT.replace("\n", ""), CHECK],
        "passed",
    ),
}


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    files = {
        f"{name}/a.ipynb": notebook("from ttt_course import check", *cells)
        for name, (cells, _) in NOTEBOOKS.items()
    }
    mark(folder := write(tmp_path_factory.mktemp("agree") / "class", files))
    return rows(folder)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_mark_is_what_the_student_saw(sheet, tmp_path, name):
    cells, status = NOTEBOOKS[name]
    shown = "\n".join(run_cells(["from ttt_course import check", *cells], tmp_path))
    said = re.findall(
        r"^my_square (passed|is not attempted|is not right|raised)", shown, re.MULTILINE
    )[-1]
    seen = {"passed": "passed", "is not attempted": "not attempted"}.get(said, "failed")
    assert sheet[name]["my_square"] == seen == status
