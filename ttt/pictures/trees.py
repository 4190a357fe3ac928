"""draw_tree: a still picture of a game tree, or of the record of a search."""

from contextlib import suppress
from math import ceil
from textwrap import fill
from typing import Literal

from matplotlib.axes import Axes

from ..board import Board
from ..errors import BadType, BadValue, CannotTell, HasDice, TooLarge, excerpt
from ..evaluation import Evaluation, outcome
from ..game import Position, require_position
from ..search import alphabeta
from ..searching.limits import Budget, advising, checked_depth, usual_budget
from ..searching.positions import legal_moves
from ..stopping import stoppable
from ..textbook import TextbookTree
from ..tracing import Visit, trace
from ..tracing.mistakes import verdict_on
from ..tracing.truth import best_play
from ..tracing.words import written
from ..tree import TreeNode, build_tree
from .boards import Inches, inches_of, new_axes
from .layout import COMFORTABLE, SMALLEST, Layout, best_layout
from .painting import paint_tree
from .sketch import MOST_NODES, Sketch, add_names, sketch_of
from .values import add_values, mark_mistake

_AXES_SHARE = 0.75  # Of each side of a figure from plt.subplots.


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

    A search's record shows the values that the search found, and its first mistake. Any other
    tree shows values backed up from `evaluate` at its leaves, or else the results of best play.
    values="leaves" sets the question, and windows=True adds alpha and beta to the key.
    names=True letters the nodes by rows.
    """
    if isinstance(values, str) and values != "leaves":
        raise BadValue(f'values is True, False or "leaves", not {excerpt(values)}.')
    if not (isinstance(tree, TreeNode) or hasattr(tree, "play") or hasattr(tree, "moves")):
        raise BadType(
            f"draw_tree takes a position or a tree, not {excerpt(tree)}. Make one, as in "
            'parse_board("XO. .X. ..O") or TextbookTree([[3, 12], [2, 4]]) '
            "(after from ttt import parse_board, TextbookTree)."
        )
    position = tree.board if isinstance(tree, TreeNode) else require_position(tree)
    if windows and isinstance(tree, TreeNode) and not (isinstance(tree, Visit) and tree.window):
        raise BadValue(
            "windows=True needs a position, or a record with α and β: trace(alphabeta, position) "
            "(after from ttt import alphabeta, trace)."
        )
    is_question = values == "leaves" and not windows and isinstance(position, TextbookTree)
    if is_question and isinstance(tree, Visit):
        tree = position  # The cuts would give the answer away.
    plies, limit = checked_depth(depth), Budget(max_nodes, MOST_NODES, "").limit
    guess = "open_lines" if isinstance(position, Board) else "outcome"
    guess = f"evaluate={guess} (after from ttt import {guess})"
    top_fits = plies > 1 and (position.is_over or len(legal_moves(position)) < limit)
    less = "a smaller depth, such as depth=1" if top_fits else "a position with fewer moves"

    if windows and not isinstance(tree, TreeNode):
        with advising(f"Try {less}" if evaluate else f"Try depth=1 with {guess}"):
            tree = _record(position, depth, evaluate, limit)
    with advising(f"Try {less}"):
        root = _sketch(tree, depth, limit, shows_untried=values is True)
    if windows:
        _add_windows(root)
    if names:
        whole = root
        with suppress(TooLarge):  # A key that leaves out what was cut agrees with its question.
            whole = _sketch(position, depth, limit) if isinstance(tree, Visit) else root
        add_names(root, whole)
    layout, scale = _legible(root, inches_of(ax) if ax else None)
    if values:
        try:
            add_values(root, evaluate or best_play(position, limit), values == "leaves")
        except TooLarge:
            if evaluate:
                raise  # It comes from a search inside that function.
            cause = "This game is too large to value exactly."
            raise TooLarge(cause, f"Try values=False, or {guess}.") from None
    ax = ax or new_axes((layout.width * scale, layout.height * scale))
    with suppress(CannotTell):
        if values is True and isinstance(tree, Visit) and (verdict := verdict_on(tree)).path:
            mark_mistake(root, verdict.path)
            hidden = ", which is too deep to be drawn" * (len(verdict.path) - 1 > plies)
            words = f"First mistake, {verdict.where}{hidden}. {verdict.words}"
            words = fill(words, max(45, int(12 * layout.width * scale)))
            ax.text(0.5, 0, words, transform=ax.transAxes, ha="center", va="top", parse_math=False)
    return paint_tree(ax, layout)


def _record(start: Position, depth: int | None, evaluate: Evaluation | None, limit: float) -> Visit:
    """Alpha-beta's. A limit that is meant for the picture does not lower the search's."""
    limit = max(limit, usual_budget(start, None, False).limit)
    plies = depth if evaluate else None
    try:
        if not evaluate:
            alphabeta(start, max_nodes=limit)  # With no record to keep, it refuses sooner.
        return trace(alphabeta, start, plies, evaluate=evaluate or outcome, max_nodes=limit)
    except HasDice:
        raise HasDice(
            "windows=True draws alpha-beta, which cannot value a chance node. "
            "Leave it out, to draw the values of expectiminimax."
        ) from None


def _sketch(
    tree: TreeNode | Position, depth: int | None, limit: float, shows_untried: bool = True
) -> Sketch:
    root = tree if isinstance(tree, TreeNode) else build_tree(tree, depth, max_nodes=limit)
    plies = checked_depth(depth)
    # A textbook shows the leaves that were pruned. On a board there would be too many.
    cut_plies = plies if isinstance(root.board, TextbookTree) else 0
    return sketch_of(
        root, Budget(None, limit, ""), lambda _, ply: ply < plies, cut_plies, shows_untried
    )


def _add_windows(root: Sketch) -> None:
    """Alpha and beta on arrival, and what either had become on leaving."""
    for drawn in (drawn for drawn, _ in root.walk() if drawn.node.children):
        on_leaving = drawn.node.window_after(len(drawn.node.children))
        drawn.note = "\n".join(
            f"{name}: " + "→".join(written(value, drawn.position) for value in dict.fromkeys(pair))
            for name, *pair in zip("αβ", drawn.node.window, on_leaving, strict=False)
        )


def _legible(root: Sketch, room: Inches | None) -> tuple[Layout, float]:
    layout = best_layout(root, room)
    if (scale := layout.scale_within(room)) >= SMALLEST:
        return layout, scale
    scale = COMFORTABLE if room else SMALLEST  # What overflows a whole page is large already.
    wide, high = (ceil(scale * side / _AXES_SHARE) for side in (layout.width, layout.height))
    top = f"depth={layout.last_ply - 1} to draw just the top, or " * (layout.last_ply > 1)
    raise TooLarge(
        f"These {len(layout.plies):,} nodes would be too small to read.",
        f"Try {top}a larger figure: ax=plt.subplots(figsize=({wide}, {high}))[1] "
        "(after import matplotlib.pyplot as plt).",
    )
