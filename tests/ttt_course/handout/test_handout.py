"""ttt lessons: what it copies, and where to."""

import os
import subprocess
import sys

import nbformat
import pytest

from tests.support.classwork import ANSWER_FILES, FOR_STUDENTS, listing, notebook, write
from tests.support.helpers import LESSONS, ROOT, copy_of_the_project
from ttt_course import handout
from ttt_course.cli import main


@pytest.fixture
def lessons(tmp_path, monkeypatch, capsys):
    def run(*arguments, inside=".", status=0):
        monkeypatch.chdir(tmp_path / inside)
        assert main(["lessons", "--no-open", *arguments]) == status
        return "".join(capsys.readouterr())

    return run


def test_never_overwrites_and_adds_what_is_new(lessons, tmp_path):
    folder = write(tmp_path / "my class", {LESSONS[0].name: "my work", "my_game.py": "mine"})
    lines = lessons("my class", "--answers").splitlines()
    assert (folder / LESSONS[0].name).read_text() == "my work"
    assert [LESSONS[0].name in line for line in lines if line.startswith("kept")] == [True]
    assert listing(folder) == {*FOR_STUDENTS, *ANSWER_FILES, "my_game.py"}


@pytest.mark.parametrize(
    ("first", "inside", "again"),
    [
        ([], "ttt-lessons", []),
        ([], "ttt-lessons/answers", []),
        (["work"], "work", []),
        (["a/work"], "a/work", ["a/work"]),
    ],
)
def test_inside_its_own_folder_it_reopens_it(lessons, tmp_path, first, inside, again):
    folder = tmp_path / (first[0] if first else "ttt-lessons")
    lessons(*first, "--answers")
    before = listing(tmp_path)
    assert lessons(*again, inside=inside).endswith(f" {folder}\n") and listing(tmp_path) == before


def test_one_downloaded_lesson_is_not_its_folder(lessons, tmp_path):
    write(tmp_path, {LESSONS[0].name: ""})
    assert lessons().endswith(f" {tmp_path / 'ttt-lessons'}\n")


@pytest.mark.parametrize(
    ("folder", "words"),
    [("taken", "taken is a file"), ("taken/in", "taken is a file"), ("~no-such", "home folder")],
)
def test_a_folder_that_cannot_be_gets_a_sentence(lessons, tmp_path, folder, words):
    write(tmp_path, {"taken": "mine"})
    assert words in lessons(folder, status=1)
    assert listing(tmp_path) == {"taken"}


@pytest.fixture
def week(tmp_path):
    """A teacher's folder, with her answer in its one notebook."""
    exercise = nbformat.v4.new_code_cell(
        "def double(n):\n    return SECRET\n\ncheck(double, cases=[1], expected=[2])",
        metadata={"tags": ["exercise"]},
    )
    text = "![A tree](pictures/a%20tree.png) [Not yet](answers/week.py) [Nor this](../mine.txt)"
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text), exercise])
    files = {"week.ipynb": nbformat.writes(book), "pictures/a tree.png": "a picture"}
    private = ["marks.csv", "answers/week.py", ".ipynb_checkpoints/week.ipynb", "../mine.txt"]
    return write(tmp_path / "week 3", files | dict.fromkeys(private, "SECRET"))


def test_a_teachers_folder_gives_its_notebooks_and_what_they_link_to(lessons, week, tmp_path):
    original = (week / "week.ipynb").read_bytes()
    printed = lessons("out", "--from", "week 3")
    assert listing(tmp_path / "out") == {"week.ipynb", "pictures/a tree.png"}
    assert "SECRET" not in (tmp_path / "out" / "week.ipynb").read_text("utf-8")
    assert 'week.ipynb, cells tagged "exercise": double.' in printed
    assert "Left out" in printed and "marks.csv" in printed
    assert (week / "week.ipynb").read_bytes() == original
    lessons("out", "--from", "week 3", "--answers")
    assert listing(tmp_path / "out") == {"week.ipynb", "pictures/a tree.png", "answers/week.py"}


def test_it_says_when_there_are_no_exercises_or_answers(lessons, tmp_path):
    book = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_markdown_cell("[Read][1]\n\n[1]: a.txt")]
    )
    write(tmp_path / "week", {"a.ipynb": nbformat.writes(book), "a.txt": ""})
    printed = lessons("out", "--from", "week", "--answers")
    assert '"exercise": none' in printed and "no model answers" in printed
    assert listing(tmp_path / "out") == {"a.ipynb", "a.txt"}
    assert "no model answers" not in lessons("all", "--answers")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["out", "--from", "nowhere"], "is not a folder"),
        (["out", "--from", "week 3/week.ipynb"], "is not a folder"),
        (["out", "--from", "week 3/pictures"], "no notebook to hand out"),
        (["week 3", "--from", "week 3"], "Name another folder"),
        (["out", "--from", "damaged"], "b.ipynb is damaged"),
    ],
)
def test_what_cannot_be_handed_out_copies_nothing(lessons, week, tmp_path, arguments, words):
    write(tmp_path / "damaged", {"a.ipynb": notebook("1"), "b.ipynb": notebook("1")[:-9]})
    before = listing(tmp_path)
    assert words in lessons(*arguments, status=1) and listing(tmp_path) == before


def test_lesson_1_is_opened_until_work_has_begun(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(handout, "_open_lab", lambda _, first, __: opened.append(first) or 0)
    main(["lessons", str(tmp_path), "--no-open"])
    main(["lessons", str(tmp_path)])
    write(tmp_path, {LESSONS[2].name: "my work"})
    main(["lessons", str(tmp_path)])
    assert opened == [LESSONS[0].name, None]


CHECKS = """
from ..checking.judging import examine, require_number

def my_double(attempt):
    def judge(n, answer):
        require_number(answer, 2 * n)

    examine(attempt, [0, 1, 7], judge, ask=lambda n: attempt.call(None, n))


STAND_INS = {"my_double": lambda n: n + n}
"""


@pytest.mark.slow
def test_a_new_lesson_is_three_files(tmp_path):
    clone, name = copy_of_the_project(tmp_path), f"{len(LESSONS) + 1:02}_doubling"
    answer = "def my_double(n):\n    return 2 * n\n"
    cells = [
        nbformat.v4.new_code_cell("from ttt_course import check, working"),
        nbformat.v4.new_code_cell(f"{answer}check(my_double)", metadata={"tags": ["exercise"]}),
        nbformat.v4.new_code_cell("working(my_double)(4)"),
    ]
    new = {
        f"notebooks/{name}.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells)),
        f"notebooks/answers/{name}.py": answer,
        "ttt_course/lessons/doubling.py": CHECKS,
    }
    write(clone, new | {"notebooks/99_scratch.ipynb": notebook("1")})

    def python(*words):
        options = {"cwd": clone, "env": os.environ | {"PYTHONPATH": str(clone)}, "text": True}
        done = subprocess.run([sys.executable, *words], capture_output=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("-m", "ttt", "lessons", "out", "--no-open")
    assert listing(clone / "out") == {*FOR_STUDENTS, f"{name}.ipynb"}
    files = [
        next(ROOT.glob(f"tests/**/test_{n}.py")).relative_to(ROOT)
        for n in ("lessons", "sittings", "exercises_mutants", "docs")
    ]
    chosen = "my_double or has_a_check or no_gap or real_exercises or (doubling and solved_lesson)"
    assert " 5 passed" in python("-m", "pytest", *files, "-n0", "-k", chosen)
