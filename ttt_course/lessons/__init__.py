"""The checks of the lessons' exercises. Those of 03_game_trees.ipynb are in game_trees.py.

Each public function in such a file tries the student's function or class of the same name. Its
STAND_INS do the exercises' jobs: where they can, by calling the kit or the check's own reference.
"""

from collections.abc import Callable
from importlib import import_module
from inspect import isfunction
from pkgutil import iter_modules
from typing import Any

from ..checking.attempt import Attempt

_FILES = [import_module(file.name) for file in iter_modules(__path__, f"{__name__}.")]


def _find_checks() -> dict[str, Callable[[Attempt], None]]:
    checks: dict[str, Callable[[Attempt], None]] = {}
    for file in _FILES:
        for name, member in vars(file).items():
            if isfunction(member) and member.__module__ == file.__name__ and name[0] != "_":
                if name in checks:
                    raise ImportError(
                        f"{name} is in {file.__name__} and {checks[name].__module__}."
                    )
                checks[name] = member
    return checks


EXERCISES = _find_checks()
STAND_INS: dict[str, Callable[..., Any]] = {
    name: stand_in for file in _FILES for name, stand_in in getattr(file, "STAND_INS", {}).items()
}
