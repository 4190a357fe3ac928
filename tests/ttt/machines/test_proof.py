"""The book, its checker, and the machine that plays from it. .ci/run checks the whole book."""

import ast
import random
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support.games import Misere
from tests.support.helpers import ROOT, find, played
from ttt import (
    CROSSES,
    NOUGHTS,
    Board,
    GameWidget,
    InvalidBoard,
    forced_win,
    play_console,
    proven_move,
)
from ttt.machines.players import machine_move
from ttt.machines.proof import _symmetries
from ttt.machines.threats import winning_squares

CUBE = (4, 4, 4)
CHECKER = ROOT / "tools" / "proof" / "check_book.py"
TEXT = (ROOT / "ttt" / "machines" / "book.txt").read_text("ascii")
LINES = [list(map(int, line.split())) for line in TEXT.splitlines()]
checker = SimpleNamespace(**runpy.run_path(str(CHECKER)))


def bits(*squares):
    return [1 << (square - 1) for square in squares]


@pytest.fixture(scope="module")
def positions():
    return checker.positions_in(checker.read(TEXT))


def test_the_checker_and_the_kit_agree_on_76_lines_and_192_symmetries():
    assert {sum(bits(*line)) for line in Board(CUBE).lines} == checker.LINES
    theirs = {tuple(bit.bit_length() for bit in way.values()) for way in checker.symmetries()}
    assert theirs == set(map(tuple, _symmetries()))
    assert (len(checker.LINES), len(theirs)) == (76, 192)
    assert sum(len(line) == 3 for line in LINES) == 12


def test_the_checker_imports_only_pythons_own_modules():
    nodes = list(ast.walk(ast.parse(CHECKER.read_text("utf-8"))))
    names = [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


@pytest.mark.slow
def test_a_seeded_part_of_the_book_is_proved(positions):
    part = [LINES[0], *random.Random(0).sample(LINES, 100)]
    replies = checker.check([bits(*line) for line in part], positions)
    assert replies == sum(64 - len(line) for line in part)


@pytest.mark.slow
def test_a_missing_move_is_rejected(positions):
    for line in random.Random(1).sample(LINES[1:], 10):
        without = positions - checker.positions_in([bits(*line)])
        with pytest.raises(checker.Flaw, match="the book has no move"):
            checker.check([bits(*line[:-2])], without)
    with pytest.raises(checker.Flaw, match="no first move"):
        checker.check([], positions - {(0, 0)})


def test_giving_up_is_told_from_finding_that_there_is_no_win(positions):
    game = [bits(*LINES[-1])]
    with pytest.raises(checker.Flaw, match="stopped at 1 positions. There may be one"):
        checker.check(game, positions, most=1)
    assert checker.check(game, positions)


@pytest.mark.slow
def test_a_changed_move_is_rejected(positions):
    choose, rejected = random.Random(2), 0
    for *before, move in choose.sample([line for line in LINES if len(line) > 5], 20):
        other = choose.choice([s for s in played(*before, shape=CUBE).moves if s != move])
        try:
            checker.check([bits(*before, other)], positions)
        except checker.Flaw:
            rejected += 1
        else:  # The other move must win too.
            board = played(*before, other, shape=CUBE)
            assert all(proven_move(board.play(reply)) for reply in board.moves)
    assert rejected >= 18


@pytest.mark.parametrize(
    ("mine", "theirs", "attack", "is_a_win"),
    [
        ((1, 2, 3), (5, 6, 7), (4,), True),
        ((2, 3, 5, 9), (30, 31, 40, 50), (1,), True),
        ((2, 3, 5, 9), (29, 30, 31, 50), (1,), False),  # They win first.
        ((2, 3, 5, 9), (1, 31, 40, 50), (1,), False),  # The square is taken.
        ((2, 3, 5, 9), (13, 31, 40, 50), (1,), False),  # One threat is no fork.
        ((2, 3, 5, 9), (30, 31, 40, 50), (64, 1), False),  # A quiet move forces nothing.
        ((2, 3, 5, 9, 17, 18), (36, 52, 40, 50, 60), (19, 1), False),  # The block threatens.
        ((2, 3, 5, 9, 17, 18), (35, 52, 40, 50, 60), (19, 1), True),
        ((1, 2), (5, 6), (), False),
    ],
)
def test_an_attack_is_replayed_by_the_rules(mine, theirs, attack, is_a_win):
    assert checker.wins(sum(bits(*mine)), sum(bits(*theirs)), bits(*attack)) is is_a_win


@pytest.mark.parametrize(
    ("text", "words"),
    [("1\n", "no win by threats exists"), ("1\n1 1 2\n", "Line 2"), ("65\n", "Line 1")],
)
def test_the_command_fails_on_a_book_that_is_no_proof(text, words, tmp_path):
    (tmp_path / "book.txt").write_text(text)
    command = [sys.executable, CHECKER, tmp_path / "book.txt"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and words in done.stderr and not done.stdout


def stubborn_reply(board, choose):
    """A block if one is needed, or else the most stubborn of a few replies."""
    if urgent := winning_squares(board, board.turn) or winning_squares(board, -board.turn):
        return urgent[0]
    tries = choose.sample(board.moves, 12)
    return max(tries, key=lambda move: len(forced_win(board.play(move))) or 99)


@pytest.mark.slow
def test_it_wins_from_the_books_positions_however_they_are_turned_and_whoever_starts():
    choose = random.Random(3)
    for line in [LINES[0]] * 10 + choose.sample(LINES, 40):
        image, first = choose.choice(_symmetries()), choose.choice([CROSSES, NOUGHTS])
        board = played(*(image[square - 1] for square in line[:-1]), shape=CUBE, first=first)
        while not board.is_over:
            is_ours = board.turn == first
            board = board.play(proven_move(board) if is_ours else stubborn_reply(board, choose))
        assert board.winner == first


def test_where_there_is_no_proof_it_gives_none():
    over = played(1, 5, 2, 6, 3, 7, 4, shape=CUBE)
    elsewhere = [Board(), played(1, 2), Board((3, 3, 3)), Board(CUBE, 3)]
    for board in [played(1, shape=CUBE), played(2, 1, shape=CUBE), over, *elsewhere]:
        assert proven_move(board) is None
    for wrong in (Misere(CUBE), "..."):
        with pytest.raises(InvalidBoard):
            proven_move(wrong)


def test_a_win_by_threats_is_a_proof_for_the_second_player_too():
    assert proven_move(played(30, 2, 31, 3, 40, 5, 50, 9, 63, shape=CUBE)) == 1


def test_perfect_says_whether_it_has_a_proof(capsys):
    play_console(Board(CUBE), typed=["q"], crosses="perfect")
    assert "CROSSES played 1. It has a proof that it wins." in capsys.readouterr().out
    play_console(Board(CUBE), typed=["1", "q"], noughts="perfect")
    assert "plies ahead. It has no proof here." in capsys.readouterr().out
    assert "proof" not in machine_move("perfect", Board()).announced("CROSSES")


def test_the_widgets_menu_and_hints_use_the_proof():
    game = GameWidget(Board(CUBE), hints=True)
    assert game._view.buttons[1].description == "1\nwin" and "proved win" in game._legend.value
    menu = find(game, "CROSSES")
    menu.value = dict(menu.options)["perfect"]
    assert "has a proof" in game._status.value and "proof" not in game._legend.value
    assert "NOUGHTS has no win by threats alone, and no win in the book." in game._legend.value
