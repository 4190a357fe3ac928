"""Putting the package's real code on the page."""

import ast
import inspect
from textwrap import dedent
from typing import Any

from IPython.display import Markdown

from ..errors import BadValue, excerpt


def show_source(code: Any, only: str | None = None) -> Markdown:
    """The source of a function or class, highlighted, as the value of a notebook cell.

    `only` names one function inside it, to show alone.
    """
    source = dedent(inspect.getsource(code))
    if only is not None:
        inside = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
        found = next((node for node in inside if node.name == only), None)
        if found is None:
            raise BadValue(f"There is no function called {excerpt(only)} in {code.__name__}.")
        source = dedent("".join(source.splitlines(True)[found.lineno - 1 : found.end_lineno]))
    return Markdown(f"````python\n{source}````")  # type: ignore[no-untyped-call]
