"""The true values of positions, with which a picture is labelled and a search is judged."""

from functools import cache
from typing import Any

from ..errors import HasDice
from ..evaluation import Evaluation, outcome
from ..machines.solver import solve_within, solver_budget
from ..search import alphabeta, expectiminimax
from ..searching.limits import Budget
from ..searching.positions import has_ordinary_rules, is_hashable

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

    return cache(true_value) if is_hashable(root) else true_value
