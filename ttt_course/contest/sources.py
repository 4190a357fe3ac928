"""Finding the text from which a notebook's function, class or import was made."""

import ast
import linecache
import symtable
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from textwrap import dedent
from types import CodeType
from typing import Any

from ..checking.frames import is_students_file
from ..checking.source import definitions_of, first_line, functions_of
from ..errors import Refusal
from ..syllabus import outside_definitions


def function_source(code: CodeType) -> tuple[Any, str]:
    """Its def or lambda, and the lines that hold it."""
    nodes = definitions_of(code)
    if len(nodes) != 1:
        raise Refusal(
            f"The text of {code.co_name} cannot be found. Write it with def, in a cell that has "
            "no %%time or the like, and run that again."
        )
    return nodes[0], _lines_of(nodes[0], code.co_filename)


def class_source(kind: type) -> str:
    """Its text, or "". A method says which cell made it, and otherwise the latest is taken."""
    files = {one.__code__.co_filename for one in functions_of(kind) if is_a_method(one, kind)}
    homes = set(filter(is_students_file, files)) - {"<string>"}  # A dataclass's are made there.
    for node, file in _statements():
        is_named = isinstance(node, ast.ClassDef) and node.name == kind.__name__
        if is_named and (file in homes or not homes):
            return _lines_of(node, file)
    return ""


def is_a_method(function: Any, kind: type) -> bool:
    """Whether it was written inside the class, and not added afterwards."""
    return bool(function.__qualname__.startswith(f"{kind.__name__}."))


def imports_of(name: str, value: Any) -> Iterator[str]:
    """The cells' imports that give this name this value."""
    for node, _ in _statements():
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


def _statements() -> Iterator[tuple[ast.AST, str]]:
    """The classes and imports of the cells that have run, latest first, each with its file."""
    # IPython keeps each cell here, for tracebacks, with no time of modification.
    for file, entry in reversed([*linecache.cache.items()]):
        if len(entry) > 1 and entry[1] is None:
            yield from ((node, file) for node in reversed(_parsed("".join(entry[2]))))


@lru_cache(maxsize=1024)
def _parsed(cell: str) -> list[ast.AST]:
    with suppress(SyntaxError, ValueError):
        nodes = outside_definitions(ast.parse(cell))
        return [n for n in nodes if isinstance(n, ast.ClassDef | ast.Import | ast.ImportFrom)]
    return []


def _lines_of(node: Any, file: str) -> str:
    lines = linecache.getlines(file)[first_line(node) - 1 : node.end_lineno]
    return dedent("".join(lines)).rstrip()
