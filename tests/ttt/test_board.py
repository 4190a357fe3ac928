import copy
import gc
import pickle
from itertools import product

import numpy as np
import pytest

from tests.support import oracle
from tests.support.helpers import played, random_game
from ttt import (
    CROSSES,
    NO_WINNER,
    NOUGHTS,
    Board,
    InvalidBoard,
    InvalidMove,
    TooLarge,
    check_for_winner,
    display_board,
    parse_board,
)
from ttt.squares.geometry import geometry_of


def test_all_19683_fillings_against_the_oracle():
    for text in map("".join, product("XO.", repeat=9)):
        cells = np.array([oracle.VALUE[sign] for sign in text]).reshape(3, 3)
        # Where both have a line, CROSSES is promised, and is the larger number.
        assert check_for_winner(cells) == max(oracle.owners(text), default=NO_WINNER), text


@pytest.mark.parametrize(
    ("shape", "in_a_row", "lines", "symmetries"),
    [
        ((3, 3), None, 8, 8),
        ((4, 4), None, 10, 8),
        ((4, 4), 3, 24, 8),
        ((3, 4), None, 14, 4),
        ((3, 3, 3), None, 49, 48),
        ((4, 4, 4), None, 76, 48),
        ((1, 5), 3, 3, 2),
        ((2, 2), 1, 4, 8),
    ],
)
def test_lines_and_symmetries_follow_from_the_shape(shape, in_a_row, lines, symmetries):
    board = Board(shape, in_a_row)
    assert len(board.lines) == lines
    assert len(geometry_of(shape, board.in_a_row).symmetries) == symmetries
    every_line = set(map(frozenset, board.lines))
    for image in geometry_of(shape, board.in_a_row).symmetries:
        assert {frozenset(image[s - 1] + 1 for s in line) for line in board.lines} == every_line


@pytest.mark.parametrize("start", [Board((3, 4)), Board((4, 4), 3), Board((4, 4, 4))])
def test_play_agrees_with_reading_the_lines(start):
    for seed in range(20):
        for board in random_game(start, seed):
            totals = [sum(board.cells.flat[s - 1] for s in line) for line in board.lines]
            winners = {total // board.in_a_row for total in totals if abs(total) == board.in_a_row}
            assert {board.winner} == (winners or {NO_WINNER}) == {check_for_winner(board)}


def test_a_win_on_the_last_square_is_a_win():
    board = parse_board("XOO XOX .XO").play(7)
    assert (board.winner, board.winning_line, board.moves) == (CROSSES, (1, 4, 7), ())


def test_a_line_inside_one_layer_wins():
    assert played(1, 10, 2, 11, 3, shape=(3, 3, 3)).winner == CROSSES


def test_cells_are_read_only_and_so_is_the_board():
    board = played(5)
    assert (board.cells.dtype, board.cells.shape) == (np.int16, (3, 3))
    with pytest.raises(ValueError):
        board.cells[0, 0] = 1
    with pytest.raises(ValueError):
        board.cells.flags.writeable = True
    for name in ("cells", "turn", "winner", "moves", "anything"):
        with pytest.raises(AttributeError):
            setattr(board, name, 1)


def test_boards_are_values():
    board = played(1, 2, 3)
    assert len({board, played(3, 2, 1), copy.deepcopy(board), parse_board("XOX......")}) == 1
    assert Board() != Board(first=NOUGHTS)
    assert Board((4, 4)) != Board((4, 4), 3) != Board((2, 8), 3)
    assert played(5, first=NOUGHTS).cells[1, 1] == NOUGHTS
    won = played(1, 4, 2, 5, 3)
    assert pickle.loads(pickle.dumps(won)).winning_line == (1, 2, 3)


@pytest.mark.parametrize(
    ("square", "cause"),
    [(1, "taken"), (0, "outside"), (-1, "outside"), (10**5000, "outside")]
    + [(value, "whole number") for value in (2.0, "2", True, None, [2])],
    ids=range(9),
)
def test_illegal_moves_name_their_cause(square, cause):
    played(1, 2)  # A remembered 2 must not let 2.0 through.
    with pytest.raises(InvalidMove, match=cause):
        played(1).play(square)


def test_no_move_follows_the_end_and_numpy_integers_are_moves():
    with pytest.raises(InvalidMove, match="over: CROSSES wins"):
        played(1, 4, 2, 5, 3, 9)
    assert played(np.int8(5)) == played(5)


@pytest.mark.parametrize(
    "arguments", [(3,), ((3,),), ((3, 0),), ("33",), ((3, 3), 4), ((3, 3), 3, 0)]
)
def test_impossible_boards_are_refused(arguments):
    with pytest.raises(InvalidBoard):
        Board(*arguments)


def test_the_size_limit():
    assert len(Board((16, 16)).moves) == 256
    with pytest.raises(TooLarge, match="256"):
        Board((16, 17))


@pytest.mark.parametrize("bad", ["XO.", [1, 0], [[1, 0], [0]], [[2, 0], [0, 0]], [["X"]], None])
@pytest.mark.parametrize("function", [check_for_winner, display_board])
def test_arrays_that_are_not_boards_are_refused(function, bad):
    with pytest.raises(InvalidBoard):
        function(bad)


@pytest.mark.parametrize("convert", [lambda b: b, np.array, lambda b: b.cells.tolist()])
def test_display_board(convert, capsys):
    display_board(convert(played(1, 5)))
    rule = "-------------\n"
    assert capsys.readouterr().out == rule + rule.join(
        ["| X | 2 | 3 |\n", "| 4 | O | 6 |\n", "| 7 | 8 | 9 |\n", ""]
    )


def test_layers_stand_side_by_side_within_80_columns():
    lines = str(Board((4, 4, 4))).splitlines()
    assert lines[0].count("Layer") == 4 and max(map(len, lines)) <= 80


def test_moves_on_a_large_board_are_not_remembered():
    def alive():
        gc.collect()
        return sum(type(thing) is Board for thing in gc.get_objects())

    before = alive()
    made = sum(len(random_game(Board((4, 4, 4)), seed)) for seed in range(20))
    assert made > 300 and alive() == before
