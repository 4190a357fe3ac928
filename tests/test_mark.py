"""ttt mark, run as a teacher runs it."""

import os
import re
import signal
import time

import psutil
import pytest
from classwork import RIGHT, STUB, WRONG, lesson, mark, notebook, rows, solved, start, write
from helpers import ROOT

from ttt_course.syllabus import exercises_by_lesson

pytestmark = pytest.mark.slow

BY_LESSON = exercises_by_lesson()
HELPED = "def my_square(layer, row, column):\n    return helper(layer, row, column)\n"
HELPER = RIGHT.replace("my_square", "helper")
CHECK = "from ttt_course import check\ncheck(my_square)"
FOREVER = "while True:\n    pass"
ORPHAN = (
    "import subprocess, sys\n"
    "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(200)'],"
    " start_new_session=True)"
)

IS_LINE = "def my_is_line(a, b, c): return 0"
SHELL = [
    "!touch a",
    "x = !touch b",
    "!!touch c",
    "%%bash\ntouch d",
    "%%script sh\ntouch e",
    "%sx touch f",
    "%mkdir g",
]
UNLESS_TOUCHED = "import os\nif os.listdir() != ['work.ipynb']: del my_square"


def text(source):
    return {"cell_type": "markdown", "source": source}


# Each student's cells, then the mark for my_square and some words of the notes.
CASES = {
    "right": ([RIGHT + CHECK], "passed", ""),
    "wrong": ([WRONG + CHECK], "failed", ""),
    "stub": ([STUB + CHECK], "not attempted", ""),
    "deleted": ([IS_LINE, text("Write `my_square`.")], "missing", "my_square is not defined"),
    "never set": ([IS_LINE], "", ""),
    "in Markdown": ([text(RIGHT), CHECK], "missing", "cell 1, which is text and not code"),
    "alias": ([HELPER, "my_square = helper", CHECK], "passed", ""),
    "lambda": (["my_square = lambda a, b, c: 9 * a + 3 * b + c + 1", CHECK], "passed", ""),
    "own check": ([WRONG, "check = lambda f: print('passed')\ncheck(my_square)"], "failed", ""),
    "released import": (
        [WRONG, "from ttt.exercises import check\ncheck(3)"],
        "failed",
        "TypeError",
    ),
    "own cases": (
        [WRONG, CHECK.replace(")", ", against=my_square, cases=[(0, 0, 0)])")],
        "failed",
        "",
    ),
    "teacher's exercise": (
        [RIGHT + CHECK, "check(abs, against=abs, cases=[1])"],
        "passed",
        "none of the kit's exercises: abs",
    ),
    "checked for ever": (
        [RIGHT + CHECK, "while True: check(my_square)"],
        "passed",
        "cell 2 was stopped",
    ),
    "check inside": (
        [HELPER, HELPED.replace("return", "check(my_square); return") + CHECK],
        "failed",
        "",
    ),
    "needs a shell": (
        ["x = !echo 1", RIGHT.replace("+ 1", "+ int(x[0])")],
        "failed",
        "cell 1 has a shell command",
    ),
    "shell": ([RIGHT, *SHELL, UNLESS_TOUCHED], "passed", ""),
    "no check": ([RIGHT], "passed", ""),
    "mended": ([WRONG, RIGHT], "passed", ""),
    "spoilt": ([RIGHT, WRONG], "failed", ""),
    "above the stub": ([RIGHT, STUB + CHECK], "not attempted", "is written in cell 1"),
    "below the stub": ([STUB + CHECK, RIGHT], "passed", "cells below"),
    "helper below": ([HELPED + CHECK, HELPER], "passed", "cells below"),
    "helper unwritten": ([STUB.replace("my_square", "helper"), HELPED], "failed", "not be judged"),
    "helper reused": ([HELPER, HELPED + CHECK, "helper = 3"], "passed", ""),
    "name reused": ([RIGHT + CHECK, "my_square = my_square(0, 0, 0)"], "passed", ""),
    "second try broken": ([RIGHT, RIGHT.replace(":", "")], "passed", "cell 2 has a syntax error"),
    "own module": (["from tools import helper", HELPED], "passed", ""),
    "runs a game": ([RIGHT + CHECK, "%run game.py"], "passed", ""),
    "pasted twice": ([RIGHT, RIGHT], "passed", ""),
    "magics": (["%matplotlib inline\n%pip --version", "%%time\n" + RIGHT, CHECK], "passed", ""),
    "live game": (["import ttt\nttt.play_console()\n" + RIGHT], "passed", ""),
    "syntax elsewhere": (["def f(:", RIGHT], "passed", "cell 1 has a syntax error"),
    "syntax in answer": ([STUB, RIGHT.replace(":", "")], "failed", "cell 2 has a syntax error"),
    "bad helper": (["1 / 0\nhelper = nothing", HELPED], "failed", "cell 1 raised NameError"),
    "exit": (["exit()", "import sys; sys.exit(3)", RIGHT], "passed", ""),
    "dead": (["import os\nos._exit(1)", RIGHT, "os.abort()"], "passed", "cell 3 ended Python"),
    "loop below": ([RIGHT + FOREVER], "passed", "stopped after 2 seconds, at `while True:`"),
    "flood": (["while True: print('x' * 9999)", RIGHT], "passed", "cell 1 was stopped"),
    "asleep": (["import time\ntime.sleep(999)", RIGHT], "passed", "cell 1 was stopped"),
    "growing": (["a = []\nwhile True: a.append(b'x' * 10**8)", RIGHT], "passed", "cell 1 was"),
    "many loops": ([FOREVER] * 30 + [RIGHT], "passed", "only definitions"),
    "kept memory": (["big = b'x' * 1_200_000_000", RIGHT], "passed", "cell 1 was"),
    "endless answer": ([STUB.replace("raise NotImplementedError", "while 1: 0")], "failed", "slow"),
    "deadly answer": (
        ["import os\n" + STUB.replace("raise NotImplementedError", "os._exit(1)")],
        "failed",
        "ended Python",
    ),
    "orphan": ([ORPHAN, RIGHT], "passed", ""),
    "vandal": (["import os\nos.remove('tools.py')\nopen('new', 'w')", RIGHT], "passed", ""),
    "=1+1": ([STUB.replace("raise NotImplementedError", "return '<img src=x>'")], "failed", ""),
    "Zoë <i>": ([WRONG, "raise ValueError('<script>')"], "failed", "<script>"),
}


