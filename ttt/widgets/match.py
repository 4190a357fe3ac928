"""One game in progress, for either widget: its history, its players, and what to say about it."""

from collections.abc import Callable
from html import escape
from random import Random
from typing import Any

from ..board import Board
from ..errors import InvalidMove, TooLarge, excerpt
from ..evaluation import outcome
from ..machines.players import machine_move
from ..searching.dice import thrown
from ..searching.limits import MOST_PLIES_IN_A_GAME, check_step
from ..searching.positions import legal_moves
from ..squares.marks import CHANCE, NAMES, SYMBOLS
from ..squares.storage import marks_of
from ..squares.text import describe
from ..tracing.words import move_name, written


class Match:
    """It draws nothing. `on_change` is called whenever there is something new to show."""

    def __init__(self, start: Any, players: dict[int, Any], on_change: Callable[[], None]) -> None:
        self.history, self.players, self._on_change = [start], players, on_change
        self.is_thinking = False
        self._news: list[str] = []  # A sentence for each move since a person last chose.
        self._remark = ""
        self._dice = Random()  # Its own, since a lesson may have seeded the shared one.

    @property
    def position(self) -> Any:
        return self.history[-1]

    def is_a_persons_turn(self, position: Any) -> bool:
        return self.players.get(position.turn, "the dice") is None

    def story(self, most_news: int) -> str:
        """How the game stands, and its latest moves, in HTML."""
        headline = _headline(self.position, self.is_thinking)
        news = " ".join([*self._news[-most_news:], self._remark])
        return f'<b style="font-size:17px">{escape(headline)}</b><br>{escape(news)}'

    def report(self, remark: str = "") -> None:
        """Say something, without hiding what has just been played."""
        self._remark = remark
        self._on_change()

    def play(self, move: Any) -> None:
        """A person's move. An illegal one changes nothing but the remark."""
        try:
            self._news = [self._advance(move)]
        except InvalidMove as reason:
            self.report(str(reason))
        except (Exception, KeyboardInterrupt, SystemExit) as error:  # They may be a student's.
            self.report(f"The rules of {type(self.position).__name__} {failure(error)}")
        else:
            self.carry_on()

    def restart(self, start: Any) -> None:
        self.history, self._news = [start], []
        self.carry_on()

    def undo(self) -> None:
        """Go back to the last choice that a person made, or one move if two machines play."""
        watching = None not in self.players.values()
        for ply in reversed(range(len(self.history) - 1)):
            if watching or self.is_a_persons_turn(self.history[ply]):
                self.history, self._news = self.history[: ply + 1], []
                return self.report("Move taken back.")
        self.report("There is no move of yours to take back.")

    def carry_on(self) -> None:
        """Let machines and dice move until a person must, the game ends, or one of them fails."""
        remark = ""
        try:
            while not self.position.is_over and not self.is_a_persons_turn(self.position):
                if len(self._news) > MOST_PLIES_IN_A_GAME:
                    raise TooLarge(f"The game is still going after {MOST_PLIES_IN_A_GAME:,} plies.")
                self.is_thinking = True
                self.report()
                self._news.append(self._machines_move(self.position))
        # A student's player can do anything, and an error in a callback would go unseen.
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            name = NAMES.get(self.position.turn, "The throw")
            remark = f"{name} {failure(error)} You may move for it."
        self.is_thinking = False
        self.report(remark)

    def _machines_move(self, position: Any) -> str:
        if position.turn not in NAMES:
            return self._advance(thrown(position, legal_moves(position), self._dice))
        if not isinstance(position, Board):
            return self._advance(self.players[position.turn](position))
        reply = machine_move(self.players[position.turn], position)
        self._advance(reply.square)
        return reply.announced(NAMES[position.turn])

    def _advance(self, move: Any) -> str:
        before = self.position
        if not isinstance(before, Board):  # A Board refuses a move for itself, and says why.
            moves = [] if before.is_over else legal_moves(before)
            if move not in moves:
                raise InvalidMove(f"The moves here are {excerpt(moves, 60)}, not {excerpt(move)}.")
            move = moves[moves.index(move)]  # The game's own 2, and not 2.0.
        check_step(after := before.play(move), 0)
        _headline(after)  # Rules that fail on this position must do so before it joins the game.
        self.history.append(after)
        who = "Chance:" if before.turn == CHANCE else f"{NAMES[before.turn]} played"
        return f"{who} {move_name(move)}."


def failure(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "was interrupted."
    if isinstance(error, InvalidMove):
        return f"tried an illegal move. {error}"
    return f"stopped with {type(error).__name__}: {str(error)[:200].rstrip('.')}."


def _headline(position: Any, is_thinking: bool = False) -> str:
    """Whose turn it is, or how the game ended."""
    is_board = isinstance(position, Board)
    if not position.is_over:
        if position.turn not in NAMES:
            return "The dice decide"
        if is_thinking:
            return f"{NAMES[position.turn]} is thinking…"
        return describe(position) + f" ({SYMBOLS[position.turn]})" * is_board
    if (value := outcome(position)) == 0:
        return "The game is a draw."
    if not (is_board or value in NAMES):
        return f"The game is over, and is worth {written(value, position)} to CROSSES."
    if not (is_board and (line := position.winning_line)):
        return f"{describe(position)}!"
    owner, squares = marks_of(position)[line[0] - 1], ", ".join(map(str, line))
    if type(position).winner is Board.winner:  # Under other rules, the line may not be what won.
        return f"{describe(position)} with {squares}!"
    return f"{describe(position)}! {NAMES[owner]} made the line {squares}."
