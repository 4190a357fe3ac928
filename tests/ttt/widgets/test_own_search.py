"""A student's own search, in the explorer and in a picture."""

from math import inf

import pytest

from tests.support import searches
from tests.support.helpers import find
from tests.support.searches import by_loop, look_ahead, pruning, spoilt
from ttt import Board, TextbookTree, TreeExplorer, TreePractice, draw_tree, parse_board, trace
from ttt.widgets.narration import sentence

ENDGAME = parse_board("XOX OO. .X.")
ALWAYS_MIN = spoilt(by_loop, "max(values) if", "min(values) if")


def sentences(explorer):
    return [sentence(step, explorer._replay) for step in explorer._replay.steps]


def test_the_sentences_say_what_the_students_code_did():
    never_cuts = spoilt(pruning, "beta = min(beta, best)", "pass")
    start = TextbookTree([3, [2, 9]])
    assert sentences(TreeExplorer(start, pruning))[2:] == [
        "Back from move 1, which returned 3. Your code now has α = 3 and β = +∞.",
        "Your search plays move 2, and calls pruning with α = 3 and β = +∞.",
        "Your search plays move 1, and calls pruning with α = 3 and β = +∞. "
        "The game is over, and it returns 2.",
        "Back from move 1, which returned 2. Your code now has α = 3 and β = 2.",
        "Your search returns 2 from here, without move 2.",
        "Back from move 2, which returned 2. It returns 3 from here.",
        "Done: your search returned 3. That is right.",
    ]
    assert "Back from move 1, which returned 2." in sentences(TreeExplorer(start, never_cuts))


def test_the_button_goes_to_the_first_mistake_and_only_a_wrong_search_has_it():
    explorer = TreeExplorer(ENDGAME, spoilt(by_loop, "min(values)", "max(values)"))
    (button := find(explorer, "First mistake")).click()
    assert "returned 1 and 0, and NOUGHTS chooses, so it should be 0." in explorer._story.value
    assert explorer._replay.steps[explorer.step].node.move == 6 and button.layout.display is None
    explorer._search.label = "minimax"
    assert button.layout.display == "none"
    explorer._search.label = "by_loop"
    assert "That is wrong" in sentences(explorer)[-1] and button.layout.display is None


@pytest.mark.parametrize(
    ("search", "depth", "ending"),
    [
        (searches.negamax, None, "That is right."),
        (searches.in_turns, None, "That is right."),
        (searches.remembering(), None, "That is right."),
        (look_ahead, 1, "taken on trust."),
        (lambda board: print(by_loop(board)), None, "neither a value nor a move."),
    ],
)
def test_every_step_of_other_styles_can_be_shown(search, depth, ending):
    explorer = TreeExplorer(ENDGAME.play(6), search, depth)
    for step in range(len(sentences(explorer))):
        explorer.step = step
        assert explorer._image.value
    assert sentences(explorer)[-1].endswith(ending)


def test_arguments_that_cannot_be_known_are_asked_for():
    def flagged(board, maximising):
        return by_loop(board)

    with pytest.raises(ValueError, match=r"lambda board: flagged\(board, maximising=\.\.\.\)"):
        TreeExplorer(ENDGAME, flagged)
    assert TreeExplorer(ENDGAME, search=lambda board: flagged(board, maximising=True))
    with pytest.raises(ValueError, match="no parameter called depth"):
        TreeExplorer(Board(), by_loop, 2)
    with pytest.raises(ValueError, match="minimax or alphabeta"):
        TreePractice(ENDGAME, by_loop)


def test_a_picture_has_the_students_values_and_marks_only_a_mistake(pyplot):
    def frames(ax):
        return [patch for patch in ax.patches if not patch.get_fill()]

    ax = draw_tree(trace(ALWAYS_MIN, ENDGAME))
    assert [text.get_text() for text in ax.texts if text.get_color() == "#c01c28"] == ["−1"]
    assert len(frames(ax)) == 1 and "First mistake, at the root" in ax.texts[0].get_text()
    right = draw_tree(trace(pruning, ENDGAME, -inf, inf), windows=True)
    assert not frames(right) and "α: −∞→0\nβ: +∞" in [text.get_text() for text in right.texts]


def test_a_strategys_leaves_show_who_won_and_not_what_was_returned(pyplot):
    def games(board):
        return sum(games(board.play(move)) for move in board.moves[:1]) or 1

    shown = [t.get_text() for t in draw_tree(trace(games, ENDGAME.play(7)), values="leaves").texts]
    assert "−1" in shown and "+1" not in shown and "untried" not in shown


def test_a_sign_that_may_be_wrong_is_not_simply_approved():
    last = sentences(TreeExplorer("XO. O.X OXX", spoilt(by_loop, "board.winner", "-board.winner")))
    assert "only if it is meant as the value for NOUGHTS" in last[-1]
