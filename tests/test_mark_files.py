"""The parts of ttt mark that run no student's code."""

import os
from functools import partial

import pytest
from classwork import lesson, notebook, solved, write

import ttt
from ttt_course.checking.borrowing import borrowing
from ttt_course.cli import main
from ttt_course.mark.notebooks import choose_notebooks
from ttt_course.mark.pages import page_names
from ttt_course.mark.sheet import Sheet
from ttt_course.mark.student import Marked
from ttt_course.mark.submissions import find_students

EXPORTS = {
    "Moodle": {
        "Zoë Li_812_assignsubmission_file_03_game_trees.ipynb": "Zoë Li",
        "Zoë Li_812_assignsubmission_file_my_game.py": "Zoë Li",
        "Al Ng_1_assignsubmission_file_/work.ipynb": "Al Ng (1)",
        "Al Ng_2_assignsubmission_file/work.ipynb": "Al Ng (2)",
    },
    "Canvas": {
        "lizoe_4411_90001_03_game_trees-1.ipynb": "lizoe",
        "lizoe_LATE_4411_90002_my_game.py": "lizoe",
        "ngal_4412_90003_Untitled.ipynb": "ngal",
    },
    "Blackboard": {
        "Lab 3_zl12_attempt_2026-01-09-10-00-00_03_game_trees.ipynb": "zl12",
        "Lab 3_zl12_attempt_2026-01-09-10-00-00.txt": "zl12",
        "Lab 3_an7_attempt_2026-01-09-11-00-00_my_game.py": "an7",
    },
    "Brightspace": {
        "501-77 - Zoë Li - Jan 9, 2026 1000 AM - 03_game_trees.ipynb": "Zoë Li",
        "502-77 - Al Ng - Jan 9, 2026 1100 AM/a.ipynb": "Al Ng",
        "502-77 - Al Ng - Jan 9, 2026 1130 AM/a.ipynb": "Al Ng",
    },
    "by hand": {
        "ann_01_console_play.ipynb": "ann",
        "ann_01_console_play (1).ipynb": "ann",
        "ann_03_game_trees_final.ipynb": "ann",
        "ann_lesson4.ipynb": "ann",
        "ann_my_game.py": "ann",
        "ann_tools.py": "ann",
        "ann_lee_03_game_trees.ipynb": "ann_lee",
        "Copy of 02_widget_play - Bob Ray.ipynb": "Bob Ray",
        "Bob Ray - my_game.py": "Bob Ray",
        "student_01.ipynb": "student_01",
        "03_game_trees_17.ipynb": "17",
    },
}


@pytest.mark.parametrize("platform", EXPORTS)
def test_each_file_goes_to_its_student(tmp_path, platform):
    owners = EXPORTS[platform]
    write(tmp_path, dict.fromkeys([*owners, "index.html"], ""))
    students, strays = find_students(tmp_path, tmp_path / "out")
    found = {path: name for name, files in students.items() for path in files.values()}
    assert found == {tmp_path / file: name for file, name in owners.items()}
    assert strays == ["index.html"]


def test_checkpoints_models_and_our_own_output_are_not_work(tmp_path):
    clutter = [
        "ann/.ipynb_checkpoints/a-checkpoint.ipynb",
        "ann/answers/01_console_play.py",
        "ann/answers/my_game.py",
        "ann/env/pyvenv.cfg",
        "__MACOSX/ann/._a.ipynb",
        "bob-checkpoint.ipynb",
        "out/marks.csv",
    ]
    write(tmp_path, dict.fromkeys(["ann/deep/a.ipynb", *clutter], ""))
    students, _ = find_students(tmp_path, tmp_path / "out")
    assert [list(files.values()) for files in students.values()] == [
        [tmp_path / "ann/deep/a.ipynb"]
    ]


def choose(folder, files):
    """The files are given oldest first."""
    for age, (name, text) in enumerate(files.items()):
        os.utime(write(folder / "ann", {name: text}) / name, (100 * age, 100 * age))
    chosen, notes = choose_notebooks(find_students(folder, folder / "out")[0]["ann"])
    return {number: str(book.name) for number, book in chosen.items()}, " ".join(notes)


