"""draw_tree: a still picture of a game tree, or of the record of a search."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from matplotlib.axes import Axes

from ..errors import TooLarge, excerpt
from ..evaluation import Evaluation
from ..game import Position
from ..inner.dice import HasDice
from ..inner.limits import MOST_PLIES, Budget, TooDeep, checked_depth
from ..inner.positions import require_position
from ..inner.stopping import stoppable
from ..textbook import TextbookTree
from ..tracing import Visit
from ..tree import TreeNode
from .advice import guessing, larger_figure, smaller
from .boards import inches_of, new_axes
from .layout import SMALLEST
from .painting import paint_tree
from .plan import Plan
from .values import add_values


@stoppable("Try a position nearer the end, or a smaller depth with values=False and no windows.")
def draw_tree(
    tree: TreeNode | Position,
    depth: int | None = None,
    *,
    evaluate: Evaluation | None = None,
    values: bool | Literal["leaves"] = True,
    windows: bool = False,
    names: bool = False,
    ax: Axes | None = None,
    max_nodes: float | None = None,
) -> Axes:
    """Draw the top `depth` plies of a position's tree, or of a tree from build_tree or trace.

    A search's record shows the values that the search found. Any other tree shows values
    backed up from `evaluate` at its leaves, or without that, the results of best play.
    values="leaves" sets the question, and windows=True adds alpha and beta to the key.
    names=True letters the nodes by rows.
    """
    if isinstance(values, str) and values != "leaves":
        raise ValueError(f'values is True, False or "leaves", not {excerpt(values)}.')
    if not (isinstance(tree, TreeNode) or hasattr(tree, "play") or hasattr(tree, "moves")):
        raise TypeError(
            f"draw_tree takes a position or a tree, not {excerpt(tree)}. Make one, as in "
            'parse_board("XO. .X. ..O") or TextbookTree([[3, 12], [2, 4]]) '
            "(after from ttt import parse_board, TextbookTree)."
        )
    checked_depth(depth)
    if not isinstance(tree, TreeNode):
        require_position(tree)
    elif windows and not (isinstance(tree, Visit) and tree.window):
        raise ValueError(
            "windows=True needs a position, or the record trace(alphabeta, position) "
            "(after from ttt import alphabeta, trace)."
        )
    elif values == "leaves" and isinstance(tree, Visit) and isinstance(tree.board, TextbookTree):
        tree = tree if windows else tree.board  # The cuts would give the answer away.

    room = inches_of(ax) if ax else None
    plan = Plan(tree, depth, evaluate, values, windows, room, max_nodes, names)
    limit = plan.search_limit
    with _refusing(limit, lambda: smaller(plan) or "a position nearer the end of the game"):
        plan = plan.searched(limit)
    with _refusing(plan.budget.limit, lambda: smaller(plan) or "a position with fewer moves"):
        nodes = plan.sketch()
    layout, scale = plan.layout(nodes)
    if scale < SMALLEST:
        advice = ", or ".join(filter(None, [smaller(plan), larger_figure(plan, layout)]))
        raise TooLarge(
            f"These {len(layout.plies):,} nodes would be too small to read. Try {advice}."
        )
    if values:
        try:
            add_values(nodes, plan.at_leaves(nodes, limit), only_leaves=values == "leaves")
        except TooLarge:
            if evaluate:
                raise  # It comes from a search inside that function.
            _, guess = guessing(plan)
            raise TooLarge(
                f"This game is too large to value exactly. Try values=False, or {guess}."
            ) from None
    return paint_tree(ax or new_axes((layout.width * scale, layout.height * scale)), layout)


@contextmanager
def _refusing(limit: float, advice: Callable[[], str]) -> Iterator[None]:
    """Replace a search's own advice, whose arguments are not those of draw_tree."""
    try:
        yield
    except HasDice as refusal:
        raise HasDice(
            "windows=True draws alpha-beta, which cannot value a chance node. "
            "Leave it out, to draw the values of expectiminimax."
        ) from refusal
    except TooDeep:
        raise TooDeep(
            f"This game is still going after {MOST_PLIES} plies, and may never end. Try {advice()}."
        ) from None
    except TooLarge:
        Budget(None, limit, f"Try {advice()}").refuse()
