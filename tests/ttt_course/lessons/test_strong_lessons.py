"""What lessons 8 and 9 say of their own code is true."""

from importlib.resources import files

import pytest

from tests.support.helpers import LESSONS, random_game
from tests.support.in_lesson import typed, variables_with_answers
from ttt import NOUGHTS


def test_bits_is_the_same_game_with_the_same_evaluation():
    names = "start, bits_of, square_in, fast_guess, slow_guess, my_score"
    variables = variables_with_answers(LESSONS[7], names)
    start, bits_of, square_in, fast_guess, slow_guess, my_score = typed(names, variables)[0]
    for seed in range(100):
        bits, boards = bits_of(start), random_game(start, seed)
        for board, after in zip(boards, [*boards[1:], None], strict=True):
            assert (bits.turn, bits.is_over, bits.winner) == (board.turn, not after, board.winner)
            assert (bits.last, bits.taken) == (bits_of(board).last, bits_of(board).taken)
            assert fast_guess(bits) == slow_guess(board) == my_score(board, [1, 4, 16])
            columns = {board.play(square_in(board, column)): column for column in bits.moves}
            assert len(columns) == len(board.moves)
            bits = after and bits.play(columns[after])


@pytest.mark.slow
def test_one_book_is_sound_one_loses_and_one_has_a_gap():
    code = "[my_flaw(cube, books[name].get) for name in ('green', 'red', 'blue')], cube"
    (sound, *flaws), cube = typed(code, variables_with_answers(LESSONS[8], code))[0]
    ends = []
    for moves in flaws:
        ends.append(cube)
        for move in moves:
            ends[-1] = ends[-1].play(move)
    assert sound is None and ends[0].winner == NOUGHTS and not ends[1].is_over


def test_the_book_is_as_long_as_the_lesson_says():
    moves = len(files("ttt.machines").joinpath("book.txt").read_text().splitlines())
    assert f"only {moves:,} moves" in LESSONS[8].read_text("utf-8")
