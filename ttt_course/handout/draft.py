"""A notebook on its way to students, and a record of what has been taken out of it."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import Refusal
from ..syllabus import (
    Cell,
    assigned,
    checks_in,
    names_set_by,
    outside_definitions,
    parse_cell,
    read_notebook,
)
from .leaks import Secret, secrets_in

STUB = "raise NotImplementedError"
PUBLIC = "public"  # The tag of a cell that students are meant to see as it is.


class Draft:
    def __init__(self, path: Path) -> None:
        self.path, self.notebook = path, read_notebook(path)
        self.cells: dict[int, Cell] = dict(enumerate(self.notebook["cells"], 1))
        self.models: list[ast.expr] = []  # What the checks are against.
        self.model_names: set[str] = set()
        self.secrets: list[Secret] = []
        self.lost: dict[str, int] = {}  # Names whose definitions are gone, and from which cell.
        self.mentioned: set[str] = set()  # The words in the code that markers hid.
        self._guarded = {"against", *self.exercises()}

    def where(self, number: int) -> str:
        return f"{self.path}, cell {number}"

    def source(self, number: int) -> str:
        return str(self.cells[number]["source"]).replace("\r\n", "\n")

    def text(self) -> str:
        prose = (number for number, cell in self.cells.items() if cell["cell_type"] == "markdown")
        return "\n".join(map(self.source, prose))

    def has_tag(self, number: int, tag: str) -> bool:
        return tag in self.cells[number].get("metadata", {}).get("tags", ())

    def tree(self, number: int) -> ast.Module:
        """A cell may be broken on purpose, so long as it has nothing to do with an answer."""
        source = self.source(number) * (self.cells[number]["cell_type"] == "code")
        try:
            return parse_cell(source, self.where(number))
        except Refusal:
            if (self._guarded | uses(self.models)) & set(re.findall(r"\w+", source)):
                raise
            return ast.Module([], [])

    def exercises(self) -> dict[str, int]:
        """What each answer is called, and the last cell that checks it."""
        cells = self.cells.items()
        return {check.answer: n for n, cell in cells for check in checks_in(cell, self.where(n))}

    def definitions(self, names: Iterable[str]) -> dict[ast.AST, int]:
        """Those of these names, each with the number of its cell."""
        nodes = ((node, n) for n in self.cells for node in outside_definitions(self.tree(n)))
        return {node: number for node, number in nodes if self.names_set_by(node) & set(names)}

    def names_set_by(self, node: ast.AST) -> set[str]:
        """Here table[key] = value counts, and an import from a file that only the teacher has."""
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
            return {ast.unparse(node.targets[0].value)}
        if not isinstance(node, ast.Import | ast.ImportFrom):
            return set(names_set_by(node))
        file = f"{getattr(node, 'module', node.names[0].name)}".replace(".", "/") + ".py"
        is_private = (self.path.parent / file).is_file() and file not in self.text()
        return {(name.asname or name.name).partition(".")[0] for name in node.names if is_private}

    def names_in(self, number: int) -> set[str]:
        """All that a cell gives a value to, by any means."""
        nodes = list(outside_definitions(self.tree(number)))
        names = {getattr(node, "asname", None) or getattr(node, "name", None) for node in nodes}
        names |= assigned(nodes)
        return {name.partition(".")[0] for name in names if name and name != "*"}

    def reach(self, names: set[str], cells: set[int] | None = None) -> set[str]:
        """These names, and all that their definitions in those cells use."""
        found = self.definitions(names).items()
        more = uses(node for node, number in found if cells is None or number in cells)
        return names if more <= names else self.reach(names | more, cells)

    def hide(self, number: int, text: str) -> None:
        self.secrets += secrets_in(text, self.where(number))

    def rewrite(self, number: int, source: str) -> None:
        self.cells[number] = self.cells[number] | {"source": source}
        if not re.sub(r"\A%%.*", "", source).strip():
            del self.cells[number]


def uses(code: Iterable[ast.AST]) -> set[str]:
    """The names that each piece reads, and does not itself set."""
    names: set[str] = set()
    for nodes in (list(ast.walk(piece)) for piece in code):
        own = assigned(nodes) | {node.arg for node in nodes if isinstance(node, ast.arg)}
        own = own.union(*map(names_set_by, nodes))
        names |= {node.id for node in nodes if isinstance(node, ast.Name)} - own
    return names


def around(source: str, node: ast.stmt | ast.expr) -> tuple[str, str]:
    """What comes before a node and its decorators, and what comes after. ast counts bytes."""
    lines = source.encode().splitlines(keepends=True)
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]) - 1
    last = (node.end_lineno or 0) - 1
    before = b"".join([*lines[:first], lines[first][: node.col_offset]])
    after = b"".join([lines[last][node.end_col_offset :], *lines[last + 1 :]])
    return before.decode(), after.decode()
