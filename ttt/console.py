"""Noughts and crosses at the console.

Two players, NOUGHTS and CROSSES, take turns to type a square's number. The program keeps
the board, refuses bad moves, and says how the game ended.
"""

# Naming conventions
#   UPPER_CASE        a constant: CROSSES, NO_WINNER
#   CapitalisedWords  a class: Board, InvalidMove
#   lower_case        a variable or a function. Variables are nouns (the_board, square);
#                     functions say what they do (display_board, check_for_winner)
#   _underscore       a helper that only its own file uses
#   square            always a number as the players see it, counted from 1
#   the_board         the game in progress. Its marks are in the_board.cells, a 3x3
#                     two-dimensional array of integers: 1 is X, -1 is O and 0 is free

from collections.abc import Callable, Iterable
from enum import IntEnum

from numpy.typing import ArrayLike

from .board import Board, check_for_winner
from .errors import InvalidMove, printable
from .evaluation import outcome
from .machines.players import PlayerChoice, check_player, machine_move
from .searching.positions import has_ordinary_rules, require_board
from .squares.marks import CROSSES, NAMES, NO_WINNER, NOUGHTS, as_cells
from .squares.text import grid_text
from .validation import parse_move
from .widgets.scrolling import show_the_last_line

# Anything that works like input(): it shows a prompt and returns the line that was typed.
LineReader = Callable[[str], str]


class ExitStatus(IntEnum):
    """What the program tells the shell when it ends."""

    OK = 0
    INPUT_ENDED = 1
    INTERRUPTED = 130  # Shells expect 128 plus the number of Ctrl-C's signal.


def display_board(the_board: Board | ArrayLike) -> None:
    """Print the board, showing X or O on a taken square and its number on a free one."""
    print(grid_text(as_cells(the_board)))


def play_console(
    board: Board | None = None,
    *,
    typed: Iterable[str] | None = None,
    crosses: PlayerChoice = None,
    noughts: PlayerChoice = None,
) -> Board:
    """Play one game in a terminal or a notebook cell, and return the board as it was left.

    `typed` replays lines in place of the keyboard. A side is played by a person unless
    it is given a player function, a look level, "random" or "perfect".
    """
    the_board = Board() if board is None else require_board(board)
    players = {CROSSES: check_player(crosses, the_board), NOUGHTS: check_player(noughts, the_board)}
    the_board, _ = run_game(the_board, players, input if typed is None else _replay(typed))
    if typed is None and None in players.values():
        show_the_last_line()
    return the_board


def run_game(
    the_board: Board, players: dict[int, PlayerChoice], read_line: LineReader
) -> tuple[Board, ExitStatus]:
    """The game loop. Every way out of it tells the players what happened."""
    print("Type the number of a free square, or q to quit.")
    winner = _judge(the_board)
    try:
        # A win is looked for first, because the move that fills the board may also win.
        while winner == NO_WINNER and not the_board.is_over:
            display_board(the_board)
            square = _choose_square(the_board, players[the_board.turn], read_line)
            if square is None:
                print("Game abandoned. Goodbye.")
                return the_board, ExitStatus.OK
            the_board = the_board.play(square)  # This also passes the turn.
            winner = _judge(the_board)
    except EOFError:  # Ctrl-D, or piped input ran out.
        print("\nThe input ended before the game did.")
        return the_board, ExitStatus.INPUT_ENDED
    except KeyboardInterrupt:  # Ctrl-C, or the notebook's stop button.
        print("\nInterrupted. Goodbye.")
        return the_board, ExitStatus.INTERRUPTED

    display_board(the_board)
    print("The game is a draw." if winner == NO_WINNER else f"{NAMES[winner]} wins!")
    return the_board, ExitStatus.OK


def _judge(the_board: Board) -> int:
    """The winner so far. A subclass of Board may have its own idea of winning."""
    if has_ordinary_rules(the_board):
        return check_for_winner(the_board)
    value = outcome(the_board)
    return CROSSES if value > 0 else NOUGHTS if value < 0 else NO_WINNER


def _choose_square(the_board: Board, player: PlayerChoice, read_line: LineReader) -> int | None:
    """A legal square from the player on turn, or None if they quit."""
    name = NAMES[the_board.turn]
    if player is not None:
        print(f"{name} is thinking...", flush=True)
        reply = machine_move(player, the_board)
        print(reply.announced(name))
        return reply.square

    # Only a legal move or q leaves this loop, so a mistake never costs a turn.
    while True:
        line = read_line(f"{name}, your move: ")
        if line.strip().lower() in ("q", "quit"):
            return None
        try:
            return parse_move(line, the_board)
        except InvalidMove as reason:
            print(reason)


def echo(line: str) -> None:
    """Show a line that did not come from a keyboard, short and with no control codes."""
    print(printable(line[:40]) + "..." * (len(line) > 40))


def _replay(typed: Iterable[str]) -> LineReader:
    """A stand-in for input() that takes its lines from a list."""
    lines = iter(typed.splitlines() if isinstance(typed, str) else typed)

    def read_line(prompt: str) -> str:
        print(prompt, end="")
        try:
            line = str(next(lines))
        except StopIteration:
            raise EOFError from None
        echo(line)
        return line

    return read_line
