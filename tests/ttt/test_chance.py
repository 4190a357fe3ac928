"""Chance nodes: in the search, the textbook's trees, the pictures and the widgets."""

import copy
import gc
import pickle
import random
import re
from fractions import Fraction
from html import unescape
from math import inf
from types import SimpleNamespace

import pytest

from tests.support.games import Nim, Pig, ragged_tree
from ttt import (
    CHANCE,
    CROSSES,
    NOUGHTS,
    Board,
    Chance,
    InvalidBoard,
    MovesWidget,
    TextbookTree,
    TooLarge,
    TreeExplorer,
    TreePractice,
    alphabeta,
    build_tree,
    draw_tree,
    expectiminimax,
    minimax,
    parse_board,
    trace,
)
from ttt.tree import nodes_of
from ttt.widgets.narration import sentence
from ttt.widgets.steps import Replay


def textbook(a, b, c, d):
    """Russell and Norvig's example of what rescaling does."""
    left, right = ([(0.9, [x, x]), (0.1, [y, y])] for x, y in [(a, b), (c, d)])
    return TextbookTree([Chance(left), Chance(right)])


TREE = textbook(2, 3, 1, 4)


def nested(draw, levels):
    """Lists for the players, and for the dice a dictionary from (place, probability) to branch."""
    if levels == 0 or draw.random() < 0.15:
        return draw.randint(-9, 9)
    branches = [nested(draw, levels - 1) for _ in range(draw.randint(1, 3))]
    if draw.random() < 0.55:
        return branches
    weights = [draw.randint(n == 0, 5) for n in range(len(branches))]
    return {(n, Fraction(w, sum(weights))): branches[n] for n, w in enumerate(weights)}


def as_tree(branch):
    if isinstance(branch, dict):
        return Chance([(chance, as_tree(below)) for (_, chance), below in branch.items()])
    return list(map(as_tree, branch)) if isinstance(branch, list) else branch


def exactly(branch, side, depth=inf):
    """The value in exact fractions, as negamax finds it. Whatever is cut short scores 0."""
    if isinstance(branch, int):
        return branch
    if depth == 0:
        return 0
    if isinstance(branch, dict):
        return sum(chance * exactly(below, side, depth) for (_, chance), below in branch.items())
    return side * max(side * exactly(below, -side, depth - 1) for below in branch)


def samples(count, levels):
    for seed in range(count):
        branch, first = nested(random.Random(seed), levels), (CROSSES, NOUGHTS)[seed % 2]
        yield branch, first, TextbookTree(as_tree(branch), first)


def test_rescaling_the_textbooks_leaves_changes_the_move():
    assert expectiminimax(TREE) == (1, pytest.approx(2.1), 15)
    assert expectiminimax(textbook(20, 30, 1, 400)) == (2, pytest.approx(40.9), 15)


@pytest.mark.parametrize("depth", [None, 0, 1, 2])
def test_it_agrees_with_exact_fractions_on_random_trees(depth):
    for branch, first, tree in samples(400, 5):
        plies = inf if depth is None else depth
        move, value, nodes = expectiminimax(tree, depth)
        assert value == pytest.approx(exactly(branch, first, plies))
        if isinstance(branch, list) and depth != 0:
            assert value == pytest.approx(exactly(branch[move - 1], -first, plies - 1))
        else:
            assert move is None
        assert trace(expectiminimax, tree, depth).nodes == nodes
        assert depth is not None or nodes == len(list(nodes_of(build_tree(tree))))


def test_with_no_dice_it_is_minimax():
    for position in [*map(ragged_tree, range(50)), Nim(9), parse_board("X.. .O. ...")]:
        assert expectiminimax(position) == minimax(position)


def test_without_a_chance_member_all_are_equally_likely():
    # Roll, and then hold on a 6. Any other throw leaves the game unfinished, at 0.
    assert expectiminimax(Pig(6), 2)[:2] == ("roll", pytest.approx(1 / 6))


