"""A whole game tree as rings of sectors, with widths counted in games.

The 549,946 nodes of noughts and crosses are only 5,478 positions. Each is worked out once,
and NumPy then repeats it wherever it occurs in a ring.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game import require_position
from ..searching.kinds import backed_up
from ..searching.limits import Budget, advising, check_step
from ..searching.positions import is_hashable, legal_moves
from ..tracing import Visit
from ..tracing.truth import best_play
from ..tree import TreeNode

_MOST_NODES, _MOST_PLAYS = 1_000_000, 50_000


@dataclass(eq=False)
class Branch:
    """A position, and all that lies below it."""

    position: Any
    value: float
    games: int
    nodes: int
    moves: list[Any]
    children: list[Branch]

    def starts(self) -> Iterator[int]:
        """How many of its games come before each child's."""
        return accumulate((child.games for child in self.children[:-1]), initial=0)


class Ring(NamedTuple):
    """The nodes of one ply, in order."""

    starts: NDArray[Any]
    widths: NDArray[Any]
    values: NDArray[Any]


def branch_of(tree: Any, max_nodes: float | None = None) -> Branch:
    """The whole game below a position or a trace, or else just what build_tree grew."""
    is_grown = isinstance(tree, TreeNode) and not isinstance(tree, Visit)
    root = tree.board if isinstance(tree, TreeNode) else require_position(tree)
    size, plays = Budget(max_nodes, _MOST_NODES, ""), Budget(max_nodes, _MOST_PLAYS, "")
    known: dict[Any, Branch] = {}
    may_share, value_of = is_hashable(root) and not is_grown, best_play(root, 0)

    def grow(position: Any, node: Any, ply: int) -> Branch:
        check_step(position, ply)
        plays.spend()
        if may_share and position in known:
            size.spend(known[position].nodes)
            return known[position]
        size.spend()
        if is_grown:
            moves = [child.move for child in node.children]
            children = [grow(child.board, child, ply + 1) for child in node.children]
        else:
            moves = [] if position.is_over else legal_moves(position)
            children = [grow(position.play(move), None, ply + 1) for move in moves]
        values = [(move, child.value) for move, child in zip(moves, children, strict=True)]
        value = backed_up(position, values) if values else value_of(position)
        games, nodes = sum(c.games for c in children) or 1, 1 + sum(c.nodes for c in children)
        branch = Branch(position, value, games, nodes, moves, children)
        return known.setdefault(position, branch) if may_share else branch

    with advising("Try a position nearer the end, or just the top: build_tree(position, 2)"):
        return grow(root, tree, 0)


def rings_of(root: Branch) -> Iterator[Ring]:
    # A ring is kept as its different branches, and for each node, which of those it is.
    branches, which, starts = [root], np.zeros(1, int), np.zeros(1, int)
    while branches:
        widths, values, counts = np.array(
            [(one.games, one.value, len(one.children)) for one in branches], float
        ).T
        yield Ring(starts, widths[which], values[which])
        below = [pair for one in branches for pair in zip(one.children, one.starts(), strict=False)]
        places: dict[Branch, int] = {}
        child = np.array([places.setdefault(one, len(places)) for one, _ in below], int)
        offset = np.array([start for _, start in below], int)
        firsts, each = (np.cumsum(counts) - counts).astype(int), counts.astype(int)[which]
        taken = np.repeat(firsts[which] - np.cumsum(each) + each, each) + np.arange(each.sum())
        branches, which, starts = [*places], child[taken], np.repeat(starts, each) + offset[taken]


def visited_starts(record: Visit, root: Branch) -> Iterator[list[int]]:
    """For each ply, where the sector of each node that was visited starts."""
    places: dict[Branch, dict[str, tuple[Branch, int]]] = {}
    ply: list[tuple[TreeNode, Branch, int]] = [(record, root, 0)]
    while ply:
        yield [*{start for _, _, start in ply}]
        parents, ply = ply, []
        for visit, branch, start in (parent for parent in parents if parent[0].first_child):
            if branch not in places:
                below = zip(branch.children, branch.starts(), strict=False)
                places[branch] = dict(zip(map(str, branch.moves), below, strict=True))
            for child in visit.children:
                if found := places[branch].get(str(child.move)):
                    ply.append((child, found[0], start + found[1]))
