"""What the explorer and the practice say, held against a plain minimax and a plain alpha-beta."""

import io
import random
import re
from functools import cache
from html import unescape
from math import inf

import pytest
from PIL import Image

from tests.support import oracle
from tests.support.games import ConnectFour, Nim, Odd, ragged_tree, true_value
from tests.support.helpers import find, played
from ttt import (
    NOUGHTS,
    Board,
    TextbookTree,
    TreeExplorer,
    TreePractice,
    alphabeta,
    minimax,
    open_lines,
    outcome,
    parse_board,
)
from ttt.tree import nodes_of
from ttt.widgets.narration import sentence
from ttt.widgets.questions import questions_of
from ttt.widgets.step_pictures import StepPictures
from ttt.widgets.steps import Replay

TEXTBOOK = TextbookTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
NUMBER = r"([+−]?(?:∞|[\d.]*\d))"
SIDES = {"MAX": 1, "MIN": -1}
search_text = cache(re.search)  # The same few sentences come up a great many times.


def number(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


def holds(value, bound, claimed):
    claimed = number(claimed)
    return {"at least ": value >= claimed, "at most ": value <= claimed, None: value == claimed}[
        bound
    ]


def check_every_claim(position, search, depth=None, **options):
    """Read each sentence clause by clause. A clause that is not understood fails the test."""
    replay = Replay(position, search, depth, **options)
    evaluate = replay.evaluate

    @cache
    def worth(path):
        return true_value(path[-1].board, (depth or 99) - len(path) + 1, evaluate)

    @cache
    def sure_of(path, side):
        """The most that a side can get by turning off the path at an earlier move."""
        return max(
            (
                side * worth((*path[:ply], sibling))
                for ply in range(1, len(path))
                for sibling in path[ply - 1].children[: path[ply - 1].children.index(path[ply])]
                if path[ply - 1].turn == side
            ),
            default=-inf,
        )

    for step in replay.steps:
        text, path, node = sentence(step, replay), step.path, step.node
        me = node.turn
        heard = [me * worth((*path, child)) for child in node.children[: step.heard]]

        def claim(pattern):
            nonlocal text
            found = search_text(pattern, text)
            text = text.replace(found[0], "", 1) if found else text
            return found

        if found := claim(r"(MAX|MIN) tries move (.+?), and"):
            assert (SIDES[found[1]], found[2]) == (path[-2].turn, str(node.move))
        if found := claim(r"now (MAX|MIN) has (\d+) moves? to try"):
            assert (SIDES[found[1]], int(found[2])) == (me, len(list(node.board.moves)))
        if found := claim(
            r"the game is over( \((CROSSES wins|NOUGHTS wins|a draw)\))?|this is a leaf"
        ):
            assert node.board.is_over
            assert found[2] in (
                None,
                {1: "CROSSES wins", -1: "NOUGHTS wins"}.get(node.board.winner, "a draw"),
            )
        if claim("the search looks no deeper"):
            assert len(path) - 1 == depth and not node.board.is_over
        if found := claim(
            r": (\d+) for a win, and (\d+) for the free squares?, in favour of (\w+)"
        ):
            assert SIDES[found[3]] * (int(found[1]) + int(found[2])) == worth(path)
        if found := claim(rf"(?:so it scores|open to MAX, less those open to MIN:) {NUMBER}"):
            assert number(found[1]) == worth(path)
        # Only a value that no depth has cut short is what a node "is worth".
        is_guess = depth and any(not (n.children or n.board.is_over) for n in nodes_of(node))
        worth_or_score = "scores" if is_guess else "is worth"
        if found := claim(rf"Move (.+) {worth_or_score} (at least |at most )?{NUMBER}(?=, [nt])"):
            assert found[1] == str(node.children[step.heard - 1].move)
            assert holds(me * heard[-1], found[2], found[3])
        if found := claim(r"the best yet for (\w+)"):
            assert SIDES[found[1]] == me and heard[-1] > max(heard[:-1], default=-inf)
        if found := claim(r"no better for (\w+) than an earlier move"):
            assert SIDES[found[1]] == me and heard[-1] <= max(heard[:-1])
        if found := claim(rf"so (α rises|β falls) to {NUMBER}"):
            assert (found[1] == "α rises") == (me == 1)
            assert sure_of(path, me) < me * number(found[2]) <= heard[-1]
        if found := claim(
            rf"no better than [αβ] = {NUMBER}, which (\w+) is already sure of "
            r"(higher up|from an earlier move here)"
        ):
            source = sure_of(path, me) if found[3] == "higher up" else max(heard[:-1])
            assert SIDES[found[2]] == me and heard[-1] <= me * number(found[1]) == source
        if found := claim(
            rf"no moves are left, so this node {worth_or_score} (at least |at most )?{NUMBER}"
        ):
            assert len(heard) == len(list(node.board.moves)) and holds(worth(path), *found.groups())
        made = "score" if is_guess else "worth"
        if found := claim(rf"Cut: (\w+) can make this node {made} (at least |at most ){NUMBER}"):
            assert SIDES[found[1]] == me and holds(worth(path), found[2], found[3])
        if found := claim(
            rf"but (\w+) is already sure of [αβ] = {NUMBER} higher up "
            "and gains nothing by coming here"
        ):
            assert SIDES[found[1]] == -me
            assert -me * worth(path) <= -me * number(found[2]) == sure_of(path, -me)
        if found := claim(r"so moves? (.+) need not be tried"):
            assert found[1].count(", ") + 1 == len(list(node.board.moves)) - len(heard)
        done = ", but the depth cut the search short. As far as it looked," if is_guess else ":"
        if found := claim(
            rf"Done{done} the root {worth_or_score} {NUMBER}, and (\w+) plays (.+)\."
        ):
            (child,) = [child for child in node.children if str(child.move) == found[3]]
            assert number(found[1]) == worth(path) == worth((*path, child))
        claim("We start at the root, and|so it counts the lines")
        assert not re.search(r"\w", text), sentence(step, replay)
    assert replay.steps[-1].visited == search(position, depth, evaluate=evaluate, **options).nodes


def with_free_squares(*counts):
    return [parse_board(text) for text in oracle.unfinished() if text.count(".") in counts]


@pytest.mark.end_to_end
def test_every_sentence_in_all_positions_with_five_or_six_free_squares():
    boards = with_free_squares(5, 6)
    assert len(boards) == 1008
    for board in boards:
        check_every_claim(board, alphabeta)


@pytest.mark.parametrize("search", [minimax, alphabeta])
def test_every_sentence_on_other_games_and_under_a_depth(search):
    for position in [*map(ragged_tree, range(60)), *map(Odd, range(10)), Nim(6)]:
        check_every_claim(position, search)
    for board in [parse_board("XX. O.O ..."), *with_free_squares(5)[::70]]:
        check_every_claim(board, search)
        check_every_claim(board, search, 3)
    check_every_claim(played(1, 2, 5), alphabeta, ordered=True)


def story(widget):
    return unescape(widget._story.value)


def test_the_explorer_steps_both_ways_and_stops_at_the_ends():
    explorer = TreeExplorer("XOX OO. .X.")
    start = (story(explorer), explorer._image.value)
    find(explorer, "Next").click()
    assert "MAX tries move 6" in story(explorer) and explorer._image.value != start[1]
    for _ in range(2):
        find(explorer, "Back").click()
    assert (story(explorer), explorer._image.value) == start
    explorer.step = 999
    assert "worth 0, and MAX plays 6" in story(explorer)


def test_a_cut_is_drawn_only_once_it_is_explained():
    replay = Replay(parse_board("XOX OO. .X."), alphabeta)
    at, pictures = [step.kind for step in replay.steps].index("cut"), StepPictures(replay)
    layouts = map(pictures.layout, replay.steps[at - 1 : at + 1])
    assert [[node.move for node in layout.plies if node.cut] for layout in layouts] == [[], ["9"]]


@pytest.mark.parametrize(
    ("position", "depth"),
    [
        (Board(), None),
        (Board((4, 4, 4)), 2),
        (ConnectFour((6, 7), 4), 3),
        (TextbookTree.random(5, 3, seed=1), None),
        (Odd(5), None),
    ],
    ids=["3x3", "4x4x4", "four", "textbook", "odd"],
)
@pytest.mark.slow
def test_the_current_node_is_always_in_a_picture_that_fits(position, depth):
    replay = Replay(position, alphabeta, depth)
    pictures = StepPictures(replay)
    for step in replay.steps[:: len(replay.steps) // 25 + 1]:
        layout = pictures.layout(step)
        assert [node.position for node in layout.plies if node.current] == [step.node.board]
        assert layout.scale_within((9.8, 3.9)) > 0.08
    width, height = Image.open(io.BytesIO(pictures.png(step))).size
    assert width <= 980 and height <= 390


@pytest.mark.slow
def test_typing_a_position_into_the_explorer():
    explorer = TreeExplorer()
    explorer.step = 3
    explorer._position.enter("<O. .X. ..O")
    assert "&lt;" in explorer._story.value and explorer.step == 3
    explorer._position.enter(".........")
    assert (explorer.step, explorer._replay.root.nodes) == (0, 18_297)
    explorer._search.value = minimax
    assert "20,000 nodes" in story(explorer) and "still shown: alphabeta" in story(explorer)
    assert (explorer._search.label, explorer._search.value) == ("alphabeta", alphabeta)
    explorer._depth.label = "depth 2"
    explorer._search.value = minimax
    assert explorer._replay.root.nodes == 82 and "−9 or less for MIN" in story(explorer)
    explorer._position.enter("O.. ... ...")
    assert explorer._replay.root.board == played(1, first=NOUGHTS)
    explorer._position.enter("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
    assert explorer._replay.root.board == TEXTBOOK
    assert "read as a tree" not in story(explorer)
    explorer._position.enter("[[1, 0, 0], [0, -1, 0], [0, 0, 0]]")
    assert "read as a tree" in story(explorer)
    explorer._position.enter("[[3, 12], [oops")
    assert "Pair up the brackets" in story(explorer) and "oops" in explorer._position.value
    find(explorer, "Next").click()
    assert explorer._position.value == "[[1, 0, 0], [0, -1, 0], [0, 0, 0]]"


def test_a_depth_that_cuts_a_tree_short_is_not_taken_for_its_worth():
    explorer = TreeExplorer(depth=1)
    explorer._position.enter(str(TEXTBOOK))
    assert "depth 1 cuts this search short" in story(explorer)
    assert not any("worth" in sentence(step, explorer._replay) for step in explorer._replay.steps)
    explorer._depth.label = "depth 2"
    explorer.step = 999
    assert "the root is worth 3" in story(explorer) and "short" not in story(explorer)


def test_stop_during_a_choice_puts_the_menu_back():
    def interrupted(tree):
        if tree.is_over:
            raise KeyboardInterrupt
        return 0

    explorer = TreeExplorer(TEXTBOOK, depth=1, evaluate=interrupted)
    explorer._depth.label = "to the end"
    assert "Stopped." in story(explorer) and explorer._depth.label == "depth 1"


def test_the_explorer_passes_on_a_score_and_an_ordering():
    def centre(board):
        return int(board.cells[1, 1])

    explorer = TreeExplorer(Board(), alphabeta, 1, evaluate=centre, ordered=True)
    explorer.step = 1
    assert "tries move 5" in story(explorer) and "centre scores it: +1" in story(explorer)
    explorer._position.enter("[1, 2]")
    assert explorer._replay.evaluate is outcome
    assert TreeExplorer(Board(), depth=1)._replay.evaluate is open_lines


def test_another_games_text_stays_text():
    explorer = TreeExplorer(Odd(2), minimax)
    explorer.step = [step.node.move for step in explorer._replay.steps].index("<b>$")
    assert "&lt;b&gt;$" in explorer._story.value


def by_hand(position, alpha=-inf, beta=inf, prune=True, is_hard=lambda: False):
    """Every entry that a student should make, in order. The last is the position's value."""
    window = (alpha, beta)
    if position.is_over:
        return [position.winner]
    entries, values, moves = [], [], list(position.moves)
    for tried, move in enumerate(moves, 1):
        entries += by_hand(position.play(move), alpha, beta, prune, is_hard)
        values.append(entries[-1])
        if prune:
            if position.turn == 1:
                entries.append(alpha := max(alpha, values[-1]))
            else:
                entries.append(beta := min(beta, values[-1]))
            if tried < len(moves):
                entries.append(alpha >= beta)
            if alpha >= beta:
                break
    value = (max if position.turn == 1 else min)(values)
    return [*entries, sorted([value, *window])[1] if is_hard() else value]


@pytest.mark.parametrize("search", [minimax, alphabeta])
def test_the_practices_answers_are_a_plain_searchs(search):
    for position in [
        *map(ragged_tree, range(60)),
        *with_free_squares(4)[::40],
        Nim(5),
        TextbookTree(7),
    ]:
        answers = [question.answer for question in questions_of(Replay(position, search))]
        assert answers == by_hand(position, prune=search is alphabeta)


def test_a_practice_picture_does_not_give_the_answer_away():
    for position in (TEXTBOOK, played(1, 2, 5, 9)):
        replay = Replay(position, alphabeta)
        pictures = StepPictures(replay, no_spoilers=True)
        for question in questions_of(replay):
            nodes = pictures.layout(question.step, question.kind != "cut").plies
            (current,) = [node for node in nodes if node.current]
            if question.kind == "value":
                assert current.caption == "?"
            else:
                assert not any(child.cut for child in current.children)


def test_a_tree_worked_with_a_mistake_a_typing_slip_and_a_peek():
    practice = TreePractice([[3, 5], [2, 9]])
    enter = practice._entry.enter
    enter("3")
    enter("<three>")
    assert "Type a number" in story(practice) and "<three>" not in practice._story.value
    enter("inf")
    assert "MIN only lowers β to the smaller of what it was, +∞, and 3" in story(practice)
    enter(" +3 ")
    enter("N")
    find(practice, "Show me").click()
    assert "The answer was 5" in story(practice) and "2 of 4 right" in story(practice)
    for entry in ["3", "3", "3", "no", "2", "2", "y"]:
        enter(entry)
    enter("3")  # What a book that returns alpha would say, where we say 2.
    assert "✓ for a book" in story(practice)
    enter("3")
    enter("3")
    assert "Finished · 12 of 14 right first time" in story(practice)
    enter("3")
    assert "12 of 14" in story(practice)


@pytest.fixture
def practice(monkeypatch):
    """A practice that paints nothing, since painting is nearly all of its time."""
    monkeypatch.setattr(StepPictures, "png", lambda *_: b"")
    return TreePractice()


def typed(entry):
    return "ny"[entry] if isinstance(entry, bool) else str(entry)


@pytest.mark.parametrize("hard_share", [0, 0.5, 1], ids=["fail-soft", "both", "fail-hard"])
def test_what_follows_from_an_accepted_value_is_accepted_and_nothing_else(practice, hard_share):
    chance = random.Random(1).random
    sizes = [size for _, size in practice._size.options]
    trees = [TextbookTree.random(*sizes[seed % 5], seed) for seed in range(40)]
    for tree in [*trees, *map(ragged_tree, range(10))]:
        practice._begin(Replay(tree, alphabeta))
        entries = by_hand(tree, is_hard=lambda: chance() < hard_share)
        for entry in entries:
            practice._entry.enter(typed(not entry if isinstance(entry, bool) else entry + 0.5))
            assert "✗" in story(practice)
            practice._entry.enter(typed(entry))
            assert "✓" in story(practice), (tree, story(practice))
        assert f"Finished · 0 of {len(entries)} " in story(practice)
        assert f"is worth {true_value(tree)}," in story(practice).replace("−", "-")


@pytest.mark.parametrize(
    ("before", "right", "wrong", "words"),
    [
        ("", ["5", "=5"], ["<=5", "≥5", ">5"], "exactly 5"),
        ("5", ["5"], ["<=5", ">=5"], "α is one number"),
        ("5 5 n 8 8 8 8 n 9 9 y", ["≥ 9", "=>9", ">=8"], ["<=9", "<9", ">9", "≤8"], "never lower"),
        ("5 5 n 8 8 8 8 n 9 9 y 9 8 8 8 n 4 8 n 1 8 4 4 y", ["<=4", "≤8"], [">=4", "<4"], "higher"),
    ],
)
def test_a_sign_must_point_the_right_way(practice, before, right, wrong, words):
    for entry in right + wrong:
        practice._begin(Replay(TextbookTree([[[5, 8], [9, 2]], [[4, 1], [7, 6]]]), alphabeta))
        for text in [*before.split(), entry]:
            practice._entry.enter(text)
        is_explained = "✗" in story(practice) and words in story(practice)
        assert "✓" in story(practice) if entry in right else is_explained, story(practice)


def test_a_practice_says_how_long_it_is(practice):
    practice._begin(Replay(TEXTBOOK, alphabeta))
    assert "Question 1 of at most 33 " in story(practice)  # The true total would give away cuts.
    assert "Question 1 of 13 " in story(TreePractice(TEXTBOOK, minimax))
    board = played(1, 2)
    assert f"takes {len(by_hand(board)):,} questions" in story(TreePractice(board))


def test_a_typed_seed_is_kept_for_new_tree_and_for_a_new_size(practice):
    practice._seed.value = "424242"
    find(practice, "New tree").click()
    assert practice._replay.root.board == TextbookTree.random(3, 2, 424242)
    practice._size.value = (2, 3)
    assert practice._replay.root.board == TextbookTree.random(2, 3, 424242)
    find(practice, "New tree").click()
    assert practice._seed.value != "424242"
    assert practice._replay.root.board == TextbookTree.random(2, 3, int(practice._seed.value))


@pytest.mark.slow
def test_a_seed_can_be_shared():
    mine, yours = TreePractice(), TreePractice("XOX OO. .X.", minimax)
    for practice in (mine, yours):
        practice._size.value = (2, 3)
    find(mine, "New tree").click()
    yours._seed.enter(mine._seed.value)
    tree = TextbookTree.random(2, 3, int(mine._seed.value))
    assert mine._replay.root.board == yours._replay.root.board == tree
    yours._seed.enter("1 + 1")
    assert "A seed is a whole number" in story(yours) and yours._replay.root.board == tree
    for _, size in mine._size.options:
        assert StepPictures(Replay(TextbookTree.random(*size, 1), alphabeta), True).is_whole


@pytest.mark.parametrize(
    ("entry", "mark"),
    [("3 3/4", "✓"), (" 3  3 / 4", "✓"), ("15 / 4", "✓"), ("-3 3/4", "✗"), ("3 75", "Type a num")],
)
def test_a_mixed_number_is_read_as_one(entry, mark):
    practice = TreePractice([3.75])
    practice._entry.enter(entry)
    assert mark in story(practice)


def test_a_bound_with_no_cut_under_it_is_not_put_down_to_a_cut():
    tree = TextbookTree([[[7, 14], [15, 7]], [[7, 19], [4, 11]]])
    practice = TreePractice(tree)
    for entry in by_hand(tree, is_hard=lambda: True)[:31]:
        practice._entry.enter(typed(entry))
    practice._entry.enter("<14")
    assert "Question 32" in story(practice) and "gave only a bound may make" in story(practice)


def test_the_frame_is_clear_of_the_roots_sign(pyplot):
    replay, ax = Replay(TextbookTree([[-1, 20], [-100, 100]]), alphabeta), pyplot.gca()
    StepPictures(replay).paint(ax, replay.steps[-1])
    (frame,) = (patch for patch in ax.patches if not patch.get_fill())
    assert not any(frame.get_window_extent().overlaps(t.get_window_extent()) for t in ax.texts)
