"""SunburstWidget: walk down a whole game tree, a click at a time."""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from ..board import Board
from ..game import Position
from ..pictures.boards import png
from ..pictures.rings import Branch, branch_of
from ..pictures.sunburst import SIZE, paint_sunburst
from ..squares.text import describe
from ..stopping import stoppable
from ..tracing.words import move_name, written
from .buttons import BoardView
from .controls import Panel, button, named, status_line
from .moves import MoveButtons
from .steps import as_position


class SunburstWidget(Panel):
    """A position beside all of the tree that is left below it. Each move zooms in."""

    @stoppable("Try a position nearer the end.")
    def __init__(
        self, position: Position | str | list[Any] | None = None, *, max_nodes: float | None = None
    ) -> None:
        start = Board() if position is None else as_position(position)
        self._path = [branch_of(start, max_nodes)]
        self._view: BoardView | MoveButtons = (
            BoardView(start, self.play) if isinstance(start, Board) else MoveButtons(self.play)
        )
        self._status = status_line("64px", "440px")
        self._image = widgets.Image(format="png", layout={"width": f"{100 * SIZE[0]:.0f}px"})
        back = button("Back", self.back, width="80px")
        left = widgets.VBox([self._status, self._view, back], layout={"width": "450px"})
        parts = widgets.HBox([left, self._image], layout={"align_items": "flex-start"})
        super().__init__([parts], "A whole game tree to click through")
        self.add_class("ttt-sunburst")
        self._show()

    @property
    def position(self) -> Any:
        """The position now on show."""
        return self._path[-1].position

    def play(self, move: Any) -> None:
        """Do what a click on this move does."""
        here = self._path[-1]
        names = [str(own) for own in here.moves]
        if str(move) in names:
            self._path.append(here.children[names.index(str(move))])
        self._show("" if str(move) in names else f"Move {move_name(move)} cannot be played here.")

    def back(self) -> None:
        """Zoom out by one move."""
        self._show("" if self._path[1:] and self._path.pop() else "This is the top of the tree.")

    def _show(self, news: str = "") -> None:
        here, position = self._path[-1], self.position
        hints = [_figures(child, "\n") for child in here.children]
        if isinstance(self._view, BoardView):
            before = self._path[-2:][0].position
            self._view.show(position, before, dict(zip(here.moves, hints, strict=True)))
            self._view.picture(position)
        else:
            self._view.show(position, here.moves, [_figures(child) for child in here.children])
        story = f"Now: {describe(position)} · {_figures(here)}"
        usual = "Each move shows its value, and the games below it. Choose one." * bool(hints)
        self._status.value = f"<b>{escape(story)}</b><br>{escape(news or usual)}"
        self._image.value = png(SIZE, partial(paint_sunburst, root=here))
        named(self._image, f"The {here.nodes:,} nodes from here down, with a ring for each ply")


def _figures(branch: Branch, separator: str = " · ") -> str:
    value = written(branch.value, branch.position)
    return f"value {value}{separator}{branch.games:,} game{'s' * (branch.games > 1)}"
