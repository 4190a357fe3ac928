"""The parts of ttt mark that run no student's code."""

from functools import partial

import pytest

import ttt
from tests.support.classwork import RIGHT, lesson, notebook, write
from ttt_course.checking.borrowing import borrowing
from ttt_course.cli import main
from ttt_course.mark.course import kits_course
from ttt_course.mark.notebooks import read
from ttt_course.syllabus import exercises_by_lesson


@pytest.mark.parametrize("number", exercises_by_lesson())
def test_a_blank_lesson_is_itself_and_no_other(number):
    assert [one.title for one in kits_course().lessons_in(lesson(number))] == [f"Lesson {number}"]


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"cells": 3}', "<html>", "[" * 100_000, notebook(RIGHT)[:-30]]
)
def test_what_is_not_a_notebook_is_damaged(tmp_path, text):
    assert read(write(tmp_path, {"a.ipynb": text}) / "a.ipynb").is_damaged


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_as_an_editor_saves_it(tmp_path, encoding):
    text = notebook(RIGHT + "# NAME").replace("NAME", "Zoë").replace("\n", "\r\n")
    book = read(write(tmp_path, {"a.ipynb": text.encode(encoding)}) / "a.ipynb")
    assert book.code == {"cell 1": RIGHT + "# Zoë"}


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