def test_a_game_that_may_never_end_is_refused():
    for endless in (expectiminimax, draw_tree):
        with pytest.raises(TooLarge, match="depth"):
            endless(Pig(20))


def test_an_average_of_infinities_is_refused():
    with pytest.raises(ValueError, match="large number"):
        expectiminimax(
            TextbookTree([Chance([(0.5, 1), (0.5, -1)])]), evaluate=lambda t: t.winner * inf
        )


def throw(chances):
    leaf = TextbookTree(1)
    members = {"turn": CHANCE, "is_over": False, "winner": 0, "moves": range(len(chances))}
    return SimpleNamespace(**members, play=lambda _: leaf, chance=chances.__getitem__)


@pytest.mark.parametrize(
    ("chances", "words"),
    [
        ([-0.5, 1.5], "-0.5 .* is negative"),
        ([90, 10], "90 .* is more than 1"),
        ([0.5, 0.4], "add up to 0.9 and not to 1"),
        ([0.33] * 3, "add up to 0.99 .* 1/3"),
        ([0.5, None], "is a number, not None"),
        ([0.5, "0.5"], "is a number, not '0.5'"),
        ([float("nan"), 1], "is a number, not nan"),
        ([True], "is a number, not True"),
    ],
)
def test_bad_probabilities_are_named_wherever_they_are_met(chances, words):
    with pytest.raises(InvalidBoard, match=words):
        Chance([(chance, 1) for chance in chances])
    for use in (expectiminimax, build_tree, draw_tree, TreeExplorer, TreePractice):
        with pytest.raises(InvalidBoard, match=words):
            use(throw(chances))


@pytest.mark.parametrize("pairs", [[], 5, [0.5, 0.5], {0.5: 1}, [(0.5, 1, 2)], (1, [2, 3])])
def test_a_chance_is_made_of_pairs(pairs):
    with pytest.raises(InvalidBoard, match=r"\(probability, branch\) pairs"):
        Chance(pairs)


@pytest.mark.parametrize("position", [TREE, TREE.play(1), Pig(10)], ids=repr)
@pytest.mark.parametrize(
    "search",
    [
        minimax,
        alphabeta,
        lambda position: alphabeta(position, cache=True, ordered=lambda p: p.moves),
        lambda position: trace(alphabeta, position),
        lambda position: draw_tree(position, windows=True),
        lambda position: TreeExplorer(position, minimax),
        lambda position: TreePractice(position, alphabeta),
    ],
)
def test_the_other_searches_refuse_a_chance_node(search, position):
    with pytest.raises(InvalidBoard, match="chance node.*expectiminimax"):
        search(position)


def test_the_player_who_would_have_moved_moves_below_the_dice():
    tree = TextbookTree(Chance([(1, Chance([(1, [Chance([(1, [7])])])]))]), NOUGHTS)
    turns = [node.turn for node in nodes_of(build_tree(tree))]
    assert turns[:5] == [CHANCE, CHANCE, NOUGHTS, CHANCE, CROSSES]


def test_a_tree_comes_back_from_its_text_its_repr_and_a_pickle():
    for _, first, tree in samples(100, 4):
        names = {"TextbookTree": TextbookTree, "Chance": Chance, "NOUGHTS": NOUGHTS}
        copies = [TextbookTree(str(tree), first), eval(repr(tree), names), copy.deepcopy(tree)]
        assert {*copies, pickle.loads(pickle.dumps(tree))} == {tree}


@pytest.mark.parametrize(
    "text",
    [
        "[1, Chance([(0.25, [2, 3]), (0.75, −4)])]",
        "[1,chance((1/4,[2,3]),(3 / 4,-4))]",
        "(1, CHANCE [[.25, (2, 3)], [.75, -4],])",
    ],
)
def test_dice_as_people_type_them(text):
    assert TextbookTree(text) == TextbookTree([1, Chance([(0.25, [2, 3]), (0.75, -4)])])


