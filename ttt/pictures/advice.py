"""What to try when a tree cannot be drawn. Each change is tried here before it is offered."""

from contextlib import suppress
from math import ceil

from ..board import Board
from ..errors import TooLarge
from ..evaluation import open_lines, outcome
from ..inner.boards import has_ordinary_rules
from ..inner.limits import checked_depth
from ..tree import build_tree
from .forecast import QUICK
from .layout import COMFORTABLE, SMALLEST, Layout
from .plan import Plan

_AXES_SHARE = 0.75  # Of each side of a figure from plt.subplots.


def guessing(plan: Plan) -> tuple[Plan, str]:
    """The plan with an evaluation in place of a search to the end, and how to ask for that."""
    guess = open_lines if isinstance(plan.position, Board) else outcome
    words = f"evaluate={guess.__name__} (after from ttt import {guess.__name__})"
    return plan._replace(evaluate=plan.evaluate or guess), words


def smaller(plan: Plan) -> str:
    """How to draw less. Empty if nothing would work."""
    guessed, depth = guessing(plan)[0], 0
    deepest = min(checked_depth(plan.depth), 11)
    while depth < deepest and _works(guessed._replace(depth=depth + 1)):
        depth += 1
    if depth:
        return f"depth={depth}{_also(plan._replace(depth=depth))} to draw just the top"
    if has_ordinary_rules(plan.position) and not plan.windows:
        top = build_tree(plan.position, 1, symmetry=True)
        if _works(guessed._replace(tree=top)):
            words = "drawing build_tree(board, 1, symmetry=True) of your board"
            return f"{words} (after from ttt import build_tree){_also(plan._replace(tree=top))}"
    return ""


def larger_figure(plan: Plan, layout: Layout) -> str:
    scale = COMFORTABLE if plan.room else SMALLEST  # What overflows a whole page is large already.
    wide, high = (ceil(scale * side / _AXES_SHARE) for side in (layout.width, layout.height))
    also = _also(plan._replace(room=(wide, high)))
    return (
        f"a larger figure: ax=plt.subplots(figsize=({wide}, {high}))[1] "
        f"(after import matplotlib.pyplot as plt){also}"
    )


def _also(plan: Plan) -> str:
    """What else it takes, so that following the advice does not lead to the next refusal."""
    return "" if plan.evaluate or _works(plan) else f" with {guessing(plan)[1]}"


def _works(plan: Plan) -> bool:
    with suppress(TooLarge):
        plan = plan.searched(QUICK)
        nodes = plan.sketch()
        if plan.layout(nodes)[1] >= SMALLEST:
            if not plan.evaluate:  # An evaluation has no limit to pass, and may be slow.
                plan.at_leaves(nodes, QUICK)
            return True
    return False
