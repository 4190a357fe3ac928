"""Earlier names. Programs import them, and pickles have them written inside."""

import sys
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# "module:name" is something inside a module. A final dot stands for every module in a package.
MOVED = {
    "ttt.board.board_from": "ttt.inner.boards:board_from",
    "ttt.board.describe": "ttt.inner.boards:describe",
    "ttt.board.has_ordinary_rules": "ttt.inner.boards:has_ordinary_rules",
    "ttt.board.marks_of": "ttt.inner.boards:marks_of",
    "ttt.board.require_board": "ttt.inner.boards:require_board",
    "ttt.board.require_ordinary_rules": "ttt.inner.boards:require_ordinary_rules",
    "ttt.break_it": "ttt_course.breakit:break_it",
    "ttt.charts": "ttt.pictures.charts",
    "ttt.cli": "ttt_course.cli",
    "ttt.commands": "ttt_course",
    "ttt.commands.": "ttt_course.",
    "ttt.commands.handout": "ttt_course.handout.files",
    "ttt.commands.lessons": "ttt_course.handout",
    "ttt.commands.main": "ttt_course.cli",
    "ttt.counting": "ttt.machines.counting",
    "ttt.draw": "ttt.pictures.boards",
    "ttt.draw_trees": "ttt.pictures.trees",
    "ttt.exercises": "ttt_course.exercises",
    "ttt.exercises.": "ttt_course.checking.",
    "ttt.exercises.catalogue": "ttt_course.lessons",
    "ttt.exercises.cuts": "ttt_course.lessons.shared.cuts",
    "ttt.exercises.heaps": "ttt_course.lessons.shared.heaps",
    "ttt.exercises.lesson1": "ttt_course.lessons.console_play",
    "ttt.exercises.lesson2": "ttt_course.lessons.widget_play",
    "ttt.exercises.lesson3": "ttt_course.lessons.game_trees",
    "ttt.exercises.lesson4": "ttt_course.lessons.searching_less",
    "ttt.exercises.lesson5": "ttt_course.lessons.three_dimensions",
    "ttt.exercises.lesson6": "ttt_course.lessons.your_own_game",
    "ttt.exercises.positions": "ttt_course.lessons.shared.positions",
    "ttt.exercises.searches": "ttt_course.lessons.shared.searches",
    "ttt.explorer": "ttt.widgets.explorer",
    "ttt.game.TextbookTree": "ttt.textbook:TextbookTree",
    "ttt.game.MEMBERS": "ttt.inner.positions:MEMBERS",
    "ttt.game.require_position": "ttt.inner.positions:require_position",
    "ttt.limits": "ttt.inner.limits",
    "ttt.marks": "ttt.squares.marks",
    "ttt.players": "ttt.machines.players",
    "ttt.record": "ttt.tracing",
    "ttt.solver": "ttt.machines.solver",
    "ttt.source": "ttt.pictures.source",
    "ttt.squares.variants": "ttt.inner.subclasses",
    "ttt.walk": "ttt.inner.walk",
}


def install() -> None:
    # It goes first, because an updated clone may keep an old folder for the sake of __pycache__.
    sys.meta_path.insert(0, _Redirect())
    for old, new in MOVED.items():
        module = old.rpartition(".")[0]
        if ":" in new and module != "ttt":  # ttt has a __getattr__ of its own, which asks here.
            vars(import_module(module))["__getattr__"] = partial(moved_from, module)


def moved_from(module: str, name: str) -> Any:
    """What used to be called module.name."""
    old = f"{module}.{name}"
    if old not in MOVED:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(MOVED[old]) if ":" in MOVED[old] else import_module(old)


def is_installed(old: str) -> bool:
    """Whether the package that something has moved to is here."""
    return find_spec(MOVED[old].partition(".")[0]) is not None


def _new_module(old: str) -> str | None:
    if old in MOVED:
        return None if ":" in MOVED[old] else MOVED[old]
    packages = (package for package in MOVED if package.endswith(".") and old.startswith(package))
    return next((MOVED[package] + old.removeprefix(package) for package in packages), None)


class _Redirect(MetaPathFinder, Loader):
    """Answers an import of an earlier name with the module that took its place."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.startswith("ttt.") and (new := _new_module(name)) and find_spec(new):
            return ModuleSpec(name, self, loader_state=new, is_package=f"{name}." in MOVED)
        return None

    def exec_module(self, module: Any) -> None:
        old, new = module.__name__, import_module(module.__spec__.loader_state)
        if f"{old}." in MOVED:
            # An import sets a name in the package above it, which must not be the new package.
            module.__getattr__ = partial(_from_package, old, new)
        else:
            sys.modules[old] = new


def _from_package(old: str, new: ModuleType, name: str) -> Any:
    return moved_from(old, name) if f"{old}.{name}" in MOVED else getattr(new, name)
