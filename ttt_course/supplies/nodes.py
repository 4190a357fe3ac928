"""The tree of a Monte Carlo search."""

from collections.abc import Sequence
from typing import Any

from ttt.textbook import TextbookTree

from ..checking.values import shown


class Node:
    def __init__(self, position: Any, move: Any) -> None:
        self.position, self.move = position, move
        self.children: list[Node] = []
        self.untried = [] if position.is_over else list(position.moves)
        self.visits = self.total = 0

    def __repr__(self) -> str:
        return f"<move {self.move}: visits {self.visits}, total {self.total}>"


def node_with(turn: int, records: Sequence[tuple[int, int]]) -> Node:
    """A made-up node, from whose turn it is and each child's visits and total."""
    node = Node(TextbookTree([0] * len(records), turn), None)
    node.visits, node.untried = 1, []  # Its first visit was a playout from the node itself.
    for move, (visits, total) in enumerate(records, 1):
        node.children.append(child := Node(node.position.play(move), move))
        child.visits, child.total = visits, total
        node.visits += visits
        node.total += total
    return node


def print_tree(node: Node) -> None:
    print(tree_text(node))


def tree_text(node: Any, indent: str = "") -> str:
    name = f"move {node.move}" if indent else "root"
    line = f"{indent}{name}: visits {node.visits}, total {shown(node.total)}"
    return "\n".join([line, *(tree_text(child, indent + "    ") for child in node.children)])
