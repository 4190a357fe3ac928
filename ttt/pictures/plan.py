"""What a call of draw_tree asks for, and the steps from that to a tree that is laid out."""

from contextlib import suppress
from typing import Any, Literal, NamedTuple

from ..errors import TooLarge
from ..evaluation import Evaluation, outcome
from ..inner.limits import MOST_PLIES, Budget, checked_depth
from ..inner.walk import usual_budget
from ..search import alphabeta
from ..textbook import TextbookTree
from ..tracing import Visit, trace
from ..tree import TreeNode, build_tree
from .boards import Inches
from .forecast import unless_hopeless
from .layout import COMFORTABLE, LARGEST, Layout, Style
from .looks import Boxes, Ringed
from .names import add_names
from .sketch import Sketch, chance_name, move_name, unvisited, written
from .values import exact_values, leaf_values, usual_limit

_PAGE: Inches = (10.5, 16)
_LONGEST_PAGE = 60  # Inches, for an outline. A notebook scrolls down, but shrinks what is wide.
_SMALL_PRINT = 0.1  # The least scale at which the words in a box are easy to read.
_MOST_NODES = 200


class Plan(NamedTuple):
    """Each step raises TooLarge if it passes its limit."""

    tree: Any  # A TreeNode, or a position.
    depth: int | None
    evaluate: Evaluation | None
    values: bool | Literal["leaves"]
    windows: bool
    room: Inches | None  # None if the figure is ours to size.
    max_nodes: float | None
    names: bool

    @property
    def position(self) -> Any:
        return self.tree.board if isinstance(self.tree, TreeNode) else self.tree

    @property
    def budget(self) -> Budget:
        """For the nodes on show."""
        return Budget(self.max_nodes, _MOST_NODES, "")

    @property
    def search_limit(self) -> float:
        """For the search behind them. A max_nodes that is meant for the picture leaves it alone."""
        root = self.position
        usual = usual_budget(root, None, False).limit if self.windows else usual_limit(root)
        return max(usual, self.budget.limit)

    def searched(self, limit: float) -> "Plan":
        """With alpha-beta's record in place of a position, if that is what is to be drawn."""
        if isinstance(self.tree, TreeNode) or not self.windows:
            return self
        depth, evaluate = self.depth if self.evaluate else None, self.evaluate or outcome

        def search(limit: float) -> Visit:
            return trace(alphabeta, self.tree, depth, evaluate=evaluate, max_nodes=limit)

        if depth is not None:
            return self._replace(tree=search(limit))
        return self._replace(tree=unless_hopeless(search, [self.tree], limit, cache=False))

    def sketch(self) -> dict[Sketch, TreeNode]:
        """A sketch for each node on show, parents before children."""
        tree, plies, budget = self.tree, checked_depth(self.depth), self.budget
        if not isinstance(tree, TreeNode):
            depth = None if plies > MOST_PLIES else self.depth
            tree = build_tree(tree, depth, max_nodes=budget.limit)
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
                    drawn.children[-1].chance = chance_name(node.board, child.move)
                # A textbook shows the leaves that were pruned. On a board there would be too many.
                beyond = plies - 1 if isinstance(node.board, TextbookTree) else 0
                for move in node.skipped if isinstance(node, Visit) else ():
                    drawn.children.append(unvisited(node.board, move, beyond, budget))
                    drawn.children[-1].cut = True
            if self.windows and isinstance(node, Visit) and node.children:
                drawn.note = _window_note(node)
            return drawn

        root = sketch(tree, plies)
        if self.names:
            add_names(root, self._whole() or root)
        return nodes

    def _whole(self) -> Sketch | None:
        """The tree that a search's record is part of, if that could be drawn as a question."""
        if isinstance(self.tree, Visit):
            with suppress(TooLarge):
                return next(iter(self._replace(tree=self.position, names=False).sketch()))
        return None

    def layout(self, nodes: dict[Sketch, TreeNode]) -> tuple[Layout, float]:
        """The textbook layout, unless it is cramped and another would be less so; and its scale."""
        root = next(iter(nodes))
        rows = Layout(root, "rows")
        scales: dict[Style, float] = {"rows": self._scale(rows)}
        if scales["rows"] < COMFORTABLE:
            scales["columns"] = self._scale(Layout(root, "columns"))
        look = rows.look.inside if isinstance(rows.look, Ringed) else rows.look
        if max(scales.values()) < _SMALL_PRINT and isinstance(look, Boxes):
            scales["outline"] = self._scale(Layout(root, "outline"))
        style = max(scales, key=scales.__getitem__)
        return Layout(root, style), scales[style]  # Afresh, since each layout moves the nodes.

    def at_leaves(self, nodes: dict[Sketch, TreeNode], limit: float) -> dict[TreeNode, float]:
        tree = next(iter(nodes.values()))
        if isinstance(tree, Visit) or not self.values:
            return {}
        return leaf_values(tree, self.evaluate) if self.evaluate else exact_values(tree, limit)

    def _scale(self, layout: Layout) -> float:
        wide, high = _PAGE
        if layout.is_outline:
            high = min(max(high, layout.height * COMFORTABLE), _LONGEST_PAGE)
        return min(LARGEST, layout.scale_within(self.room or (wide, high)))


def _window_note(visit: Visit) -> str:
    """Alpha and beta on arrival, and what either had become on leaving."""
    on_leaving = visit.window_after(len(visit.children))
    return "\n".join(
        f"{name}: " + "→".join(written(value, visit.board) for value in dict.fromkeys(pair))
        for name, *pair in zip("αβ", visit.window, on_leaving, strict=False)
    )
