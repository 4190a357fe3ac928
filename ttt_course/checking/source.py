"""Reading an answer's code: whether it is still the stub, and which functions it uses."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from .frames import is_students_file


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
    for node in ast.walk(_source_of(code)):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            if first_line == code.co_firstlineno:
                return is_stub(node)
    return code.co_names == ("NotImplementedError",)  # It has no source, as after exec().


def _source_of(code: CodeType) -> ast.AST:
    with suppress(SyntaxError, ValueError):
        return ast.parse("".join(linecache.getlines(code.co_filename)))
    return ast.Pass()


def functions_of(answer: Any) -> list[FunctionType]:
    """The function itself, from under any cache or partial; or a class's methods."""
    parts = vars(answer).values() if inspect.isclass(answer) else [answer]
    inner = (getattr(part, "fget", getattr(part, "func", part)) for part in parts)
    return [function for function in map(inspect.unwrap, inner) if inspect.isfunction(function)]


def reached_from(answer: Any) -> list[FunctionType]:
    """An answer's own functions, the global ones that they name, and so on as far as the kit's."""
    found = functions_of(answer)
    for function in found:
        for code in own_code(function):
            named = [function.__globals__.get(name) for name in code.co_names]
            for other in [other for one in filter(callable, named) for other in functions_of(one)]:
                if other not in found:
                    found.append(other)
    return found


def own_code(function: FunctionType) -> Iterator[CodeType]:
    """The code of a student's function, and of all that is defined inside it."""
    codes = [function.__code__] if is_students_file(function.__code__.co_filename) else []
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
        yield code
