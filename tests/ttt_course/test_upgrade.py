"""What any release stored opens whole: as it is from 2ff613d, and after `ttt upgrade` before that.

The files in tests/cases/released were written by the commits that their folders are named for.
"""

import base64
import json
import pickle
import re
import sys

import nbformat
import pytest

import ttt
from tests.support import classwork, games
from tests.support.helpers import RELEASES, released_lessons, run_cells
from ttt.tree import nodes_of
from ttt_course.cli import main
from ttt_course.syllabus import exercises_by_lesson

COMMITS = ["817fbd9", "64d6519", "2ff613d"]
SAVED = {c: json.loads((RELEASES / c / "pickles.json").read_bytes())["pickles"] for c in COMMITS}
LESSONS = {commit: released_lessons(commit) for commit in COMMITS}
OLD_SOLUTION = base64.b64decode(SAVED["817fbd9"]["solve(Board())"][1])


def upgrade(*paths):
    return main(["upgrade", *map(str, paths)])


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


@pytest.mark.parametrize(("commit", "expression"), [(c, each) for c in SAVED for each in SAVED[c]])
def test_pickles_load_whole(commit, expression, pyplot, tmp_path, monkeypatch):
    for protocol, saved in enumerate(map(base64.b64decode, SAVED[commit][expression])):
        (path := tmp_path / f"{protocol}.pkl").write_bytes(saved)
        with monkeypatch.context() as user:  # Only the user's own Python knows their classes.
            assert commit == "2ff613d" or upgrade(path) == 0
            user.setitem(sys.modules, "games", games)
            loaded = pickle.loads(path.read_bytes())
        assert saved in [file.read_bytes() for file in tmp_path.iterdir()]
        if expression.startswith("check"):
            assert loaded.status == "failed" and "Came back: 0" in repr(loaded)
            assert "<table" in loaded._repr_html_() and not loaded
            assert loaded.reason == ("wrong answer" if commit == "2ff613d" else None)
            continue
        fresh = eval(expression, vars(ttt) | vars(games))
        assert type(loaded) is type(fresh) and contents(loaded) == contents(fresh)
        if isinstance(loaded, ttt.TreeNode) and "Pig" not in expression:
            texts = [[t.get_text() for t in ttt.draw_tree(x).texts] for x in (loaded, fresh)]
            assert texts[0] == texts[1]


def test_a_file_of_several_pickles_is_upgraded_and_none_is_run(tmp_path):
    class Loud:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    large = [*range(100_000), "ttt.solver"]  # Several frames, and text that is no module.
    (path := tmp_path / "results").write_bytes(
        OLD_SOLUTION + pickle.dumps(large) + OLD_SOLUTION + pickle.dumps(Loud())
    )
    assert upgrade(path) == 0 and not (tmp_path / "ran").exists()
    with path.open("rb") as file:
        solution = ttt.solve(ttt.Board())
        assert [pickle.load(file) for _ in range(3)] == [solution, large, solution]


def test_what_is_up_to_date_is_not_touched(tmp_path, capsys):
    pickles = {f"{n}.pkl": base64.b64decode(s[1]) for n, s in enumerate(SAVED["2ff613d"].values())}
    before = classwork.contents(classwork.write(tmp_path, LESSONS["2ff613d"] | pickles))
    assert upgrade(tmp_path) == 0 and classwork.contents(tmp_path) == before
    assert capsys.readouterr().out.count("is up to date") == 9 + len(pickles)


