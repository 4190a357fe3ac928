"""The shape of the packages: imports go one way, and a private name stays in its own module."""

import ast
import os
import shutil
import subprocess
import sys
from collections import Counter
from importlib import import_module
from importlib.metadata import packages_distributions
from pathlib import Path

import numpy
import pytest
from hatchling.metadata.core import ProjectMetadata
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import ttt
from tests.support.helpers import ROOT
from ttt_course.syllabus import Definition

TOP_TO_BOTTOM = """
    ttt.__main__
    ttt_course.__init__ ttt_course.cli ttt_course.upgrading ttt_course.mark ttt_course.handout
    ttt_course.breakit ttt_course.contest ttt_course.downloads ttt_course.upgrade
    ttt_course.stand_ins ttt_course.exercises ttt_course.lessons ttt_course.supplies
    ttt_course.checking
    ttt_course.syllabus ttt_course.paths ttt_course.spreadsheet ttt_course.strays ttt_course.errors
    ttt.__init__ ttt.console ttt.widgets ttt.pictures ttt.tracing ttt.machines ttt.textbook
    ttt.search ttt.tree ttt.validation ttt.evaluation ttt.searching ttt.board ttt.game ttt.squares
    ttt.errors ttt.stopping
""".split()  # noqa: SIM905
MODULES = {
    path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_text("utf-8"))
    for package in ("ttt", "ttt_course")
    for path in (ROOT / package).rglob("*.py")
}


def imports_of(module):
    """The full name of everything of ours that a module imports, as a tuple of its parts."""
    names = []
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            names += [tuple(name.name.split(".")) for name in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = module[: -node.level] if node.level else ()
            middle = node.module.split(".") if node.module else ()
            names += [(*base, *middle, name.name) for name in node.names]
    return [name for name in names if name[0] in ("ttt", "ttt_course")]


def level(name):
    return TOP_TO_BOTTOM.index(".".join((*name, "__init__")[:2]))


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


def attributes_in(module):
    return [node for node in ast.walk(MODULES[module]) if isinstance(node, ast.Attribute)]


def defined_in(module):
    nodes = list(ast.walk(MODULES[module]))
    return {
        *(node.attr for node in attributes_in(module) if isinstance(node.ctx, ast.Store)),
        *(node.name for node in nodes if isinstance(node, Definition)),
        *(getattr(node.target, "id", "") for node in nodes if isinstance(node, ast.AnnAssign)),
    }


def test_imports_only_go_down():
    upward = [(m, name) for m in MODULES for name in imports_of(m) if level(name) < level(m)]
    assert len(MODULES) > 50 and not upward


def test_no_module_reaches_for_anothers_private_names():
    public_in_python = {"_replace", "_fields", "_asdict", "_getframe", "_exit"}
    of_a_board = defined_in(("ttt", "squares", "storage"))
    inherited = dict.fromkeys([("ttt", "board"), ("ttt", "squares", "subclasses")], of_a_board)
    reached = []
    for module in MODULES:
        own = defined_in(module) | public_in_python | inherited.get(module, set())
        used = {node.attr for node in attributes_in(module)} - own
        used |= {name[-1] for name in imports_of(module)}
        reached += [(module, name) for name in used if is_private(name)]
    assert not reached


def test_only_one_file_of_ttt_knows_of_the_course():
    knowing = {m[1] for m in MODULES if m[0] == "ttt" and "ttt_course" in ast.dump(MODULES[m])}
    assert knowing == {"__main__"}


def test_no_two_classes_share_a_name():
    classes = [n for code in MODULES.values() for n in code.body if isinstance(n, ast.ClassDef)]
    assert [name for name, n in Counter(one.name for one in classes).items() if n > 1] == []


def test_every_library_that_is_imported_is_declared():
    nodes = [node for code in MODULES.values() for node in ast.walk(code)]
    names = {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    libraries = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
    libraries -= {"ttt", "ttt_course", "hatchling"}  # Only a build imports the last.
    wanted = ProjectMetadata(str(ROOT), None).core.dependencies
    declared = {Requirement(need).name for need in wanted}
    homes = packages_distributions()
    assert [one for one in libraries if canonicalize_name(homes[one][0]) not in declared] == []


WITHOUT_THE_COURSE = """
import importlib.util, pickle
from ttt import *

assert importlib.util.find_spec("ttt_course") is None
endgame = parse_board("XOX OO. .X.")
assert minimax(endgame).value == alphabeta(endgame).value == solve(Board()).winner == 0
assert play_console(typed=list("14253")).winner == CROSSES
assert pickle.loads(pickle.dumps(build_tree(endgame))).children
draw_board(endgame), draw_tree(trace(alphabeta, endgame)), plot_counts(count_nodes(endgame))
TreeExplorer(endgame), TreePractice(TextbookTree([[3, 5], [2, 9]]))
game = GameWidget(noughts=2)
game.play(5)
print("Free squares:", len(game.board.moves))
"""


@pytest.mark.slow
def test_ttt_works_with_the_course_deleted(tmp_path):
    shutil.copytree(Path(ttt.__file__).parent, tmp_path / "ttt")
    # -S keeps this checkout off the path. The libraries are then put back on it.
    environment = os.environ | {"PYTHONPATH": str(Path(numpy.__file__).parent.parent)}

    def python(*words, typed=""):
        command = [sys.executable, "-S", *words]
        options = {"cwd": tmp_path, "env": environment | {"MPLBACKEND": "agg"}, "text": True}
        done = subprocess.run(command, input=typed, capture_output=True, **options)
        return done.stdout + done.stderr

    assert "Free squares: 7" in python("-c", WITHOUT_THE_COURSE)
    assert "CROSSES wins" in python("-m", "ttt", typed="1\n4\n2\n5\n3\n")
    assert python("-m", "ttt", "lessons").startswith("Flags and commands need")


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import ttt_course.cli", {"matplotlib", "ipywidgets", "IPython"}),
        ("import ttt; ttt.GameWidget(noughts=2, hints=True).play(5)", {"matplotlib"}),
        ("from ttt_course import check; check(len, exercise='my_minimax')", {"matplotlib"}),
    ],
)
def test_what_is_not_needed_is_not_imported(code, heavy):
    script = f"{code}\nimport sys; print(*sys.modules)"
    assert not heavy & set(
        subprocess.check_output([sys.executable, "-c", script], text=True).split()
    )


@pytest.mark.parametrize("script", sorted(path.stem for path in ROOT.glob("tools/*.py")))
def test_each_tool_finds_what_it_imports(script):
    assert import_module(f"tools.{script}").__doc__.count(f"python tools/{script}.py") == 1
