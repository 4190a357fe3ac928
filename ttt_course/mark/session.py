"""Running a notebook's cells a statement at a time, so that a bad one costs only itself.

They run in IPython itself and not in a kernel, whose smallest step is a whole cell: an endless
loop below a right answer would take the answer with it.
"""

import ast
import builtins
import inspect
import os
import random
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
import psutil
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magics.script import ScriptMagics
from IPython.utils.text import SList
from traitlets.config import Config

from .. import breakit, exercises
from ..syllabus import calls_of_check

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign)
_MOST_STOPS = 4
_MOST_KEPT = 2**30  # Memory. Any more, and a later step would be blamed for passing the limit.


class _NobodyTypes(BaseException):
    """Being no Exception, it gets out of a loop that asks again after any error."""


class _Shell(InteractiveShell):
    has_refused = False

    def system(self, cmd: str) -> None:
        """A student's !pip or %pip must not change the teacher's installation."""
        self.has_refused = True

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        self.system(cmd)
        return SList() if split else ""

    def enable_gui(self, gui: object = None) -> None:
        """There are no windows, but %matplotlib is no fault."""


class Session:
    """One notebook's variables. Its calls of check go to the `check` that is given."""

    def __init__(
        self, title: str, job: dict[str, Any], tell: Callable[..., None], check: Callable[..., Any]
    ) -> None:
        self._title, self._job, self._tell = title, job, tell
        # This is what runs %%bash and its kind.
        ScriptMagics.shebang = lambda *_: self._shell.system("")  # type: ignore[method-assign]
        _Shell.clear_instance()
        self._shell: Any = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self.variables: dict[str, Any] = self._shell.user_ns
        self.step = ""  # The statement that is running.
        self.troubles: list[str] = []
        self.errors: list[str] = []  # Ordinary errors, which may be no more than experiments.
        self.unsound: list[int] = []  # The cells with a syntax error.
        self._stops = 0
        vars(exercises)["check"] = check
        vars(breakit)["break_it"] = lambda *_, **__: None  # The game is marked apart.
        vars(builtins)["input"] = _refuse_input
        self.variables.update(exit=sys.exit, quit=sys.exit)
        random.seed(0)
        np.random.seed(0)

    def run(self, cells: list[str]) -> None:
        for number, source in enumerate(cells, 1):
            self._run_cell(number, source)
        self._announce(f"{self._title} end", "", "")

    def start_the_clock(self) -> None:
        self._tell(step=self.step, limit=2 * self._job["seconds"])

    def _run_cell(self, number: int, source: str) -> None:
        try:
            python = self._shell.transform_cell(source)
            filename = self._shell.compile.cache(python, number)
            statements = ast.parse(python).body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            why = f"line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else error
            self.troubles.append(f"cell {number} has a syntax error ({why}), so it was not run.")
            self.unsound.append(number)
            return
        if statements:
            self._announce(f"{self._title} {number}", source, python)
        for index, statement in enumerate(statements):
            self.step = f"{self._title} {number}.{index}"
            line = python.split("\n")[statement.lineno - 1].strip()[:60]
            if lost := self._job["settled"].get(self.step):
                self.troubles.append(f"cell {number} {lost['lost']}, at `{line}`.")
                self._stops += lost["reason"] == "time limit"
                if self._stops == _MOST_STOPS:
                    self.troubles.append(
                        "to save time, only definitions and checks ran after that."
                    )
            elif self._stops < _MOST_STOPS or _is_needed(statement):
                what = self._execute(statement, filename)
                self.errors += [f"cell {number} {what}, at `{line}`."] if what else []

    def _announce(self, step: str, source: str, python: str) -> None:
        """What a kernel tells its extensions between two cells. %autoreload works by it."""
        if step not in self._job["settled"]:
            self.step = step
            self.start_the_clock()
            self._shell.events.trigger("post_execute")
            cell = SimpleNamespace(raw_cell=source, transformed_cell=python)
            self._shell.events.trigger("pre_run_cell", cell)

    def _execute(self, statement: ast.stmt, filename: str) -> str:
        """Returns what went wrong, if anything did."""
        self.start_the_clock()
        self._shell.has_refused = False
        try:
            with self._shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = self._shell.compile(ast.Module([statement], []), filename, "exec")
            if inspect.iscoroutine(waiting := eval(code, self.variables)):
                self._shell.loop_runner(waiting)
            what = "has a shell command, which was not run" if self._shell.has_refused else ""
        except _NobodyTypes:
            what = "waited for typing"
        except BaseException as error:
            what = f"raised {type(error).__name__} ({str(error)[:100]})".removesuffix(" ()")
        if psutil.Process().memory_info().rss > _MOST_KEPT:
            words = "was left out for keeping 1 GB of memory"
            self._tell(step=self.step, outcome={"lost": words, "reason": "memory limit"})
            os._exit(0)
        return what


def _is_needed(statement: ast.stmt) -> bool:
    return isinstance(statement, _DEFINITIONS) or any(calls_of_check(statement))


def _refuse_input(*_: object) -> str:
    raise _NobodyTypes
