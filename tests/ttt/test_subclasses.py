"""A subclass's `winner` and `moves` are the rules, in whatever style they are written."""

import copy
import pickle
from functools import cached_property, reduce

import pytest

from tests.support.games import true_value
from tests.support.helpers import random_game
from ttt import (
    CROSSES,
    NO_WINNER,
    NOUGHTS,
    Board,
    GameWidget,
    InvalidBoard,
    InvalidMove,
    alphabeta,
    build_tree,
    minimax,
    play_console,
)
from ttt.tree import nodes_of

ROWS_AND_COLUMNS = [(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9)]


def owner(board, *groups):
    for group in groups:
        marks = {int(board.cells.flat[square - 1]) for square in group}
        if marks in ({CROSSES}, {NOUGHTS}):
            return marks.pop()
    return NO_WINNER


class FourCorners(Board):
    @property
    def winner(self):
        return owner(self, (1, 3, 7, 9)) or super().winner


class NoDiagonals(Board):
    @property
    def winner(self):
        return owner(self, *ROWS_AND_COLUMNS)


class Cached(Board):
    @cached_property
    def winner(self):
        return owner(self, *ROWS_AND_COLUMNS)


class Mixin:
    winner = property(lambda self: owner(self, *ROWS_AND_COLUMNS))


class Mixed(Mixin, Board):
    pass


class NoCentre(Board):
    @property
    def moves(self):
        return (square for square in super().moves if square != 5)


class NoughtsWinDraws(Board):
    @property
    def winner(self):
        return (super().winner or NOUGHTS) if self.is_over else NO_WINNER


class StuckLoses(NoCentre):
    @property
    def winner(self):
        return super().winner or (NO_WINNER if list(self.moves) else -self.turn)


def after(kind, *squares):
    return reduce(lambda board, square: board.play(square), squares, kind())


def test_a_new_way_to_win_ends_the_game():
    board = after(FourCorners, 1, 2, 3, 4, 7, 5, 9)
    assert (board.winner, board.is_over, board.moves, board.winning_line) == (CROSSES, True, (), ())
    with pytest.raises(InvalidMove, match="The game is over: CROSSES wins"):
        board.play(6)


@pytest.mark.parametrize("kind", [NoDiagonals, Cached, Mixed])
def test_a_line_that_does_not_win_does_not_end_the_game(kind):
    board = after(kind, 1, 2, 5, 3, 9)
    assert (board.winner, board.is_over, board.moves) == (NO_WINNER, False, (4, 6, 7, 8))
    assert board.winning_line == () and "NOUGHTS to move" in repr(board)
    won = after(lambda: board, 4, 7, 6, 8)
    for same in (won, pickle.loads(pickle.dumps(won)), copy.deepcopy(won)):
        assert (same.winner, same.winning_line) == (CROSSES, (7, 8, 9))


def test_only_its_own_moves_can_be_played_and_the_game_ends_with_them():
    with pytest.raises(InvalidMove, match="Square 5 cannot be played"):
        NoCentre().play(5)
    board = after(NoCentre, 1, 2, 3, 4, 6, 7, 8, 9)
    assert (board.is_over, board.winner) == (True, NO_WINNER)


def test_state_that_is_set_after_a_question_still_counts():
    class Adjacent(Board):
        last = None

        def play(self, square):
            board = super().play(square)
            if not board.is_over:
                board.last = square
            return board

        @property
        def moves(self):
            return [s for s in super().moves if self.last is None or abs(s - self.last) == 1]

    class Resigning(Board):
        resigned = NO_WINNER
        winner = property(lambda self: -self.resigned)

    assert after(Adjacent, 2, 1).is_over and alphabeta(Adjacent()).value == true_value(Adjacent())
    board = Resigning()
    assert board.moves and not board.is_over
    board.resigned = CROSSES
    assert board.is_over and not board.moves


def test_moves_may_try_a_move():
    class NoWinning(Board):
        moves = property(
            lambda self: [s for s in Board.moves.fget(self) if not self.play(s).winner]
        )

    assert after(NoWinning, 1, 4, 2, 5).moves == [6, 7, 8, 9]


@pytest.mark.parametrize("member", ["winner", "moves"])
@pytest.mark.parametrize("use", [lambda board: board.play(1), play_console, GameWidget])
def test_a_forgotten_property_is_named(member, use):
    with pytest.raises(InvalidBoard, match=f"Mine.{member} is a method.*@property"):
        use(type("Mine", (Board,), {member: lambda self: 0})())


def test_winner_may_ask_whether_the_game_is_over():
    assert after(NoughtsWinDraws, 1, 2, 3, 5, 4, 6, 8, 7, 9).winner == NOUGHTS
    assert after(NoughtsWinDraws, 1, 4, 2, 5, 3).winner == CROSSES
    assert after(StuckLoses, 1, 2, 3, 4, 6, 7, 8, 9).winner == NOUGHTS


@pytest.mark.parametrize("kind", [FourCorners, NoDiagonals, NoCentre, NoughtsWinDraws, StuckLoses])
def test_every_search_plays_by_them(kind):
    board = after(kind, 1, 2, 3, 4)
    for search in (minimax, alphabeta):
        assert search(board).value == true_value(board)
    assert len(list(nodes_of(build_tree(board)))) == minimax(board).nodes


def test_no_diagonals_goes_on_until_a_row_a_column_or_a_full_board():
    for seed in range(100):
        *before, last = random_game(NoDiagonals(), seed)
        assert not any(board.winner for board in before) and (last.winner or last.cells.all())


@pytest.mark.parametrize(
    ("kind", "squares"), [(FourCorners, "1234759"), (NoDiagonals, "125394768")]
)
def test_the_console_and_the_widget_play_by_them(kind, squares, capsys):
    expected, game = after(kind, *map(int, squares)), GameWidget(kind())
    assert play_console(kind(), typed=list(squares)) == expected
    assert "CROSSES wins" in capsys.readouterr().out
    for square in squares:
        game.play(int(square))
    assert game.board == expected and "CROSSES wins" in game._status.value


def test_moves_is_asked_once_a_ply_and_each_caller_gets_its_own_list():
    asked = []

    class Listed(Board):
        @property
        def moves(self):
            asked.append(self)
            return list(super().moves)

    boards = random_game(Listed(), 0)
    assert len(asked) == len(set(asked)) >= len(boards) - 1
    board = Listed()
    for _ in range(2):
        board.moves.clear()
        assert board.moves == [*range(1, 10)] and board.play(1).moves == [*range(2, 10)]


@pytest.mark.parametrize("slots", [{}, {"__slots__": ("banned",)}])
def test_moves_follows_state_that_is_changed_in_place(slots):
    def moves(self):
        return [s for s in Board.moves.fget(self) if s not in getattr(self, "banned", ())]

    board = type("Banning", (Board,), {"moves": property(moves), **slots})()
    assert 5 in board.moves
    board.banned = []
    assert 5 in board.moves
    board.banned.append(5)
    assert 5 not in board.moves and 5 not in board.play(1).moves
