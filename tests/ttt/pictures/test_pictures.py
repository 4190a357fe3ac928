import io
import re
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pytest
from matplotlib.collections import PolyCollection
from matplotlib.transforms import Bbox
from PIL import Image

from tests.support.games import Chain, ConnectFour, Nim, Odd, ragged_tree
from tests.support.helpers import played
from ttt import (
    Board,
    InvalidBoard,
    TextbookTree,
    TooLarge,
    TreeExplorer,
    TreePractice,
    alphabeta,
    build_tree,
    count_nodes,
    draw_board,
    draw_tree,
    open_lines,
    outcome,
    parse_board,
    plot_counts,
    plot_searches,
    trace,
)
from ttt.pictures.boards import ACCENT
from ttt.searching import limits

pytestmark = pytest.mark.usefixtures("pyplot")

ENDGAME = parse_board("XOX OO. .X.")
CUBE = Board((3, 3, 3))


@dataclass(frozen=True)
class CoinsInARow:
    """A student's game, with the long repr that a dataclass gives."""

    coins: tuple = (3, 9, 1, 2, 7, 5)
    first_players_lead: int = 0
    turn: int = 1
    moves = ("left", "right", "left two", "right two")

    def play(self, move):
        coins = self.coins if "left" in move else self.coins[::-1]
        count = len(move.split())
        lead = self.first_players_lead + self.turn * sum(coins[:count])
        return type(self)(coins[count:][:: 1 if "left" in move else -1], lead, -self.turn)

    @property
    def is_over(self):
        return not self.coins

    @property
    def winner(self):
        return self.first_players_lead


def values(ax):
    return [text.get_text() for text in ax.texts if text.get_weight() == "bold"]


def moves(ax, colour=None):
    labels = [text for text in ax.texts if text.get_style() == "italic"]
    return [int(text.get_text()) for text in labels if colour in (None, text.get_color())]


def test_values_moves_rows_and_the_best_line():
    ax = draw_tree(build_tree(ENDGAME), 1)
    assert values(ax) == ["0", "0", "−1", "−1"] and moves(ax) == [6, 7, 9]
    assert [text.get_text() for text in ax.texts][:2] == ["MAX (X)", "MIN (O)"]
    assert moves(draw_tree(build_tree(ENDGAME)), ACCENT) == [6, 9, 7]
    assert values(draw_tree(build_tree(ENDGAME), values=False)) == []


def test_unfinished_leaves_get_true_values_or_the_evaluation():
    assert values(draw_tree(build_tree(CUBE, 1, symmetry=True))) == ["+1", "−1", "−1", "−1", "+1"]
    top = draw_tree(build_tree(Board(), 2, symmetry=True), 1, evaluate=open_lines)
    assert values(top) == ["+1", "−1", "−2", "+1"]


def test_a_record_shows_bounds_and_cuts():
    ax = draw_tree(trace(alphabeta, ENDGAME))
    assert values(ax).count("≤ −1") == 2
    assert [text.get_text() for text in ax.texts].count("cut") == 2


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        (lambda: build_tree(ENDGAME), {}),
        (lambda: build_tree(played(1, 4, 2, 5, 3)), {}),
        (lambda: build_tree(parse_board("XOX .O. .X.")), {}),
        (lambda: build_tree(Board(), 2), {}),
        (lambda: build_tree(Board(), 2), {"evaluate": lambda board: open_lines(board) / 7000}),
        (lambda: build_tree(CUBE, 2, symmetry=True), {"evaluate": open_lines}),
        (lambda: trace(alphabeta, Board()), {"depth": 2}),
        (lambda: trace(alphabeta, played(1, 2, 5, 9)), {"depth": 2}),
        (lambda: ENDGAME, {"windows": True}),
        (lambda: TextbookTree.random(3, 3, seed=1), {"windows": True}),
        (lambda: TextbookTree([[-1234.5, [7]], [[20000, 1]], 3]), {"windows": True}),
        (lambda: ragged_tree(4), {"values": "leaves"}),
        (lambda: Nim(4), {}),
        (CoinsInARow, {"depth": 2}),
        (CoinsInARow, {"depth": 2, "windows": True}),
        (lambda: Odd(2), {"windows": True}),
        (lambda: ConnectFour((6, 7), 4), {"depth": 1, "evaluate": open_lines}),
    ],
)
@pytest.mark.slow
def test_nothing_overlaps_or_is_clipped(tree, options):
    tree = tree()
    ax = draw_tree(tree, **options)
    ax.figure.canvas.draw()
    shapes = next(shapes for shapes in ax.collections if isinstance(shapes, PolyCollection))
    squares = np.array([path.vertices[:4] for path in shapes.get_paths()])
    board = getattr(tree, "board", tree)
    corners = squares.reshape(-1, 4 * np.prod(getattr(board, "shape", 1)), 2)
    boxes = [Bbox([c.min(0), c.max(0)]).transformed(ax.transData) for c in corners]
    for text in (text.get_window_extent() for text in ax.texts):
        is_inside = any(
            all(box.contains(*p) for p in text.get_points()) for box in boxes[: len(corners)]
        )
        if isinstance(board, Board) or not is_inside:  # Other nodes have their text in them.
            boxes.append(text)
    assert not any(a.fully_overlaps(b) for a, b in combinations(boxes, 2))
    assert all(ax.figure.bbox.contains(*point) for box in boxes for point in box.get_points())


