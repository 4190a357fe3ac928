"""The record of a search, cut into steps. The explorer and the practice both replay it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from ..board import Board
from ..errors import CannotTell, HasDice, TooDeep, TooLarge
from ..evaluation import Evaluation, open_lines, outcome
from ..game import Position, require_position
from ..search import alphabeta, expectiminimax, minimax
from ..searching.kinds import backed_up
from ..searching.limits import checked_depth
from ..searching.order import Ordering
from ..textbook import Chance, TextbookTree
from ..textbook.notation import is_tree_text
from ..tracing import Visit, trace
from ..tracing.mistakes import Verdict, verdict_on
from ..validation import parse_board
from .own_search import arguments_for

SEARCHES = {"minimax": minimax, "alphabeta": alphabeta, "expectiminimax": expectiminimax}
_MOST_NODES = 20_000  # Enough for alpha-beta on the empty 3x3 board.


class Step(NamedTuple):
    """One moment in a search."""

    kind: Literal["arrive", "hear", "cut", "finish"]
    path: tuple[Visit, ...]  # From the root to the current node.
    heard: int  # How many of the current node's children have reported back.
    visited: int  # How many nodes the search has visited so far.

    @property
    def node(self) -> Visit:
        return self.path[-1]

    def heard_along(self) -> dict[Visit, int]:
        """Each node on the path, with how many of its children have reported back."""
        pairs = zip(self.path, self.path[1:], strict=False)
        return {node: node.children.index(child) for node, child in pairs} | {self.node: self.heard}


class Replay:
    """One search, run and recorded. With a depth, a Board is scored by open_lines by default."""

    def __init__(
        self,
        position: Position,
        search: Any,
        depth: int | None = None,
        evaluate: Evaluation | None = None,
        ordered: bool | Ordering = False,
    ) -> None:
        self.search, self.plies = search, checked_depth(depth)
        guess = open_lines if depth is not None and isinstance(position, Board) else outcome
        self.evaluate = evaluate or guess
        options: dict[str, Any] = {"depth": depth, "evaluate": self.evaluate}
        if search is alphabeta:
            options["ordered"] = ordered
        elif search not in SEARCHES.values():
            options = arguments_for(search, depth, self.evaluate)
        try:
            self.root = trace(search, position, max_nodes=_MOST_NODES, **options)
        except TooDeep:
            raise
        except TooLarge:
            raise TooLarge(
                f"That search visits more than {_MOST_NODES:,} nodes, too many to step through. "
                "Try a position nearer the end of the game or, in the explorer, a smaller depth."
            ) from None
        self.steps = _steps_of(self.root)
        try:
            self.verdict = verdict_on(self.root)
        except CannotTell as reason:
            self.verdict = Verdict((), f"We cannot tell if that is right. {reason}")
        # The last step at the first mistake, in which the wrong value is returned.
        self.at_fault = next((s for s in self.steps[::-1] if s.path == self.verdict.path), None)


def replay_of(
    position: Position, search: Any, *rest: Any, usual: Any = alphabeta, **options: Any
) -> Replay:
    """With no search named: the usual one if it can value this game, or else the one that can."""
    if search is None:
        with suppress(HasDice):
            return Replay(position, usual, *rest, **options)
    return Replay(position, expectiminimax if search is None else search, *rest, **options)


def _steps_of(root: Visit) -> list[Step]:
    count = 0

    def steps_below(path: tuple[Visit, ...]) -> Iterator[Step]:
        nonlocal count
        count += 1
        yield Step("arrive", path, 0, count)
        children = path[-1].children
        for heard, child in enumerate(children, 1):
            yield from steps_below((*path, child))
            yield Step("hear", path, heard, count)
        if path[-1].skipped:
            yield Step("cut", path, len(children), count)

    return [*steps_below((root,)), Step("finish", (root,), len(root.children), count)]


def so_far(node: Visit, heard: int) -> float:
    """A node's value, going by so many of its children."""
    return backed_up(node.board, [(child.move, child.value) for child in node.children[:heard]])


def as_position(given: Any) -> Position:
    """A position as it is, or else one read from text or from nested lists."""
    if type(given) in (str, list, tuple, Chance):
        return TextbookTree(given) if is_tree_text(str(given)) else parse_board(given)
    position: Position = require_position(given)
    return position
