"""MovesWidget: any game at all, with a button for each move. It throws the dice itself."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from ..errors import BadValue, excerpt
from ..game import MEMBERS, Position, require_position
from ..searching.positions import has_text, legal_moves
from ..squares.marks import CROSSES, NOUGHTS
from ..tracing.words import move_name
from .controls import Panel, button, status_line
from .match import Match, failure

Player = Callable[[Any], Any]


class MovesWidget(Panel):
    """Play from any position. A side is a person, unless it is given a function that moves."""

    def __init__(
        self, position: Position, *, crosses: Player | None = None, noughts: Player | None = None
    ) -> None:
        for player in (crosses, noughts):
            if not (player is None or callable(player)):
                raise BadValue(f"A player here is a function, not {excerpt(player)}.")
        players = {CROSSES: crosses, NOUGHTS: noughts}
        self._match = Match(require_position(position), players, self._refresh)
        self._status = status_line("64px", "760px")
        self._view = MoveButtons(self.play)
        new_game = button("New game", self.new_game, width="100px")
        super().__init__([self._status, self._view, new_game], "A game to click")
        self.add_class("ttt-moves")
        self._match.carry_on()

    @property
    def position(self) -> Any:
        """The position now on show."""
        return self._match.position

    def new_game(self) -> None:
        """Start again from the first position."""
        self._match.restart(self._match.history[0])

    def play(self, move: Any) -> None:
        """Do what a click on this move's button does."""
        self._match.play(move)

    def _refresh(self) -> None:
        try:
            position, self._status.value = self.position, self._match.story(most_news=30)
            if not self._match.is_thinking:
                self._view.show(position, [] if position.is_over else legal_moves(position))
        except Exception as error:  # The game may be a student's, and this would go unseen.
            self._status.value += escape(f" The game {failure(error)}")


class MoveButtons(widgets.VBox):  # type: ignore[misc]
    """A position of any game, above a button for each move."""

    def __init__(self, on_click: Callable[[Any], None]) -> None:
        self._on_click, self._picture = on_click, widgets.HTML()
        self._buttons: dict[str, widgets.Button] = {}
        self._row = widgets.HBox(layout={"flex_flow": "row wrap", "min_height": "32px"})
        super().__init__([self._picture, self._row])

    def show(self, position: Any, moves: Sequence[Any], hints: Sequence[str] = ()) -> None:
        as_html = getattr(position, "_repr_html_", None)
        text = f'<pre style="font-size:16px;line-height:1.3">{escape(_text(position))}</pre>'
        self._picture.value = as_html() if as_html else text
        self._row.children = [self._button(move) for move in moves]
        for own, move, hint in zip(self._row.children, moves, hints, strict=False):
            own.description = f"{move_name(move)}: {hint}"

    def close(self) -> None:
        for own in self._buttons.values():  # Those of earlier positions are in no box.
            for part in (own.layout, own.style, own):
                part.close()
        super().close()

    def _button(self, move: Any) -> widgets.Button:
        """A move keeps its button, so that a late click cannot play some other move."""
        if repr(move) not in self._buttons:
            on_click = partial(self._on_click, move)
            own = button(move_name(move), on_click, width="auto", min_width="44px")
            self._buttons[repr(move)] = own
        return self._buttons[repr(move)]


def _text(position: Any) -> str:
    if has_text(position):
        return str(position)
    names = [name for name in dir(position) if not (name.startswith("_") or name in MEMBERS)]
    own = {name: value for name in names if not callable(value := getattr(position, name))}
    return "\n".join(f"{name}: {excerpt(value, 70)}" for name, value in own.items())
