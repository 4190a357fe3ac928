"""Noughts and crosses, from the console game to game-tree search in three dimensions.

The names listed here are the public ones. The modules behind them are meant to be read,
starting with board, game, tree and search, but may be rearranged.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .board import Board, check_for_winner
from .console import display_board, play_console
from .errors import CannotTell, InvalidBoard, InvalidMove, TooLarge
from .evaluation import open_lines, outcome
from .machines.counting import count_nodes
from .machines.players import next_move
from .machines.proof import proven_move
from .machines.solver import solve
from .machines.threats import forced_win
from .search import alphabeta, expectiminimax, minimax
from .squares.marks import CHANCE, CROSSES, EMPTY, NO_WINNER, NOUGHTS
from .stopping import shorten_every_stop
from .textbook import Chance, TextbookTree
from .tracing import trace
from .tracing.mistakes import first_mistake
from .tree import TreeNode, build_tree
from .validation import parse_board, parse_move

if TYPE_CHECKING:
    from .pictures.answer_key import answer_key
    from .pictures.boards import draw_board
    from .pictures.charts import plot_counts, plot_searches
    from .pictures.source import show_source
    from .pictures.sunburst import draw_sunburst
    from .pictures.trees import draw_tree
    from .widgets.explorer import TreeExplorer
    from .widgets.game import GameWidget
    from .widgets.moves import MovesWidget
    from .widgets.practice import TreePractice
    from .widgets.sunburst import SunburstWidget

__all__ = [
    "CHANCE",
    "CROSSES",
    "EMPTY",
    "NOUGHTS",
    "NO_WINNER",
    "Board",
    "CannotTell",
    "Chance",
    "GameWidget",
    "InvalidBoard",
    "InvalidMove",
    "MovesWidget",
    "SunburstWidget",
    "TextbookTree",
    "TooLarge",
    "TreeExplorer",
    "TreeNode",
    "TreePractice",
    "alphabeta",
    "answer_key",
    "build_tree",
    "check_for_winner",
    "count_nodes",
    "display_board",
    "draw_board",
    "draw_sunburst",
    "draw_tree",
    "expectiminimax",
    "first_mistake",
    "forced_win",
    "minimax",
    "next_move",
    "open_lines",
    "outcome",
    "parse_board",
    "parse_move",
    "play_console",
    "plot_counts",
    "plot_searches",
    "proven_move",
    "show_source",
    "solve",
    "trace",
]

shorten_every_stop()

# These need matplotlib, ipywidgets or more, which the console game should not wait for.
_LOADED_ON_FIRST_USE = {
    "GameWidget": "widgets.game",
    "MovesWidget": "widgets.moves",
    "SunburstWidget": "widgets.sunburst",
    "TreeExplorer": "widgets.explorer",
    "TreePractice": "widgets.practice",
    "answer_key": "pictures.answer_key",
    "draw_board": "pictures.boards",
    "draw_sunburst": "pictures.sunburst",
    "draw_tree": "pictures.trees",
    "plot_counts": "pictures.charts",
    "plot_searches": "pictures.charts",
    "show_source": "pictures.source",
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_FIRST_USE:
        raise AttributeError(f"module 'ttt' has no attribute {name!r}")
    return getattr(import_module(f".{_LOADED_ON_FIRST_USE[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
