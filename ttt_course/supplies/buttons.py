"""Laying out the buttons of the widget lesson."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import ipywidgets as widgets

from ttt.board import Board


class Grid(widgets.GridBox):  # type: ignore[misc]
    """Buttons go three to a row, and anything else has a row to itself."""

    def __init__(self, parts: Sequence[Any]) -> None:
        for part in parts:
            if isinstance(part, widgets.Button):
                part.layout = widgets.Layout(width="56px", height="56px")
            else:
                part.layout = widgets.Layout(grid_area="auto / 1 / auto / -1", width="500px")
        super().__init__(parts, layout={"grid_template_columns": "repeat(3, 60px)"})

    def __repr__(self) -> str:
        return "Buttons to click appear here when you run this cell in JupyterLab."


def preview(view: Callable[[Any], object], *states: tuple[Board, str]) -> Grid:
    """Spare widgets, after a view has shown each board and message on them in turn."""
    buttons = [widgets.Button(description=str(square)) for square in range(1, 10)]
    for square, button in enumerate(buttons, 1):
        button.square = square
    status, notice = widgets.Label(), widgets.Label()
    for board, message in states:
        screen = {"buttons": list(buttons), "status": status, "notice": notice}
        view(SimpleNamespace(board=board, message=message, **screen))
    return Grid([*buttons, status, notice])
