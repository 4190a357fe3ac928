"""Checks for the widget lesson."""

import re
from collections.abc import Callable
from functools import cache
from itertools import product
from types import SimpleNamespace
from typing import Any

from ttt.board import Board
from ttt.errors import InvalidMove
from ttt.machines.threats import winning_squares
from ttt.squares.marks import CROSSES, EMPTY, NAMES, NOUGHTS
from ttt.squares.storage import marks_of
from ttt.squares.text import describe

from ..checking.attempt import Attempt, Mistake
from ..checking.judging import AnyOf, Slips, examine, require_move
from ..checking.values import as_squares, shown
from .shared.positions import every_position, unfinished, wins_and_blocks
from .shared.views import try_view

_STATUSES = ["CROSSES to move", "NOUGHTS to move", "CROSSES wins", "NOUGHTS wins", "a draw"]


def my_status(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        right = describe(board)
        if not isinstance(answer, str):
            raise Mistake(shown(right))
        if answer != right:
            cause = "" if answer in _STATUSES else "That is not one of the exercise's five texts."
            if _letters(answer) == _letters(right):
                cause = "Capitals, spaces and punctuation must be exactly as in the exercise."
            raise Mistake(shown(right), cause)

    def won(say: Callable[[Board], str]) -> Callable[[Board], str]:
        return lambda board: say(board) if board.winner else describe(board)

    slips: Slips[Board] = {
        "It names the loser as the winner. After a win, board.turn is the player who lost.": won(
            lambda board: f"{NAMES[board.turn]} wins"
        ),
        "It calls every won game a draw.": won(lambda _: "a draw"),
        "It calls every full board a draw, but the last square can make a line.": won(
            lambda board: describe(board) if EMPTY in marks_of(board) else "a draw"
        ),
        "It never says that a game has ended. A finished game still has a board.turn.": (
            lambda board: f"{NAMES[board.turn]} to move"
        ),
        "It never says that a game is won.": won(
            lambda board: f"{NAMES[board.turn]} to move" if EMPTY in marks_of(board) else "a draw"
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


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def my_view(attempt: Attempt) -> None:
    try_view(attempt)


Click = tuple[Board, int]

_OLD = "an old message"


def my_click(attempt: Attempt) -> None:
    game = SimpleNamespace()

    def ask(case: Click) -> Any:
        nonlocal game
        board, square = case
        game = SimpleNamespace(board=board, message=_OLD if square % 2 else "")
        before = f"trial = SimpleNamespace(board={typed(board)}, message={game.message!r})"
        attempt.typed = f"{before}; {attempt.name}(trial, {square}); trial"
        attempt.call(board, game, square)
        return getattr(game, "board", None)

    def judge(case: Click, after: Any) -> None:
        (right, reason), message, cause = _clicked(*case), getattr(game, "message", None), ""
        if not (isinstance(after, Board) and after == right):
            expected = f"game.board is {shown(right)}"
        elif not isinstance(message, str):
            expected = f"game.message is {reason!r}"
            cause = f"A label can only show text, and this is of type {type(message).__name__}."
        elif _OLD in message or (_letters(reason) not in _letters(message) if reason else message):
            expected = f"game.message is {reason!r}"
            if _OLD in message:
                cause = "The old message is still there. Each click replaces it."
            elif reason:
                cause = "When the click ends, the message lacks the reason that play gave."
        else:
            return
        got = f"game.board is {shown(after)} and game.message is {shown(message)}"
        raise Mistake(expected, cause, got)

    slips: Slips[Click] = {
        "game.board never changes. A Board stays as it is, and its play gives a new one.": (
            lambda case: case[0]
        ),
        "It plays the square before the one that was clicked. play counts from 1, as they do.": (
            lambda case: _clicked(case[0], case[1] - 1)[0]
        ),
    }
    typed = cache(shown)
    cases = list(product(every_position(), [5, 1, 2, 3, 4, 6, 7, 8, 9]))
    cases += [(Board(), 0), (Board(), 10)]
    examine(attempt, cases, judge, slips, ask=ask, none_is_an_answer=True)


def _clicked(board: Board, square: int) -> tuple[Board, str]:
    try:
        return board.play(square), ""
    except InvalidMove as reason:
        return board, str(reason)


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
        "It blocks when it could win.": prefers(lambda wins, blocks: blocks or wins),
        "It plays as CROSSES would, whoever is on turn.": always(CROSSES),
        "It plays as NOUGHTS would, whoever is on turn.": always(NOUGHTS),
        "When it could win or block, it sometimes blocks.": prefers(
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
            cause = "" if answer is None else "The answer is a list of squares, even an empty one."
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
        "It gives only the first fork, and never more.": (lambda board: _forks(board)[:1]),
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
