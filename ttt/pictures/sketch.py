"""What a picture of a tree should show, before anything is placed or painted."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, product
from math import inf
from string import ascii_uppercase
from typing import Any

from ..errors import printable
from ..searching.dice import chance_of, chance_text
from ..searching.kinds import tie
from ..searching.limits import Budget
from ..searching.record import possible_after
from ..squares.marks import CHANCE
from ..textbook import TextbookTree, has_dice
from ..tracing import Visit
from ..tree import TreeNode


@dataclass(eq=False)
class Sketch:
    """One node in a picture of a tree."""

    node: Any  # A TreeNode, or a Visit.
    move: str
    children: list[Sketch] = field(default_factory=list)
    caption: str = ""  # Its value.
    note: str = ""  # Its alpha and beta, on two lines.
    faint: bool = False  # Not visited.
    cut: bool = False  # Never will be, and this is where the search turned back.
    bold: bool = False  # On the best line, or on the way to the current node.
    current: bool = False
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
    root: TreeNode, budget: Budget, is_open: Callable[[TreeNode, int], bool], cut_plies: float
) -> Sketch:
    """The children of each node that is open at its ply, and what was cut down to `cut_plies`."""

    def sketch(node: TreeNode, ply: int, is_visited: bool) -> Sketch:
        budget.spend()
        position, is_start = node.board, ply == 0 and node.move is None
        drawn = Sketch(node, "" if is_start else move_name(node.move), faint=not is_visited)
        untried = position.moves if drawn.faint and ply < cut_plies and not position.is_over else ()
        if is_visited and is_open(node, ply):
            drawn.children = [sketch(child, ply + 1, True) for child in node.children]
            untried = node.skipped if isinstance(node, Visit) else ()
        drawn.children += [sketch(TreeNode(position.play(m), m), ply + 1, False) for m in untried]
        for child in drawn.children:
            child.chance = chance_name(position, child.node.move)
            child.cut = is_visited and child.faint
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


def move_name(move: Any) -> str:
    text = printable(str(move))
    return text if len(text) <= 16 else text[:15] + "…"


def chance_name(parent: Any, move: Any) -> str:
    """The probability of a move, or nothing if a player chooses it."""
    if parent.turn != CHANCE:
        return ""
    text = chance_text(chance := chance_of(parent, move))
    return text if len(text) <= 9 else f"{float(chance):.3g}"


def written(value: float, position: Any) -> str:
    """A value as the lessons write it for this kind of game: +1 on a board, 12 in a textbook."""
    if isinstance(position, TextbookTree) and abs(value) != inf:
        # A leaf is shown as it was typed, but an average may go on for ever.
        is_long_average = len(str(value)) > 8 and has_dice(position)
        text = str((round(value, 3) if is_long_average else value) + 0).removesuffix(".0")
    elif abs(value) < 1e9 and tie(value, round(value)):
        text = f"{round(value):+}" if round(value) else "0"
    else:
        text = f"{float(value):+.4g}".replace("inf", "∞")
    return text.replace("-", "\N{MINUS SIGN}")


def proved(visit: Visit, heard: int | None = None) -> str:
    """What is known of a node's value, in the end or after so many children: exact, or a bound."""
    low, high = visit.possible
    if heard is not None and heard < len(visit.children):
        if visit.turn == CHANCE:
            return ""  # One unheard child could make an average anything.
        unheard = [child.move for child in visit.children[heard:]]
        low, high = possible_after(visit.board, visit.children[:heard], unheard)
    if low == high:
        return written(low, visit.board)
    if (low, high) == (-inf, inf):
        return ""
    if low == -inf or (high != inf and visit.value == high):
        return f"≤ {written(high, visit.board)}"
    return f"≥ {written(low, visit.board)}"
