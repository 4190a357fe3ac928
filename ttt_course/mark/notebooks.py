"""What can be told from a notebook without running it."""

import ast
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from ..checking.source import is_stub
from ..errors import Refusal
from ..syllabus import assigned, names_set_by, outside_definitions, read_notebook
from ..upgrade import upgrade_cells


class ParsedCell(NamedTuple):
    source: str
    is_code: bool
    tree: ast.Module = ast.Module([], [])
    is_python: bool = False

    @property
    def sets(self) -> set[str]:
        """The names to which it gives a value other than a stub, or was meant to."""
        if not self.is_python:
            words = self.source.replace("(", " ").replace(":", " ").split()
            return {name for keyword, name in pairwise(words) if keyword in ("def", "class")}
        nodes = [node for node in outside_definitions(self.tree) if not is_stub(node)]
        imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        return imported.union(*map(names_set_by, nodes))

    def used_by(self, names: set[str]) -> set[str]:
        """The names from outside that its definitions of these names use."""
        used: set[str] = set()
        for node in outside_definitions(self.tree):
            if names.intersection(names_set_by(node)):
                parts = list(ast.walk(node))
                local = assigned(parts) | {part.arg for part in parts if isinstance(part, ast.arg)}
                used |= {part.id for part in parts if isinstance(part, ast.Name)} - local
        return used


class Notebook(NamedTuple):
    cells: dict[str, ParsedCell]  # By names such as "cell 3". Cells of text are counted.
    text: str = ""  # All of their sources.
    is_damaged: bool = False  # If so, the text is the whole file's.

    @property
    def code(self) -> dict[str, str]:
        return {step: cell.source for step, cell in self.cells.items() if cell.is_code}


@cache
def read(path: Path) -> Notebook:
    try:
        upgrade_cells(book := read_notebook(path))
    except Refusal:
        return Notebook({}, path.read_text("latin-1"), True)
    cells = [_cell(cell.source, cell.cell_type == "code") for cell in book.cells]
    text = "\n".join(cell.source for cell in book.cells)
    return Notebook({f"cell {number}": cell for number, cell in enumerate(cells, 1)}, text)


def _cell(source: str, is_code: bool) -> ParsedCell:
    body = source.partition("\n")[2] if source.startswith("%%") else source
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        if is_code:
            tree = ast.parse(TransformerManager().transform_cell(body))
            ast.unparse(tree)  # If it is too deep to walk, find out here.
            return ParsedCell(source, True, tree, True)
    return ParsedCell(source, is_code)
