from functools import cache

import pytest

from tests.support import oracle
from tests.support.helpers import played, random_game
from ttt import CROSSES, NO_WINNER, NOUGHTS, Board, parse_board, solve
from ttt.machines.hints import can_solve, exact_hints


@pytest.mark.slow
def test_every_3x3_position():
    for text in oracle.reachable():
        assert solve(parse_board(text)) == oracle.solution(text), text


@pytest.mark.parametrize(
    ("start", "free"),
    [(Board((3, 4)), 12), (Board((4, 4)), 9), (Board((4, 4), 3), 10), (Board((2, 2, 3), 3), 9)],
)
@pytest.mark.slow
def test_larger_boards_against_brute_force(start, free):
    @cache
    def brute_force(board):
        if board.is_over:
            return board.winner, 0, ()
        return oracle.best_play(
            board.turn, {m: brute_force(board.play(m))[:2] for m in board.moves}
        )

    boards = [b for seed in range(20) for b in random_game(start, seed) if len(b.moves) <= free]
    assert len(boards) > 40
    for board in boards:
        assert solve(board) == brute_force(board), board


@pytest.mark.parametrize("start", [Board((3, 3, 3)), Board((4, 4)), Board((4, 4), 3)])
@pytest.mark.slow
def test_a_solution_is_the_best_of_its_childrens(start):
    for seed in range(4):
        for board in random_game(start, seed)[:-1]:
            results = {move: solve(board.play(move))[:2] for move in board.moves}
            assert solve(board) == oracle.best_play(board.turn, results), board


def test_known_results():
    assert solve(Board((3, 3, 3))) == (CROSSES, 7, (14,))
    for opening in set(range(1, 28)) - {14}:
        assert solve(played(opening, shape=(3, 3, 3)))[:2] == (NOUGHTS, 9)
    assert solve(Board((4, 4))) == (NO_WINNER, 16, tuple(range(1, 17)))
    assert solve(Board((4, 4), 3))[:2] == (CROSSES, 5)
    assert solve(Board((3, 4)))[:2] == (CROSSES, 7)
    assert solve(Board((3, 4), first=NOUGHTS))[:2] == (NOUGHTS, 7)


def test_hints():
    labels = {6: "win in 3", 8: "win in 1", 9: "win in 1"}
    assert exact_hints(parse_board("XXO OX. O..")) == labels
    assert exact_hints(parse_board("XOX OO. .X.")) == {6: "draw", 7: "loss in 2", 9: "loss in 2"}
    assert can_solve(Board((3, 3, 3))) and not can_solve(Board((5, 5), 4))
    assert exact_hints(Board((4, 4, 4))) is None
