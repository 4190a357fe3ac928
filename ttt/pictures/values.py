"""The values in a picture of a tree: from a search's record, an evaluation, or best play."""

from functools import cache

from ..evaluation import Evaluation
from ..searching.kinds import backed_up, chosen
from ..tracing import Visit
from ..tracing.words import proved, written
from ..tree import TreeNode
from .sketch import Sketch


def add_values(root: Sketch, evaluate: Evaluation, only_leaves: bool) -> None:
    """Caption the nodes and mark the best line. A search's record has values of its own."""

    @cache
    def value_of(node: TreeNode) -> float:
        if children := node.children:
            return backed_up(node.board, [(child.move, value_of(child)) for child in children])
        return evaluate(node.board)

    values: dict[Sketch, float] = {}
    for drawn, _ in root.walk():
        if drawn.faint or (only_leaves and drawn.children):
            continue
        node = drawn.node
        if isinstance(node, Visit) and (node.is_ours or not (only_leaves and node.board.is_over)):
            drawn.caption = proved(node)
            if node.is_ours:  # Somebody else's values need not add up to a best line.
                values[drawn] = node.value
        else:
            values[drawn] = value_of(node)
            drawn.caption = written(values[drawn], drawn.position)
    mark_best_line(root, values)


def mark_mistake(root: Sketch, path: tuple[Visit, ...]) -> None:
    """Frame the node at the end of the path."""
    for drawn, _ in root.walk():
        drawn.wrong = drawn.node in path[-1:]


def mark_best_line(on_line: Sketch, values: dict[Sketch, float]) -> None:
    if on_line in values:
        on_line.bold = True
        below = [values.get(child) for child in on_line.children]
        if below and (place := chosen(on_line.position, below, values[on_line])) is not None:
            mark_best_line(on_line.children[place], values)
