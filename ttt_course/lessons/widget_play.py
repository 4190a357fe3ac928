"""Checks for the widget lesson."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from types import SimpleNamespace
from typing import Any

from ttt.board import Board
from ttt.inner.boards import describe, marks_of
from ttt.machines.threats import winning_squares
from ttt.squares.marks import CROSSES, EMPTY, NAMES, NOUGHTS

from ..checking.attempt import Attempt, Mistake
from ..checking.judging import AnyOf, Slips, examine, require_move
from ..checking.values import as_squares, shown
from .shared.positions import every_position, unfinished, wins_and_blocks

_STATUSES = ["CROSSES to move", "NOUGHTS to move", "CROSSES wins", "NOUGHTS wins", "a draw"]


def my_status(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        right = describe(board)
        if not (isinstance(answer, str) and answer == right):
            text = answer.lower() if isinstance(answer, str) else ""
            nearest = get_close_matches(text, [status.lower() for status in _STATUSES], 1, 0.75)
            is_misworded = nearest == [right.lower()] and len(text) < len(right) + 5
            cause = "The meaning is right, but the wording must be exact." if is_misworded else ""
            raise Mistake(shown(right), cause)

    def won(say: Callable[[Board], str]) -> Callable[[Board], str]:
        return lambda board: say(board) if board.winner else describe(board)

    slips: Slips[Board] = {
        "After a win, board.turn is the player who lost. Name board.winner.": won(
            lambda board: f"{NAMES[board.turn]} wins"
        ),
        "A won game is over too. Ask about board.winner before board.is_over.": won(
            lambda _: "a draw"
        ),
        "A full board may be won. Ask about board.winner first.": won(
            lambda board: describe(board) if EMPTY in marks_of(board) else "a draw"
        ),
        "A finished game still has a board.turn. Ask about board.winner and is_over first.": (
            lambda board: f"{NAMES[board.turn]} to move"
        ),
        "A draw is never noticed. It is when board.is_over and nobody has won.": (
            lambda board: describe(board) if board.winner else f"{NAMES[board.turn]} to move"
        ),
        "It calls every game with no winner a draw, even one that is not over.": (
            lambda board: describe(board) if board.winner else "a draw"
        ),
        "It names the wrong player to move. CROSSES is 1 and NOUGHTS is -1.": (
            lambda board: describe(board) if board.is_over else f"{NAMES[-board.turn]} to move"
        ),
    }
    examine(attempt, every_position(), judge, slips)


class _Game(SimpleNamespace):
    def as_typed(self) -> str:
        return f"SimpleNamespace(board={shown(self.board)}, message={shown(self.message)})"


def my_click(attempt: Attempt) -> None:
    old = "an old message"
    cases = [(board, square) for board in every_position() for square in range(1, 10)]
    for board, square in attempt.each(cases):
        before = old if square % 2 else ""
        game = SimpleNamespace(board=board, message=before)
        click = lambda _, square: attempt.function(game, square)  # noqa: B023, E731
        attempt.call(board, _Game(board=board, message=before), square, through=click)
        after, message = getattr(game, "board", None), getattr(game, "message", None)
        is_legal = square in board.moves
        right = board.play(square) if is_legal else board
        if not (isinstance(after, Board) and after == right):
            expected = f"game.board is {shown(right)}"
            cause = ""
            if after is board:
                cause = "game.board is unchanged. play() gives a new board, which must be stored."
        elif not isinstance(message, str):
            expected = "game.message is a string"
            is_error = isinstance(message, Exception)
            cause = "A label can only show text. Use str(reason)." if is_error else ""
        elif is_legal and message:
            expected = 'game.message is ""'
            cause = "A legal move clears the old message." if message == old else ""
        elif not is_legal and (cause := _no_reason(message, old)):
            expected = "the reason, and nothing else, in game.message"
        else:
            continue
        got = f"game.board is {shown(after)} and game.message is {shown(message)}"
        raise Mistake(expected, cause, got)


def _no_reason(message: str, old: str) -> str:
    """A student may word the reason as they like, so long as it is one."""
    if not message.strip() or message == old:
        return "A refused click must say why, and this one leaves no reason."
    if old in message:
        return "The reason is added to the old message, and should replace it."
    if "<class " in message or message == "InvalidMove":
        return "That is the kind of error. Write except InvalidMove as reason, then str(reason)."
    if re.search(r"^(str\(\w+\)|reason|e|None)$|\{\w*\}", message):
        return "That is not the reason's own text. Use str(reason), with no quotes round it."
    return ""


def my_player(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        wins, blocks = wins_and_blocks(board)
        why = "to win" if wins else "to block" if blocks else "any legal move"
        require_move(answer, wins or blocks or board.moves, why)

    def prefers(choose: Callable[[list[int], list[int]], list[int]]) -> Callable[[Board], AnyOf]:
        return lambda board: AnyOf(choose(*wins_and_blocks(board)) or board.moves)

    def always(player: int) -> Callable[[Board], AnyOf]:
        return lambda b: AnyOf(winning_squares(b, player) or winning_squares(b, -player) or b.moves)

    slips: Slips[Board] = {
        "It blocks when it could win. Look for every win before any block.": prefers(
            lambda wins, blocks: blocks or wins
        ),
        "It plays as CROSSES whoever is on turn. Use board.turn.": always(CROSSES),
        "It plays as NOUGHTS whoever is on turn. Use board.turn.": always(NOUGHTS),
        "It takes a win or a block, whichever it meets first. Look for every win first.": prefers(
            lambda wins, blocks: wins + blocks
        ),
        "It takes its wins, but blocks only by chance.": prefers(lambda wins, _: wins),
        "It blocks, but takes a win only by chance.": prefers(lambda _, blocks: blocks),
    }
    examine(attempt, unfinished(every_position()), judge, slips, may_vary=True)


def my_forks(attempt: Attempt) -> None:
    def ask(board: Board) -> Any:
        squares = as_squares(answer := attempt.call(board, board))
        return answer if squares is None else sorted(squares)

    def judge(board: Board, answer: Any) -> None:
        if as_squares(answer) is None:
            cause = "" if answer is None else "Return a list of squares, which may be empty."
            raise Mistake(_forks(board), cause)
        if answer != _forks(board):
            raise Mistake(_forks(board))

    def lines(board: Board, player: int) -> list[Any]:
        marks = marks_of(board)
        return [line for line in board.lines if sum(marks[s - 1] for s in line) == 2 * player]

    slips: Slips[Board] = {
        "It returns an empty list for every board.": lambda _: [],
        "It counts lines, not squares. Two lines that need the same square are one threat.": (
            lambda board: _forks(board, threats=lines)
        ),
        "One threat is not a fork. It takes two different squares.": (
            lambda board: _forks(board, needs=range(1, 9))
        ),
        "It wants exactly two threats, but three make a fork too.": (
            lambda board: _forks(board, needs=range(2, 3))
        ),
        "It wants three threats, but two are enough.": lambda b: _forks(b, needs=range(3, 9)),
        "It counts the other player's threats. After a move, the turn has passed to them.": (
            lambda board: _forks(board, threats=lambda after, _: winning_squares(after, after.turn))
        ),
        "It includes moves that win at once. After a fork, the game goes on.": (
            lambda board: _forks(board, may_end=True)
        ),
        "It stops at the first fork. Return the list only after the loop.": (
            lambda board: _forks(board)[:1]
        ),
    }
    examine(attempt, unfinished(every_position()), judge, slips, ask=ask)


def _forks(
    board: Board,
    threats: Callable[[Board, int], list[Any]] = winning_squares,
    needs: range = range(2, 9),
    may_end: bool = False,
) -> list[int]:
    moves = [move for move in board.moves if may_end or not board.play(move).is_over]
    return [move for move in moves if len(threats(board.play(move), board.turn)) in needs]
