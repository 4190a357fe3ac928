"""Questions of equal size, their keys in words, and the steps as slides."""

import re

import pytest
from PIL import Image

from ttt import (
    Board,
    TextbookTree,
    TooLarge,
    TreeExplorer,
    alphabeta,
    answer_key,
    draw_tree,
    parse_board,
    trace,
)
from ttt.tree import nodes_of


def pruned_in(tree, leaves):
    return leaves - sum(node.board.is_over for node in nodes_of(trace(alphabeta, tree)))


@pytest.mark.parametrize(("depth", "ways", "most"), [(2, 2, 1), (3, 2, 3), (4, 2, 9), (3, 3, 16)])
def test_any_possible_number_of_leaves_can_be_pruned(depth, ways, most):
    for pruned in range(most + 1):
        tree = TextbookTree.random(depth, ways, pruned, pruned=pruned)
        assert pruned_in(tree, ways**depth) == pruned
        assert tree == TextbookTree.random(depth, ways, pruned, pruned=pruned)
    for impossible in (most + 1, -1, 1.0, True):
        with pytest.raises(ValueError, match=f"from 0 to {most},"):
            TextbookTree.random(depth, ways, pruned=impossible)


def test_seeds_keep_their_trees_and_give_different_ones():
    for seed, pruned in [(1, 3), (2, 12), (3, 9)]:
        tree = TextbookTree.random(3, 3, seed)
        assert pruned_in(tree, 27) == pruned
        assert TextbookTree.random(3, 3, seed, pruned=pruned) == tree
    assert len({TextbookTree.random(3, 3, seed, pruned=9) for seed in range(30)}) == 30
    with pytest.raises(ValueError, match="dice"):
        TextbookTree.random(2, 2, chance=True, pruned=1)


def test_the_key_to_the_textbooks_tree():
    assert answer_key(TextbookTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).splitlines() == [
        "The root, A, is worth 3.",
        "MAX's best move is 1 (to B).",
        "Minimax values: A = 3, B = 3, C = 2, D = 2.",
        "Alpha-beta, from left to right, finds: A = 3, B = 3, C ≤ 2, D = 2.",
        "The cut at C skips I and J.",
        "2 leaves are pruned: I and J.",
    ]


def test_the_key_has_every_best_move_and_no_bound_passes_for_a_tie():
    for seed in (15, 18):
        key = answer_key(TextbookTree.random(2, 2, seed, chance=True))
        assert "best moves are 1 (to B) and 2 (to C)" in key and "prune" not in key
    assert "best move is 1 " in answer_key(TextbookTree([[3, 4], [3, 1]]))
    assert "best moves are 1 (to B) and 2 (to C)" in answer_key(TextbookTree([[3, 4], [3, 5]]))
    assert "MAX's best move is 6 (to B)" in answer_key(parse_board("XOX OO. .X."))
    with pytest.raises(TooLarge):
        answer_key(Board())


def test_the_keys_letters_are_those_under_the_grey_leaves(pyplot):
    tree = TextbookTree.random(3, 3, 2)
    labels = draw_tree(tree, windows=True, names=True).texts
    grey = {t.get_position()[0] for t in labels if t.get_color() == "#767676"}
    lowest = max(t.get_position()[1] for t in labels)
    names = {t.get_text() for t in labels if t.get_position() in [(x, lowest) for x in grey]}
    listed = re.search(r"12 leaves are pruned: (.*)\.", answer_key(tree))[1]
    assert set(re.findall("[A-Z]+", listed)) == names


def test_each_step_is_a_wide_page_or_a_frame(tmp_path):
    explorer = TreeExplorer([[3, 5], [2, 9]])
    explorer.step = 1000
    steps = explorer.step + 1
    explorer.save(tmp_path / "steps.pdf")
    pages = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", (tmp_path / "steps.pdf").read_bytes())
    assert [float(wide) / float(high) for wide, high in pages] == pytest.approx([16 / 9] * steps)
    explorer.save(str(tmp_path / "steps.GIF"))
    with Image.open(tmp_path / "steps.GIF") as animation:
        assert (animation.n_frames, animation.size) == (steps, (1280, 720))
    assert explorer.step == steps - 1


def test_what_cannot_be_saved_leaves_no_file(tmp_path):
    with pytest.raises(ValueError, match=r"\.pdf or \.gif"):
        TreeExplorer().save(tmp_path / "steps.png")
    with pytest.raises(TooLarge, match="steps"):
        TreeExplorer("XO. ... ...").save(tmp_path / "steps.pdf")
    assert not list(tmp_path.iterdir())
