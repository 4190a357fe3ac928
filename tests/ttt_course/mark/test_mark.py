"""ttt mark, run as a teacher runs it, week after week."""

import os
import signal
import time
from zipfile import ZipFile

import pytest

from tests.support.classwork import (
    FOREVER,
    RIGHT,
    STUB,
    WRONG,
    lesson,
    mark,
    notebook,
    read,
    rows,
    solved,
    start,
    survivors,
    text,
    write,
    zipped,
)
from tests.support.helpers import ROOT
from ttt_course.syllabus import exercises_by_lesson

pytestmark = pytest.mark.slow

BY_LESSON = exercises_by_lesson()
ORDERS = "def my_orders(n):\n    return n * my_orders(n - 1) if n else 1\n"
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and limits")


def hand_in(tmp_path, name, files, **options):
    """Mark some more work into class-marks."""
    return mark(write(tmp_path / name, files), "--out", tmp_path / "class-marks", **options)


def page(tmp_path, student):
    return (tmp_path / f"class-marks/feedback/{student}.html").read_text("utf-8")


def test_real_lessons_solved_blank_and_borrowed(tmp_path):
    """test_wheel.py marks all of them, solved."""
    files = {"ann/02_widget_play (1).ipynb": solved(lesson(2))}
    files["bob/my_game.py"] = (ROOT / "notebooks/flawed_game.py").read_text("utf-8")
    files["bob/blank.ipynb"] = lesson(3).read_text("utf-8")
    files["bob/one.ipynb"] = notebook(
        "from ttt import check_for_winner as my_winner",
        "def my_move(text, cells):\n    return 1",
    )
    hand_in(tmp_path, "class", files)
    ann, bob = rows(tmp_path / "class").values()
    handed_in = [*BY_LESSON[1], *BY_LESSON[2], "my_game.py", *BY_LESSON[3]]
    assert list(ann) == ["student", "id", "late", "total", *handed_in, "notes"]
    assert [ann[name] for name in BY_LESSON[2]] == ["passed"] * 5
    assert [bob[name] for name in BY_LESSON[3]] == ["not attempted"] * 5
    assert [bob[name] for name in BY_LESSON[1]] == ["", "failed", "failed"]
    assert "my_winner hands its job to check_for_winner" in page(tmp_path, "bob")
    assert (ann["my_game.py"], bob["my_game.py"]) == ("missing", "broken")
    assert "<table" in page(tmp_path, "bob") and "marked: Lesson 2." in page(tmp_path, "bob")


def test_a_cell_too_deep_to_read_stops_nobody(tmp_path):
    hand_in(tmp_path, "class", {"ann/a.ipynb": notebook("x = 0" + " + 1" * 1500, WRONG)})
    assert rows(tmp_path / "class")["ann"]["my_square"] == "failed"


def test_of_two_copies_it_takes_the_fuller_and_then_the_later(tmp_path):
    files = {
        "ann/a.ipynb": RIGHT,
        "ann/b.ipynb": STUB,
        "bob/old.ipynb": RIGHT,
        "bob/new.ipynb": WRONG,
    }
    for age, name in enumerate(files):
        write(tmp_path / "class", {name: notebook(files[name])})
        os.utime(tmp_path / "class" / name, (100 * age, 100 * age))
    mark(tmp_path / "class")
    ann, bob = rows(tmp_path / "class").values()
    assert (ann["my_square"], bob["my_square"]) == ("passed", "failed")
    assert "emptier copy: b.ipynb" in ann["notes"] and "emptier copy: old.ipynb" in bob["notes"]


@pytest.mark.end_to_end
def test_a_later_lesson_takes_nothing_from_an_earlier_one(tmp_path):
    hand_in(tmp_path, "three", {f"{who}/a.ipynb": notebook(ORDERS) for who in "abcd"})
    fifth = [RIGHT, "def my_is_line(*_): 0", "def my_open_lines(*_): 0"]
    later = {f"{who}/five.ipynb": notebook(*fifth) for who in "abc"}
    later["b/blank.ipynb"] = notebook("def my_orders(n):\n    raise NotImplementedError")
    later["c/03_game_trees.ipynb"] = "{"
    later["d/five.ipynb"] = notebook(*fifth, "def my_orders(n): return 'adapted'", "my_move = 5")
    hand_in(tmp_path, "five", later)
    for who, row in rows(tmp_path / "class").items():
        assert (row["my_orders"], row["my_square"], row["total"]) == ("passed", "passed", "2")
        assert ("my_orders" in row["notes"]) == (who != "a") and "my_move" not in row
        assert "✓ my_orders" in page(tmp_path, who) and "✓ my_square" in page(tmp_path, who)