@pytest.mark.parametrize("text", ["[Chance(0.5: 1, 0.5: 2)]", "[{1: 2}]", "Chance([(1/0, 1)])"])
def test_dice_that_cannot_be_read_get_an_example(text):
    with pytest.raises(InvalidBoard, match=r"as in \[Chance\("):
        TextbookTree(text)


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2), (5, 2)])
def test_every_value_in_a_random_tree_with_dice_is_whole(size):
    for seed in range(15):
        tree = TextbookTree.random(*size, seed, chance=True)
        assert tree == TextbookTree.random(*size, seed, chance=True) and tree.play(1).turn == CHANCE
        for node in nodes_of(trace(expectiminimax, tree)):
            assert node.value == pytest.approx(round(node.value))


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_a_picture_has_circles_probabilities_and_averages(pyplot):
    for tree in (TREE, build_tree(TREE), trace(expectiminimax, TREE)):
        ax = draw_tree(tree)
        assert {"CHANCE", "2.1", "1.3"} <= set(texts(ax))
        assert texts(ax).count("0.9") == texts(ax).count("0.1") == 2
        corners = [len(path.vertices) for path in ax.collections[-1].get_paths()]
        assert sum(count > 20 for count in corners) == 2
    assert not {"2.1", "1.3"} & set(texts(draw_tree(TREE, values="leaves")))
    assert "2.1" in texts(draw_tree(TREE, 1))
    down_the_page = texts(draw_tree(Pig(6), 2, evaluate=lambda pig: pig.stake))
    assert {f"{face} (1/6)" for face in range(1, 7)} <= set(down_the_page)


def test_the_best_line_ends_at_the_dice_and_a_tie_on_paper_goes_to_the_first(pyplot):
    tree = TextbookTree([Chance([(0.5, 0.3), (0.5, 0.3)]), Chance([(0.1, 3), (0.9, 0)])])
    widths = draw_tree(tree).collections[0].get_linewidths()
    assert sum(width > 2 for width in widths) == 1
    said = told(tree)
    assert "Move 2 is worth 0.3, no better" in said[-2] and said[-1].endswith("MAX plays 1.")


def letters(ax):
    found = [text for text in ax.texts if re.fullmatch(r"[A-Z]{1,2}(: \d)?", text.get_text())]
    found.sort(key=lambda text: (round(text.get_position()[1], 1), text.get_position()[0]))
    return [text.get_text() for text in found]


def test_names_go_by_rows_and_are_the_same_in_a_question_and_its_key(pyplot):
    tree = TextbookTree.random(4, 2, seed=1)
    question = letters(draw_tree(tree, values="leaves", names=True))
    assert question == [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "AA", "AB", "AC", "AD", "AE"]
    assert letters(draw_tree(tree, windows=True, names=True)) == question
    assert not letters(draw_tree(tree))
    board = parse_board("XOX .O. .X.")
    key = letters(draw_tree(board, windows=True, names=True))
    whole = letters(draw_tree(board, values="leaves", names=True))
    assert set(key) < set(whole) and key != whole[: len(key)]


def told(tree):
    replay = Replay(tree, expectiminimax)
    return [sentence(step, replay) for step in replay.steps]


def test_every_sum_that_the_explorer_shows_is_right():
    sums = 0
    for branch, first, tree in samples(60, 3):
        said = [text.replace("−", "-").replace("×", "*") for text in told(tree)]
        for terms, total in re.findall(r"(?:is|worth) ([\d/.]+ \* .*) = (\S+)\.", "\n".join(said)):
            assert eval(terms) == pytest.approx(float(total), abs=0.002)
            sums += 1
        value = re.search(r"(?:worth|value is) (\S+?)[,.](?: |$)", said[-1])[1]
        assert float(value) == pytest.approx(exactly(branch, first), abs=0.001)
    assert sums > 100


def story(widget):
    return unescape(re.sub("<.*?>", "", (getattr(widget, "_story", None) or widget._status).value))


