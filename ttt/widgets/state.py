"""One game in progress: its history, its players, and what to say about it. It draws nothing."""

from collections.abc import Callable
from contextlib import suppress

from ..board import Board
from ..errors import InvalidMove, TooLarge
from ..inner.boards import describe, has_ordinary_rules, marks_of
from ..machines.players import PlayerChoice, hints_for, machine_move
from ..machines.proof import book_move, is_the_proved_game
from ..machines.threats import forced_win
from ..squares.marks import NAMES, SYMBOLS

_THREAT_NODES = 60_000  # Somebody is waiting for the hints.


class Game:
    """`on_change` is called whenever there is something new to show."""

    def __init__(
        self, start: Board, players: dict[int, PlayerChoice], on_change: Callable[[], None]
    ) -> None:
        self.history = [start]
        self.players = players
        self.news = ""
        self.thinking = False
        self._last_reply = ""
        self._on_change = on_change

    @property
    def board(self) -> Board:
        return self.history[-1]

    def report(self, news: str) -> None:
        self.news = news
        self._on_change()

    def refuse(self, reason: str) -> None:
        """Say why a move was not played, without hiding what the machine has just done."""
        self.report(f"{self._last_reply} {reason}".strip())

    def play(self, square: int) -> None:
        """A person's move. An illegal one changes nothing but the news."""
        try:
            self._advance(square)
        except InvalidMove as reason:
            self.refuse(str(reason))
        except Exception as error:  # The rules may be a student's own.
            self.refuse(f"The rules of {type(self.board).__name__} {failure(error)}")
        else:
            self.carry_on()

    def restart(self, start: Board) -> None:
        self.history = [start]
        self.carry_on()

    def undo(self) -> None:
        """Go back to the last choice that a person made, or one move if two machines play."""
        watching = None not in self.players.values()
        for ply in reversed(range(len(self.history) - 1)):
            if watching or self.players[self.history[ply].turn] is None:
                del self.history[ply + 1 :]
                self._last_reply = ""
                self.report("Move taken back.")
                return
        self.report("There is no move of yours to take back.")

    def carry_on(self) -> None:
        """Let machine players move until a person must, the game ends, or one of them fails."""
        news = self._last_reply = ""
        try:
            while not self.board.is_over and (player := self.players[self.board.turn]) is not None:
                self.thinking = True
                self.report(news)
                reply, name = machine_move(player, self.board), NAMES[self.board.turn]
                self._advance(reply.square)
                news = self._last_reply = reply.announced(name)
        # A student's player can do anything, and an error in a callback would go unseen.
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            news = f"{NAMES[self.board.turn]} {failure(error)} Pick a square for it, or undo."
        self.thinking = False
        self.report(news)

    def _advance(self, square: int) -> None:
        board = self.board.play(square)
        describe(board)  # Rules that fail on this board must do so before it joins the game.
        self.history.append(board)


def failure(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "was interrupted."
    if isinstance(error, InvalidMove):
        return f"tried an illegal move. {error}"
    return f"stopped with {type(error).__name__}: {str(error)[:200].rstrip('.')}."


def headline_of(board: Board) -> str:
    """Whose turn it is, or how the game ended."""
    if not board.is_over:
        return f"{describe(board)} ({SYMBOLS[board.turn]})"
    if not board.winner:
        return "The game is a draw."
    if not (line := board.winning_line):
        return f"{describe(board)}!"
    owner, squares = marks_of(board)[line[0] - 1], ", ".join(map(str, line))
    if type(board).winner is Board.winner:  # Under other rules, the line may not be what won.
        return f"{describe(board)} with {squares}!"
    return f"{describe(board)}! {NAMES[owner]} made the line {squares}."


def hints_and_legend(board: Board) -> tuple[dict[int, str], str]:
    """Labels for the squares, and a sentence on what they mean or why there are none."""
    if not has_ordinary_rules(board):
        return {}, f"Hints assume the ordinary rules, and {type(board).__name__} has its own."
    with suppress(TooLarge):
        legend = "Hints assume best play, and count both players' moves, this one included."
        return hints_for(board), legend
    unsolved, name = "This board is too large to solve", NAMES[board.turn]
    try:
        win, why_none = forced_win(board, max_nodes=_THREAT_NODES), "no win by threats alone"
    except TooLarge:
        win, why_none = (), "too many threats to follow"
    if not win and not is_the_proved_game(board):
        return {}, f"{unsolved}, and {name} has {why_none}."
    if not win and (square := book_move(board)):
        return {square: "win"}, f"{name} has a proved win. The book's move is {square}."
    if not win:
        return {}, f"{unsolved}, and {name} has {why_none}. The book has no proof here."
    labels = {win[0]: f"win in {len(win)}"}
    if len(win) == 1:
        return labels, f"{unsolved}, but {name} can win at once, on {win[0]}."
    steps = [f"{move} ({reply})" for move, reply in zip(win[::2], win[1::2], strict=False)]
    return labels, (
        f"{unsolved}, but {name} can force a win, with the blocks in brackets: "
        f"{', '.join(steps)}, {win[-1]}."
    )
