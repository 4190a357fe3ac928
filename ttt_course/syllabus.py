"""Which lessons there are, and which exercises each has. The notebooks are the only list.

nbformat and IPython are imported where they are used, so that the console game starts sooner.
"""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from .errors import Refusal
from .paths import NOTEBOOKS, PACKAGE

Cell = dict[str, Any]
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Check(NamedTuple):
    """A call of check, in a cell that is tagged "exercise"."""

    answer: str  # What the student's function or class is called.
    exercise: str
    has_cases: bool  # If so, it is none of the kit's checks.


def lessons() -> list[Path]:
    """The kit's own lessons. A notebook with neither checks nor answers may be somebody's work."""
    return [
        path
        for path in sorted(NOTEBOOKS.glob("*.ipynb"))
        if re.fullmatch(r"\d\d_\w+", path.stem)
        and ((PACKAGE / "lessons" / f"{path.stem[3:]}.py").is_file() or answers_to(path).is_file())
    ]


def answers_to(lesson: Path) -> Path:
    return lesson.parent / "answers" / f"{lesson.stem}.py"


@cache
def exercises_by_lesson() -> dict[int, list[str]]:
    """The exercises that the kit's own checks judge, by their lesson's number."""
    found: dict[int, list[str]] = {}
    for path in lessons():
        cells = read_notebook(path)["cells"]
        for number, cell in enumerate(cells, 1):
            for check in checks_in(cell, f"{path}, cell {number}"):
                names = [] if check.has_cases else found.setdefault(int(path.name[:2]), [])
                if check.exercise not in names:
                    names.append(check.exercise)
    return found


def read_notebook(path: Path) -> Any:
    import nbformat

    content = path.read_bytes()
    with warnings.catch_warnings(record=True):  # Of things that do not stop it from running.
        try:
            notebook = nbformat.convert(nbformat.reader.reads(content), 4)
            "".join(cell.cell_type + cell.source for cell in notebook.cells)
        except Exception:  # There is a different error for each kind of damage.
            raise Refusal(f"{path} is damaged, and cannot be read as a notebook.") from None
    return notebook


def notebook_file(notebook: Any) -> bytes:
    import nbformat

    text = nbformat.v4.writes(nbformat.from_dict(notebook))
    return f"{text}\n".encode(errors="backslashreplace")  # As JSON writes half of an emoji.


def checks_in(cell: Cell, where: str) -> list[Check]:
    """The exercises that a cell sets. `where` is for saying so if that cannot be told."""
    if cell["cell_type"] != "code" or "exercise" not in cell.get("metadata", {}).get("tags", ()):
        return []
    checks = list(checks_made_by(parse_cell(cell["source"], where)))
    if checks and all(check.answer for check in checks):
        return checks
    raise Refusal(
        f'{where} is tagged "exercise", but does not say which. '
        "Give each exercise a line such as check(my_function), or take the tag off."
    )


def checks_made_by(code: ast.Module) -> Iterator[Check]:
    """The answer is "" where only running the code would tell, as in a loop over functions."""
    loops = (n for n in outside_definitions(code) if isinstance(n, ast.For | ast.comprehension))
    varying = {getattr(part, "id", "") for loop in loops for part in ast.walk(loop.target)}
    for call in calls_of_check(code):
        options = {keyword.arg: keyword.value for keyword in call.keywords}
        answer = call.args[0] if call.args else options.get("function")
        name = answer.id if isinstance(answer, ast.Name) and answer.id not in varying else ""
        exercise = getattr(options.get("exercise"), "value", None)
        yield Check(name, exercise if isinstance(exercise, str) else name, "cases" in options)


def calls_of_check(code: ast.AST) -> Iterator[ast.Call]:
    return filter(is_a_check, outside_definitions(code))


def is_a_check(node: ast.AST) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "check"


def names_set_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, Definition):
        yield node.name
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            yield from assigned(ast.walk(target))


def assigned(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def outside_definitions(node: ast.AST) -> Iterator[ast.AST]:
    """All of some code in order, except for what is inside its functions and classes."""
    for part in ast.iter_child_nodes(node):
        yield part
        if not isinstance(part, Definition):
            yield from outside_definitions(part)


@cache
def parse_cell(source: str, where: str) -> ast.Module:
    """A cell's code, with `pass` for each line of %magic, !shell or help such as `len?`."""
    from IPython.core.inputtransformer2 import TransformerManager

    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            # One line at a time, so that every other keeps its place for those who edit the cell.
            line = lines[index := min(error.lineno or 1, len(lines)) - 1]
            if TransformerManager().do_token_transforms([f"{line}\n"]) == [f"{line}\n"]:
                raise Refusal(
                    f"{where} cannot be read as Python (line {error.lineno}: {error.msg}), so "
                    "there is no telling the exercise from its answer. Mend that line."
                ) from None
            lines[index] = line.removesuffix(line.lstrip()) + "pass"
