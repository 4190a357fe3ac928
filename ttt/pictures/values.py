"""The values in a picture of a tree: from a search's record, an evaluation, or best play."""

from functools import cache
from typing import Any

from ..board import Board
from ..evaluation import Evaluation, outcome
from ..inner.boards import has_ordinary_rules
from ..inner.dice import HasDice
from ..inner.kinds import backed_up, chosen
from ..inner.limits import Budget
from ..inner.positions import is_hashable
from ..machines.solver import solve_within, solver_budget
from ..search import alphabeta, expectiminimax
from ..tracing import Visit
from ..tree import TreeNode, nodes_of
from .forecast import unless_hopeless
from .sketch import Sketch, proved, written

_NODES_TO_VALUE = 500_000


def leaves_of(tree: TreeNode) -> list[TreeNode]:
    return [node for node in nodes_of(tree) if node.first_child is None]


def leaf_values(tree: TreeNode, evaluate: Evaluation) -> dict[TreeNode, float]:
    known: dict[Board, float] = {}

    def remembered(position: Any) -> float:
        if not isinstance(position, Board):  # Another game's positions may not be hashable.
            return evaluate(position)
        if position not in known:
            known[position] = evaluate(position)
        return known[position]

    return {leaf: remembered(leaf.board) for leaf in leaves_of(tree)}


def usual_limit(root: Any) -> float:
    """How many nodes the exact values in one picture may take."""
    return solver_budget(root).limit if has_ordinary_rules(root) else _NODES_TO_VALUE


def exact_values(tree: TreeNode, limit: float) -> dict[TreeNode, float]:
    """Best play at each leaf: from the solver where its rules hold, and otherwise by searching."""
    is_ordinary = has_ordinary_rules(tree.board)

    def within(limit: float) -> dict[TreeNode, float]:
        budget = Budget(None, limit, "")

        def true_value(position: Any) -> float:
            if position.is_over:
                return outcome(position)
            if is_ordinary:
                return solve_within(position, budget).winner
            left = max(1, limit - budget.spent)
            try:
                result = alphabeta(position, cache=is_hashable(position), max_nodes=left)
            except HasDice:
                result = expectiminimax(position, max_nodes=left)
            budget.spend(result.nodes)
            return result.value

        return leaf_values(tree, true_value)

    if is_ordinary:  # The solver proves so much without playing that no sample can foretell it.
        return within(limit)
    return unless_hopeless(within, [leaf.board for leaf in leaves_of(tree)], limit, cache=True)


def add_values(
    nodes: dict[Sketch, TreeNode], at_leaves: dict[TreeNode, float], only_leaves: bool
) -> None:
    """Caption the nodes and mark the best line. A search's record has values of its own."""

    @cache
    def value_of(node: TreeNode) -> float:
        if children := node.children:
            return backed_up(node.board, [(child.move, value_of(child)) for child in children])
        return at_leaves[node]

    values: dict[Sketch, float] = {}
    for drawn, node in nodes.items():
        if only_leaves and drawn.children:
            continue
        if not isinstance(node, Visit):
            values[drawn] = value_of(node)
            drawn.caption = written(values[drawn], node.board)
        elif node.value is not None:
            values[drawn] = node.value
            drawn.caption = proved(node)

    root = on_line = next(iter(nodes))
    while on_line in values:
        on_line.bold = True
        below = [values.get(child) for child in on_line.children]
        if not below or (place := chosen(on_line.position, below, values[root])) is None:
            break
        on_line = on_line.children[place]