def test_typed_dice_bring_expectiminimax_and_the_menu_cannot_take_it_away():
    explorer = TreeExplorer()
    explorer._position.enter(str(TREE))
    explorer.step = 99
    assert "worth 2.1, and MAX plays 1" in story(explorer)
    explorer._search.value = minimax
    assert "Use expectiminimax" in story(explorer) and explorer._search.value is expectiminimax
    explorer._position.enter("Chance([(1/2, 1), (1/3, 2)])")
    assert "add up to 0.8333333" in story(explorer)


def test_the_practice_asks_for_each_average_and_takes_a_fraction_or_two_places():
    for typed in ["4/3", "1.33", "1.3333"]:
        practice = TreePractice([Chance([(1 / 3, 2), (2 / 3, 1)]), 0])
        for entry in ["2", "1", "1.5"]:
            practice._entry.enter(entry)
        assert "✗ Not 1.5" in story(practice) and "1/3 × 2 + 2/3 × 1" in story(practice)
        practice._entry.enter("1.3")
        assert "✗" in story(practice)
        for entry in [typed, "0", typed]:
            practice._entry.enter(entry)
        assert "Finished · 4 of 5" in story(practice)


def test_the_practices_own_trees_have_dice_fit_the_screen_and_take_whole_answers():
    practice = TreePractice(search=expectiminimax)
    for seed, (_, size) in enumerate(practice._size.options):
        practice._size.value = size
        practice._seed.enter(str(seed))
        tree = eval(re.search(r"TextbookTree.*\)", story(practice))[0])
        assert "Chance" in str(tree) and practice._pictures.is_whole
        for value in backed_up_in_order(tree):
            practice._entry.enter(str(round(value)))
        assert re.match(r"Finished · (\d+) of \1 right", story(practice))


def backed_up_in_order(tree):
    for move in tree.moves:
        yield from backed_up_in_order(tree.play(move))
    yield expectiminimax(tree).value


def click(widget, name):
    next(button for button in widget._view._row.children if button.description == name).click()


def test_any_game_can_be_clicked_to_its_end_and_begun_again():
    game = MovesWidget(Nim(6), noughts=lambda nim: minimax(nim).move)
    click(game, "2")
    assert game.position == Nim(3) and "CROSSES played 2. NOUGHTS played 1." in story(game)
    click(game, "3")
    assert story(game).startswith("CROSSES wins!") and not game._view._row.children
    game.play(1)
    assert "not 1" in story(game) and game.position.stones == 0
    game.new_game()
    assert game.position == Nim(6)


def test_the_widget_throws_the_dice_by_their_probabilities():
    game, ones = MovesWidget(TextbookTree(Chance([(0.8, 1), (0, 5), (0.2, -1)]))), 0
    game._match._dice.seed(0)
    for _ in range(300):
        game.new_game()
        assert game.position.winner != 5
        ones += game.position.winner == 1
    assert 215 < ones < 265


@pytest.mark.parametrize(
    ("player", "words"),
    [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: "<b>", "not '<b>'"), (exit, "SystemExit")],
)
def test_a_player_that_fails_says_so_and_a_person_can_move_for_it(player, words, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    game = MovesWidget(Board(), crosses=player)
    assert words in story(game)
    click(game, "5")
    assert game.position == Board().play(5)


@pytest.mark.filterwarnings("error")
def test_a_refused_widget_goes_quietly_and_broken_rules_are_shown():
    class Typo(Board):
        moves = property(lambda self: self.movs)

    with pytest.raises(ValueError, match="A player here is a function"):
        MovesWidget(Board(), noughts=2)
    gc.collect()
    assert "AttributeError" in story(MovesWidget(Typo()))


def test_two_machines_that_never_finish_are_stopped():
    def holds(_):
        return "hold"

    assert "still going" in story(MovesWidget(Pig(9), crosses=holds, noughts=holds))
