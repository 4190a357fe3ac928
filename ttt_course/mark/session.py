"""Running a notebook's cells a statement at a time, so that a bad one costs only itself.

They run in IPython itself and not in a kernel, whose smallest step is a whole cell: an endless
loop below a right answer would take the answer with it.
"""

import ast
import builtins
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import psutil
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .. import breakit, exercises
from ..checking.report import Report

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign)
_MOST_STOPS = 4
_MOST_KEPT = 2**30  # Memory. Any more, and a later step would be blamed for passing the limit.


class _NobodyTypes(BaseException):
    """Being no Exception, it gets out of a loop that asks again after any error."""


class _Shell(InteractiveShell):
    def system(self, cmd: str) -> None:
        """A student's !pip or %pip must not change the teacher's installation."""

    def enable_gui(self, gui: object = None) -> None:
        """There are no windows, but %matplotlib is no fault."""


class Session:
    def __init__(self, job: dict[str, Any], tell: Callable[..., None]) -> None:
        self._job, self._tell = job, tell
        self._shell: Any = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self.variables: dict[str, Any] = self._shell.user_ns
        self.troubles: list[str] = []
        self.errors: list[str] = []  # Ordinary errors, which may be no more than experiments.
        self._stops = 0
        # The student's own calls would do the work twice, and prove nothing.
        vars(exercises)["check"] = lambda *_, **__: Report("passed", "")
        vars(breakit)["break_it"] = lambda *_, **__: None
        vars(builtins)["input"] = _refuse_input
        self.variables.update(exit=sys.exit, quit=sys.exit)

    def run_cell(self, number: int, source: str) -> Iterator[None]:
        """Pauses after each statement."""
        try:
            python = self._shell.transform_cell(source)
            filename = self._shell.compile.cache(python, number)
            statements = ast.parse(python).body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            why = f"line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else error
            self.troubles.append(f"cell {number} has a syntax error ({why}), so it was not run.")
            return
        for index, statement in enumerate(statements):
            step = f"{number}.{index}"
            line = python.split("\n")[statement.lineno - 1].strip()[:60]
            if lost := self._job["settled"].get(step):
                self.troubles.append(f"cell {number} {lost['lost']}, at `{line}`.")
                self._stops += lost["reason"] == "time limit"
                if self._stops == _MOST_STOPS:
                    self.troubles.append("to save time, only definitions were run after that.")
            elif self._stops < _MOST_STOPS or isinstance(statement, _DEFINITIONS):
                self._tell(step=step, limit=2 * self._job["seconds"])
                try:
                    code = self._shell.compile(ast.Module([statement], []), filename, "exec")
                    exec(code, self.variables)
                except _NobodyTypes:
                    self.errors.append(f"cell {number} waited for typing, at `{line}`.")
                except BaseException as error:
                    what = f"{type(error).__name__} ({str(error)[:100]})".removesuffix(" ()")
                    self.errors.append(f"cell {number} raised {what}, at `{line}`.")
                if psutil.Process().memory_info().rss > _MOST_KEPT:
                    words = "was left out for keeping 1 GB of memory"
                    self._tell(step=step, outcome={"lost": words, "reason": "memory limit"})
                    os._exit(0)
                yield


def _refuse_input(*_: object) -> str:
    raise _NobodyTypes
