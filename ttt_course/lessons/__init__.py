"""The checks of the lessons' exercises. Those of 03_game_trees.ipynb are in game_trees.py.

Each public function in such a file tries the student's function or class of the same name.
"""

from collections.abc import Callable
from importlib import import_module
from inspect import isfunction
from pkgutil import iter_modules

from ..checking.attempt import Attempt


def _find_checks() -> dict[str, Callable[[Attempt], None]]:
    checks: dict[str, Callable[[Attempt], None]] = {}
    for file in iter_modules(__path__, f"{__name__}."):
        for name, member in vars(import_module(file.name)).items():
            if isfunction(member) and member.__module__ == file.name and not name.startswith("_"):
                if name in checks:
                    raise ImportError(f"{name} is in {file.name} and {checks[name].__module__}.")
                checks[name] = member
    return checks


EXERCISES = _find_checks()
