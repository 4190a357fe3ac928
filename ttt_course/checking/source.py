"""What a student's cell says. Code that came from exec() or a bare prompt has no source to read."""

import ast
import inspect
import linecache
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any


def _nodes_of(code: CodeType) -> list[Any]:
    """All that is in the cell or file that some code came from."""
    with suppress(SyntaxError, ValueError, RecursionError):
        return list(ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))))[1:]
    return []


def _nodes_on_line(frame: FrameType) -> list[Any]:
    nodes = [node for node in _nodes_of(frame.f_code) if hasattr(node, "end_lineno")]
    return [node for node in nodes if node.lineno <= frame.f_lineno <= node.end_lineno]


def is_stub(node: ast.AST) -> bool:
    """Whether a function is only its raise line, or a class has only such methods."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return False
    body = node.body[ast.get_docstring(node) is not None :]
    if isinstance(node, ast.ClassDef):
        methods = [part for part in body if isinstance(part, ast.FunctionDef)]
        return bool(methods) and all(map(is_stub, methods))
    return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")


def is_unwritten(code: CodeType) -> bool:
    """Whether this is a stub. Python drops what follows a raise, so only the source tells."""
    found = definitions_of(code)
    return is_stub(found[0]) if found else not _nodes_of(code)


def definitions_of(code: CodeType) -> list[Any]:
    """The def or lambda that it came from. Lambdas on one line cannot be told apart."""
    nodes = (node for node in _nodes_of(code) if isinstance(node, ast.FunctionDef | ast.Lambda))
    place = code.co_name, code.co_firstlineno
    return [
        node for node in nodes if (getattr(node, "name", "<lambda>"), first_line(node)) == place
    ]


def first_line(node: Any) -> int:
    """That of its first decorator, if it has any."""
    return int(min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]))


def returned_nothing(frame: FrameType) -> bool:
    """Whether a finished call ran off its end, as against returning a variable that held None."""
    nodes = _nodes_on_line(frame)
    # A return from inside a `with` ends on the line of the `with`.
    return bool(nodes) and not any(isinstance(n, ast.Return | ast.Lambda | ast.With) for n in nodes)


@lru_cache(maxsize=256)
def may_loop_on(code: CodeType, *kinds: type[ast.stmt]) -> bool:
    """Whether its cell may have a `while` whose first statement is of one of these kinds."""
    nodes = _nodes_of(code)
    return not nodes or any(isinstance(n, ast.While) and type(n.body[0]) in kinds for n in nodes)


def name_in_cell(function: object, caller: FrameType, exercises: Collection[str]) -> str | None:
    """After my_winner = judge, the function has an exercise's name only in the caller's cell."""
    variables = {**caller.f_globals, **caller.f_locals}
    names = [name for name in exercises if variables.get(name) is function]
    if len(names) < 2:
        return names[0] if names else None
    calls = [node for node in _nodes_on_line(caller) if isinstance(node, ast.Call)]
    written = [getattr(given, "id", "") for call in calls for given in call.args[:1]]
    own = getattr(function, "__name__", "")
    return next(name for name in [*written, own, *names] if name in names)


def functions_of(answer: Any) -> list[FunctionType]:
    """The function itself, from under any cache or partial; or a class's methods."""
    parts = vars(answer).values() if inspect.isclass(answer) else [answer]
    inner = (getattr(part, "fget", getattr(part, "func", part)) for part in parts)
    return [function for function in map(inspect.unwrap, inner) if inspect.isfunction(function)]
