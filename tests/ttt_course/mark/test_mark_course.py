"""ttt mark --lessons: a teacher's own exercises, by the teacher's own calls of check."""

import pytest

from tests.support.classwork import RIGHT, WRONG, lesson, mark, notebook, rows, solved, write
from ttt_course.cli import main

pytestmark = pytest.mark.slow

IMPORT = "from ttt_course import check\n"
DOUBLE = "def double(n):\n    return n + n\n"
SEEN = "check(double, against=lambda n: 2 * n, cases=[0, 1, 2])"


def exercise(source):
    return {"source": source, "metadata": {"tags": ["exercise"]}}


TEACHERS = {
    "week.ipynb": notebook(
        IMPORT + "import helpers\nfactor = 2\ndef model(n): return factor * helpers.same(n)",
        exercise(DOUBLE + "check(double, against=model, cases=(n for n in [0, 1, 2]))"),
        "check(double, against=model, cases=[-7])\nfactor = 3",
        exercise("def thrice(n): 0\ncheck(thrice, against=model, cases=[5], exercise='triple')"),
        exercise(RIGHT + "check(my_square)"),
    ),
    "helpers.py": "def same(n): return n",
}
CLASS = {
    "ann/week.ipynb": notebook(IMPORT, DOUBLE + SEEN, "thrice = lambda n: 3 * n", RIGHT),
    "bob/week.ipynb": notebook(IMPORT, "def double(n): return abs(2 * n)\n" + SEEN, WRONG),
    "cat/week.ipynb": notebook(
        IMPORT + "def double(n): return 0\nmodel = double\ncheck(double, against=model, cases=[1])",
        "def thrice(n):\n    raise NotImplementedError",
    ),
    "dan/week.ipynb": notebook(IMPORT + "from helpers import double", SEEN, "del double"),
    "dan/helpers.py": DOUBLE,
}


def test_exercises_are_added_dropped_and_given_unseen_cases(tmp_path):
    mark(write(tmp_path / "class", CLASS), "--lessons", write(tmp_path / "mine", TEACHERS))
    sheet = rows(tmp_path / "class")
    assert " ".join(sheet["ann"]) == "student id late total double triple my_square notes"
    assert {name: list(row.values())[3:7] for name, row in sheet.items()} == {
        "ann": ["3", "passed", "passed", "passed"],
        "bob": ["0", "failed", "missing", "failed"],
        "cat": ["0", "failed", "not attempted", "missing"],
        "dan": ["1", "passed", "missing", "missing"],
    }
    assert "double(-7)" in (tmp_path / "class-marks/feedback/bob.html").read_text("utf-8")


@pytest.mark.end_to_end
def test_a_marker_that_stops_a_hand_out_does_not_stop_marking(tmp_path):
    begin, end = ({"cell_type": "raw", "source": f"# {word} SOLUTION"} for word in ("BEGIN", "END"))
    week = notebook(IMPORT, begin, exercise(DOUBLE + SEEN), end, "max(1,\n    2)  # SOLUTION")
    folder = write(tmp_path / "class", {"ann/a.ipynb": notebook(IMPORT, DOUBLE + SEEN)})
    mark(folder, "--lessons", write(tmp_path / "mine", {"week.ipynb": week}))
    assert rows(folder)["ann"]["double"] == "passed"


@pytest.mark.end_to_end
def test_weeks_share_a_sheet_unless_they_share_an_exercises_name(tmp_path):
    folder = write(tmp_path / "class", {"ann/a.ipynb": CLASS["ann/week.ipynb"]})
    weeks = {"1": DOUBLE + SEEN, "2": RIGHT + "check(my_square)", "3": DOUBLE + SEEN}
    write(tmp_path, {f"{n}/week{n}.ipynb": notebook(IMPORT, exercise(weeks[n])) for n in weeks})
    mark(folder, "--lessons", tmp_path / "1")
    mark(folder, "--lessons", tmp_path / "2")
    assert list(rows(folder)["ann"].values())[3:6] == ["2", "passed", "passed"]
    assert "double from week1.ipynb" in mark(folder, "--lessons", tmp_path / "3", status=1)
    (tmp_path / "3/week3.ipynb").rename(tmp_path / "3/week1.ipynb")
    mark(folder, "--lessons", tmp_path / "3")


def test_a_model_that_fails_beside_a_student_is_not_their_failure_and_is_not_shown(tmp_path):
    model = "import math\ndef model(n): return math.prod([2, n])  # SECRET\nassert 0, 'SECRET'"
    week = notebook(IMPORT, model, exercise(DOUBLE + "check(double, against=model, cases=[1])"))
    folder = write(
        tmp_path / "class", {"ann/a.ipynb": notebook("import math; math.prod = 0", DOUBLE)}
    )
    mark(folder, "--lessons", write(tmp_path / "mine", {"week.ipynb": week}))
    assert rows(folder)["ann"]["double"] == "not judged"
    assert "SECRET" not in (tmp_path / "class-marks/feedback/ann.html").read_text("utf-8")


def test_without_the_flag_it_says_what_it_did_not_mark(tmp_path):
    printed = mark(write(tmp_path / "class", {"cat/a.ipynb": CLASS["cat/week.ipynb"]}))
    assert "as --lessons:\n  double\n" in printed


@pytest.mark.end_to_end
def test_one_of_the_kits_lessons_alone(tmp_path):
    mine = write(tmp_path / "mine", {"two.ipynb": lesson(2).read_text("utf-8")})
    files = {"ann/a.ipynb": solved(lesson(2)), "ann/b.ipynb": notebook(RIGHT), "bob/my_game.py": ""}
    mark(write(tmp_path / "class", files), "--lessons", mine)
    ann, bob = rows(tmp_path / "class").values()
    assert ann["total"] == "5" and "my_square" not in ann
    assert "no lesson: b.ipynb" in ann["notes"] and "my_game.py" in bob["notes"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("check(double)", "none of the kit's exercises"),
        (
            "check(double, against=nothing, cases=[1])",
            "not reached.\nweek.ipynb: cell 2 raised NameError",
        ),
        ("check(double, against=lambda n: 1 / n, cases=[0])", "model answer cannot be used"),
        ("check(double, against=abs, cases=[])", "cases is empty"),
        ("check(double, against=abs, cases=[1], exercise='total')", "second column called total"),
        (SEEN + "\ncheck(abs, against=abs, cases=[1], exercise='double')", "sets double again"),
    ],
)
def test_a_fault_of_the_teachers_fails_no_student(tmp_path, capsys, code, words):
    mine = write(tmp_path / "mine", {"week.ipynb": notebook(IMPORT, exercise(DOUBLE + code))})
    assert main(["mark", str(write(tmp_path / "class", CLASS)), "--lessons", str(mine)]) == 1
    assert words in capsys.readouterr().err and not (tmp_path / "class-marks").exists()