def test_a_teachers_mark_stands(tmp_path):
    sheet = tmp_path / "class-marks/marks.csv"
    hand_in(tmp_path, "class", {"Zoë/a.ipynb": notebook(WRONG)})
    edited = sheet.read_text("utf-8-sig").replace("failed", "passed").replace(",", ";")
    sheet.write_bytes(f"sep=;\n{edited}".encode("cp1252"))
    for work, has_changed in [
        (notebook(WRONG, text("Edited.")), False),
        (notebook(WRONG + "1"), True),
    ]:
        hand_in(tmp_path, "class", {"Zoë/a.ipynb": work})
        (row,) = read(sheet).values()
        assert (row["student"], row["my_square"], row["total"]) == ("Zoë", "passed", "1")
        assert ("has changed since" in row["notes"]) == has_changed
    assert "mark is passed" in page(tmp_path, "Zoë") and "passed 1 of" in page(tmp_path, "Zoë")


@pytest.mark.end_to_end
def test_the_summary_and_moodles_zip_are_of_the_whole_class(tmp_path):
    work = {"Zoë Li_812": WRONG, "Al_B_813": RIGHT.replace("9 *", "8 *"), "Cy_814": RIGHT}
    hand_in(
        tmp_path, "class", {f"{n}_assignsubmission_file/a.ipynb": notebook(work[n]) for n in work}
    )
    printed = hand_in(tmp_path, "late", {"Di_815_assignsubmission_file_a.ipynb": notebook(WRONG)})
    for shown in (printed, (tmp_path / "class-marks/summary.txt").read_text("utf-8")):
        assert "1 of 4 passed, 3 failed\n" in shown
        assert (
            "2 students failed on my_square(0, 0, 0)\n" in shown and "2: It counts from 0" in shown
        )
    with ZipFile(tmp_path / "class-marks/feedback-for-moodle.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    folders = ["Al B_813", "Cy_814", "Di_815", "Zoë Li_812"]
    assert sorted(pages) == [f"{name}_assignsubmission_file_/feedback.html" for name in folders]
    assert all(f"id {name.split('_')[1]}<" in html for name, html in pages.items())


@pytest.mark.end_to_end
def test_moodle_gives_a_class_new_ids_for_each_assignment(tmp_path):
    def download(name, ids, file, content):
        hand_in(tmp_path, name, {f"{who}_assignsubmission_file/{file}": content for who in ids})
        return {who: (row["id"], row["total"]) for who, row in rows(tmp_path / "class").items()}

    download("one", ["Al_1", "Bo_2", "Cy_3"], "first.pdf", "")
    assert download("two", ["Al_11", "Bo_12"], "a.ipynb", notebook(RIGHT))["Cy"] == ("", "0")
    assert download("late", ["Cy_13"], "a.ipynb", notebook(RIGHT))["Cy"] == ("13", "1")
    found = download("namesake", ["Al_14"], "link.txt", "")
    assert found == {
        "Al": ("11", "1"),
        "Al (14)": ("14", "0"),
        "Bo": ("12", "1"),
        "Cy": ("13", "1"),
    }
    assert "first.pdf" in rows(tmp_path / "class")["Al"]["notes"]


@pytest.mark.end_to_end
def test_a_late_namesake_has_a_row_and_a_page_of_their_own(tmp_path):
    out = tmp_path / "class-marks"
    hand_in(tmp_path, "class", {"li_7_link.html": "", "Ann_Lee_8_link.html": ""})
    late = zipped({"li_LATE_9_link.html": "", "Ann.Lee_10_link.html": "", "li_7_text.html": ""})
    printed = mark(write(tmp_path, {"late.zip": late}) / "late.zip", "--out", out)
    assert printed.index("Layout: Canvas, with 3 students") < printed.index("[1/3]")
    assert "have marks already:\n  li\n" in printed
    hand_in(tmp_path, "later", {"li_LATE_11_link.html": ""})
    found = [(row["id"], row["late"]) for row in rows(tmp_path / "class").values()]
    assert found == [("10", ""), ("8", ""), ("7", ""), ("11", "late"), ("9", "late")]
    assert "for Ann_Lee<" in page(tmp_path, "Ann_Lee") and len(os.listdir(out / "feedback")) == 5
    assert len(read(out / "marks-before.csv")) == 4


@pytest.mark.end_to_end
def test_following_the_advice_on_a_slow_answer(tmp_path):
    slow = (
        "import functools, time\n"
        "@functools.cache\n"
        "def think():\n"
        "    until = time.process_time() + 4\n"
        "    while time.process_time() < until: pass\n"
    ) + RIGHT.replace("return", "think()\n    return")
    folder = write(tmp_path / "class", {"ann/a.ipynb": notebook(slow)})
    assert "ann: my_square did not return" in mark(folder, "--seconds", "0.3")
    assert rows(folder)["ann"]["my_square"] == "not judged"
    assert "a larger --seconds" in rows(folder)["ann"]["notes"]
    for seconds in ("6", "0.3"):  # Running out of time again teaches nothing new.
        mark(folder, "--seconds", seconds)
        assert rows(folder)["ann"]["my_square"] == "passed"


FULL = "def full(*_, **__): raise OSError(28, 'No space left on device')\n"
FAILURES = {
    "unpacking": FULL + "import zipfile; zipfile.ZipFile.extract = full",
    "copying": FULL + "import shutil; shutil.copyfile = full",
    "running": FULL + "import tempfile; tempfile.TemporaryFile = full",
    "no kernel": "import sys, shutil; sys.executable = shutil.which('false')",
}


@pytest.mark.end_to_end
@posix
@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_of_the_marker_is_nobodys_mark(tmp_path, failure):
    files = {"ann.zip": zipped({"a.ipynb": notebook(RIGHT)}), "bob/a.ipynb": notebook(WRONG)}
    hand_in(tmp_path, "class", files)
    before = rows(tmp_path / "class"), page(tmp_path, "ann")
    printed = hand_in(
        tmp_path, "class", {"cy/a.ipynb": notebook(RIGHT)}, status=1, first=FAILURES[failure]
    )
    assert ("could not start" if failure == "no kernel" else "No space left") in printed
    assert (rows(tmp_path / "class"), page(tmp_path, "ann")) == before


def test_a_disk_that_was_full_for_a_moment_costs_nobody_their_mark(tmp_path):
    once = FULL + (
        "import shutil; copies = [shutil.copyfile] * 9 + [full]\n"
        "shutil.copyfile = lambda *paths: copies.pop()(*paths)"
    )
    assert "No space" in hand_in(tmp_path, "class", {"ann/a.ipynb": notebook(RIGHT)}, first=once)
    assert rows(tmp_path / "class")["ann"]["my_square"] == "passed"


def test_limits_hold_where_asking_about_an_ended_child_raises(tmp_path):
    as_on_macos = (
        "import psutil\n"
        "def memory_info(process, usual=psutil.Process.memory_info):\n"
        "    if process.status() == 'zombie': raise psutil.ZombieProcess(process.pid)\n"
        "    return usual(process)\n"
        "vars(memory_info).update(vars(psutil.Process.memory_info))\n"
        "psutil.Process.memory_info = memory_info"
    )
    child = "import subprocess, sys\nchild = subprocess.Popen([sys.executable, '-c', ''])"
    folder = write(tmp_path / "class", {"ann/a.ipynb": notebook(child, FOREVER, RIGHT)})
    mark(folder, "--seconds", "1", first=as_on_macos)
    assert "cell 2 was stopped" in rows(folder)["ann"]["notes"]


@pytest.mark.end_to_end
@posix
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
        assert "Traceback" not in printed
    assert list(rows(folder)) == ["ann"] and not survivors(folder)
