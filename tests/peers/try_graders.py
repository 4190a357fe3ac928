"""The blocks of docs/graders.md, run against the real graders.

They need the `graders` extra, so pytest collects this file only when it is named.
"""

import csv
import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "graders.md").read_text("utf-8")
COPY, ADD_TESTS, RELEASE, AUTOGRADE, OTTER_TESTS, GENERATE = re.findall(
    r"^```\w+\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE
)
LESSON = "03_game_trees.ipynb"
EXERCISES = ["my_orders", "my_count", "my_minimax", "my_best_move", "my_misere"]
MODELS = (ROOT / "notebooks" / "answers" / "03_game_trees.py").read_text("utf-8")
RIGHT = {name: re.search(rf"def {name}\(.*\n( .*\n)+", MODELS)[0] for name in EXERCISES}
ANSWERS = {
    "right": RIGHT,
    "wrong": RIGHT | {"my_misere": RIGHT["my_misere"].replace("-board.winner", "board.winner")},
    "unattempted": {},
}
POINTS = {"right": 5, "wrong": 4, "unattempted": 0}
# The lesson's own `check` lines print the same reports, but only a test says "AssertionError".
FEEDBACK = {
    "right": [],
    "wrong": [
        r"my_misere is not right yet\.[^|]*(\| [XO\d] \| [XO\d] \| [XO\d] \|[-\s]+){3}Call: "
    ],
    "unattempted": [f"{name} is not attempted" for name in EXERCISES],
}


def run(block, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "KIT": str(ROOT)}
    subprocess.run(["bash", "-ec", block], cwd=folder, env=env, check=True, timeout=600)


def hand_in(handout, student, path):
    notebook = nbformat.read(handout, as_version=4)
    for answer in ANSWERS[student].values():
        stub = f"{answer.splitlines()[0]}\n    raise NotImplementedError\n"
        (cell,) = [cell for cell in notebook.cells if stub in cell.source]
        cell.source = cell.source.replace(stub, answer)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def assert_feedback(student, text):
    failures = text.split("AssertionError: ")[1:]
    assert len(failures) == len(FEEDBACK[student])
    for pattern, failure in zip(FEEDBACK[student], failures, strict=True):
        assert re.match(pattern, failure), failure[:500]


def test_nbgrader(tmp_path):
    (tmp_path / "add_tests.py").write_text(ADD_TESTS, "utf-8")
    run(COPY + RELEASE, tmp_path)
    for student in ANSWERS:
        path = tmp_path / "submitted" / student / "lesson3" / LESSON
        hand_in(tmp_path / "release" / "lesson3" / LESSON, student, path)
    run(AUTOGRADE, tmp_path)

    rows = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8").splitlines())
    marks = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert marks == {student: (points, 5) for student, points in POINTS.items()}
    for student in ANSWERS:
        (page,) = (tmp_path / "feedback" / student / "lesson3").glob("*.html")
        assert_feedback(student, html.unescape(re.sub(r"<[^>]*>", "", page.read_text("utf-8"))))


def test_otter(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "lesson3.py").write_text(OTTER_TESTS, "utf-8")
    generate, otter_run = GENERATE.rstrip().rsplit("\n", 1)
    run(COPY + generate, tmp_path)

    # Gradescope unpacks the archive in /autograder/source, and installs what this file lists.
    with ZipFile(tmp_path / "autograder.zip") as archive:
        (kit,) = re.findall(r"\S*ttt\S*", archive.read("environment.yml").decode())
        assert kit in [f"/autograder/source/{name}" for name in archive.namelist()]

    handout = shutil.copy(tmp_path / "lessons" / LESSON, tmp_path)
    for student in ANSWERS:
        hand_in(handout, student, tmp_path / "lessons" / LESSON)
        run(otter_run, tmp_path)
        public, marks = json.loads((tmp_path / "results.json").read_text("utf-8"))["tests"]
        assert (marks["score"], marks["max_score"]) == (POINTS[student], 5)
        assert (public["visibility"], marks["visibility"]) == ("visible", "hidden")
        assert_feedback(student, public["output"])
