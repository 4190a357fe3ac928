"""What lessons 8 and 9 say of their own code is true."""

import ast
import re

import pytest

from tests.support.helpers import LESSONS, random_game
from tests.support.in_lesson import cells_of, typed, variables_with_answers
from ttt import NOUGHTS
from ttt_course import tournament
from ttt_course.syllabus import answers_to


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


def test_a_file_made_as_the_lesson_says_plays_and_takes_a_win_on_the_spot(tmp_path):
    cells = [cell.source for cell in cells_of(LESSONS[7])]
    (brief,) = [source for source in cells if "For a class contest" in source]
    whole, own = (re.findall(r"`(\w+)`", step) for step in re.findall(r"\n[23]\. .*", brief))
    pasted = [next(c for c in cells if re.search(rf"(def|class) {n}\b", c)) for n in whole]
    snippet = re.search(r"```python\n(.*?)```", brief, re.DOTALL)[1]
    parts = ast.parse(answers_to(LESSONS[7]).read_text("utf-8") + snippet).body
    pasted += [ast.unparse(part) for part in parts if getattr(part, "name", "") in own]
    pasted += re.findall(r"\n4\. the line `(.*?)`", brief)
    (tmp_path / "ada.py").write_text("\n".join([cells[1], *pasted]), "utf-8")

    can_win = typed("middle_game", variables_with_answers(LESSONS[7], "middle_game"))[0]
    players = [tmp_path / "ada.py", lambda board: 37]
    game = tournament(players, can_win, games=1, seconds=10).games[0]
    assert (game.moves, game.forfeits) == ((37,), {})


@pytest.mark.slow
def test_one_book_is_sound_one_loses_and_one_has_a_gap():
    code = "[my_flaw(cube, book.get) for book in (green, red, blue)], cube"
    (sound, *flaws), cube = typed(code, variables_with_answers(LESSONS[8], code))[0]
    ends = []
    for moves in flaws:
        ends.append(cube)
        for move in moves:
            ends[-1] = ends[-1].play(move)
    assert sound is None and ends[0].winner == NOUGHTS and not ends[1].is_over
