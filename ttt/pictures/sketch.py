"""What a picture of a tree should show, before anything is placed or painted."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from ..searching.limits import Budget
from ..squares.marks import CHANCE
from ..tracing import Visit
from ..tracing.words import chance_name, move_name
from ..tree import TreeNode

MOST_NODES = 200


@dataclass(eq=False)
class Sketch:
    """One node in a picture of a tree."""

    node: Any  # A TreeNode, or a Visit.
    move: str
    children: list[Sketch] = field(default_factory=list)
    caption: str = ""  # Its value.
    note: str = ""  # Its alpha and beta, on two lines.
    faint: bool = False  # Not visited.
    cut: str = ""  # Never will be, and this is where the search turned back: the word for that.
    bold: bool = False  # On the best line, or on the way to the current node.
    current: bool = False
    wrong: bool = False  # Where somebody's search first went wrong.
    chance: str = ""  # The probability of its move, under a chance node.
    name: str = ""  # Its letter.
    x: float = 0

    @property
    def position(self) -> Any:
        return self.node.board

    @property
    def is_chance(self) -> bool:
        return not self.position.is_over and self.position.turn == CHANCE

    def walk(self, ply: int = 0) -> Iterator[tuple[Sketch, int]]:
        yield self, ply
        for child in self.children:
            yield from child.walk(ply + 1)


def sketch_of(
    root: TreeNode,
    budget: Budget,
    is_open: Callable[[TreeNode, int], bool],
    cut_plies: float,
    shows_untried: bool = True,
) -> Sketch:
    """The children of each node that is open at its ply, and what was cut down to `cut_plies`.

    Without `shows_untried`, only a search that has a window is shown to have left moves out.
    """

    def sketch(node: TreeNode, ply: int, is_visited: bool) -> Sketch:
        budget.spend()
        position, is_start = node.board, ply == 0 and node.move is None
        drawn = Sketch(node, "" if is_start else move_name(node.move), faint=not is_visited)
        untried = position.moves if drawn.faint and ply < cut_plies and not position.is_over else ()
        if is_visited and is_open(node, ply):
            drawn.children = [sketch(child, ply + 1, True) for child in node.children]
            if isinstance(node, Visit) and (shows_untried or node.window):
                untried = node.skipped
        drawn.children += [sketch(TreeNode(position.play(m), m), ply + 1, False) for m in untried]
        for child in drawn.children:
            child.chance = chance_name(position, child.node.move)
            if is_visited and child.faint and isinstance(node, Visit):
                child.cut = "cut" if node.window else "untried"
        return drawn

    return sketch(root, 0, True)


def add_names(part: Sketch, whole: Sketch) -> None:
    """Letter `whole` by rows, from A to Z and then AA, and give `part` the same letters."""
    letters = (word for length in count(1) for word in product(ascii_uppercase, repeat=length))
    for drawn, _ in sorted(whole.walk(), key=lambda pair: pair[1]):
        drawn.name = "".join(next(letters))
    if part is not whole:
        _copy_names(part, whole)


def _copy_names(part: Sketch, whole: Sketch) -> None:
    part.name = whole.name
    for child in part.children:
        twins = [twin for twin in whole.children if twin.move == child.move]
        if len(twins) == 1:
            _copy_names(child, twins[0])