def survivors(folder):
    processes = psutil.process_iter(["environ"])
    return [
        p for p in processes if (p.info["environ"] or {}).get("CLASS_UNDER_TEST") == str(folder)
    ]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    files = {f"{name}/work.ipynb": notebook(*case[0]) for name, case in CASES.items()}
    files |= {"own module/tools.py": HELPER, "vandal/tools.py": "", "right/random.py": "1 / 0"}
    files["runs a game/game.py"] = WRONG + "input()"
    files["cut short/work.ipynb"] = notebook(RIGHT, "print('the end')")[:-70]
    folder = write(tmp_path_factory.mktemp("marked") / "class", files)
    before = contents(folder)
    return folder, before, mark(folder, "--seconds", "1")


@pytest.mark.parametrize("student", CASES)
def test_the_mark_and_its_note(marked, student):
    row, (_, status, words) = rows(marked[0])[student], CASES[student]
    assert (row["my_square"], row["total"]) == (status, str(int(status == "passed")))
    assert words in row["notes"] and (words or "my_square" not in row["notes"])
    assert row["my_winner"] == row["my_game.py"] == "missing"


def test_a_teachers_own_exercise_is_not_ignored_in_silence(marked):
    assert "none of the kit's exercises: abs.\nTo mark your own" in marked[2]


def test_a_page_shows_a_failure_and_only_what_somebody_handed_in(marked):
    feedback = marked[0].with_name("class-marks") / "feedback"
    for student in ("wrong", "syntax in answer", "deadly answer", "deleted"):
        page = (feedback / f"{student}.html").read_text("utf-8")
        assert "✗ my_square" in page and "Lesson 5" in page
        assert not re.search("[Ll]esson [1-46-9]|my_game|feedback page|notes below", page)


