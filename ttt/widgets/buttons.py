"""A board made of buttons. It shows what it is given and reports clicks; it knows no rules."""

from collections.abc import Callable, Mapping
from itertools import count
from math import ceil

import ipywidgets as widgets

from ..board import Board
from ..squares.marks import CROSSES, EMPTY, NOUGHTS, SYMBOLS
from ..squares.storage import marks_of
from ..squares.text import COLOURS, HIGHLIGHT, describe, label, layers_of_squares, one_line_text
from .controls import button, named, set_order

# The squares bring their own light background, so they look the same in every theme.
_STYLE = f"""<style>
.ttt-square.jupyter-button {{
  background: white; color: {COLOURS[EMPTY]}; font-size: 12px; line-height: 1.1;
  white-space: pre-line; margin: 0; padding: 0; border-radius: 4px; box-shadow: none;
}}
.ttt-square.jupyter-button:hover:enabled {{ background: #e8f1fb; box-shadow: none; }}
.ttt-square.jupyter-button:focus-visible {{ outline: 3px solid #1976d2; outline-offset: -3px; }}
.ttt-square.ttt-x, .ttt-square.ttt-o {{ font-size: 28px; font-weight: bold; }}
.ttt-square.ttt-x {{ color: {COLOURS[CROSSES]}; }}
.ttt-square.ttt-o {{ color: {COLOURS[NOUGHTS]}; }}
.ttt-square.ttt-barred, .ttt-square.ttt-barred.jupyter-button:hover:enabled {{
  background: #d9dde1; color: #555; cursor: not-allowed;
}}
.ttt-square.ttt-hinted {{ font-size: 11px; }}
.ttt-square.ttt-winning {{ color: #00754a; font-weight: bold; }}
.ttt-square.ttt-last {{ text-decoration: underline; text-decoration-thickness: 2px; }}
.ttt-square.ttt-won, .ttt-square.ttt-won.jupyter-button:hover:enabled {{
  background: {HIGHLIGHT}; border: 3px solid #222;
}}
.ttt-busy .ttt-square.jupyter-button {{ cursor: progress; }}
.ttt-layer {{ background: #8a929b; padding: 3px; gap: 3px; border-radius: 6px; }}
.ttt-board .widget-label {{ height: 18px; line-height: 18px; margin: 0; }}
</style>"""

# In pixels. The room is what a laptop's screen has left beside the controls and a cube's picture.
_ROOM_WIDE, _ROOM_HIGH = 520, 320
_LARGEST_SQUARE, _SMALLEST_SQUARE = 66, 42  # The smallest still holds a hint.


class BoardView(widgets.HBox):  # type: ignore[misc]
    """A grid of buttons for each layer and, for a cube, a picture of the whole."""

    def __init__(self, board: Board, on_click: Callable[[int], None]) -> None:
        is_cube = len(board.shape) == 3
        layers, rows, columns = (1, *board.shape)[-3:]
        across = layers if layers * columns * _SMALLEST_SQUARE <= _ROOM_WIDE else ceil(layers / 2)
        fits = min(_ROOM_WIDE // (across * columns), _ROOM_HIGH // (ceil(layers / across) * rows))
        side = max(_SMALLEST_SQUARE, min(fits, _LARGEST_SQUARE))

        self.buttons: dict[int, widgets.Button] = {}
        parts = []
        for number, layer in enumerate(layers_of_squares(board.shape), 1):
            buttons = {square: _button(square, side, on_click) for row in layer for square in row}
            self.buttons |= buttons
            layout = {"grid_template_columns": f"repeat({columns}, {side}px)"}
            grid = widgets.GridBox(list(buttons.values()), layout=layout).add_class("ttt-layer")
            named(grid, f"Layer {number}" if is_cube else "Board")
            heading = [widgets.Label(f"Layer {number}")] if is_cube else []
            parts.append(widgets.VBox([*heading, grid], layout={"margin": "0 10px 2px 2px"}))
        width = across * (columns * (side + 3) + 16)
        squares = widgets.HBox(parts, layout={"flex_flow": "row wrap", "max_width": f"{width}px"})
        self.cube = widgets.Image(format="png").add_class("ttt-cube") if is_cube else None
        self._pictured: Board | None = None
        self._tickets = count()
        style = widgets.HTML(_STYLE, layout={"display": "none"})
        super().__init__(
            [style, squares, *filter(None, [self.cube])],
            layout={"flex_flow": "row wrap", "align_items": "flex-start"},
        )
        self.add_class("ttt-board")

    def allow_clicks(self, *, busy: bool, just_one: bool) -> None:
        """Have the browser drop every click, or every click after the next, until told again."""
        set_order(self, "ttt-ticket-", str(next(self._tickets)) if just_one else None)
        (self.add_class if busy else self.remove_class)("ttt-busy")

    def show(self, board: Board, previous: Board, hints: Mapping[int, str]) -> None:
        won, legal, before = board.winning_line, set(board.moves), marks_of(previous)
        for square, mark in enumerate(marks_of(board), 1):
            face, hint = self.buttons[square], hints.get(square, "")
            classes = {
                "ttt-x": mark == CROSSES,
                "ttt-o": mark == NOUGHTS,
                "ttt-barred": mark == EMPTY and square not in legal and not board.is_over,
                "ttt-hinted": bool(hint),
                "ttt-winning": hint.startswith("win"),
                "ttt-won": square in won,
                "ttt-last": mark != before[square - 1],
            }
            content = "not playable now" if classes["ttt-barred"] else hint or "free"
            with face.hold_sync():
                # Taken squares stay enabled: disabling one would drop the keyboard's focus.
                face.description = f"{label(square, mark)}\n{hint}".strip()
                for name, applies in classes.items():
                    (face.add_class if applies else face.remove_class)(name)
                named(face, f"Square {square}, {content if mark == EMPTY else SYMBOLS[mark]}")

    def picture(self, board: Board) -> None:
        """Redraw the cube, if there is one. It is the slow part."""
        if self.cube is not None and board != self._pictured:
            from ..pictures.boards import BoardPicture, png  # A flat board needs no matplotlib.

            picture = BoardPicture(board)
            self.cube.value = png(picture.size, picture.paint)
            self.cube.layout.width = f"{picture.size[0] * 74:.0f}px"
            named(self.cube, f"The cube, {describe(board)}: {one_line_text(board.cells)}")
            self._pictured = board


def _button(square: int, side: int, on_click: Callable[[int], None]) -> widgets.Button:
    made = button("", lambda: on_click(square), width=f"{side}px", height=f"{side}px")
    made.tooltip = f"Square {square}"
    return made.add_class("ttt-square")
