"""Taking the answers out of a notebook's exercises, and leaving all else as it was.

No attempt is made to tell a stub from an answer: every exercise's body is replaced.
"""

import ast
import re
from collections.abc import Callable
from contextlib import suppress

from ..syllabus import (
    Cell,
    Definition,
    checks_in,
    names_set_by,
    outside_definitions,
    parse_cell,
    source_of,
)

_STUB = "raise NotImplementedError"


def blank_exercises(cells: list[Cell], title: str, warn: Callable[[str], None]) -> list[Cell]:
    """The cells to hand out. Each exercise is a stub in its own cell, and is in no other."""
    places = [f"{title}, cell {number}" for number in range(1, len(cells) + 1)]
    checks = [checks_in(cell, place) for cell, place in zip(cells, places, strict=True)]
    models = {check.model for own in checks for check in own}
    names = dict.fromkeys(c.answer for own in checks for c in own if c.answer not in models)
    codes = {
        index: _Code(source_of(cell), places[index])
        for index, cell in enumerate(cells)
        if cell["cell_type"] == "code" and set(re.findall(r"\w+", source_of(cell))) & set(names)
    }
    filled = []
    for name in names:
        holders = [index for index, code in codes.items() if code.definitions(name)]
        homes = [index for index in holders if name in (check.answer for check in checks[index])]
        for index in holders:
            if codes[index].blank(name, index in (homes or holders[:1]), models):
                filled.append(f"{name} (cell {index + 1})")
    if filled:
        warn(
            f"Warning: {title} has more than a stub for {', '.join(filled)}. Those definitions "
            "are blanked in the copy, with their comments. Helper functions are still there."
        )
    kept = []
    for index, cell in enumerate(cells):
        if index not in codes or codes[index].source == source_of(cell):
            kept.append(cell)
        elif codes[index].source.strip():
            kept.append(cell | {"source": codes[index].source})
    return kept


class _Code:
    """A cell's source, which is edited at the places that ast gives."""

    def __init__(self, source: str, where: str) -> None:
        self._where = where
        self._take(source)

    def _take(self, source: str) -> None:
        self.source, self._tree = source, parse_cell(source, self._where)

    def definitions(self, name: str) -> list[ast.stmt]:
        return [
            node
            for node in outside_definitions(self._tree)
            if isinstance(node, ast.stmt) and name in names_set_by(node)
        ]

    def blank(self, name: str, keep_a_stub: bool, models: set[str | None]) -> bool:
        """Leave one stub of this name, or none. Returns whether any code or comment was lost."""
        before = self.source.split()
        # After my_count = judge, it is judge that holds the answer.
        values = (getattr(node, "value", None) for node in self.definitions(name))
        for alias in {value.id for value in values if isinstance(value, ast.Name)} - models:
            for node in self.definitions(alias)[:1] if alias != name else ():
                self._replace(node, self._stub(node, alias))
        while len(nodes := self.definitions(name)) > keep_a_stub:
            self._replace(nodes[-1], "pass" if nodes[-1].col_offset else "")
        if keep_a_stub:
            self._replace(nodes[0], self._stub(nodes[0], name))
        return self.source.split() != before

    def _stub(self, node: ast.stmt, name: str) -> str:
        inside = f"\n{self._indent(node)}    "
        if not isinstance(node, Definition):
            value = getattr(node, "value", None)
            arguments = ast.unparse(value.args) if isinstance(value, ast.Lambda) else "*arguments"
            return f"def {name}({arguments}):{inside}{_STUB}"
        first = node.body[0]
        if self._before(first).isspace():  # Or the body is on the same line as its heading.
            inside = f"\n{self._indent(first)}"
        parts = [self._text(first)] if ast.get_docstring(node) is not None else []
        if isinstance(node, ast.ClassDef):
            parts += [self._text(part) for part in node.body if isinstance(part, ast.AnnAssign)]
            parts += [self._stub(part, "") for part in node.body if isinstance(part, Definition)]
            if not any(isinstance(part, Definition | ast.AnnAssign) for part in node.body):
                parts.append(f"def __init__(self, *arguments):{inside}    {_STUB}")
            return self._heading(node) + inside + f"\n{inside}".join(parts)
        return self._heading(node) + inside + inside.join([*parts, _STUB])

    def _heading(self, node: Definition) -> str:
        """Its decorators, and its def or class up to the colon that ends that."""
        start, keyword = self._start(node), self._offset(node.lineno, node.col_offset)
        for colon in re.finditer(":", self.source[keyword:]):
            with suppress(SyntaxError):
                ast.parse(self.source[keyword : keyword + colon.end()] + " pass")
                break
        return self.source[start : keyword + colon.end()]

    def _replace(self, node: ast.stmt, text: str) -> None:
        rest = self.source[self._end(node) :]
        shares_a_line = self._before(node).strip() or re.match(r"[ \t]*;", rest)
        if shares_a_line and not isinstance(node, Definition):
            raise OSError(f"{self._where} has an answer on a line with other code. Part them.")
        # ast leaves out the comments at the end of a body.
        rest = re.sub(rf"[ \t;]*(#.*)?(\s*\n{self._indent(node)}[ \t]+#.*)*", "", rest, count=1)
        self._take(self.source[: self._start(node)] + text + rest)

    def _text(self, node: ast.stmt) -> str:
        return self.source[self._start(node) : self._end(node)]

    def _start(self, node: ast.stmt) -> int:
        line = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        return self._offset(line, node.col_offset)

    def _end(self, node: ast.stmt) -> int:
        return self._offset(node.end_lineno or 0, node.end_col_offset or 0)

    def _before(self, node: ast.stmt) -> str:
        return self.source[: self._start(node)].rpartition("\n")[2]

    def _indent(self, node: ast.stmt) -> str:
        return re.sub(r"\S.*", "", self._before(node))

    def _offset(self, line: int, column: int) -> int:
        """ast counts lines from 1, and columns in bytes."""
        *above, own = self.source.split("\n")[:line]
        return sum(len(text) + 1 for text in above) + len(own.encode()[:column].decode())
