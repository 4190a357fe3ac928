"""How one node looks: as a board, as a textbook's triangle, or as its own text in a box.

Lengths are in squares of a board, and y runs down the page. A letter is about 0.75 wide.
"""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ..board import Board
from ..squares.marks import CROSSES, NOUGHTS
from ..squares.text import COLOURS
from ..textbook import TextbookTree
from .boards import INK, Placed, flat_centres, paint_boards
from .box_text import box_texts
from .sketch import Sketch, written

LETTER, LINE = 0.75, 1.3
_TYPED_LETTER = 0.6  # In a box, where all letters are equally wide.
GREY = "#767676"

Corners = Mapping[Sketch, tuple[float, float]]  # The top left corner of each node.
Write = Callable[..., None]  # write(x, y, text, shrink=1, **style)


class Look(Protocol):
    width: float
    height: float

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None: ...


def look_of(root: Sketch, box_width: float | None = None) -> Look:
    """Boxes are as narrow as their text allows, unless they are given a width to fill."""
    nodes = [node for node, _ in root.walk()]
    positions = [node.position for node in nodes]
    if all(isinstance(position, TextbookTree) for position in positions):
        return Triangles(positions)
    if all(isinstance(p, Board) and p.shape == root.position.shape for p in positions):
        return Boards(root.position)
    return Boxes(nodes, box_width)


class Boards:
    def __init__(self, board: Board) -> None:
        self.centres = flat_centres(board)
        self.width, self.height = (float(side) for side in self.centres.max(axis=0) + 0.5)

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None:
        placed = [Placed(n.position, self.centres + at, n.faint) for n, at in corners.items()]
        paint_boards(ax, placed, scale)


class Triangles:
    """MAX points up and MIN points down. A leaf is its number."""

    def __init__(self, trees: list[TextbookTree]) -> None:
        letters = max((len(written(t.winner, t)) for t in trees if t.is_over), default=1)
        self.width, self.height = max(2.0, LETTER * letters + 0.4), 1.8

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None:
        shapes, faces, edges = [], [], []
        for node, (left, top) in corners.items():
            tree, x, bottom = node.position, left + self.width / 2, top + self.height
            if tree.is_over:
                shapes.append(_box(left, top, self))
                style = {"color": GREY} if node.faint else {"color": INK, "weight": "bold"}
                write(x, top + self.height / 2, written(tree.winner, tree), **style)
            else:
                tip, base = (top, bottom) if tree.turn == CROSSES else (bottom, top)
                shapes.append([(x, tip), (x - 1, base), (x + 1, base)])
            face, edge = ("white", INK) if tree.is_over else _PLAYERS[tree.turn]
            faces.append("#f4f4f4" if node.faint else face)
            edges.append("#c4c4c4" if node.faint else edge)
        _paint_shapes(ax, shapes, faces, edges, scale)


class Boxes:
    """Each position's own text."""

    def __init__(self, nodes: list[Sketch], width: float | None) -> None:
        letters = None if width is None else int(width / _TYPED_LETTER)
        texts = box_texts([node.position for node in nodes], letters)
        self._texts = dict(zip(nodes, texts, strict=True))
        longest = max(len(line) for text in texts for line in text)
        self.width = max(2.0, 0.6 + _TYPED_LETTER * longest)
        self.height = 0.6 + 1.15 * max(map(len, texts))

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None:
        for node, (left, top) in corners.items():
            text, colour = "\n".join(self._texts[node]), GREY if node.faint else INK
            write(left + self.width / 2, top + self.height / 2, text, 0.88, color=colour,
                  family="monospace", multialignment="left", va="center")  # fmt: skip
        shapes = [_box(left, top, self) for left, top in corners.values()]
        faces = ["#f4f4f4" if node.faint else "white" for node in corners]
        edges = ["#c4c4c4" if node.faint else "#666666" for node in corners]
        _paint_shapes(ax, shapes, faces, edges, scale)


_PLAYERS = {CROSSES: ("#cfe2f6", COLOURS[CROSSES]), NOUGHTS: ("#f8dccd", COLOURS[NOUGHTS])}


def _box(left: float, top: float, look: Look) -> list[tuple[float, float]]:
    right, bottom = left + look.width, top + look.height
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _paint_shapes(ax: Axes, shapes: Any, faces: list[str], edges: list[str], scale: float) -> None:
    painted = PolyCollection(shapes, facecolors=faces, edgecolors=edges, lw=max(0.8, 6 * scale))
    painted.set_zorder(2.5)
    ax.add_collection(painted, autolim=False)
