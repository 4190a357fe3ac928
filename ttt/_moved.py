"""Earlier names of modules. Programs import from them, and pickles have them written inside."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "ttt.charts": "ttt.pictures.charts",
    "ttt.cli": "ttt.commands.main",
    "ttt.counting": "ttt.machines.counting",
    "ttt.draw": "ttt.pictures.boards",
    "ttt.draw_trees": "ttt.pictures.trees",
    "ttt.explorer": "ttt.widgets.explorer",
    "ttt.marks": "ttt.squares.marks",
    "ttt.players": "ttt.machines.players",
    "ttt.record": "ttt.tracing",
    "ttt.solver": "ttt.machines.solver",
    "ttt.source": "ttt.pictures.source",
}


class Redirect(MetaPathFinder, Loader):
    """Answers an import of an earlier name with the module that took its place."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