def test_long_reprs_and_many_notes_are_whole_and_large_enough_to_read():
    game = CoinsInARow()
    for ax in (draw_tree(game, 2), draw_tree(TextbookTree.random(3, 3, 1), windows=True)):
        assert min(text.get_size() for text in ax.texts) >= 8
        assert ax.figure.get_figwidth() <= 10.5 and "…" not in "".join(texts(ax))
    assert "first_players_lead=-7" in "".join(texts(draw_tree(game, 2)))


def test_exact_values_have_a_limit_which_a_cache_makes_go_far(monkeypatch):
    monkeypatch.setattr("ttt.tracing.truth._NODES_TO_VALUE", 20_000)
    with pytest.raises(TooLarge, match="too large to value exactly"):
        draw_tree(ConnectFour((6, 7), 4), 1)
    assert values(draw_tree(Nim(250), 1)) == ["+1", "−1", "+1", "−1"]


def test_max_nodes_reaches_the_search_behind_the_windows(monkeypatch):
    assert draw_tree(played(1, 2, 5), 1, windows=True, max_nodes=7)  # Enough for the picture.
    monkeypatch.setattr(limits, "_USUAL_NODES", 300)
    with pytest.raises(TooLarge, match="300 nodes.*raise max_nodes"):
        draw_tree(played(1), 1, windows=True)
    assert draw_tree(played(1), 1, windows=True, max_nodes=5000)


@pytest.mark.parametrize("tool", [draw_tree, TreeExplorer, TreePractice])
def test_stop_shows_two_lines(tool, monkeypatch):
    monkeypatch.setitem(globals(), "__package__", "")  # As in a cell.

    class Stopped(Nim):
        def play(self, take):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        tool(Stopped(3))
    where, advice = stop.value._render_traceback_()
    assert where.startswith("Stopped at your line: raise") and advice.startswith("Try")


@pytest.mark.slow
def test_unreadable_trees_are_refused_with_advice_and_no_figure(pyplot):
    for tree in (build_tree(Board(), 3), build_tree(Board((4, 4, 4)), 1)):
        with pytest.raises(TooLarge, match="Try"):
            draw_tree(tree)
    with pytest.raises(TooLarge, match="evaluate=open_lines"):
        draw_tree(build_tree(Board((4, 4, 4)), 1, symmetry=True))
    assert not pyplot.get_fignums()
    with pytest.raises(TooLarge, match="larger figure"):
        draw_tree(build_tree(ENDGAME), ax=pyplot.subplots(figsize=(1, 1))[1])


def test_every_picture_takes_an_ax(pyplot):
    figure, axes = pyplot.subplots(1, 3, figsize=(18, 6))
    assert draw_board(CUBE, ax=axes[0]) is axes[0]
    assert draw_tree(build_tree(ENDGAME), ax=axes[1]) is axes[1]
    assert plot_counts(count_nodes(Board()), ax=axes[2]) is axes[2]
    assert pyplot.get_fignums() == [figure.number]


def test_a_winning_line_crosses_the_cube_through_its_marks():
    ax = draw_board(played(1, 2, 14, 3, 27, shape=(3, 3, 3)))
    centres = [path.vertices[:4].mean(axis=0) for path in ax.collections[0].get_paths()]
    stroke = ax.collections[1].get_segments()[0]
    assert np.allclose([stroke[0], stroke.mean(axis=0), stroke[1]], centres[::13])


def test_plot_counts():
    ax = plot_counts(count_nodes(Board()))
    assert ax.get_yscale() == "log"
    assert [sum(line.get_ydata()) for line in ax.lines] == [549_946, 5_478, 765]
    assert ax.get_legend().get_texts()[2].get_text() == "distinct positions: 765"


def test_names_in_a_chart_stay_text():
    ax = plot_searches({r"$\nonsense{$": 1200, "ours": 30})
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.texts] == ["1,200", "30"]


