"""How one node looks: as a board, as a textbook's triangle, or as its own text in a box.

Lengths are in squares of a board, and y runs down the page. A letter is about 0.75 wide.
"""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ..board import Board
from ..errors import printable
from ..squares.marks import CROSSES, NOUGHTS
from ..squares.text import COLOURS
from ..textbook import TextbookTree
from .boards import INK, Placed, flat_centres, paint_boards
from .sketch import Sketch, written

LETTER, LINE = 0.75, 1.3
GREY = "#767676"

Corners = Mapping[Sketch, tuple[float, float]]  # The top left corner of each node.
Write = Callable[..., None]  # write(x, y, text, shrink=1, **style)


class Look(Protocol):
    width: float
    height: float

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None: ...


def look_of(root: Sketch) -> Look:
    positions = [node.position for node, _ in root.walk()]
    if all(isinstance(position, TextbookTree) for position in positions):
        return Triangles(positions)
    if all(isinstance(p, Board) and p.shape == root.position.shape for p in positions):
        return Boards(root.position)
    return Boxes(positions)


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
    """str(position), cut short if it is long."""

    def __init__(self, positions: list[Any]) -> None:
        texts = [_lines_of(position) for position in positions]
        self.width = max(2.0, 0.6 + 0.6 * max(len(line) for text in texts for line in text))
        self.height = 0.6 + 1.15 * max(map(len, texts))

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None:
        for node, (left, top) in corners.items():
            text, colour = "\n".join(_lines_of(node.position)), GREY if node.faint else INK
            write(left + self.width / 2, top + self.height / 2, text, 0.88, color=colour,
                  family="monospace", multialignment="left", va="center")  # fmt: skip
        shapes = [_box(left, top, self) for left, top in corners.values()]
        faces = ["#f4f4f4" if node.faint else "white" for node in corners]
        edges = ["#c4c4c4" if node.faint else "#666666" for node in corners]
        _paint_shapes(ax, shapes, faces, edges, scale)


_PLAYERS = {CROSSES: ("#cfe2f6", COLOURS[CROSSES]), NOUGHTS: ("#f8dccd", COLOURS[NOUGHTS])}


def _lines_of(position: Any) -> list[str]:
    kind = position.__class__
    has_no_text = kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__
    lines = (kind.__name__ if has_no_text else str(position)).expandtabs().splitlines() or [""]
    if len(lines) > 12:
        lines[11:] = ["…"]
    return [printable(line if len(line) <= 28 else line[:27] + "…") for line in lines]


def _box(left: float, top: float, look: Look) -> list[tuple[float, float]]:
    right, bottom = left + look.width, top + look.height
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _paint_shapes(ax: Axes, shapes: Any, faces: list[str], edges: list[str], scale: float) -> None:
    painted = PolyCollection(shapes, facecolors=faces, edgecolors=edges, lw=max(0.8, 6 * scale))
    painted.set_zorder(2.5)
    ax.add_collection(painted, autolim=False)
