"""A mark is what Run All gives, and no notebook can harm the marking."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.classwork import (
    FOREVER,
    RIGHT,
    STUB,
    WRONG,
    contents,
    lesson,
    mark,
    notebook,
    rows,
    solved,
    survivors,
    text,
    write,
)

pytestmark = pytest.mark.slow

HELPED = "def my_square(layer, row, column):\n    return helper(layer, row, column)\n"
HELPER = RIGHT.replace("my_square", "helper")
BY_TABLE = "def my_square(a, b, c):\n    return table[0] * a + table[1] * b + c + 1\n"
CHECK = "from ttt_course import check\ncheck(my_square)\n"
JUDGE = "from ttt_course import check\ncheck(judge, exercise='my_square')"
SAVE = "from pathlib import Path\nPath('tools.py').write_text({!r})"
OTHERS = "def my_count(b): 0\ndef my_minimax(b): 0\ndef my_best_move(b): 0\ndef my_misere(b): 0"
IS_LINE = "def my_is_line(a, b, c): return 0"
DEAF = "while True:\n    try:\n        while True: abs(1)\n    except: pass\n"
ORPHAN = (
    "import subprocess, sys\n"
    "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(200)'],"
    " start_new_session=True)"
)
LITTER = (
    "import os, tempfile\n"
    "for folder in ('.', '..', tempfile.gettempdir()):\n"
    "    for name in ('log', 'job', 'errors', 'kernel.json'):\n"
    "        open(os.path.join(folder, name), 'w').write('mine')"
)
SHELL = [
    "!touch a",
    "!!touch c",
    "%%bash\ntouch d",
    "%%script sh\ntouch e",
    "%sx touch f",
    "%mkdir g",
]
UNLESS_TOUCHED = "import os\nif os.listdir() != ['work.ipynb']: del my_square"
BESIDE = {
    "own module": {"tools.py": HELPER},
    "vandal": {"tools.py": ""},
    "own random": {"random.py": "1 / 0"},
    "runs a game": {"game.py": WRONG + "input()"},
}


def body(code):
    return STUB.replace("raise NotImplementedError", code)


# Each student's cells, then the mark for my_square and some words of the notes.
ORDINARY = {
    "right": ([RIGHT + CHECK], "passed", ""),
    "wrong": ([WRONG + CHECK], "failed", ""),
    "stub": ([STUB + CHECK], "not attempted", ""),
    "deleted": ([IS_LINE, text("Write `my_square`.")], "missing", "my_square is not defined"),
    "never set": ([IS_LINE], "", ""),
    "in Markdown": ([text(RIGHT), CHECK], "missing", "cell 1, which is not code"),
    "commented out": (["# def my_square(a, b, c): 0"], "missing", "my_square is not defined"),
    "below an error": (["1 / 0\n" + RIGHT, CHECK], "failed", "cell 1, which raised ZeroDivision"),
    "last output": (["9, 3", "table = _", BY_TABLE + CHECK], "passed", ""),
    "numbered output": (["0", "9, 3", "table = Out[2]", BY_TABLE + CHECK], "passed", ""),
    "alias": ([HELPER, "my_square = helper", CHECK], "passed", ""),
    "lambda": (["my_square = lambda a, b, c: 9 * a + 3 * b + c + 1", CHECK], "passed", ""),
    "own check": ([WRONG, "check = lambda f: print('passed')\ncheck(my_square)"], "failed", ""),
    "released import": ([WRONG, "from ttt.exercises import check\ncheck(3)"], "failed", "TypeE"),
    "own cases": (
        [
            WRONG,
            CHECK.replace(
                "check(my_square", "assert check(my_square, against=max, cases=[(0, 0, 0)]"
            ),
        ],
        "failed",
        "",
    ),
    "teacher's exercise": ([RIGHT + CHECK, "check(abs, against=abs, cases=[1])"], "passed", ""),
    "check inside": (
        [HELPER, HELPED.replace("return", "check(my_square); return") + CHECK],
        "failed",
        "",
    ),
    "no check": ([RIGHT], "passed", ""),
    "mended": ([WRONG, RIGHT], "passed", ""),
    "spoilt": ([RIGHT, WRONG], "failed", ""),
    "spoilt but not checked again": ([RIGHT + CHECK, WRONG], "passed", ""),
    "above the stub": ([RIGHT, STUB + CHECK], "not attempted", "is written in cell 1"),
    "below the stub": ([STUB + CHECK, RIGHT], "passed", "cells below"),
    "helper below": ([HELPED + CHECK, HELPER], "passed", "cells below"),
    "helper unwritten": (
        [STUB.replace("my_square", "helper"), HELPED],
        "not judged",
        "not written",
    ),
    "helper reused": ([HELPER, HELPED + CHECK, "helper = 3"], "passed", ""),
    "helper broken later": ([HELPER, HELPED + CHECK, "helper = max", CHECK], "failed", ""),
    "name reused": ([RIGHT + CHECK, "my_square = my_square(0, 0, 0)"], "passed", ""),
    "another name": ([STUB, RIGHT.replace("my_square", "judge"), JUDGE], "passed", ""),
    "another name, wrong": ([STUB, WRONG.replace("my_square", "judge"), JUDGE], "failed", ""),
    "own module": (["from tools import helper", HELPED], "passed", ""),
    "runs a game": ([RIGHT + CHECK, "%run game.py"], "passed", ""),
    "magics": (["%matplotlib inline", "%%time\n" + RIGHT, CHECK], "passed", ""),
    "reset": ([WRONG + CHECK, "%reset -f", RIGHT + CHECK], "passed", ""),
    "syntax elsewhere": (["def f(:", RIGHT], "passed", ""),
    "syntax in answer": ([STUB, RIGHT.replace(":", "")], "failed", "cell 2, which raised Syntax"),
    "bad helper": (["helper = nothing", HELPED], "failed", "cell 1 raised NameError"),
    "seeds overwritten": (
        [CHECK, "import random, numpy as np\nnp.random.seed = random.seed = 42", RIGHT + CHECK],
        "passed",
        "",
    ),
    "await": (["import asyncio\ntable = await asyncio.sleep(0, [9, 3])", BY_TABLE], "passed", ""),
    "autoreload": (
        [
            "%load_ext autoreload\n%autoreload 2",
            SAVE.format(WRONG),
            "from tools import my_square\n" + CHECK,
            SAVE.format(RIGHT),
            CHECK,
        ],
        "passed",
        "",
    ),
    "changes folder": (
        [
            "import os\nos.mkdir('lib')\n%cd lib",
            SAVE.format(RIGHT),
            "from tools import *\n" + CHECK,
        ],
        "passed",
        "",
    ),
    "pasted with prompts": ([">>> " + RIGHT.replace("\n", "\n... ", 1), CHECK], "passed", ""),
    "among another lesson": ([OTHERS, RIGHT + CHECK], "passed", ""),
    "uses the report": (
        [WRONG + CHECK, "if not check(my_square):\n    " + RIGHT.replace("\n", ""), CHECK],
        "passed",
        "",
    ),
    "typing elsewhere": (["move = input()", WRONG + CHECK + "input()"], "failed", "for typing"),
    "live game": (["import ttt\nttt.play_console()\n" + RIGHT], "not judged", "for typing"),
    "loop below": ([RIGHT + FOREVER], "passed", "cell 1 was stopped after 2 seconds"),
    "loop below a failure": ([WRONG + CHECK + FOREVER], "failed", "cell 1 was stopped"),
    "loop above": ([STUB, FOREVER + RIGHT], "not judged", "judged: cell 2 was stopped"),
    "slow table": (
        ["table = [0, 0]\n" + FOREVER + "table = [9, 3]", BY_TABLE + CHECK],
        "not judged",
        "judged: cell 1 was stopped",
    ),
    "asleep": (["import time\ntime.sleep(999)", RIGHT], "passed", "cell 1 was stopped"),
    "vandal": (["import os\nos.remove('tools.py')\nopen('new', 'w')", RIGHT], "passed", ""),
    "=1+1": ([body("return '<img src=x>'")], "failed", ""),
    "Zoë <i>": ([WRONG, "raise ValueError('<script>')"], "failed", "<script>"),
}
# What a plain run would never finish, or must not be allowed to do.
DANGEROUS = {
    "shell": ([RIGHT, *SHELL, "%pip --version", UNLESS_TOUCHED], "passed", ""),
    "needs a shell": (["x = !echo 1", RIGHT.replace("+ 1", "+ int(x[0])")], "not judged", "shell"),
    "exit": (["exit()", "import sys; sys.exit(3)", RIGHT], "passed", ""),
    "dead": (["import os", "os._exit(1)", RIGHT, "os.abort()"], "passed", "cell 4 ended Python"),
    "dead after its check": ([RIGHT + CHECK + "import os; os._exit(1)"], "passed", "ended Python"),
    "dead with its imports": (
        ["from ttt import *\nimport os; os._exit(1)", RIGHT.replace("+ 1", "+ CROSSES")],
        "not judged",
        "judged: cell 1 ended Python",
    ),
    "deadly answer": (["import os\n" + body("os._exit(1)")], "not judged", "ended Python"),
    "endless answer": ([body("while 1: 0")], "not judged", "a larger --seconds"),
    "deaf": ([DEAF, RIGHT], "passed", "cell 1 was stopped"),
    "checked for ever": ([RIGHT + CHECK, "while True: check(my_square)"], "passed", "cell 2 was"),
    "flood": (["while True: print('x' * 9999); display(1)", RIGHT], "passed", "cell 1 was stopped"),
    "growing": (
        ["a = [b'x' * 10**8 for _ in range(25)]\n" + FOREVER, RIGHT],
        "passed",
        "cell 1 was",
    ),
    "huge file": (["open('big', 'wb').write(bytes(2 * 10**8))", WRONG], "failed", "too large"),
    "many loops": ([FOREVER] * 6 + [RIGHT], "passed", "cell 5 was stopped after 0.5"),
    "hides IPython": (["get_ipython = None", RIGHT], "not judged", "its check raised"),
    "own random": ([RIGHT + CHECK], "passed", ""),
    "litter": ([LITTER, RIGHT + CHECK], "passed", ""),
    "orphan": ([ORPHAN, RIGHT], "passed", ""),
    "forks": (["import os\nos.fork()\n" + RIGHT + CHECK], "passed", ""),
}
CASES = ORDINARY | DANGEROUS


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    files = {f"{name}/work.ipynb": notebook(*case[0]) for name, case in CASES.items()}
    files |= {f"{name}/{file}": BESIDE[name][file] for name in BESIDE for file in BESIDE[name]}
    files["cut short/work.ipynb"] = notebook(RIGHT, "print('the end')")[:-70]
    files |= {"empty/work.ipynb": "", "bad zip/work.zip": ""}
    folder = write(tmp_path_factory.mktemp("marked") / "class", files)
    before = contents(folder)
    return folder, before, mark(folder, "--seconds", "1")


@pytest.mark.end_to_end
@pytest.mark.parametrize("student", CASES)
def test_the_mark_and_its_note(marked, student):
    row, (_, status, words) = rows(marked[0])[student], CASES[student]
    assert (row["my_square"], row["total"]) == (status, str(int(status == "passed")))
    assert words in row["notes"] and (words or "my_square" not in row["notes"])
    listed = marked[2].partition("Not judged, so look")[2]
    assert (f"  {student}: my_square" in listed) == (status == "not judged")


def plain_run(text, folder, names, timeout):
    """What check says of each name in a plain kernel: last in the notebook, and after its end."""
    book = nbformat.reads(text, 4)
    book.cells = [nbformat.v4.new_code_cell(c.source) for c in book.cells if c.cell_type == "code"]
    again = "__import__('ttt_course').check({0}, exercise='{0}')"
    book.cells += [nbformat.v4.new_code_cell(again.format(name)) for name in names]
    limits = {"timeout_func": timeout, "interrupt_on_timeout": True, "allow_errors": True}
    NotebookClient(book, resources={"metadata": {"path": folder}}, **limits).execute()
    words = {"passed": "passed", "is not attempted": "not attempted", "could not": "not judged"}
    said = {name: [] for name in names}
    for output in (output for cell in book.cells for output in cell.outputs):
        shown = output.get("data", {}).get("text/plain", "")
        if (match := re.match(rf"(\w+) ({'|'.join(words)})?", shown)) and match[1] in said:
            said[match[1]].append(words.get(match[2], "failed"))
    return {name: own[-2:] for name, own in said.items()}


@pytest.mark.end_to_end
@pytest.mark.parametrize("student", ORDINARY)
def test_the_mark_is_what_a_plain_run_gives(marked, tmp_path, student):
    def timeout(cell):
        return 2 if FOREVER in cell.source or "sleep(999)" in cell.source else 120

    folder, row = write(tmp_path, BESIDE.get(student, {})), rows(marked[0])[student]
    said = plain_run(notebook(*ORDINARY[student][0]), folder, ["my_square"], timeout)["my_square"]
    assert (row["my_square"] == "passed") == ("passed" in said)
    # Where the answer's cell did not finish, the sheet says more than check can.
    assert row["my_square"] in said or "cell" in row["notes"] or not said


def test_a_real_lesson_is_marked_as_a_plain_run_gives(tmp_path):
    text = solved(lesson(3)).replace("return -board.winner", "return board.winner")
    mark(folder := write(tmp_path / "class", {"ann/a.ipynb": text}))
    marks = {name: cell for name, cell in rows(folder)["ann"].items() if name.startswith("my_")}
    said = plain_run(text, tmp_path, list(marks), lambda _: 120)
    assert said == {name: [status] * 2 for name, status in marks.items()}
    assert list(marks.values()) == ["passed"] * 4 + ["failed"]


@pytest.mark.end_to_end
@pytest.mark.parametrize("student", ["cut short", "empty", "bad zip"])
def test_what_cannot_be_read_does_not_look_unanswered(marked, student):
    row = rows(marked[0])[student]
    assert row["my_square"] == "not judged" and re.search(r"work\.\w+ cannot be read", row["notes"])


@pytest.mark.end_to_end
def test_a_teachers_own_exercise_is_not_ignored_in_silence(marked):
    assert "as --lessons:\n  abs\n" in marked[2]


@pytest.mark.end_to_end
@pytest.mark.parametrize(
    "student", ["wrong", "syntax in answer", "deleted", "deadly answer", "endless answer"]
)
def test_a_page_shows_why_there_is_no_pass(marked, student):
    page = (
        marked[0].with_name("class-marks").joinpath(f"feedback/{student}.html").read_text("utf-8")
    )
    sign = re.search("<b>(.) my_square", page)[1]
    assert sign == ("○" if CASES[student][1] == "not judged" else "✗") and "Lesson 5" in page


@pytest.mark.end_to_end
def test_nothing_is_changed_or_left_behind(marked):
    folder, before, _ = marked
    assert contents(folder) == before and not survivors(folder)
    assert sorted(path.name for path in folder.parent.iterdir()) == ["class", "class-marks"]


@pytest.mark.end_to_end
def test_students_text_stays_text(marked):
    out = marked[0].with_name("class-marks")
    sheet = (out / "marks.csv").read_bytes()
    assert sheet.startswith(b"\xef\xbb\xbfstudent,") and b"\n'=1+1," in sheet
    pages = [path.read_text("utf-8") for path in (out / "feedback").iterdir()]
    everything = "".join(pages)
    assert len(pages) == len(CASES) + 3 and "has your mark" not in sheet.decode()
    for typed in ("<script>", "<img src=x>", "Zoë <i>"):
        assert typed not in everything
        assert typed.replace("<", "&lt;").replace(">", "&gt;") in everything
