import json
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import oracle
from tests.support.helpers import ROOT, flat, played, random_game
from ttt import NOUGHTS, Board, InvalidBoard, InvalidMove, TooLarge, parse_board, parse_move

MIDDLE_GAME = played(1, 2, 5, 9)

# For each cause in the case files, the words of ours that name it.
WORDING = {
    "nothing was typed": "Nothing was typed",
    "not a whole number": "not a whole number",
    "one number at a time": "One number at a time",
    "outside 1 to 9": "outside 1 to 9",
    "that square is taken": "is taken",
    "8 squares make no board": "8 squares make no board",
    "Z is not a mark": "'Z' is not a mark",
    "the digit 0 where the letter O is meant": "digit 0.*letter O",
    "CROSSES has moved twice": "CROSSES.*moved twice",
    "NOUGHTS has more marks; suggest first=NOUGHTS": "NOUGHTS has more marks.*first=NOUGHTS",
    "both have a line": "Both players have a line",
    "play went on after a win": "went on after a win",
}


def cases(name):
    return json.loads((ROOT / "tests" / "cases" / name).read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", cases("typed_moves.json"), ids=ascii)
def test_typed_moves(case):
    if "square" in case:
        assert parse_move(case["typed"], MIDDLE_GAME) == case["square"]
    else:
        with pytest.raises(InvalidMove, match=WORDING[case["refused"]]):
            parse_move(case["typed"], MIDDLE_GAME)


@pytest.mark.parametrize("case", cases("typed_boards.json"), ids=ascii)
def test_typed_boards(case):
    if "board" in case:
        board = parse_board(case["typed"])
        assert flat(board) == case["board"] and set(board.shape) == {3}
    else:
        with pytest.raises(InvalidBoard, match=WORDING[case["refused"]]):
            parse_board(case["typed"])


@pytest.mark.parametrize(
    "text",
    [
        "XO  X   O",
        "XO \n X \n  O",
        "X,O,\n,X,\n,,O",
        "X\tO\t\n\tX\t\n\t\tO\n",
        '"x","o","b","b","x","b","b","b","o",',
        "XO34X678O",
        "```\nX,O,.\n.,X,.\n.,.,O\n,,\n```",
        "X O . / . X . / . . O",
        "XO.|.X.|..O",
        "XO.\n\n.X.\n\n..O",
        "\tXO.\n\t.X.\n\t..O",
        "ＸＯ．．Ｘ\N{HORIZONTAL ELLIPSIS}Ｏ",
        " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   | O ",
        "X|O|-\n-+-+-\n-|X|-\n-+-+-\n-|-|O",
        "|X|O| |\n|---|---|---|\n| |X| |\n| | |O|",
        ("X O .", ". X .", ". . O"),
        "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
        "['XO ', ' X ', '  O']",
        "[[CROSSES, NOUGHTS, EMPTY], [EMPTY, CROSSES, EMPTY], [EMPTY, EMPTY, NOUGHTS]]",
        "_X_|_O_|___\n___|_X_|___\n   |   | O ",
        ["XO.\n", ".X.\n", "..O\n"],
    ],
    ids=ascii,
)
def test_other_ways_to_type_the_same_board(text):
    assert parse_board(text) == MIDDLE_GAME


@pytest.mark.parametrize("case", cases("pasted_boards.json"), ids=ascii)
def test_pasted_boards(case):
    try:
        assert parse_board(case["typed"]) == MIDDLE_GAME
    except InvalidBoard as reason:
        assert case.get("or") == "refused as ambiguous" and "could be" in str(reason)


def drawn(rows, row="{}", bar=" | ", rule=None, above=(), below=(), top=(), bottom=()):
    """A grid in somebody's own style. `above` and `below` are spacers round each row."""
    lines = list(top)
    for number, marks in enumerate(rows):
        lines += [rule] * bool(number and rule) + [*above, row.format(bar.join(marks)), *below]
    return "\n".join([*lines, *bottom])


def layouts(board):
    rows = [[" XO"[mark] for mark in row] for row in board.cells.tolist()]
    width = len(rows[0])
    spacer, underline = "|".join(["   "] * width), "|".join(["___"] * width)
    markdown = [f"|{spacer}|", "|" + ":-:|" * width]
    yield from (board.cells, board.cells.tolist(), board.cells * 1.0, rows, np.array(rows))
    yield from map(str, [board.cells, board.cells * 1.0, rows, np.array(rows), [*map(tuple, rows)]])
    yield from (repr(board.cells), json.dumps(rows, indent=2), "\n".join(map(str, rows)))
    yield "board = " + str([[mark.strip() or None for mark in row] for row in rows])
    yield "\n".join(",".join(map(str, row)) for row in board.cells)
    yield "\n".join("".join(["⬜️", "❌", "⭕️"][mark] for mark in row) for row in board.cells)
    yield drawn(rows, " {} ", rule="-" * 11, above=[spacer.rstrip()], below=[spacer])
    for free in "-_.":
        signs = [[mark.strip() or free for mark in row] for row in rows]
        yield drawn(signs, " {} ", rule="-" * 11, above=[spacer], below=[spacer])
    yield drawn(rows, " {} ", above=[spacer], below=[underline])
    yield drawn(rows, "| {} |", rule="+---+", above=[f"|{spacer}|"], top=["+---+"], bottom=["+-+"])
    yield drawn([[mark.strip() or "_" for mark in row] for row in rows], "|_{}_|", "_|_")
    yield drawn(rows, "║ {} ║", " ║ ", "╠═══╬═══╣", top=["╔═══╦═══╗"], bottom=["╚═══╩═══╝"])
    yield drawn(rows, bar="|", rule="|".join("-" * width))
    if len(rows) + 1 != width:  # Otherwise the header might be a row of a square board.
        yield drawn(rows, "| {} |", top=markdown)
        yield drawn(
            rows, "|{}|", "|", top=["|" + "|".join("ABCDE"[:width]) + "|", "|-" * width + "|"]
        )


@pytest.mark.parametrize("shape", [(3, 3), (4, 4), (3, 4), (4, 3), (4, 5)], ids=str)
def test_each_layout_gives_back_the_board_that_it_shows(shape):
    for board in random_game(Board(shape), seed=1):
        for typed in layouts(board):
            try:
                assert parse_board(typed) == board, typed
            except InvalidBoard as reason:
                # Only an oblong can be taken for a square with padding.
                assert shape[0] != shape[1] and "could be" in str(reason), typed


def test_cubes_and_runs_as_lists():
    cube = played(1, 14, 27, shape=(3, 3, 3))
    for typed in (cube.cells, str(cube.cells), repr(cube.cells), str(cube.cells.tolist())):
        assert parse_board(typed) == cube
    for run in (["X", "O", "", "", "X", "", "", "", "O"], ["X", "O", 3, 4, "X", 6, 7, 8, "O"]):
        assert parse_board(run) == parse_board(str(run)) == MIDDLE_GAME


def test_the_header_of_a_table_may_be_a_row():
    assert parse_board("| | | |\n|--|--|--|\n| |X| |\n| | | |") == played(5)
    assert parse_board("|1|2|3|\n|--|--|--|\n|4|X|6|\n|7|8|9|\n|10|11|12|").shape == (4, 3)
    assert parse_board("| | | |\n|--|--|--|\n|1|2|3|\n|4|X|6|\n|7|8|9|") == played(5)


def test_an_oblong_with_dots_in_its_empty_edge_is_not_in_doubt():
    assert parse_board("X,O,.,.\n.,X,.,.\n.,.,O,.").shape == (3, 4)
    assert parse_board("X,O,,\n,X,,\n,,,O").shape == (3, 4)
    assert parse_board(["XO  ", " X  ", "  O "]).shape == (3, 4)
    assert parse_board("XO  \n X  \n  O ").shape == (3, 4)
    assert parse_board("|X|O| |\n|.|.|.|\n| |X| |\n| | | |\n| | |O|").shape == (5, 3)


def test_spaces_as_squares_and_as_separators():
    assert flat(parse_board(["X O", "O X", "X O"])) == "X.OO.XX.O"
    assert flat(parse_board(["X O X", "X O O", "O X X"])) == "XOXXOOOXX"
    assert flat(parse_board("  XOX\n  XOO\n  OXX")) == "XOXXOOOXX"
    assert parse_board(["   "] * 3) == Board()
    assert parse_board("XO-\n---\n---") == played(1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XO. .X ..O", "differ in length"),
        ("My game\nXO.\n.X.\n..O", "'M' is not a mark"),
        ("| X | 3 | 2 |\n| 4 | 5 | 6 |\n| 7 | 8 | 9 |", "its own number"),
        ("My game\n|X|.|.|\n|.|.|.|\n|.|.|.|", "not a row"),
        ("XXX. OO.O XXX. O.O.", "no one move"),
        ("XO.\0X...O", "not a mark"),
        (None, "typed as text"),
        ([[1, 0, 0], [0, 0]], "differ in length"),
        ([[1, 2, 0], [0, 1, 0], [0, 0, 2]], "digit 0"),
        ("X O  \n  X  \n    O", "3x5, or 3x3"),
        ([[]], "Nothing was typed"),
        ("[__import__('os')]", "not a mark"),
        ("X,O,,\n,X,,\n,,O,", "3x4, or 3x3"),
        (",X,O,\n,,X,\n,,,O", "3x4, or 3x3"),
        ("X|O| |\n |X| |\n | |O|", "3x4, or 3x3"),
        (drawn(["XO ", " X ", "  O"], above=["  |   |"], below=["  |   |"]), "9x3, or 3x3"),
        (drawn(["XO.", ".X.", "..O"], "| {} |", rule="|   |   |   |"), "5x3, or 3x3"),
        (drawn(["XO..", ".X..", "..O."], " {} ", rule="   |   |   |"), "5x4, or 3x4"),
        (drawn(["   ", "XXO", "O  ", "   ", " X "], "  |{}|", "|"), "5x5, or 5x3"),
        ("X,O,\n,X,\n,,O\n,,\n,,", "5x3, or 3x3"),
        ("| | | | |\n|--|--|--|--|\n|X| | | |\n| | | | |\n| | | | |", "4x4, or 3x4"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InvalidBoard, match=cause):
        parse_board(text, in_a_row=3)


@pytest.mark.slow
def test_exactly_the_reachable_positions_are_accepted():
    accepted = set()
    for text in map("".join, product("XO.", repeat=9)):
        with suppress(InvalidBoard):
            accepted.add(flat(parse_board(text)))
    assert accepted == oracle.reachable() and len(accepted) == 5478


def test_noughts_can_start():
    assert parse_board("O........", first=NOUGHTS) == played(1, first=NOUGHTS)


def test_long_text():
    with pytest.raises(TooLarge, match="10,000"):
        parse_board("." * 10_001)
    with pytest.raises(InvalidMove, match="outside"):
        parse_move("9" * 5000, Board())
    assert parse_move("0" * 5000 + "6", Board()) == 6


@settings(max_examples=200)
@given(st.lists(st.integers(1, 6), min_size=2, max_size=3), st.integers(0, 99), st.data())
@pytest.mark.slow
def test_what_is_displayed_reads_back(shape, seed, data):
    start = Board(shape, data.draw(st.integers(1, max(shape))))
    board = data.draw(st.sampled_from(random_game(start, seed)))
    assert parse_board(str(board), board.in_a_row) == board


@settings(max_examples=600)
@given(st.text() | st.text("XO.xo -_|/,;\t\n0123+[]'") | st.lists(st.text("XO. |", max_size=5)))
@pytest.mark.slow
def test_any_text_is_a_board_or_a_short_refusal(text):
    try:
        board = parse_board(text)
    except InvalidBoard as reason:
        assert len(str(reason)) < 200 and str(reason).isprintable()
    else:
        assert parse_board(str(board)) == board


@settings(max_examples=400)
@given(st.text() | st.text("0123456789 +-._,６"))
@pytest.mark.slow
def test_any_text_is_a_legal_move_or_a_short_refusal(text):
    try:
        assert parse_move(text, MIDDLE_GAME) in MIDDLE_GAME.moves
    except InvalidMove as reason:
        assert len(str(reason)) < 120 and str(reason).isprintable()
