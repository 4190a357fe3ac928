"""The game tree, held in memory as linked nodes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeVar

from .game import Position
from .searching.limits import check_step, checked_depth, usual_budget
from .searching.links import Linked
from .searching.order import moves_to_try
from .searching.positions import legal_moves
from .stopping import stoppable

AnyNode = TypeVar("AnyNode", bound="TreeNode")  # A TreeNode, or any subclass of it.


class TreeNode(Linked):  # Linked only helps to save and copy a tree.
    """A position, with links to the positions one move later.

    A node points only to its first child, and each child points to the next. So every
    node is the same size, however many children it has.
    """

    __slots__ = ("board", "move", "first_child", "next_sibling")

    def __init__(self, board: Position, move: Any = None) -> None:
        self.board: Any = board  # A Board, or a position in any other game.
        self.move = move  # The move that was played to get here; None at the root.
        self.first_child: TreeNode | None = None
        self.next_sibling: TreeNode | None = None

    @property
    def turn(self) -> int:
        """Who is to move at this node."""
        return int(self.board.turn)

    @property
    def children(self: AnyNode) -> list[AnyNode]:
        """The children in order, found by following the links."""
        children: list[Any] = []
        child = self.first_child
        while child is not None:
            children.append(child)
            child = child.next_sibling
        return children

    def __repr__(self) -> str:
        return f"<TreeNode of {self.board!r}>"


@stoppable()
def build_tree(
    board: Position,
    depth: int | None = None,
    *,
    symmetry: bool = False,
    max_nodes: float | None = None,
) -> TreeNode:
    """Grow the tree below a position, `depth` plies deep or to the end, and return its root.

    >>> from ttt import Board
    >>> [child.move for child in build_tree(Board(), 1, symmetry=True).children]
    [1, 2, 5]
    """
    budget = usual_budget(board, max_nodes, symmetry)
    moves = budget.counting(moves_to_try(board, symmetry, False, legal_moves))
    last_ply = checked_depth(depth)

    def grow(node: TreeNode, ply: int) -> TreeNode:
        check_step(node.board, ply)
        if ply < last_ply and not node.board.is_over:
            newest = None
            for move in moves(node.board):
                child = grow(TreeNode(node.board.play(move), move), ply + 1)
                newest = link(node, child, after=newest)
        return node

    return grow(TreeNode(board), 0)


def link(parent: TreeNode, child: TreeNode, after: TreeNode | None) -> TreeNode:
    """Add a child after the newest one, which is None if this is the first."""
    if after is None:
        parent.first_child = child
    else:
        after.next_sibling = child
    return child


def nodes_of(node: AnyNode) -> Iterator[AnyNode]:
    """A node and everything below it, depth first."""
    yield node
    for child in node.children:
        yield from nodes_of(child)
