"""An exercise is handed out as a stub, with its imports and its checks."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.classwork import notebook, write
from ttt_course.errors import Refusal
from ttt_course.handout.blanking import blank
from ttt_course.handout.draft import Draft
from ttt_course.handout.files import handout

STUB = "    raise NotImplementedError\n"
CHECK = "check(my_count)"


def blanked(exercise, *others):
    """The sources that are handed out, and the warnings."""
    book = notebook({"source": exercise, "metadata": {"tags": ["exercise"]}}, *others)
    with TemporaryDirectory() as folder:
        draft = Draft(write(Path(folder), {"a.ipynb": book}) / "a.ipynb")
        warnings = list(blank(draft))
    return list(map(draft.source, draft.cells)), warnings


@pytest.mark.parametrize(
    "cells",
    [
        [f"def my_count(board):\n    return SECRET\n\n{CHECK}"],
        [f"def my_count(board):\n    return SECRET\n{STUB}{CHECK}"],
        [f"def my_count(board):\n    # raise NotImplementedError\n    return SECRET\n{CHECK}"],
        [f"def my_count(board):\n    if not board:\n    {STUB}    return SECRET\n{CHECK}"],
        [f"def my_count(board):\n    return 1  # SECRET\n\n    # return SECRET\n{CHECK}"],
        [f"def my_count(board):\n\treturn SECRET\n{CHECK}"],
        [f"def my_count(board):\r\n    return SECRET\r\n{CHECK}"],
        [f"def my_count(é={{1: 'ü'}}): return SECRET\n{CHECK}"],
        [f"def my_count(board):\n{STUB}def my_count(board):\n    return SECRET\n{CHECK}"],
        [f"if True:\n    def my_count(board):\n        return SECRET\n{CHECK}"],
        [f"my_count = lambda board: SECRET\n{CHECK}"],
        [f"my_count = lambda board: 1  # SECRET\n{CHECK}"],
        [f"def my_count(board):\n    # SECRET\n{STUB}{CHECK}"],
        [f"def judge(board): SECRET\nmy_count = judge\n{CHECK}"],
        [f"def my_count(board):\n{STUB}{CHECK}", "my_count = SECRET"],
        [f"my_count = lambda b: SECRET; {CHECK}"],
        [f"# SECRET\nSECRET = 3\ndef helper(): SECRET\ndef my_count(b): helper()\n{CHECK}"],
        [f"SECRET = []\nfor n in 1, 2:\n    SECRET.append(n)\n{CHECK}"],
        [f"def my_count(b):\n{STUB}assert my_count(1) == SECRET\n{CHECK}"],
        ["class MyHeaps:\n    def __init__(self, heaps):\n        SECRET\ncheck(MyHeaps)"],
        ["class MyHeaps:\n    SECRET: int = 3\ncheck(MyHeaps)"],
        ["from typing import *\nclass MyHeaps(NamedTuple):\n    SECRET: int\ncheck(MyHeaps)"],
        ["def mine(board):\n    return SECRET\ncheck(mine, exercise='my_count')"],
    ],
)
def test_an_answer_in_any_style_becomes_a_stub_again(cells):
    (source,), warnings = blanked(*cells)
    assert warnings and "SECRET" not in source
    with pytest.raises(NotImplementedError):
        exec(source, {"check": lambda answer, **_: answer(0)})
    assert blanked(source) == ([source], [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "\ncheck(\n    my_count,\n    against=len,  # The model.\n    cases=['', 'é'],\n)\n"),
        ("%matplotlib inline\n!echo hello\nfrom math import inf\n", CHECK),
        ("%%time\n", CHECK),
        ("files = !ls\nlen?\n", f"my_count??\nt = %timeit -o my_count(1)\n{CHECK}"),
        ("@cache\n", f"print(2)\nreport = {CHECK}"),
        ("few = [1]\n", "check(my_count, cases=few, expected=[2])"),
    ],
)
def test_imports_magics_and_checks_stay(before, after):
    heading = 'def my_count(board, depth=2):\n    """How many\n    nodes?"""\n'
    sources, _ = blanked(f"{before}{heading}    return SECRET\n{after}", "my_count(1)")
    lines = [
        list(filter(None, text.split("\n")))
        for text in (sources[0], before + heading + STUB + after)
    ]
    assert lines[0] == lines[1] and sources[1] == "my_count(1)"


def test_the_warning_names_each_cell_that_lost_something():
    _, (warning,) = blanked(f"def my_count(board):\n{STUB}{CHECK}", "1", "my_count = 3")
    assert "out of cell 3." in warning


def test_a_class_keeps_the_headings_of_its_methods():
    heading = "class MyHeaps:\n    turn: int\n\n    @property\n    def moves(self):\n    "
    sources, _ = blanked(f"{heading}    return SECRET\ncheck(MyHeaps)")
    assert sources == [f"{heading}{STUB}\n\ncheck(MyHeaps)"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def my_count(board):\n    SECRET(", "cell 1 cannot be read as Python"),
        ("def my_count(board):\n    return SECRET", "cell 1 is tagged .* does not say which"),
        ("def f(): SECRET\nfor answer in [f]:\n    check(answer)", "does not say which"),
        ("def f(): SECRET\n[check(answer) for answer in [f]]", "does not say which"),
        (f"def f(): SECRET\ncheck([f][0])\n{CHECK}", "does not say which"),
    ],
)
def test_where_the_answer_cannot_be_told_apart_nothing_is_handed_out(source, words):
    with pytest.raises(Refusal, match=words):
        blanked(source)


def test_the_kits_own_lessons_hold_only_stubs():
    warnings = []
    assert handout(None, False, warnings.append)
    assert not [warning for warning in warnings if "taken out" in warning or "Warning" in warning]
