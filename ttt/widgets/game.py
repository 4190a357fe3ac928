"""GameWidget: the clickable game."""

from html import escape

import ipywidgets as widgets

from ..board import Board
from ..errors import InvalidMove, TooLarge
from ..inner.boards import board_from, require_board
from ..inner.positions import require_position
from ..machines.players import PlayerChoice, can_solve, check_player
from ..squares.marks import CROSSES, NAMES, NOUGHTS
from ..validation import parse_move
from .buttons import BoardView
from .controls import Panel, Status, named, text_box
from .state import Game, headline_of, hints_and_legend

_FIT_LABEL = {"description_width": "initial"}


class GameWidget(Panel):
    """A game to click. Each side is a person unless it is given a player function,
    a look level, "random" or "perfect".
    """

    def __init__(
        self,
        board: Board | None = None,
        *,
        crosses: PlayerChoice = None,
        noughts: PlayerChoice = None,
        hints: bool = False,
    ) -> None:
        start = Board() if board is None else require_position(require_board(board))
        players = {CROSSES: check_player(crosses, start), NOUGHTS: check_player(noughts, start)}
        solvable = can_solve(start)
        if "perfect" in players.values() and not solvable:
            raise TooLarge("This board is too large to play perfectly. Try a look level.")
        self._game = Game(start, players, self._refresh)
        self._view = BoardView(start, self.play)
        self._status = Status(layout={"min_height": "46px", "max_width": "760px"})
        self._legend = widgets.HTML(layout={"max_width": "760px"}).add_class("ttt-legend")
        self._hinted: tuple[Board, dict[int, str], str] | None = None
        self._typed = text_box(
            "type a square, then Enter", self._on_typed, clears=True, layout={"width": "190px"}
        ).add_class("ttt-typed")
        named(self._typed, "Square to play")
        self._hints = widgets.Checkbox(
            bool(hints), description="Hints", indent=False, layout={"width": "70px"}
        )
        self._hints.observe(lambda _: self._refresh(), "value")
        self._starter = self._starter_menu(start)

        undo = widgets.Button(description="Undo", layout={"width": "80px"})
        undo.on_click(lambda _: self.undo())
        new_game = widgets.Button(description="New game", layout={"width": "100px"})
        new_game.on_click(lambda _: self.new_game())
        menus = [self._player_menu(side, solvable) for side in NAMES]
        wrap = {"flex_flow": "row wrap"}
        super().__init__(
            [
                widgets.HBox([*menus, self._starter], layout=wrap),
                self._status,
                self._view,
                widgets.HBox([self._typed, undo, new_game, self._hints], layout=wrap),
                self._legend,
            ]
        )
        self.add_class("ttt-game")
        self._game.carry_on()

    @property
    def board(self) -> Board:
        """The position now on show."""
        return self._game.board

    def play(self, square: int) -> None:
        """Do what a click on this square does."""
        self._game.play(square)

    def undo(self) -> None:
        """Take back a person's last move, and any machine's reply to it."""
        self._game.undo()

    def new_game(self) -> None:
        """Start again from the first position."""
        start = self._game.history[0]
        if self._starter.value != start.turn:
            start = _started_by(start, self._starter.value)
        self._game.restart(start)

    def __repr__(self) -> str:
        return "A game to click appears here when you run this cell in JupyterLab."

    def _player_menu(self, side: int, solvable: bool) -> widgets.Dropdown:
        chosen = self._game.players[side]
        choices: list[PlayerChoice] = [None, "random", 1, 2, 3, 4]
        choices += ["perfect"] * solvable
        if chosen not in choices:
            choices.append(chosen)
        menu = widgets.Dropdown(
            options=[(_player_name(choice), place) for place, choice in enumerate(choices)],
            value=choices.index(chosen),
            description=NAMES[side],
            style=_FIT_LABEL,
            layout={"width": "195px"},
        )

        def on_choice(_change: object) -> None:
            self._game.players[side] = choices[menu.value]
            self._game.carry_on()

        menu.observe(on_choice, "value")
        return menu

    def _starter_menu(self, start: Board) -> widgets.Dropdown:
        menu = widgets.Dropdown(
            options=[(name, side) for side, name in NAMES.items()],
            value=start.turn,
            description="Starts",
            # A given position already says whose turn it is, and so may a subclass.
            disabled=bool(start.cells.any()) or _started_by(start, -start.turn).turn == start.turn,
            style=_FIT_LABEL,
            layout={"width": "165px"},
        )

        def on_choice(_change: object) -> None:
            game = self._game
            if any(game.players[board.turn] is None for board in game.history[:-1]):
                game.report(f"{NAMES[menu.value]} will start the next new game.")
            else:
                self.new_game()

        menu.observe(on_choice, "value")
        return menu

    def _on_typed(self, text: str) -> None:
        try:
            self.play(parse_move(text, self.board))
        except InvalidMove as reason:
            self._game.refuse(str(reason))

    def _refresh(self) -> None:
        game, board = self._game, self.board
        labels, legend = self._current_hints()
        self._view.allow_clicks(busy=game.thinking, just_one=any(game.players.values()))
        self._view.show(board, game.history[-2:][0], labels)
        headline = f"{NAMES[board.turn]} is thinking…" if game.thinking else headline_of(board)
        self._status.value = f'<b style="font-size:17px">{headline}</b><br>{escape(game.news)}'
        self._legend.value = legend and f'<div style="line-height:1.3">{escape(legend)}</div>'
        self._view.picture(board)

    def _current_hints(self) -> tuple[dict[int, str], str]:
        if not self._hints.value or self._game.thinking or self.board.is_over:
            return {}, ""
        if self._hinted is None or self._hinted[0] is not self.board:
            self._hinted = (self.board, *hints_and_legend(self.board))
        return self._hinted[1:]


def _started_by(start: Board, side: int) -> Board:
    # A subclass's __init__ may take anything, so copy the board and do not make a new one.
    return board_from(start.cells, start.in_a_row, side, like=start)


def _player_name(player: PlayerChoice) -> str:
    if callable(player):
        return str(getattr(player, "__name__", "your player"))
    return f"look level {player}" if isinstance(player, int) else player or "a person"
