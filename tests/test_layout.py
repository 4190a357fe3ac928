"""The shape of the package: imports go one way, and a private name stays in its own module."""

import ast
import subprocess
import sys

import pytest
from helpers import ROOT

PACKAGE = ROOT / "ttt"
TOP_TO_BOTTOM = """
    __main__ __init__ _moved commands exercises widgets pictures console machines search tracing
    tree walk validation evaluation board game limits squares errors
""".split()  # noqa: SIM905
MODULES = sorted(PACKAGE.rglob("*.py"))
each_module = pytest.mark.parametrize("path", MODULES, ids=lambda p: str(p.relative_to(PACKAGE)))


def imports_of(path):
    """The full name of everything that a module imports, as a tuple of its parts."""
    package = ("ttt", *path.relative_to(PACKAGE).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (tuple(name.name.split(".")) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            module = node.module.split(".") if node.module else ()
            yield from ((*base, *module, name.name) for name in node.names)


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


@each_module
def test_imports_only_go_down(path):
    own = TOP_TO_BOTTOM.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    for name in imports_of(path):
        if name[0] == "ttt":
            assert TOP_TO_BOTTOM.index(name[1]) >= own, name


@each_module
def test_no_module_reaches_for_anothers_private_names(path):
    assert not [name for name in imports_of(path) if name[0] == "ttt" and is_private(name[-1])]
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {
        node.target.id
        for node in nodes
        if isinstance(node, ast.AnnAssign) and hasattr(node.target, "id")
    }
    own |= {
        "_replace",
        "_fields",
        "_asdict",
        "_getframe",
        "_exit",
    }  # Public, in Python's own library.
    assert not {node.attr for node in attributes if is_private(node.attr)} - own


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import ttt.commands.main", {"matplotlib", "ipywidgets", "IPython"}),
        ("import ttt; ttt.GameWidget(noughts=2, hints=True).play(5)", {"matplotlib"}),
        ("from ttt.exercises import check; check(len, exercise='my_minimax')", {"matplotlib"}),
    ],
)
def test_what_is_not_needed_is_not_imported(code, heavy):
    script = f"{code}\nimport sys; print(*sys.modules)"
    assert not heavy & set(
        subprocess.check_output([sys.executable, "-c", script], text=True).split()
    )
