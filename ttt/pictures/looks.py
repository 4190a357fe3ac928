"""How one node looks: as a board, as a textbook's triangle, or as its own text in a box.

Lengths are in squares of a board, and y runs down the page. A letter is about 0.75 wide.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ..board import Board
from ..searching.kinds import KINDS
from ..squares.marks import CHANCE, CROSSES, NOUGHTS
from ..textbook import TextbookTree
from ..tracing.words import written
from .boards import INK, Placed, flat_centres, paint_boards
from .box_text import box_texts
from .sketch import Sketch

LETTER, LINE = 0.75, 1.3
_TYPED_LETTER = 0.6  # In a box, where all letters are equally wide.
GREY = "#767676"
_FAINT = ("#f4f4f4", "#c4c4c4")
_NAME_SIZE = 0.8

_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
# Each outline hangs from (0, 0), and has room for a letter at the depth given.
_SHAPES: dict[int, tuple[Any, float]] = {
    CROSSES: ([(0, 0), (-1, 1.8), (1, 1.8)], 1.25),
    NOUGHTS: ([(0, 1.8), (-1, 0), (1, 0)], 0.6),
    CHANCE: (0.9 * (_CIRCLE + (0, 1)), 0.9),
}

Corners = Mapping[Sketch, tuple[float, float]]  # The top left corner of each node.
Write = Callable[..., None]  # write(x, y, text, shrink=1, **style)


def look_of(root: Sketch, box_width: float | None = None) -> Look:
    """Boxes are as narrow as their text allows, unless they are given a width to fill."""
    nodes = [node for node, _ in root.walk()]
    positions = [node.position for node in nodes]
    if all(isinstance(position, TextbookTree) for position in positions):
        return Triangles(positions)
    if all(isinstance(p, Board) and p.shape == root.position.shape for p in positions):
        look: Look = Boards(root.position)
    else:
        look = Boxes(nodes, box_width)
    return Ringed(look) if any(node.is_chance for node in nodes) else look


class Boards:
    def __init__(self, board: Board) -> None:
        self.centres = flat_centres(board)
        self.width, self.height = (float(side) for side in self.centres.max(axis=0) + 0.5)

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None:
        placed = [Placed(n.position, self.centres + at, n.faint) for n, at in corners.items()]
        paint_boards(ax, placed, scale)


class Triangles:
    """MAX points up, MIN points down and CHANCE is round. A leaf is its number."""

    def __init__(self, trees: list[TextbookTree]) -> None:
        letters = max((len(written(t.winner, t)) for t in trees if t.is_over), default=1)
        self.width, self.height = max(2.0, LETTER * letters + 0.4), 1.8

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None:
        shapes: list[Any] = []
        colours = []
        for node, (left, top) in corners.items():
            tree, x, bottom = node.position, left + self.width / 2, top + self.height
            if tree.is_over:
                shapes.append(_box(left, top, self))
                style = {"color": GREY} if node.faint else {"color": INK, "weight": "bold"}
                write(x, top + self.height / 2, written(tree.winner, tree), **style)
                write(x, bottom + 0.8, node.name, _NAME_SIZE, color=INK)
            else:
                outline, name_at = _SHAPES[tree.turn]
                shapes.append(np.add(outline, (x, top)))
                write(x, top + name_at, node.name, _NAME_SIZE, color=INK)
            own = ("white", INK) if tree.is_over else KINDS[tree.turn].colours
            colours.append(_FAINT if node.faint else own)
        _paint_shapes(ax, shapes, colours, scale)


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
        boxed = [node for node in corners if not node.is_chance]
        shapes = [_box(*corners[node], self) for node in boxed]
        colours = [_FAINT if node.faint else ("white", "#666666") for node in boxed]
        _paint_shapes(ax, shapes, colours, scale)


class Ringed:
    """Another look, with room for a ring round each chance node."""

    def __init__(self, inside: Look) -> None:
        self.inside = inside
        self.width: float = 1.42 * inside.width
        self.height: float = 1.42 * inside.height

    def paint(self, ax: Axes, corners: Corners, scale: float, write: Write) -> None:
        half = np.array([self.width, self.height]) / 2
        throws = [node for node in corners if node.is_chance]
        rings = [(_CIRCLE + 1) * half + corners[node] for node in throws]
        colours = [_FAINT if n.faint else KINDS[n.position.turn].colours for n in throws]
        _paint_shapes(ax, rings, colours, scale, zorder=0.5)
        right, down = half - (self.inside.width / 2, self.inside.height / 2)
        inner = {node: (left + right, top + down) for node, (left, top) in corners.items()}
        self.inside.paint(ax, inner, scale, write)


Look = Boards | Triangles | Boxes | Ringed


def _box(left: float, top: float, look: Look) -> list[tuple[float, float]]:
    right, bottom = left + look.width, top + look.height
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _paint_shapes(
    ax: Axes, shapes: Any, colours: list[tuple[str, str]], scale: float, zorder: float = 2.5
) -> None:
    faces, edges = [face for face, _ in colours], [edge for _, edge in colours]
    painted = PolyCollection(shapes, facecolors=faces, edgecolors=edges, lw=max(0.8, 6 * scale))
    painted.set_zorder(zorder)
    ax.add_collection(painted, autolim=False)
