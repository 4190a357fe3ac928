"""The parts of ttt mark that run no student's code."""

import os
from functools import partial
from pathlib import Path

import pytest
from classwork import lesson, notebook, solved, write

import ttt
from ttt_course.checking.borrowing import borrowing
from ttt_course.cli import main
from ttt_course.mark.course import Course, Lesson
from ttt_course.mark.notebooks import choose_notebooks
from ttt_course.syllabus import exercises_by_lesson

BY_LESSON = exercises_by_lesson()


def choose(folder, files):
    """The files are given oldest first."""
    for age, (name, text) in enumerate(files.items()):
        os.utime(write(folder / "ann", {name: text}) / name, (100 * age, 100 * age))
    paths = {Path(name): folder / "ann" / name for name in files}
    chosen, notes = choose_notebooks(paths, Course.of_the_kit())
    return {exercise: str(name) for exercise, name in chosen.items()}, " ".join(notes)


def test_of_two_copies_it_takes_the_fuller_and_then_the_later(tmp_path):
    files = {
        "a.ipynb": solved(lesson(3)),
        "blank.ipynb": lesson(3).read_text("utf-8"),
        "older.ipynb": solved(lesson(1)),
        "new.ipynb": solved(lesson(1)),
    }
    chosen, notes = choose(tmp_path, files)
    assert chosen == dict.fromkeys(BY_LESSON[3], "a.ipynb") | dict.fromkeys(
        BY_LESSON[1], "new.ipynb"
    )
    assert "took a.ipynb, which has the most answers, and not blank.ipynb" in notes
    assert "took new.ipynb, which looks the latest, and not older.ipynb" in notes


def test_a_pasted_function_is_marked_but_does_not_make_another_lesson(tmp_path):
    sixth = notebook("def my_minimax(b): 0", "def my_nim_move(b): 0", "class MyHeaps: 0")
    assert set(choose(tmp_path, {"a.ipynb": sixth})[0]) == {"my_minimax", *BY_LESSON[6]}
    assert (
        choose(tmp_path, {"b.ipynb": solved(lesson(3)), "a.ipynb": sixth})[0]["my_minimax"]
        == "b.ipynb"
    )


def test_a_variable_is_no_answer_to_another_lessons_exercise(tmp_path):
    third = notebook(*(f"def {name}(b): 0" for name in BY_LESSON[3]), "my_move = 5")
    assert list(choose(tmp_path, {"a.ipynb": third})[0]) == BY_LESSON[3]


def test_an_exercises_name_may_hold_any_sign(tmp_path):
    first = Lesson("a", "a", {"part 1)": "f", "g": "g"}, [])
    course = Course([first, Lesson("b", "b", {name: name for name in "pqr"}, [])])
    path = write(tmp_path, {"w.ipynb": notebook("p = q = r = abs", "f = 3")}) / "w.ipynb"
    assert list(choose_notebooks({Path("w.ipynb"): path}, course)[0]) == ["p", "q", "r"]


@pytest.mark.parametrize("number", BY_LESSON)
def test_a_blank_lesson_is_itself_and_no_other(tmp_path, number):
    chosen, notes = choose(tmp_path, {"a.ipynb": lesson(number).read_text("utf-8")})
    assert list(chosen) == BY_LESSON[number] and not notes


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": 3}', "<html>", "[" * 100_000])
def test_what_is_not_a_notebook_gets_a_note(tmp_path, text):
    chosen, notes = choose(tmp_path, {"a.ipynb": text})
    assert not chosen and "a.ipynb is damaged" in notes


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


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "is not a folder"),
        (["empty"], "holds no student"),
        (["class", "--out", "class"], "among the submissions"),
        (["class", "--out", "class/ann/a.ipynb"], "is a file"),
        (["class/ann/a.ipynb"], "neither a folder nor a zip"),
        (["class", "--lessons", "empty"], 'no notebook with a cell tagged "exercise"'),
    ],
)
def test_a_wrong_folder_gets_a_sentence(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(write(tmp_path, {"class/ann/a.ipynb": "", "empty/.keep": ""}))
    assert main(["mark", *arguments]) == 1
    assert words in capsys.readouterr().err