def test_of_two_copies_it_takes_the_fuller_and_then_the_later(tmp_path):
    files = {
        "a.ipynb": solved(lesson(3)),
        "blank.ipynb": lesson(3).read_text("utf-8"),
        "older.ipynb": solved(lesson(1)),
        "new.ipynb": solved(lesson(1)),
    }
    chosen, notes = choose(tmp_path, files)
    assert chosen == {3: "a.ipynb", 1: "new.ipynb"}
    assert "took a.ipynb, which has the most answers, and not blank.ipynb" in notes
    assert "took new.ipynb, which looks the latest, and not older.ipynb" in notes


def test_a_pasted_function_does_not_make_another_lesson(tmp_path):
    sixth = notebook("def my_minimax(b): 0", "def my_nim_move(b): 0", "class MyHeaps: 0")
    assert choose(tmp_path, {"03_game_trees.ipynb": sixth})[0] == {6: "03_game_trees.ipynb"}


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": 3}', "<html>", "[" * 100_000])
def test_what_is_not_a_notebook_gets_a_note(tmp_path, text):
    chosen, notes = choose(tmp_path, {"a.ipynb": text, "all.zip": ""})
    assert not chosen and "a.ipynb is damaged" in notes and "all.zip was not opened" in notes


@pytest.mark.parametrize(
    ("name", "code", "borrowed"),
    [
        ("my_minimax", "def f(b): return minimax(b).value", "minimax"),
        ("my_minimax", "import ttt\ndef f(b):\n r = ttt.solve(b)\n return r.value", "solve"),
        ("my_minimax", "m = alphabeta\ng = lambda b: m(b)\nf = lambda b: g(b).value", "alphabeta"),
        ("my_minimax", "def f(b):\n from ttt import minimax\n return minimax(b)[0]", "minimax"),
        ("my_winner", "f = check_for_winner", "check_for_winner"),
        ("my_winner", "def f(c): return parse_board(c).winner", "winner"),
        ("my_winner", "def check_for_winner(c): return 0\nf = lambda c: check_for_winner(c)", None),
        ("my_status", "def f(b): return ['a', 'b'][check_for_winner(b)]", None),
        ("my_best_move", "f = lambda b: max(b.moves, key=lambda m: minimax(b.play(m)))", None),
        ("my_count", "def f(b): return 1 + sum(map(f, map(b.play, b.moves)))", None),
    ],
)
def test_borrowing_is_told_from_using(name, code, borrowed):
    kit = ("minimax", "alphabeta", "check_for_winner", "parse_board")
    variables = {"__name__": "__main__"} | {name: getattr(ttt, name) for name in kit}
    exec(code, variables)
    for answer in (variables["f"], partial(variables["f"])):
        assert (borrowing(name, answer).rpartition(" ")[2] or None) == borrowed


def test_an_edited_sheet_is_never_overwritten(tmp_path):
    sheet, marks = Sheet(tmp_path), tmp_path / "marks.csv"
    sheet.add("ann", Marked())
    without_bob = marks.read_bytes()
    sheet.add("bob", Marked())
    marks.write_bytes(without_bob)  # The teacher deletes a row while the marking goes on.
    sheet.add("cat", Marked())
    assert sheet.path.name == "marks-2.csv" and sheet.path.read_text("utf-8").count("\n") == 4
    Sheet(tmp_path).add("dan", Marked())
    assert marks.read_bytes() == without_bob and "dan" in sheet.path.read_text("utf-8")


def test_marking_again_keeps_the_sheet_before(tmp_path):
    Sheet(tmp_path).add("ann", Marked())
    Sheet(tmp_path).add("bob", Marked())
    assert "\nann," in (tmp_path / "marks-before.csv").read_text("utf-8")
    assert "\nbob," in (tmp_path / "marks.csv").read_text("utf-8")


def test_no_two_students_share_a_page():
    names = page_names(["Ann", "ann", "a/b", "a?b", "..", "CON", "é" * 300]).values()
    assert len({name.lower() for name in names}) == 7 and "CON.html" not in names
    assert all("/" not in name and len(name.encode()) < 255 for name in names)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "is not a folder"),
        (["empty"], "holds no student"),
        (["class", "--out", "class"], "among the submissions"),
        (["class", "--out", "class/ann/a.ipynb"], "is a file"),
    ],
)
def test_a_wrong_folder_gets_a_sentence(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(write(tmp_path, {"class/ann/a.ipynb": "", "empty/.keep": ""}))
    assert main(["mark", *arguments]) == 1
    assert words in capsys.readouterr().err
