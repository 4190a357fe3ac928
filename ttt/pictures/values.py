"""The values in a picture of a tree: from a search's record, an evaluation, or best play."""

from functools import cache
from typing import Any

from ..board import Board
from ..errors import HasDice
from ..evaluation import Evaluation, outcome
from ..machines.solver import solve_within, solver_budget
from ..search import alphabeta, expectiminimax
from ..searching.kinds import backed_up, chosen
from ..searching.limits import Budget
from ..searching.positions import has_ordinary_rules, is_hashable
from ..tracing import Visit
from ..tree import TreeNode
from .sketch import Sketch, proved, written

_NODES_TO_VALUE = 500_000


def best_play(root: Any, max_nodes: float) -> Evaluation:
    """True values, on one budget: from the solver where its rules hold, or else by searching."""
    is_ordinary = has_ordinary_rules(root)
    usual = solver_budget(root).limit if is_ordinary else _NODES_TO_VALUE
    budget = Budget(None, max(usual, max_nodes), "")

    def true_value(position: Any) -> float:
        if position.is_over:
            return outcome(position)
        if is_ordinary:
            return solve_within(position, budget).winner
        left = max(1, budget.limit - budget.spent)
        try:
            result = alphabeta(position, cache=is_hashable(position), max_nodes=left)
        except HasDice:
            result = expectiminimax(position, max_nodes=left)
        budget.spend(result.nodes)
        return result.value

    return true_value


def add_values(root: Sketch, evaluate: Evaluation, only_leaves: bool) -> None:
    """Caption the nodes and mark the best line. A search's record has values of its own."""
    if isinstance(root.position, Board) and is_hashable(root.position):
        evaluate = cache(evaluate)

    @cache
    def value_of(node: TreeNode) -> float:
        if children := node.children:
            return backed_up(node.board, [(child.move, value_of(child)) for child in children])
        return evaluate(node.board)

    values: dict[Sketch, float] = {}
    for drawn, _ in root.walk():
        if drawn.faint or (only_leaves and drawn.children):
            continue
        if not isinstance(drawn.node, Visit):
            values[drawn] = value_of(drawn.node)
            drawn.caption = written(values[drawn], drawn.position)
        elif drawn.node.value is not None:
            values[drawn], drawn.caption = drawn.node.value, proved(drawn.node)
    mark_best_line(root, values)


def mark_best_line(on_line: Sketch, values: dict[Sketch, float]) -> None:
    if on_line in values:
        on_line.bold = True
        below = [values.get(child) for child in on_line.children]
        if below and (place := chosen(on_line.position, below, values[on_line])) is not None:
            mark_best_line(on_line.children[place], values)
