"""working gives the student's answer once it has passed, and never lends the kit's to a check."""

import pytest

from tests.support.answering import answer, model_source, run
from ttt import Board, TextbookTree, parse_board, trace
from ttt_course import check, tournament, working
from ttt_course.checking.watching import Watcher
from ttt_course.lessons import EXERCISES, STAND_INS

STUB = "from ttt_course import working\ndef {}(*_): raise NotImplementedError\n".format


def test_the_answer_runs_from_when_it_passes_until_it_is_written_again(capsys):
    mine = answer("my_square")
    assert working(mine) is not mine and working(mine)(1, 1, 1) == 14
    assert check(mine) and working(mine) is mine
    again = answer("my_square", "+ 1", "")
    assert working(again) is not again and not check(again) and working(again)(0, 0, 0) == 1
    stand_in = "Running the kit's stand-in, until my_square passes its check."
    lines = [stand_in, stand_in, "Running your my_square.", stand_in, stand_in]
    assert capsys.readouterr().out.splitlines() == lines


def test_a_pass_is_lost_when_the_same_function_fails():
    cells = run("first = 1\ndef my_square(a, b, c): return 9 * a + 3 * b + c + first")
    assert check(mine := cells["my_square"]) and working(mine) is mine
    cells["first"] = 0
    assert not check(mine) and working(mine) is not mine


def test_cases_of_the_students_own_are_no_pass():
    mine = answer("my_square", "+ 1", "")
    assert check(mine, cases=[(0, 0, 0)], expected=[0]) and working(mine) is not mine


def test_an_answer_is_known_by_its_name_in_the_cell():
    cells = """
        from ttt_course import check, working
        my_square = lambda a, b, c: 9 * a + 3 * b + c + 1
        check(my_square)
        is_mine = working(my_square) is my_square
    """
    assert run(cells)["is_mine"]


@pytest.mark.parametrize("wrong", [len, 14, "my_square", None])
def test_what_is_no_exercise_is_refused(wrong):
    with pytest.raises(ValueError, match=r"as in working\(my_winner\)"):
        working(wrong)


@pytest.mark.parametrize("name", EXERCISES)
def test_no_stand_in_runs_inside_a_check(name):
    lent = f"lent = working({name})\ndef {name}(*given): return lent(*given)"
    report = check(run(STUB(name), lent)[name], exercise=name)
    assert f"uses the kit's stand-in for {name}," in repr(report)
    assert report.status == "failed" and report.reason == "wrong answer"


@pytest.mark.parametrize(
    "source",
    [
        "my_square = working(my_square)",
        "def my_square(*place): return working(my_square)(*place)",
        "def my_square(a, b, c, lent=working(my_square)):\n try: return lent(a, b, c)\n"
        " except: return 9 * a + 3 * b + c + 1",
    ],
)
def test_nor_does_one_that_is_reached_in_another_way(source):
    report = check(run(STUB("my_square"), source)["my_square"], exercise="my_square")
    assert "uses the kit's stand-in" in repr(report)


def test_the_advice_for_a_helper_that_is_a_stand_in_works():
    source = model_source("my_score")
    lent = source.replace("= my_features(board)", "= working(my_features)(board)")
    report = check(run(lent, STUB("my_features"))["my_score"])
    assert "Write my_features yourself, and use it by that name" in repr(report)
    assert check(run(source)["my_score"])


def test_a_stand_in_plays_in_a_tournament_and_is_traced_as_a_search():
    cells = run(STUB("my_best_move"), STUB("my_minimax"))
    players = [working(cells["my_best_move"]), lambda board: board.moves[0]]
    standings = tournament(players, Board().play(1).play(5), games=1, seconds=10)
    assert standings.points["stand_in_for_my_best_move"] == 1.5
    record = trace(working(cells["my_minimax"]), TextbookTree([[3, 12], [2, 4]]))
    assert (record.value, record.nodes) == (3, 7)


# These do their job, but not in the way that their exercise asks for.
NOT_AS_ASKED = {"my_orders": "a recursion", "my_alphabeta": "cuts could not be judged"}


@pytest.mark.end_to_end
@pytest.mark.parametrize("name", EXERCISES)
def test_each_stand_in_does_what_its_exercise_asks(name, monkeypatch):
    monkeypatch.setattr(Watcher, "_note_borrowing", lambda *_: None)
    report = check(STAND_INS[name], exercise=name)
    assert NOT_AS_ASKED[name] in repr(report) if name in NOT_AS_ASKED else report, report


def test_the_stand_in_for_alpha_beta_shows_its_cuts():
    record = trace(STAND_INS["my_alphabeta"], parse_board("XOX OO. .X."), -9, 9)
    assert (record.value, record.nodes) == (0, 10)
