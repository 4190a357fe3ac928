"""What people wrote against any release, or saved with it, goes on working."""

import base64
import json
import pickle
import re
import shutil
import subprocess
import sys
from importlib import import_module

import classwork
import games
import pytest
from helpers import RELEASES, ROOT, run_cells

import ttt
import ttt_course
from ttt.tree import nodes_of
from ttt_course.syllabus import exercises_by_lesson


def released(file):
    paths = sorted(RELEASES.glob(f"*/{file}"))
    return {path.parent.name: json.loads(path.read_text("utf-8")) for path in paths}


SAVED, LESSONS = released("pickles.json"), released("lessons.json")


@pytest.mark.parametrize("commit", SAVED)
def test_each_public_name_imports_from_where_it_was(commit):
    for name, home in SAVED[commit]["homes"].items():
        assert getattr(import_module(home), name) is getattr(ttt, name), name
        assert name in ttt.__all__
    assert ttt.players.next_move is ttt.next_move


def test_every_module_still_imports():
    for name in SAVED["64d6519"]["modules"]:
        if not name.startswith("ttt.commands.mark."):  # No doc showed them, and no pickle has them.
            import_module(name)

    assert check is ttt.exercises.check is ttt_course.check
    assert ttt.break_it is ttt_course.break_it


@pytest.mark.parametrize("module", ["ttt.cli", "ttt.commands.main"])
def test_the_installed_command_still_finds_its_main(module):
    command = [sys.executable, "-c", f"from {module} import main; main()"]
    assert "CROSSES wins" in subprocess.check_output(command, input="1\n4\n2\n5\n3\n", text=True)


def test_a_folder_that_git_pull_leaves_behind_hides_nothing(tmp_path):
    shutil.copytree(ROOT / "ttt", tmp_path / "ttt")
    (tmp_path / "ttt" / "exercises" / "__pycache__").mkdir(parents=True, exist_ok=True)
    code = "import ttt; from ttt.exercises import check; print(ttt.__file__, check.__name__)"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert str(tmp_path) in shown and shown.endswith(" check\n")


def contents(thing):
    if isinstance(thing, ttt.TreeNode):
        parts = ["board", "move", "value", "window", "possible"]
        return [
            [*(getattr(node, part, None) for part in parts), list(getattr(node, "skipped", ()))]
            for node in nodes_of(thing)
        ]
    if isinstance(thing, ttt.Board):
        return thing, thing.winner, [thing.play(move) for move in thing.moves]
    return repr(thing)


@pytest.mark.parametrize(
    ("commit", "expression"), [(c, each) for c in SAVED for each in SAVED[c]["pickles"]]
)
def test_pickles_load_whole(commit, expression, pyplot):
    for saved in SAVED[commit]["pickles"][expression]:
        loaded = pickle.loads(base64.b64decode(saved))
        if expression.startswith("check"):
            assert loaded.status == "failed" and "Came back: 0" in repr(loaded)
            assert "<table" in loaded._repr_html_() and not loaded and loaded.reason is None
            continue
        fresh = eval(expression, vars(ttt) | vars(games))
        assert type(loaded) is type(fresh) and contents(loaded) == contents(fresh)
        if isinstance(loaded, ttt.TreeNode):
            texts = [[t.get_text() for t in ttt.draw_tree(x).texts] for x in (loaded, fresh)]
            assert texts[0] == texts[1]


@pytest.mark.end_to_end
@pytest.mark.parametrize(
    ("commit", "name"), [(c, name) for c in LESSONS for name in LESSONS[c]["lessons"]]
)
def test_a_students_solved_copy_still_runs(commit, name):
    lesson = LESSONS[commit]["lessons"][name]
    cells, answers = lesson["cells"], lesson["answers"]
    shown = run_cells([cell.replace("\ncheck(", f"\n{answers}\ncheck(") for cell in cells])
    reports = [text for cell, text in zip(cells, shown, strict=True) if "\ncheck(" in cell]
    assert len(reports) >= 3 and all("passed all" in report for report in reports), reports


@pytest.mark.end_to_end
@pytest.mark.parametrize("commit", LESSONS)
def test_a_students_solved_copies_are_still_marked(commit, tmp_path):
    files, asked = {}, set()
    for name, lesson in LESSONS[commit]["lessons"].items():
        cells = [c.replace("\ncheck(", f"\n{lesson['answers']}\ncheck(") for c in lesson["cells"]]
        files[f"ann/{name.removesuffix('.ipynb')}.ipynb"] = classwork.notebook(*cells)
        asked |= set(re.findall(r"\ncheck\((\w+)", "\n".join(lesson["cells"])))
    classwork.mark(folder := classwork.write(tmp_path / "class", files))
    row = classwork.rows(folder)["ann"]
    for number, names in exercises_by_lesson().items():
        absent = "" if number <= len(files) else None  # A new exercise, or a new lesson.
        assert list(map(row.get, names)) == ["passed" if n in asked else absent for n in names]
