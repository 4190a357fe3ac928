"""MovesWidget: any game at all, with a button for each move. It throws the dice itself."""

from collections.abc import Callable
from html import escape
from random import Random
from typing import Any

import ipywidgets as widgets

from ..errors import InvalidMove, TooLarge, excerpt
from ..evaluation import outcome
from ..game import Position
from ..inner.dice import thrown
from ..inner.positions import (
    MEMBERS,
    MOST_PLIES_IN_A_GAME,
    check_step,
    has_text,
    legal_moves,
    require_position,
)
from ..pictures.sketch import move_name, written
from ..squares.marks import CHANCE, CROSSES, NAMES, NOUGHTS
from .controls import Panel, Status
from .state import failure

Player = Callable[[Any], Any]

_MOST_NEWS = 30  # Moves.


class MovesWidget(Panel):
    """Play from any position. A side is a person, unless it is given a function that moves."""

    def __init__(
        self, position: Position, *, crosses: Player | None = None, noughts: Player | None = None
    ) -> None:
        self._buttons: dict[str, widgets.Button] = {}
        self._players = {CROSSES: crosses, NOUGHTS: noughts}
        for player in self._players.values():
            if not (player is None or callable(player)):
                raise ValueError(f"A player here is a function, not {excerpt(player)}.")
        self._start = self._position = require_position(position)
        self._dice = Random()  # Its own, since a lesson may have seeded the shared one.
        self._status = Status(layout={"min_height": "64px", "max_width": "760px"})
        self._picture = widgets.HTML()
        self._row = widgets.HBox(layout={"flex_flow": "row wrap", "min_height": "32px"})
        new_game = widgets.Button(description="New game", layout={"width": "100px"})
        new_game.on_click(lambda _: self.new_game())
        super().__init__([self._status, self._picture, self._row, new_game])
        self.add_class("ttt-moves")
        self.new_game()

    @property
    def position(self) -> Any:
        """The position now on show."""
        return self._position

    def new_game(self) -> None:
        """Start again from the first position."""
        self._position = self._start
        self._carry_on([])

    def play(self, move: Any) -> None:
        """Do what a click on this move's button does."""
        self._carry_on([move])

    def close(self) -> None:
        for button in self._buttons.values():  # Those of earlier positions are in no box.
            for part in (button.layout, button.style, button):
                part.close()
        super().close()

    def __repr__(self) -> str:
        return "A game to click appears here when you run this cell in JupyterLab."

    def _carry_on(self, clicked: list[Any]) -> None:
        """Make the move that was clicked, if any, and then all that are not a person's."""
        news: list[str] = []
        try:
            for move in clicked:
                news.append(self._advance(move))
            while not self._position.is_over and (mover := self._mover()):
                if len(news) > MOST_PLIES_IN_A_GAME:
                    raise TooLarge(f"The game is still going after {MOST_PLIES_IN_A_GAME:,} plies.")
                self._say("Thinking…", news)
                news.append(self._advance(mover(self._position)))
        # The game and its players may be a student's, and an error in a callback would go unseen.
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            news.append(f"The next move {failure(error)}")
        try:
            self._show(news)
        except Exception as error:
            self._say(f"The game {failure(error)}", news)

    def _mover(self) -> Player | None:
        if self._position.turn == CHANCE:
            return self._throw
        return self._players.get(self._position.turn)

    def _throw(self, position: Any) -> Any:
        return thrown(position, legal_moves(position), self._dice)

    def _advance(self, move: Any) -> str:
        before = self._position
        moves = [] if before.is_over else legal_moves(before)
        if move not in moves:
            raise InvalidMove(f"The moves here are {excerpt(moves, 60)}, not {excerpt(move)}.")
        move = moves[moves.index(move)]  # The game's own 2, and not 2.0.
        check_step(after := before.play(move), 0)
        self._position = after
        who = "Chance:" if before.turn == CHANCE else f"{NAMES[before.turn]} played"
        return f"{who} {move_name(move)}."

    def _show(self, news: list[str]) -> None:
        position = self._position
        as_html = getattr(position, "_repr_html_", None)
        text = f'<pre style="font-size:16px;line-height:1.3">{escape(_text(position))}</pre>'
        self._picture.value = as_html() if as_html else text
        moves = [] if position.is_over else legal_moves(position)
        self._row.children = [self._button(move) for move in moves]
        self._say(_headline(position), news)

    def _say(self, headline: str, news: list[str]) -> None:
        story = escape("… " * (len(news) > _MOST_NEWS) + " ".join(news[-_MOST_NEWS:]))
        self._status.value = f'<b style="font-size:17px">{escape(headline)}</b><br>{story}'

    def _button(self, move: Any) -> widgets.Button:
        """A move keeps its button, so that a late click cannot play some other move."""
        if repr(move) not in self._buttons:
            layout = {"width": "auto", "min_width": "44px"}
            button = widgets.Button(description=move_name(move), layout=layout)
            button.on_click(lambda _: self.play(move))
            self._buttons[repr(move)] = button
        return self._buttons[repr(move)]


def _text(position: Any) -> str:
    if has_text(position):
        return str(position)
    names = [name for name in dir(position) if not (name.startswith("_") or name in MEMBERS)]
    own = {name: value for name in names if not callable(value := getattr(position, name))}
    return "\n".join(f"{name}: {excerpt(value, 70)}" for name, value in own.items())


def _headline(position: Any) -> str:
    if not position.is_over:
        return f"{NAMES[position.turn]} to move" if position.turn in NAMES else "The dice decide"
    if (value := outcome(position)) in NAMES:
        return f"{NAMES[int(value)]} wins!"
    if value == 0:
        return "The game is a draw."
    return f"The game is over, and is worth {written(value, position)} to CROSSES."
