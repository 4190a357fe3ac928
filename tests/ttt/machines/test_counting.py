from collections import Counter

import numpy as np
import pytest

from tests.support.helpers import played
from ttt import NOUGHTS, Board, count_nodes
from ttt.machines import counting


def columns(counts):
    return [list(column) for column in zip(*counts, strict=True)]


def test_3x3():
    assert columns(count_nodes(Board())) == [
        [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872],
        [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78],
        [1, 3, 12, 38, 108, 174, 204, 153, 57, 15],  # OEIS A008907
        [0, 0, 0, 0, 0, 1440, 5328, 47952, 72576, 127872],  # OEIS A061526
    ]


def test_the_cube_to_ply_6():
    nodes, _, distinct, games = columns(count_nodes(Board((3, 3, 3)), 6))
    assert nodes[:5] == [1, 27, 702, 17550, 421200]
    assert distinct[:5] == [1, 4, 31, 254, 2512]
    assert games[5] == 49 * 6 * 24 * 23  # A line, an order to take it in, and two replies.
    assert nodes[6] == (nodes[5] - games[5]) * 22


@pytest.mark.slow
def test_every_game_of_4x4():
    assert sum(row.games for row in count_nodes(Board((4, 4)))) == 15_038_733_958_272


@pytest.mark.parametrize(
    ("board", "depth"),
    [
        (played(1), None),
        (played(1, 2, first=NOUGHTS), None),
        (played(1, 4, 2, 5, 3), None),
        (played(2, shape=(3, 4)), 5),
        (played(1, 2, 14, shape=(3, 3, 3)), 2),
        (played(1, 17, 2, 18, 3, 64, shape=(4, 4, 4)), 2),
        (Board((4, 8), 2), 3),
        (Board((6, 6), 2), 2),
    ],
)
def test_against_counting_one_board_at_a_time(board, depth):
    expected, paths = [], Counter([board])
    symmetries = board._geometry.symmetries
    while paths and (depth is None or len(expected) <= depth):
        kinds = {frozenset(map(bytes, b.cells.ravel()[symmetries])) for b in paths}
        games = sum(count for b, count in paths.items() if b.is_over)
        expected.append((paths.total(), len(paths), len(kinds), games))
        paths, parents = Counter(), paths
        for parent, count in parents.items() if len(expected) != (depth or 99) + 1 else ():
            for move in parent.moves:
                paths[parent.play(move)] += count
    assert count_nodes(board, depth) == expected


def test_counts_outgrow_their_integer_type_safely(monkeypatch):
    expected = count_nodes(Board())
    monkeypatch.setattr(counting, "_PATH_TYPE", np.int8)
    assert count_nodes(Board()) == expected