def test_a_result_in_place_of_its_nodes_and_an_array_in_place_of_a_board():
    with pytest.raises(TypeError, match=r"Add \.nodes"):
        plot_searches({"a": alphabeta(ENDGAME)})
    for score in (open_lines, outcome):
        with pytest.raises(InvalidBoard, match="A Board is needed"):
            score(ENDGAME.cells)


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_a_question_and_its_key():
    tree = TextbookTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    for given in (tree, build_tree(tree), trace(alphabeta, tree)):
        question = draw_tree(given, values="leaves")
        assert texts(question) == ["MAX", "MIN", *"3 12 8 2 4 6 14 5 2".split()]  # noqa: SIM905
        assert len(question.collections) == 2 and len(values(question)) == 9
    key = draw_tree(trace(alphabeta, tree), windows=True)
    assert texts(key)[11:] == [
        *("3", "α: −∞→3\nβ: +∞", "3", "α: −∞\nβ: +∞→3"),
        *("≤ 2", "α: 3\nβ: +∞→2", "2", "α: 3\nβ: +∞→2"),
    ]
    assert len(key.collections[1].get_segments()) == 2 * 2  # Two strokes for each cut.
    assert values(draw_tree(ENDGAME, values="leaves")) == ["+1", "0", "−1", "0", "−1", "+1"]
    with pytest.raises(ValueError, match="trace.alphabeta"):
        draw_tree(build_tree(tree), windows=True)


def test_a_record_is_lettered_though_its_moves_cannot_be_compared():
    class Arrays(Nim):
        moves = property(lambda self: [np.array([n, 0]) for n in (1, 2) if n <= self.stones])

        def play(self, move):
            return Arrays(self.stones - int(move[0]), -self.turn)

    assert "C: [2 0]" in texts(draw_tree(trace(alphabeta, Arrays(2)), names=True))


def test_text_grows_with_a_large_ax(pyplot):
    for draw, what in [(draw_tree, ENDGAME), (draw_tree, ragged_tree(1)), (draw_board, ENDGAME)]:
        usual, large = draw(what), draw(what, ax=pyplot.subplots(figsize=(24, 20))[1])
        assert large.texts[0].get_size() > 1.8 * usual.texts[0].get_size()


@pytest.mark.parametrize("draw", [draw_tree, draw_board, lambda b: plot_counts(count_nodes(b))])
def test_a_title_is_in_the_saved_file(draw):
    ax, saved = draw(ENDGAME), io.BytesIO()
    ax.set_title("A title that is much wider than the picture under it", color="#ff00ff")
    ax.figure.savefig(saved, format="png")
    pixels = np.array(Image.open(saved).convert("RGB")).astype(int)
    rows, columns = np.nonzero((pixels[..., 1] < 60) & (pixels[..., [0, 2]] > 240).all(axis=-1))
    assert rows.min() > 0 and 0 < columns.min() < columns.max() < pixels.shape[1] - 1
    assert np.ptp(columns) > 0.95 * ax.title.get_window_extent().width


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        (lambda: build_tree(Board(), 3), {}),
        (lambda: trace(alphabeta, played(1, 2)), {}),
        (lambda: Board((4, 4, 4)), {"depth": 1}),
        (lambda: TextbookTree.random(4, 3, seed=1), {"windows": True}),
        (lambda: Nim(12), {}),
        (lambda: Nim(40), {"depth": 1, "windows": True}),
        (lambda: ConnectFour((6, 7), 4), {}),
        (lambda: Chain(-1), {"depth": 4}),
        (lambda: Chain(-1), {"depth": 4, "windows": True}),
    ],
)
def test_each_piece_of_advice_as_printed_leads_to_a_picture(tree, options, monkeypatch):
    monkeypatch.setattr("ttt.tracing.truth._NODES_TO_VALUE", 5000)
    monkeypatch.setattr("ttt.tracing.truth.solver_budget", lambda _: limits.Budget(50, 0, ""))
    monkeypatch.setattr(limits, "_USUAL_NODES", 5000)

    def follow(options, met):
        """Advice lifts the limit that it is given for, so none is met twice."""
        try:
            return draw_tree(tree, **options) and len(met)
        except TooLarge as refusal:
            cause, advice = refusal.args
        assert cause not in met, (options, advice)
        names, steps = {}, []  # All that the notebook has.
        for line in re.findall(r"\(after (.+?)\)", advice):
            exec(line, names)
        for piece in set(advice.split(", or ")) - {"raise max_nodes."}:
            changes = re.findall(r"\w+=(?:\S|(?<=,) )*[\w)\]]", piece)
            changed = options | eval(f"dict({','.join(changes)})", names)
            steps.append(follow(changed, [*met, cause]))
        return max(steps)

    tree = tree()
    assert 1 <= follow(options, []) <= 3


def test_moves_are_numbered_in_the_order_played():
    ax = draw_board(played(1), moves=[5, 9, 2])
    labels = [(text.get_text(), text.get_position()) for text in ax.texts if text.get_bbox_patch()]
    assert labels == [("1", (1.5, 1.5)), ("2", (2.5, 2.5)), ("3", (1.5, 0.5))]
