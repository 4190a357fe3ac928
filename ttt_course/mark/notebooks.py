"""What can be told from a student's notebook without running it."""

import ast
import warnings
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from ..checking.source import is_stub
from ..syllabus import checks_made_by, names_set_by, outside_definitions


class Cell(NamedTuple):
    source: str
    is_code: bool
    sets: set[str]  # The names that it gives a value, other than a stub.
    defines: set[str]  # Those that are functions or classes, stubs among them.
    own: set[str]  # The exercises that it checks against a model, as a teacher's are.


class Notebook(NamedTuple):
    cells: dict[str, Cell]  # By names such as "cell 3". Cells of text are counted.
    fault: str = ""  # Why it cannot be read.

    @property
    def code(self) -> dict[str, str]:
        return {step: cell.source for step, cell in self.cells.items() if cell.is_code}

    def mentions(self, name: str) -> bool:
        return any(name in cell.source for cell in self.cells.values())


@cache
def read(path: Path) -> Notebook:
    content = path.read_bytes()
    # Both nbformat and ast warn of things that do not stop a notebook from running.
    with warnings.catch_warnings(record=True):
        try:
            book = nbformat.convert(nbformat.reader.reads(content), 4)
            sources = [(cell.source + "", cell.cell_type == "code") for cell in book.cells]
        except Exception as error:  # It has a different error for each kind of damage.
            return Notebook({}, f"{str(error.__cause__ or error):.100}")
        return Notebook({f"cell {n}": _cell(*source) for n, source in enumerate(sources, 1)})


def _cell(source: str, is_code: bool) -> Cell:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        if is_code:
            body = source.partition("\n")[2] if source.startswith("%%") else source
            code = ast.parse(TransformerManager().transform_cell(body))
            nodes = list(outside_definitions(code))
            sets = {name for node in nodes if not is_stub(node) for name in names_set_by(node)}
            sets |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
            defines = {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
            own = {check.exercise for check in checks_made_by(code) if check.model is not None}
            return Cell(source, True, sets, defines, own - {""})
    # What is not Python has only words.
    words = source.replace("(", " ").replace(":", " ").split()
    defines = {name for keyword, name in pairwise(words) if keyword in ("def", "class")}
    return Cell(source, is_code, defines, defines, set())
