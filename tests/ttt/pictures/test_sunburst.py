import io
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from tests.support.games import Chain, ConnectFour, Nim, Odd, ragged_tree, true_value
from tests.support.helpers import find, played
from ttt import (
    Board,
    SunburstWidget,
    TextbookTree,
    TooLarge,
    alphabeta,
    build_tree,
    draw_sunburst,
    trace,
)
from ttt.pictures.rings import branch_of, rings_of

pytestmark = pytest.mark.usefixtures("pyplot")

BLUE, ORANGE, GREY, WHITE = (11, 92, 173), (240, 154, 26), (198, 198, 198), (255, 255, 255)


def texts(ax):
    return [text.get_text() for text in ax.texts]


def colour_at(ax, radius, share):
    """So far through the games, clockwise from the gap at the top."""
    pixels, angle = ax.images[0].get_array(), 0.25 + share * (2 * np.pi - 0.5)
    row, column = (1 + radius * np.array([-np.cos(angle), np.sin(angle)])) * len(pixels) / 2
    return tuple(pixels[int(row), int(column)].tolist())


def test_the_whole_game_has_its_known_counts_and_first_moves():
    counts = "root 9 72 504 3,024 15,120 54,720 148,176 200,448 127,872"
    shown = texts(draw_sunburst(Board()))
    assert shown[:20] == [*counts.split(), *"123456789", "549,946 nodes, 255,168 games"]


@pytest.mark.parametrize("start", [played(1, 2, 5, 9), Nim(7), Odd(3), *map(ragged_tree, range(5))])
def test_every_sector_is_where_a_plain_walk_puts_it(start):
    def walk(position, ply, before):
        games = 0
        for move in () if position.is_over else position.moves:
            games += walk(position.play(move), ply + 1, before + games)
        sectors[ply, before, games or 1, true_value(position)] += 1
        return games or 1

    sectors = Counter()
    walk(start, 0, 0)
    rings = enumerate(rings_of(branch_of(start)))
    assert Counter((ply, *one) for ply, ring in rings for one in zip(*ring, strict=True)) == sectors


def test_colours_are_values_and_a_finished_game_leaves_a_gap():
    ax = draw_sunburst(TextbookTree([[1, 0, -1], 1]))
    assert [colour_at(ax, 0.5, share) for share in (0.1, 0.7, 0.8)] == [ORANGE, ORANGE, BLUE]
    assert [colour_at(ax, 0.85, n / 8) for n in (1, 3, 5, 7)] == [BLUE, GREY, ORANGE, WHITE]


def test_a_trace_stands_out_from_the_faint_whole():
    ax = draw_sunburst(trace(alphabeta, TextbookTree([[1, 1], [-1, -1]])))
    assert colour_at(ax, 0.85, 5 / 8) == ORANGE and 200 < min(colour_at(ax, 0.85, 7 / 8)) < 255
    record = trace(alphabeta, Board(), ordered=True, symmetry=True)
    assert "1,092 of 549,946 nodes" in texts(draw_sunburst(record))


def test_a_fine_pattern_is_blended_and_gives_no_moire():
    ax = draw_sunburst(TextbookTree([[1, -1] * 50] * 50))
    shades = np.array([colour_at(ax, 0.85, share) for share in np.linspace(0.02, 0.98, 300)])
    assert np.ptp(shades, axis=0).max() < 25


def test_the_top_of_a_large_game_can_be_drawn_and_the_whole_is_refused():
    assert "730 nodes, 702 games" in texts(draw_sunburst(build_tree(Board((3, 3, 3)), 2)))
    for start in (Board((3, 3, 3)), ConnectFour((6, 7), 4), Nim(100), Chain(-1)):
        with pytest.raises(TooLarge):
            draw_sunburst(start)


def test_the_widget_zooms_in_and_out():
    widget = SunburstWidget()
    squares, whole = widget._view.buttons, bytes(widget._image.value)
    assert squares[5].description == "5\nvalue 0\n25,872 games"
    assert Image.open(io.BytesIO(whole)).height < 500
    squares[5].click()
    assert squares[2].description == "2\nvalue +1\n3,270 games" and widget._image.value != whole
    squares[5].click()
    assert widget.position == played(5) and "cannot be played" in widget._status.value
    for _ in range(2):
        find(widget, "Back").click()
        assert widget.position == Board() and widget._image.value == whole


def test_the_widget_takes_any_game():
    widget = SunburstWidget(Nim(5))
    find(widget, "1: value +1 · 7 games").click()
    assert widget.position == Nim(4, -1)
