"""GameWidget: the clickable game."""

from html import escape

import ipywidgets as widgets

from ..board import Board
from ..errors import InvalidMove, TooLarge
from ..machines.hints import can_solve, hints_and_legend
from ..machines.players import PlayerChoice, check_player
from ..searching.positions import has_ordinary_rules, require_board
from ..squares.marks import CROSSES, NAMES, NOUGHTS
from ..squares.storage import with_marks
from ..validation import parse_move
from .buttons import BoardView
from .controls import Panel, TextBox, button, menu, named, status_line
from .match import Match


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
        start = Board() if board is None else require_board(board)
        players = {CROSSES: check_player(crosses, start), NOUGHTS: check_player(noughts, start)}
        solvable = can_solve(start)
        if "perfect" in players.values() and not solvable:
            raise TooLarge("This board is too large to play perfectly. Try a look level.")
        self._match = Match(start, players, self._refresh)
        self._view = BoardView(start, self.play)
        self._status = status_line("46px", "760px")
        self._legend = widgets.HTML(layout={"flex": "1 1 200px"}).add_class("ttt-legend")
        self._hinted: tuple[Board, dict[int, str], str] | None = None
        self._typed = TextBox(
            self._on_typed,
            clears=True,
            placeholder="type a square, then Enter",
            layout={"width": "190px"},
        ).add_class("ttt-typed")
        named(self._typed, "Square to play")
        self._hints = widgets.Checkbox(
            bool(hints), description="Hints", indent=False, layout={"width": "70px"}
        )
        if not has_ordinary_rules(start):  # Hints come from the solver, which knows no others.
            self._hints.value, self._hints.layout.display = False, "none"
        self._hints.observe(lambda _: self._refresh(), "value")
        sides = [(name, side) for side, name in NAMES.items()]
        self._starter = menu(
            "Starts", sides, start.turn, self._on_starter, "165px", description="Starts"
        )
        # A given position already says whose turn it is, and so may a subclass.
        is_fixed = with_marks(start, start.cells, -start.turn).turn == start.turn
        self._starter.disabled = bool(start.cells.any()) or is_fixed

        undo = button("Undo", self.undo, width="80px")
        new_game = button("New game", self.new_game, width="100px")
        menus = [self._player_menu(side, solvable) for side in NAMES]
        wrap = {"flex_flow": "row wrap"}
        top = widgets.HBox([*menus, self._starter], layout=wrap)
        bottom = widgets.HBox([self._typed, undo, new_game, self._hints], layout=wrap)
        middle = widgets.HBox([self._view, self._legend], layout=wrap)
        super().__init__([top, self._status, middle, bottom], "A game to click")
        self.add_class("ttt-game")
        self._match.carry_on()

    @property
    def board(self) -> Board:
        """The position now on show."""
        board: Board = self._match.position
        return board

    def play(self, square: int) -> None:
        """Do what a click on this square does."""
        self._match.play(square)

    def undo(self) -> None:
        """Take back a person's last move, and any machine's reply to it."""
        self._match.undo()

    def new_game(self) -> None:
        """Start again from the first position."""
        start = self._match.history[0]
        if self._starter.value != start.turn:
            start = with_marks(start, start.cells, self._starter.value)
        self._match.restart(start)

    def _player_menu(self, side: int, solvable: bool) -> widgets.Dropdown:
        chosen = self._match.players[side]
        choices: list[PlayerChoice] = [None, "random", 1, 2, 3, 4]
        choices += ["perfect"] * solvable
        if chosen not in choices:
            choices.append(chosen)

        def on_choice() -> None:
            self._match.players[side] = choices[made.value]
            self._match.carry_on()

        options = [(_player_name(choice), place) for place, choice in enumerate(choices)]
        name = NAMES[side]
        made = menu(name, options, choices.index(chosen), on_choice, "195px", description=name)
        return made

    def _on_starter(self) -> None:
        match = self._match
        if any(map(match.is_a_persons_turn, match.history[:-1])):
            match.report(f"{NAMES[self._starter.value]} will start the next new game.")
        else:
            self.new_game()

    def _on_typed(self, text: str) -> None:
        try:
            self.play(parse_move(text, self.board))
        except InvalidMove as reason:
            self._match.report(str(reason))

    def _refresh(self) -> None:
        match, board = self._match, self.board
        is_hinted = self._hints.value and not (match.is_thinking or board.is_over)
        if is_hinted and not (self._hinted and self._hinted[0] is board):  # They take a while.
            self._hinted = (board, *hints_and_legend(board))
        labels, legend = self._hinted[1:] if is_hinted and self._hinted else ({}, "")
        self._view.allow_clicks(busy=match.is_thinking, just_one=any(match.players.values()))
        self._view.show(board, match.history[-2:][0], labels)
        self._status.value = match.story(most_news=1)
        self._legend.value = legend and f'<div style="line-height:1.3">{escape(legend)}</div>'
        self._view.picture(board)


def _player_name(player: PlayerChoice) -> str:
    if callable(player):
        return str(getattr(player, "__name__", "your player"))
    return f"look level {player}" if isinstance(player, int) else player or "a person"
