from functools import cache, reduce
from itertools import islice

import pytest

from tests.support import oracle
from tests.support.helpers import played, random_game
from ttt import Board, InvalidBoard, TooLarge, forced_win, parse_board, solve, trace


def replies_that_hold(board):
    """Up to two moves after which the other player cannot win at once, by trying each pair."""

    def holds(after):
        return after.is_over or not any(after.play(move).winner for move in after.moves)

    return list(islice((move for move in board.moves if holds(board.play(move))), 2))


@cache
def shortest_by_brute_force(board):
    """The plies in the shortest win that never leaves a choice of reply, or 0 for none."""
    if any(board.play(move).winner for move in board.moves):
        return 1
    lengths = []
    for after in map(board.play, board.moves):
        if after.is_over or len(replies := replies_that_hold(after)) > 1:
            continue
        if not replies:
            return 3
        if rest := shortest_by_brute_force(after.play(replies[0])):
            lengths.append(2 + rest)
    return min(lengths, default=0)


def assert_replays(board, win):
    for ply in range(1, len(win), 2):
        assert replies_that_hold(reduce(Board.play, win[:ply], board)) in ([], [win[ply]]), board
    assert reduce(Board.play, win, board).winner == board.turn, board


def openings(marks, count):
    games = (random_game(Board((4, 4, 4)), seed) for seed in range(count))
    return [game[marks] for game in games if len(game) > marks]


@pytest.mark.slow
def test_on_3x3_it_finds_only_true_wins_and_misses_none():
    for board in map(parse_board, oracle.reachable()):
        win = forced_win(board)
        assert len(win) == shortest_by_brute_force(board), board
        if win:
            assert solve(board).winner == board.turn and solve(board).plies <= len(win)


@pytest.mark.parametrize(
    ("shape", "in_a_row", "games"),
    [
        ((1, 1), 1, 1),
        ((2, 3), 1, 2),
        ((1, 6), 2, 20),
        ((3, 3), 2, 5),
        ((1, 9), 3, 20),
        ((4, 4), 3, 6),
        pytest.param((3, 3, 3), 3, 12, marks=pytest.mark.slow),
        pytest.param((5, 5), 4, 30, marks=pytest.mark.slow),
        pytest.param((6, 6), 4, 4, marks=pytest.mark.slow),
    ],
)
def test_other_boards_against_brute_force(shape, in_a_row, games):
    boards = [b for seed in range(games) for b in random_game(Board(shape, in_a_row), seed)]
    wins = {board: forced_win(board) for board in boards}
    assert any(wins.values())
    for board, win in wins.items():
        assert len(win) == shortest_by_brute_force(board), board
        if win:
            assert_replays(board, win)
            if len(board.moves) <= 14:
                assert solve(board).winner == board.turn
    shortest_by_brute_force.cache_clear()


@pytest.mark.slow
def test_long_wins_in_the_large_cube_replay():
    wins = {board: forced_win(board) for board in openings(11, 60)}
    assert max(map(len, wins.values())) >= 15
    for board, win in wins.items():
        if win:
            assert_replays(board, win)


def test_a_player_under_threat_must_block_first():
    assert forced_win(parse_board("X.O .O. ..X"))[0] == 7  # The block makes two threats.
    assert forced_win(parse_board("X.. OO. .X.")) == ()  # It makes none, though 9 would make two.


def test_trace_counts_the_nodes_that_the_budget_counts():
    board = max(openings(10, 10), key=lambda board: len(forced_win(board)))
    nodes = trace(forced_win, board).nodes
    assert nodes > len(forced_win(board, max_nodes=nodes)) > 5
    with pytest.raises(TooLarge, match="max_nodes"):
        forced_win(board, max_nodes=nodes - 1)


def test_what_it_refuses():
    class Misere(Board):
        winner = property(lambda self: -Board.winner.fget(self))

    assert forced_win(played(1, 4, 2, 5, 3)) == ()
    with pytest.raises(InvalidBoard, match="ordinary rules"):
        forced_win(Misere())
    with pytest.raises(InvalidBoard, match="A Board is needed"):
        forced_win("XO. ... ...")
