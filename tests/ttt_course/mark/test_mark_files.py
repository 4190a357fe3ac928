"""The parts of ttt mark that run no student's code."""

import pytest

from tests.support.classwork import RIGHT, lesson, notebook, write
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
