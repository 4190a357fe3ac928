"""Finding the text from which a notebook's function, class or import was made."""

import ast
import linecache
import symtable
from collections.abc import Iterator, Sequence
from contextlib import suppress
from textwrap import dedent
from types import CodeType
from typing import Any

from ..errors import Refusal
from ..syllabus import outside_definitions, parse_cell


def function_source(code: CodeType) -> tuple[Any, str]:
    """Its def or lambda, and the lines that hold it."""
    cell = "".join(linecache.getlines(code.co_filename))
    nodes = [node for node in ast.walk(ast.parse(cell)) if _made(node, code)]
    if len(nodes) != 1:
        raise Refusal(
            f"The text of {code.co_name} cannot be found. Write it with def, in a cell that has "
            "no %%time or the like, and run that again."
        )
    return nodes[0], _lines_of(nodes[0], cell)


def class_source(name: str, cells: Sequence[str]) -> str:
    """The latest class of this name, or ""."""
    for node, cell in _latest_first(cells):
        if isinstance(node, ast.ClassDef) and node.name == name:
            return _lines_of(node, cell)
    return ""


def imports_of(name: str, value: Any, cells: Sequence[str]) -> Iterator[str]:
    """The cells' imports that give this name this value."""
    for node, _ in _latest_first(cells):
        for one in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if one.name == "*" or name == (one.asname or one.name.partition(".")[0]):
                start = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
                line = f"{start}import {name if one.name == '*' else ast.unparse(one)}"
                with suppress(ImportError):
                    exec(line, imported := dict[str, Any]())
                    yield from [line] * (imported[name] is value)


def globals_in(source: str) -> tuple[list[str], list[str]]:
    """The names that some code reads as it is run, and those that its functions read later."""
    now, later = set[str](), set[str]()
    scopes = [(symtable.symtable(source, "", "exec"), now)]
    for scope, names in scopes:
        used = (one for one in scope.get_symbols() if one.is_referenced() or names is later)
        names |= {one.get_name() for one in used if one.is_global()}
        scopes += [
            (s, later if s.get_type() == "function" else names) for s in scope.get_children()
        ]
    return sorted(now), sorted(later)


def _latest_first(cells: Sequence[str]) -> Iterator[tuple[ast.AST, str]]:
    for cell in reversed(cells):
        with suppress(Refusal):  # It was not Python, and so made nothing.
            nodes = list(outside_definitions(parse_cell(cell, "")))
            yield from ((node, cell) for node in reversed(nodes))


def _made(node: ast.AST, code: CodeType) -> bool:
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        return False
    name = getattr(node, "name", "<lambda>")
    return (name, _first_line(node)) == (code.co_name, code.co_firstlineno)


def _first_line(node: Any) -> int:
    return int(min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]))


def _lines_of(node: Any, cell: str) -> str:
    return dedent("\n".join(cell.split("\n")[_first_line(node) - 1 : node.end_lineno]))