def test_an_original_is_never_overwritten(tmp_path):
    classwork.write(tmp_path, {"a.pkl": OLD_SOLUTION, "a.pkl.before-upgrade": "mine"})
    assert upgrade(tmp_path) == upgrade(tmp_path) == 0
    assert (tmp_path / "a.pkl.before-upgrade").read_text() == "mine"
    assert (tmp_path / "a.pkl.before-upgrade-2").read_bytes() == OLD_SOLUTION
    assert len(classwork.listing(tmp_path)) == 3


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.pkl", OLD_SOLUTION[:-9], "uncompressed pickle"),
        ("a.py", "from ttt.exercises import check", "neither a notebook"),
        ("a.ipynb", '{"cells": [', "is damaged"),
        ("a.ipynb", classwork.notebook("import ttt.solver"), "by hand.*import ttt.solver"),
        ("a/notes.txt", "", "has no marks, and no file ending"),
    ],
)
def test_what_cannot_be_upgraded_is_named_and_stops_nothing(name, content, words, tmp_path, capsys):
    classwork.write(tmp_path, {name: content, "z.pkl": OLD_SOLUTION})
    before = (tmp_path / name).read_bytes()
    assert upgrade(*(tmp_path / n for n in (name.partition("/")[0], "absent", "z.pkl"))) == 1
    assert re.search(f"{words}.*\n.*there is no .*absent", capsys.readouterr().err)
    assert (tmp_path / name).read_bytes() == before
    assert pickle.loads((tmp_path / "z.pkl").read_bytes()).plies == 9


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from ttt.exercises import check as c\nx = (", "from ttt_course import check as c\nx = ("),
        (
            "if x:\r\n  from ttt import break_it\r\n",
            "if x:\r\n  from ttt_course import break_it\r\n",
        ),
        (
            "from ttt import Board, break_it as b, trace  # Mine",
            "from ttt import Board, trace\nfrom ttt_course import break_it as b  # Mine",
        ),
        (
            "from ttt import (\n    Board,\n    break_it,\n)",
            "from ttt import Board\nfrom ttt_course import break_it",
        ),
        ("from ttt import (Board,\n  trace)  # break_it", None),
        ("from ttt.board import Board\nfrom ttt import *", None),
    ],
)
def test_imports_as_students_write_them(old, new, tmp_path):
    classwork.write(tmp_path, {"a.ipynb": classwork.notebook(old)})
    assert upgrade(tmp_path / "a.ipynb") == 0
    (cell,) = json.loads((tmp_path / "a.ipynb").read_bytes())["cells"]
    assert "".join(cell["source"]) == (new or old)


@pytest.mark.parametrize(
    "code",
    [
        "import ttt.exercises\nttt.Board, ttt.exercises.check",
        "import ttt.exercises as ex\nex.check",
        "from ttt import exercises\nexercises.check",
        "from ttt.exercises import *\ncheck",
        "from ttt.solver import solve\nfrom ttt.widgets import GameWidget",
        "from ttt import *\nbreak_it('none.py')",
        "import ttt\nif True:\n    ttt.break_it('none.py')",
        "if True: from ttt import Board, break_it; x = 1",
        "from ttt import Board, \\\n    break_it",
        "from ttt import (\n    Board,  # For playing.\n    break_it,\n)",
    ],
)
def test_other_ways_that_worked_work_after_an_upgrade(code, tmp_path):
    classwork.write(tmp_path, {"week 1/a.ipynb": classwork.notebook(code)})
    assert upgrade(tmp_path) == 0
    exec("".join(json.loads((tmp_path / "week 1/a.ipynb").read_bytes())["cells"][0]["source"]), {})
    after = classwork.contents(tmp_path)
    assert len(after) == 2 and upgrade(tmp_path) == 0 and classwork.contents(tmp_path) == after


def test_a_link_stays_a_link(tmp_path):
    classwork.write(tmp_path, {"elsewhere/a.pkl": OLD_SOLUTION, "mine/notes.txt": ""})
    (link := tmp_path / "mine/a.pkl").symlink_to(tmp_path / "elsewhere/a.pkl")
    assert upgrade(link.parent) == 0 and link.is_symlink() and pickle.loads(link.read_bytes())


