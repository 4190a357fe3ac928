"""Where a check samples, its cases catch an answer that is blind to one line, or to one edge."""

import random
from functools import cache
from itertools import product

import pytest

from tests.support.in_lesson import lesson_of, variables_for
from tools.choose_cases import PLAYERS, UPRIGHT, edges_of, full_lines, mean, safe, threats
from ttt import CHANCE, Board, open_lines, parse_board
from ttt.machines.threats import winning_squares
from ttt_course import check
from ttt_course.lessons import your_own_game
from ttt_course.lessons.shared import games
from ttt_course.lessons.shared.chosen import ConnectFour, chosen_for

pytestmark = pytest.mark.slow

safe, edges_of, open_lines = cache(safe), cache(edges_of), cache(open_lines)


@cache
def seen_through(board, player):
    """Each square on which the player could win now, with the lines that show it."""
    return {square: full_lines(board, square, player) for square in threats(board, player)}


def champion(board, blind_to=None, choose=min):
    """Right, unless it is blind to one (shape, line, player, whether that is on turn)."""

    def sees(player):
        for square, lines in seen_through(board, player).items():
            if [(board.shape, line, player, player == board.turn) for line in lines] != [blind_to]:
                yield square

    wins, blocks = list(sees(board.turn)), list(sees(-board.turn))
    if not wins and not blocks and seen_through(board, -board.turn):
        return choose(board.moves)
    return choose(wins or set(blocks) & set(safe(board)) or safe(board) or board.moves)


def test_the_checks_game_of_chance_is_the_lessons():
    def unfolded(position):
        if position.is_over:
            return position.winner
        odds = [position.chance(move) for move in position.moves if position.turn == CHANCE]
        return position.turn, odds, {m: unfolded(position.play(m)) for m in position.moves}

    board = parse_board("XO. .X. ..O")
    page = variables_for(lesson_of("my_expectiminimax"), "Careless")
    assert unfolded(page["Careless"](board)) == unfolded(games.Careless(board))


def test_the_checks_short_way_to_the_safe_moves_agrees_with_playing_them():
    for board in chosen_for("champion"):
        assert threats(board, board.turn) or your_own_game._safe(board) == safe(board)


@pytest.mark.parametrize("start", UPRIGHT, ids=lambda start: str(start.shape))
def test_a_champion_that_is_blind_to_one_win_or_one_threat_goes_wrong(start):
    boards = [board for board in chosen_for("champion") if board.shape == start.shape]
    right = {board: threats(board, board.turn) or safe(board) or board.moves for board in boards}
    columns = start.shape[1]
    for spot, choose in product(
        product([start.shape], start.lines, PLAYERS, (True, False)), (min, max)
    ):
        if all(champion(board, spot, choose) in right[board] for board in boards):
            # A gap in the top row is all but always the first move, and one in the bottom row
            # the last, so a player who takes that move does block there.
            _, line, _, is_win = spot
            at_the_top = line[-1] <= columns or line[:2] == (1, 1 + columns)
            at_the_bottom = line[0] > start.cells.size - columns
            assert not is_win and (at_the_top if choose is min else at_the_bottom), spot


def test_check_fails_the_champion_that_misses_upright_lines_in_the_last_column():
    assert check(champion, exercise="my_champion")
    for player, is_win in product(PLAYERS, (True, False)):
        spot = ((6, 7), (7, 14, 21, 28), player, is_win)
        report = check(lambda board, spot=spot: champion(board, spot), exercise="my_champion")
        assert "ConnectFour((6, 7), 4)" in repr(report)


def sampler(board, playouts):
    if playouts < 50:
        return random.choice(board.moves)
    return max(board.moves, key=lambda move: board.turn * mean(board.play(move)))


EDGES = [
    "every move loses at once",
    "the one move loses",
    "the last square wins",
    "the last square draws",
]


@pytest.mark.parametrize(
    ("name", "right", "edge"),
    [("my_sampler", sampler, edge) for edge in [*EDGES[:1], *EDGES[2:], "every playout loses"]]
    + [("my_champion", champion, edge) for edge in [*EDGES, "every safe move loses later"]],
)
@pytest.mark.parametrize("player", PLAYERS)
def test_an_answer_that_has_no_move_at_one_edge_fails(name, right, edge, player):
    def blind(board, *rest):
        is_there = edge in edges_of(board) and (board.turn == player or "last square" in edge)
        return None if is_there else right(board, *rest)

    assert "Came back: None" in repr(check(blind, exercise=name))


def test_the_sampler_meets_a_win_on_every_line_and_four_in_a_row():
    assert check(sampler, exercise="my_sampler")
    boards = chosen_for("sampler")
    won = {(board.play(move).winning_line, board.turn) for board in boards for move in board.moves}
    assert won >= set(product(Board().lines, PLAYERS))
    assert {type(board) for board in boards if board.in_a_row == 4} == {Board, ConnectFour}


@pytest.mark.parametrize("shape", [(3, 3, 3), (4, 4), (4, 4, 4)])
def test_the_evaluations_meet_a_win_and_a_threat_that_only_one_line_shows(shape):
    met, lines_there = set(), Board(shape).lines
    for board in (board for board in chosen_for("evaluations") if board.lines == lines_there):
        is_win = bool(winning_squares(board, board.turn))
        squares = seen_through(board, board.turn if is_win else -board.turn)
        if len(lines := sum(squares.values(), [])) == 1:
            met.add((lines[0], is_win))
    assert met == set(product(lines_there, (True, False)))


def test_check_fails_an_evaluation_that_is_blind_to_one_line_of_the_large_cube():
    def my_evaluation(board):
        if board.winner:
            return 1000 * board.winner
        wins = (
            seen_through(board, board.turn).values() if winning_squares(board, board.turn) else ()
        )
        return 500 * board.turn if any(w != [(4, 23, 42, 61)] for w in wins) else open_lines(board)

    assert "to block" in repr(check(my_evaluation))
