"""What people wrote against the first release, or saved with it, goes on working."""

import base64
import json
import pickle
import subprocess
import sys
from importlib import import_module

import pytest
from helpers import ROOT, run_cells

import ttt
from ttt.tree import nodes_of

CASES = ROOT / "tests" / "cases"
SAVED = json.loads((CASES / "released_pickles.json").read_text("utf-8"))
LESSONS = json.loads((CASES / "released_lessons.json").read_text("utf-8"))["lessons"]


def test_each_public_name_imports_from_where_it_was():
    for name, home in SAVED["homes"].items():
        assert getattr(import_module(home), name) is getattr(ttt, name), name
    assert ttt.players.next_move is ttt.next_move


def test_the_installed_command_still_finds_its_main():
    command = [sys.executable, "-c", "from ttt.cli import main; main()"]
    assert "CROSSES wins" in subprocess.check_output(command, input="1\n4\n2\n5\n3\n", text=True)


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


@pytest.mark.parametrize("expression", SAVED["pickles"])
def test_pickles_load_whole(expression, pyplot):
    for saved in SAVED["pickles"][expression]:
        loaded = pickle.loads(base64.b64decode(saved))
        if expression.startswith("check"):
            assert loaded.status == "failed" and "Came back: 0" in repr(loaded)
            assert "<table" in loaded._repr_html_()
            continue
        fresh = eval(expression, dict(vars(ttt)))
        assert type(loaded) is type(fresh) and contents(loaded) == contents(fresh)
        if isinstance(loaded, ttt.TreeNode):
            texts = [[t.get_text() for t in ttt.draw_tree(x).texts] for x in (loaded, fresh)]
            assert texts[0] == texts[1]


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_students_solved_copy_still_runs(name):
    cells, answers = LESSONS[name]["cells"], LESSONS[name]["answers"]
    shown = run_cells([cell.replace("\ncheck(", f"\n{answers}\ncheck(") for cell in cells])
    reports = [text for cell, text in zip(cells, shown, strict=True) if "\ncheck(" in cell]
    assert len(reports) >= 3 and all("passed all" in report for report in reports), reports
