"""draw_tree: a still picture of a game tree, or of the record of a search."""

from contextlib import suppress
from math import ceil
from typing import Any, Literal

from matplotlib.axes import Axes

from ..board import Board
from ..errors import TooLarge, excerpt
from ..evaluation import Evaluation, outcome
from ..game import Position
from ..inner.boards import has_ordinary_rules
from ..inner.limits import MOST_PLIES, Budget, TooDeep, checked_depth
from ..inner.positions import is_hashable, require_position
from ..machines.solver import solve_within, solver_budget
from ..search import alphabeta
from ..squares.marks import CROSSES
from ..textbook import TextbookTree
from ..tracing import Visit, trace
from ..tree import TreeNode, build_tree
from .boards import Inches, inches_of, new_axes
from .layout import COMFORTABLE, LARGEST, SMALLEST, Layout
from .painting import paint_tree
from .sketch import Sketch, move_name, proved, unvisited, written

_PAGE = (10.5, 16)
_MOST_NODES = 200
_NODES_TO_VALUE = 500_000


def draw_tree(
    tree: TreeNode | Position,
    depth: int | None = None,
    *,
    evaluate: Evaluation | None = None,
    values: bool | Literal["leaves"] = True,
    windows: bool = False,
    ax: Axes | None = None,
    max_nodes: float | None = None,
) -> Axes:
    """Draw the top `depth` plies of a position's tree, or of a tree from build_tree or trace.

    A search's record shows the values that the search found. Any other tree shows values
    backed up from `evaluate` at its leaves, or without that, the results of best play.
    values="leaves" sets the question, and windows=True adds alpha and beta to the key.
    """
    if isinstance(values, str) and values != "leaves":
        raise ValueError(f'values is True, False or "leaves", not {excerpt(values)}.')
    if not (isinstance(tree, TreeNode) or hasattr(tree, "play") or hasattr(tree, "moves")):
        raise TypeError(
            f"draw_tree takes a position or a tree, not {excerpt(tree)}. "
            "Make one with parse_board, TextbookTree, build_tree or trace."
        )
    plies, budget = checked_depth(depth), Budget(max_nodes, _MOST_NODES, "")
    if not isinstance(tree, TreeNode):
        require_position(tree)
        if windows:
            tree = trace(alphabeta, tree, depth if evaluate else None, evaluate=evaluate or outcome)
    elif values == "leaves" and isinstance(tree, Visit) and isinstance(tree.board, TextbookTree):
        tree = tree if windows else tree.board  # The cuts would give the answer away.
    if windows and not (isinstance(tree, Visit) and tree.window):
        raise ValueError("windows=True needs a position, or the record trace(alphabeta, position).")

    room = inches_of(ax) if ax else _PAGE
    try:
        nodes = _sketch(tree, plies, budget, windows)
    except TooDeep:
        raise
    except TooLarge:
        budget.advice = _smaller(tree, plies, room, windows) or "Try a position with fewer moves"
        budget.refuse()
    layout = _roomiest(root := next(iter(nodes)), room)
    if layout.scale_within(room) < SMALLEST:
        wide, high = (ceil(SMALLEST * side / 0.75) for side in (layout.width, layout.height))
        advice = _smaller(tree, plies, room, windows)
        raise TooLarge(
            f"These {len(layout.plies):,} nodes would be too small to read. "
            f"{advice + ', or' if advice else 'Try'} a larger figure: "
            f"ax=plt.subplots(figsize=({wide}, {high}))[1]."
        )
    if values:
        _add_values(root, nodes, evaluate, only_leaves=values == "leaves")
    scale = min(LARGEST, layout.scale_within(room))
    return paint_tree(ax or new_axes((layout.width * scale, layout.height * scale)), layout)


def _sketch(tree: Any, plies: float, budget: Budget, windows: bool) -> dict[Sketch, TreeNode]:
    """A sketch for each node on show, parents before children."""
    if not isinstance(tree, TreeNode):
        tree = build_tree(tree, None if plies > MOST_PLIES else int(plies), max_nodes=budget.limit)
    nodes: dict[Sketch, TreeNode] = {}

    def sketch(node: TreeNode, plies: float) -> Sketch:
        budget.spend()
        drawn = Sketch(
            node.board, "" if node is tree and node.move is None else move_name(node.move)
        )
        nodes[drawn] = node
        if plies > 0:
            for child in node.children:
                drawn.children.append(sketch(child, plies - 1))
            # A textbook shows the leaves that were pruned. On a board there would be too many.
            beyond = plies - 1 if isinstance(node.board, TextbookTree) else 0
            for move in node.skipped if isinstance(node, Visit) else ():
                drawn.children.append(unvisited(node.board, move, beyond, budget))
                drawn.children[-1].cut = True
        if windows and isinstance(node, Visit) and node.children:
            drawn.note = _window_note(node)
        return drawn

    sketch(tree, plies)
    return nodes