@pytest.mark.parametrize("commit", COMMITS[:2])
def test_ttt_lessons_upgrades_a_students_folder_and_says_so(commit, tmp_path, capsys):
    old = {name: text for name, text in LESSONS[commit].items() if name.endswith(".ipynb")}
    worked = json.loads(old["03_game_trees.ipynb"])
    output = {"output_type": "stream", "name": "stdout", "text": ["Zoë's result \ud83d"]}
    next(cell for cell in worked["cells"] if "outputs" in cell)["outputs"] = [output]
    old["my copy.ipynb"] = json.dumps(worked).encode()
    classwork.write(tmp_path, old | {"cut short.ipynb": "{"})
    assert main(["lessons", "--no-open", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert said.count("\nupgraded ") == len(old) and "cut short.ipynb is damaged" in said
    for name, text in old.items():
        assert (tmp_path / f"{name}.before-upgrade").read_bytes() == text
        before, after = nbformat.reads(text, 4), nbformat.read(tmp_path / name, 4)
        for book in (before, after):
            for cell in book.cells:
                cell.source = re.sub(r"from ttt\S* import .*\n?", "", cell.source)
        assert before == after and b"ttt.exercises" not in (tmp_path / name).read_bytes()


def test_a_teachers_old_notebook_is_handed_out_upgraded(tmp_path):
    classwork.write(tmp_path / "mine", {"a.ipynb": LESSONS["817fbd9"]["03_game_trees.ipynb"]})
    before = classwork.contents(tmp_path / "mine")
    assert (
        main(["lessons", "--no-open", str(tmp_path / "out"), "--from", str(tmp_path / "mine")]) == 0
    )
    assert classwork.listing(tmp_path / "out") == {"a.ipynb"}
    assert "from ttt_course import check" in (tmp_path / "out/a.ipynb").read_text("utf-8")
    assert classwork.contents(tmp_path / "mine") == before


@pytest.mark.parametrize("stored", ["64d6519/marks.json", "2ff613d/marks.json"])
def test_a_folder_of_marks_gets_its_records(stored, tmp_path, capsys):
    files = json.loads((RELEASES / stored).read_bytes())["files"]
    files = {name: base64.b64decode(text) for name, text in files.items()}
    sheets = sorted(classwork.write(tmp_path, files).glob("marks*.csv"))
    students = list(tmp_path.glob("feedback/*.html"))
    assert upgrade(tmp_path) == 0 and (tmp_path / "records.json").exists()
    (kept,) = tmp_path.glob("before-upgrade-*")
    assert all((kept / sheet.name).read_bytes() == files[sheet.name] for sheet in sheets)
    rows = classwork.read(tmp_path / "marks.csv")
    assert len(rows) >= len(students) > 1 and any("passed" in row.values() for row in rows.values())
    after = classwork.contents(tmp_path)
    assert upgrade(tmp_path) == 0 and classwork.contents(tmp_path) == after
    assert "is up to date" in capsys.readouterr().out


def solved(commit, name):
    """Its code, with the model answers pasted in above each check."""
    answers = LESSONS[commit][f"answers/{name.removesuffix('.ipynb')}.py"].decode()
    cells = nbformat.reads(LESSONS[commit][name], 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    return [cell.replace("\ncheck(", f"\n{answers}\ncheck(") for cell in code]


NOTEBOOKS = {c: [name for name in LESSONS[c] if name.endswith(".ipynb")] for c in COMMITS}


@pytest.mark.end_to_end
@pytest.mark.parametrize(("commit", "name"), [(c, name) for c in COMMITS for name in NOTEBOOKS[c]])
def test_a_students_solved_copy_still_runs(commit, name, tmp_path):
    classwork.write(tmp_path, LESSONS[commit] | {name: classwork.notebook(*solved(commit, name))})
    assert commit == "2ff613d" or upgrade(tmp_path / name) == 0
    cells = [
        "".join(cell["source"]) for cell in json.loads((tmp_path / name).read_bytes())["cells"]
    ]
    shown = run_cells(cells, tmp_path)
    reports = [text for cell, text in zip(cells, shown, strict=True) if "\ncheck(" in cell]
    assert len(reports) >= 3 and all("passed all" in report for report in reports), reports


@pytest.mark.end_to_end
@pytest.mark.parametrize("commit", COMMITS)
def test_a_students_solved_copies_are_marked_and_left_as_they_are(commit, tmp_path):
    code = {name: solved(commit, name) for name in NOTEBOOKS[commit]}
    files = {f"ann/{name}": classwork.notebook(*cells) for name, cells in code.items()}
    asked = set(re.findall(r"\ncheck\((\w+)", "\n".join(sum(code.values(), []))))
    before = classwork.contents(folder := classwork.write(tmp_path / "class", files))
    classwork.mark(folder)
    row = classwork.rows(folder)["ann"]
    for number, names in exercises_by_lesson().items():
        absent = "" if number <= len(files) else None  # A new exercise, or a new lesson.
        assert list(map(row.get, names)) == ["passed" if n in asked else absent for n in names]
    assert classwork.contents(folder) == before
