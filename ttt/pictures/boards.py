"""Pictures of boards, and the pieces that every picture shares."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ..board import Board
from ..searching.positions import require_board
from ..squares.marks import CROSSES, EMPTY, NOUGHTS
from ..squares.text import COLOURS, HIGHLIGHT, describe

Points = NDArray[np.float64]
Inches = tuple[float, float]

INK = "#222222"
FAINT = "#b4b4b4"
ACCENT = "#00754a"
LAYER_GAP = 0.4  # Between the layers of a small cube, in squares.
_TITLE_INCHES = 0.4

# Outlines of a square, and of the strokes of each mark, about the centre of a unit square.
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_ANGLES = np.linspace(0, 2 * np.pi, 25)
_STROKES = {
    CROSSES: [0.52 * _SQUARE[::2], 0.52 * _SQUARE[1::2]],
    NOUGHTS: [0.29 * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])],
    EMPTY: [],
}


class Placed(NamedTuple):
    """A board, with the point at the centre of each of its squares."""

    board: Board
    centres: Points
    faint: bool = False
    labelled: Sequence[int] = ()  # Squares whose mark the caller will write as text.


class _Page(Figure):
    """A figure that is saved with all that was added to it, however far a title sticks out."""

    def savefig(self, *args: Any, **options: Any) -> None:
        super().savefig(*args, **{"bbox_inches": "tight", **options})


def new_axes(size: Inches) -> Axes:
    """Axes in a new pyplot figure, which a notebook will show by itself."""
    from matplotlib import pyplot  # Only here: a widget's pictures must stay out of pyplot.

    width, height = size[0], size[1] + _TITLE_INCHES
    # A white background keeps the picture legible in a dark theme.
    figure = pyplot.figure(figsize=(width, height), facecolor="white", FigureClass=_Page)
    return figure.add_axes((0, 0, 1, size[1] / height))


def png(size: Inches, paint: Callable[[Axes], object]) -> bytes:
    """Paint on fresh axes and return the image, for a widget."""
    figure = Figure(figsize=size, dpi=100, facecolor="white")
    paint(figure.add_axes((0, 0, 1, 1)))
    image = BytesIO()
    figure.savefig(image, format="png", dpi=100, pil_kwargs={"compress_level": 1})
    return image.getvalue()


def inches_of(ax: Axes) -> Inches:
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return box.width / ax.figure.dpi, box.height / ax.figure.dpi


def frame(ax: Axes, left: float, top: float, width: float, height: float) -> float:
    """Show just this region, undistorted, with y running down. Gives the inches in a unit."""
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    ax.set_axis_off()
    inches_wide, inches_high = inches_of(ax)
    return float(min(inches_wide / width, inches_high / height))


def flat_centres(board: Board) -> Points:
    """Square centres from the top left corner, with a cube's layers one below another."""
    layer, row, column = np.indices((1, *board.shape)[-3:]).reshape(3, -1)
    return np.column_stack([column + 0.5, row + 0.5 + layer * (board.shape[-2] + LAYER_GAP)])


def paint_boards(
    ax: Axes, boards: Sequence[Placed], square_inches: float, slant: Points | None = None
) -> None:
    """Paint any number of boards as two collections, which is ten times quicker than one by one."""
    slant = np.eye(2) if slant is None else slant
    square_outline = _SQUARE @ slant
    outlines = {mark: [stroke @ slant for stroke in _STROKES[mark]] for mark in _STROKES}
    squares, faces, edges, strokes, inks = [], [], [], [], []
    for board, centres, faint, labelled in boards:
        won = () if faint else board.winning_line
        if won:
            strokes.append(centres[[won[0] - 1, won[-1] - 1]])
            inks.append("#777777")
        for square, mark in enumerate(board.cells.ravel().tolist(), 1):
            squares.append(centres[square - 1] + square_outline)
            faces.append("#f4f4f4" if faint else HIGHLIGHT if square in won else "white")
            edges.append("#d0d0d0" if faint else "#888888")
            if square not in labelled:
                strokes += [centres[square - 1] + stroke for stroke in outlines[mark]]
                inks += [FAINT if faint else COLOURS[mark]] * len(outlines[mark])
    pen = min(0.5 + 5.5 * square_inches, max(3, 6 * square_inches))
    grid = PolyCollection(squares, facecolors=faces, edgecolors=edges, linewidths=pen / 2.5)
    marks = LineCollection(strokes, colors=inks, linewidths=pen, capstyle="round")
    ax.add_collection(grid, autolim=False)
    ax.add_collection(marks, autolim=False)


def draw_board(board: Board, ax: Axes | None = None, *, moves: Sequence[int] = ()) -> Axes:
    """Draw a board with its free squares numbered. A cube is drawn as a stack of layers.

    `moves` are played first, and each of their marks is labelled with its place in the order.
    """
    picture = BoardPicture(require_board(board), moves)
    return picture.paint(ax or new_axes(picture.size))


class BoardPicture:
    """One board with a caption. A cube's layers lean back, so that its lines stay straight."""

    def __init__(self, board: Board, moves: Sequence[int] = ()) -> None:
        self.moves = list(moves)
        for move in self.moves:
            board = board.play(move)
        self.board = board
        self.is_cube = len(board.shape) == 3
        self.slant = np.array([(1.25, 0), (-0.55, 0.7)]) if self.is_cube else np.eye(2)
        self.centres = flat_centres(board) @ self.slant
        if self.is_cube:
            # Undo the lean between one layer and the next, so that they stack up straight.
            layers = self.centres.reshape(board.shape[0], -1, 2)
            layers[:, :, 0] = layers[0, :, 0]
        corners = (self.centres[:, np.newaxis] + _SQUARE @ self.slant).reshape(-1, 2)
        self.left, self.top = corners.min(axis=0) - (1.3 if self.is_cube else 0.2, 0.2)
        self.width, self.height = corners.max(axis=0) + (0.2, 0.75) - (self.left, self.top)
        scale = min(0.5, (6.2 if self.moves else 5.2) / self.height, 8 / self.width)
        self.size = (self.width * scale, self.height * scale)

    def paint(self, ax: Axes) -> Axes:
        board, scale = self.board, frame(ax, self.left, self.top, self.width, self.height)
        paint_boards(ax, [Placed(board, self.centres, labelled=self.moves)], scale, self.slant)
        font = min(26 * scale, max(11, 22 * scale))

        def write(x: float, y: float, text: str, colour: str, align: str = "center") -> None:
            label = ax.text(x, y, text, c=colour, size=font, ha=align, va="center")
            if self.is_cube and board.winner:  # The winning line passes behind other squares.
                label.set_bbox({"color": "white", "pad": 0})

        for index in np.flatnonzero(board.cells == EMPTY):
            x, y = self.centres[index]
            write(x, y, str(index + 1), COLOURS[EMPTY])
        for order, square in enumerate(self.moves, 1):
            x, y = self.centres[square - 1]
            mark = int(board.cells.flat[square - 1])
            shape = "square,pad=0.14" if mark == CROSSES else "circle,pad=0.1"
            box = {"boxstyle": shape, "color": COLOURS[mark]}
            ax.text(x, y, str(order), c="white", size=0.9 * font, weight="bold", ha="center",
                    va="center_baseline", bbox=box)  # fmt: skip
        if self.is_cube:
            for number, (_, y) in enumerate(self.centres[:: board.cells[0].size], 1):
                write(self.left + 0.1, y, f"Layer {number}", INK, "left")
        write(self.left + self.width / 2, self.top + self.height - 0.35, describe(board), INK)
        return ax