def _window_note(visit: Visit) -> str:
    """Alpha and beta on arrival, and what either had become on leaving."""
    on_leaving = visit.window_after(len(visit.children))
    return "\n".join(
        f"{name}: " + "→".join(written(value, visit.board) for value in dict.fromkeys(pair))
        for name, *pair in zip("αβ", visit.window, on_leaving, strict=False)
    )


def _roomiest(root: Sketch, room: Inches) -> Layout:
    """The textbook layout, unless it is cramped and columns would be less so."""
    in_columns = Layout(root, "columns").scale_within(room)
    in_rows = Layout(root, "rows")
    cramped = in_rows.scale_within(room) < min(COMFORTABLE, in_columns)
    return Layout(root, "columns") if cramped else in_rows


def _smaller(tree: Any, plies: float, room: Inches, windows: bool) -> str:
    """Advice on drawing less, which has been tried first. Empty if none of it would work."""

    def fits(tree: Any, plies: int) -> bool:
        with suppress(TooLarge):
            root = next(iter(_sketch(tree, plies, Budget(None, _MOST_NODES, ""), windows)))
            return _roomiest(root, room).scale_within(room) >= SMALLEST
        return False

    depth = 0
    while depth + 1 < min(plies, 12) and fits(tree, depth + 1):
        depth += 1
    if depth:
        return f"Try depth={depth} to draw just the top"
    board = tree.board if isinstance(tree, TreeNode) else tree
    if has_ordinary_rules(board) and fits(build_tree(board, 1, symmetry=True), 1):
        return "Try drawing build_tree(board, 1, symmetry=True)"
    return ""


def _add_values(
    root: Sketch, nodes: dict[Sketch, TreeNode], evaluate: Evaluation | None, only_leaves: bool
) -> None:
    score = _remembered(evaluate or _best_play(root.position))

    def back_up(node: TreeNode) -> float:
        if children := node.children:
            return (max if node.turn == CROSSES else min)(map(back_up, children))
        return score(node.board)

    values: dict[Sketch, float] = {}
    for drawn, node in reversed(nodes.items()):  # Children first, so no subtree is valued twice.
        if only_leaves and drawn.children:
            continue
        if not isinstance(node, Visit):
            below = [values[child] for child in drawn.children]
            values[drawn] = (
                (max if node.turn == CROSSES else min)(below) if below else back_up(node)
            )
            drawn.caption = written(values[drawn], node.board)
        elif node.value is not None:
            values[drawn] = node.value
            drawn.caption = proved(node)

    on_line = root if root in values else None
    while on_line is not None:
        on_line.bold = True
        on_line = next((c for c in on_line.children if values.get(c) == values[root]), None)


def _best_play(root: Any) -> Evaluation:
    """Exact values: from the solver where its rules hold, and otherwise by searching."""
    is_ordinary = has_ordinary_rules(root)
    budget = solver_budget(root) if is_ordinary else Budget(None, _NODES_TO_VALUE, "")

    def true_value(position: Any) -> float:
        if position.is_over:
            return outcome(position)
        try:
            if is_ordinary:
                return solve_within(position, budget).winner
            cache = is_hashable(position)
            result = alphabeta(position, cache=cache, max_nodes=budget.limit)
            budget.spend(result.nodes)
            return result.value
        except TooLarge:
            guess = "open_lines" if isinstance(root, Board) else "outcome"
            raise TooLarge(
                f"This game is too large to value exactly. Try evaluate={guess} or values=False."
            ) from None

    return true_value


def _remembered(score: Evaluation) -> Evaluation:
    known: dict[Board, float] = {}

    def remembered(position: Any) -> float:
        if not isinstance(position, Board):  # Another game's positions may not be hashable.
            return score(position)
        if position not in known:
            known[position] = score(position)
        return known[position]

    return remembered