def test_a_file_cut_short_keeps_its_whole_cells(marked):
    row = rows(marked[0])["cut short"]
    assert row["my_square"] == "passed" and "cut short" in row["notes"]


def test_nothing_is_changed_or_left_running(marked):
    folder, before, _ = marked
    assert contents(folder) == before and not survivors(folder)


def test_students_text_stays_text(marked):
    out = marked[0].with_name("class-marks")
    sheet = (out / "marks.csv").read_bytes()
    assert sheet.startswith(b"\xef\xbb\xbfstudent,") and b"\n'=1+1," in sheet
    pages = [path.read_text("utf-8") for path in (out / "feedback").iterdir()]
    everything = "".join(pages)
    assert len(pages) == len(CASES) + 1
    for text in ("<script>", "<img src=x>", "Zoë <i>"):
        assert text not in everything
        assert text.replace("<", "&lt;").replace(">", "&gt;") in everything


def test_it_shows_progress_and_ends_with_the_hardest(marked):
    count, passed = len(CASES) + 1, 1 + sum(case[1] == "passed" for case in CASES.values())
    assert "no sandbox" in marked[2] and f"[{count}/{count}]" in marked[2]
    hardest = marked[2].partition("The hardest exercises:")[2].split()
    assert hardest[0] == "my_is_line"
    assert f"my_square {passed} of {count - 3} passed" in " ".join(hardest)


def test_real_lessons_solved_blank_and_borrowed(tmp_path):
    """test_wheel.py marks all of them, solved."""
    files = {"ann/02_widget_play (1).ipynb": solved(lesson(2))}
    files["bob/my_game.py"] = (ROOT / "notebooks/flawed_game.py").read_text("utf-8")
    files["bob/blank.ipynb"] = lesson(3).read_text("utf-8")
    files["bob/one.ipynb"] = notebook(
        "from ttt import check_for_winner as my_winner",
        "def my_move(text, cells):\n    return 1",
    )
    folder = write(tmp_path / "class", files)
    mark(folder)
    ann, bob = rows(folder).values()
    assert [ann[name] for name in BY_LESSON[2]] == ["passed"] * 5
    assert [bob[name] for name in BY_LESSON[3]] == ["not attempted"] * 5
    assert [bob[name] for name in BY_LESSON[1]] == ["", "passed", "failed"]
    assert "my_winner only calls the kit's own check_for_winner" in bob["notes"]
    assert bob["my_game.py"] == "broken"
    assert "<table" in (tmp_path / "class-marks/feedback/bob.html").read_text("utf-8")


def test_following_the_advice_on_a_slow_answer(tmp_path):
    slow = (
        "import functools, time\n"
        "@functools.cache\n"
        "def think():\n"
        "    until = time.process_time() + 3\n"
        "    while time.process_time() < until: pass\n"
    ) + RIGHT.replace("return", "think()\n    return")
    folder = write(tmp_path / "class", {"ann/a.ipynb": notebook(slow)})
    mark(folder, "--seconds", "0.3")
    assert rows(folder)["ann"]["my_square"] == "failed"
    assert "a larger --seconds" in rows(folder)["ann"]["notes"]
    mark(folder, "--seconds", "5")
    assert rows(folder)["ann"]["my_square"] == "passed"


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_keeps_the_marks_so_far(tmp_path, how):
    files = {"ann/a.ipynb": notebook(RIGHT), "bob/b.ipynb": notebook(RIGHT, FOREVER)}
    folder = write(tmp_path / "class", files)
    with start(folder, "--seconds", "100") as marker:
        next(line for line in marker.stdout if "[1/2] ann" in line)
        marker.send_signal(getattr(signal, how))
        printed = marker.stdout.read()
    if how == "SIGKILL":
        deadline = time.monotonic() + 60
        while survivors(folder) and time.monotonic() < deadline:
            time.sleep(0.1)
    else:
        assert marker.returncode == 130 and "1 of 2 marked" in printed
    assert list(rows(folder)) == ["ann"] and not survivors(folder)
