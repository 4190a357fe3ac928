import os
import signal
import subprocess
import sys

import pytest

from tests.support.helpers import played, random_game
from tests.support.variant_boards import ConnectFour, Misere
from ttt import (
    CROSSES,
    Board,
    InvalidBoard,
    TooLarge,
    console,
    next_move,
    parse_board,
    play_console,
)
from ttt.machines.players import Reply, machine_move
from ttt.machines.threats import winning_squares

GAME = [sys.executable, "-m", "ttt"]
WIN = b"1\n4\n2\n5\n3\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def run(keys, *flags, **environment):
    done = subprocess.run(
        [*GAME, *flags], input=keys, capture_output=True, env=os.environ | environment, timeout=60
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, (done.stdout + done.stderr).decode(errors="replace").splitlines()


@pytest.mark.parametrize(
    ("moves", "status", "last_line"),
    [
        ("1 4 2 5 3", 0, "CROSSES wins"),
        ("1 4 2 5 9 6", 0, "NOUGHTS wins"),
        ("1 2 3 4 5 6 8 7 9", 0, "CROSSES wins"),
        ("1 2 3 5 4 6 8 7 9", 0, "draw"),
        ("5 Q", 0, "Goodbye"),
        ("5", 1, "input ended"),
    ],
)
@pytest.mark.slow
def test_endings(moves, status, last_line):
    actual, lines = run(moves.replace(" ", "\r\n").encode())
    assert actual == status and last_line in lines[-1]


def test_each_mistake_has_its_own_message_and_keeps_the_turn():
    _, lines = run(b"5\nsix\n10\n5\nq\n")
    prompts = [n for n, line in enumerate(lines) if line.startswith("NOUGHTS, your move")]
    assert len(prompts) == 4
    for prompt, words in zip(prompts, ["whole number", "outside", "taken"], strict=False):
        assert words in lines[prompt + 1]


@pytest.mark.parametrize("encoding", ["utf-8:strict", "cp1252", "cp437", "ascii"])
@pytest.mark.slow
def test_hostile_lines_cost_nothing(encoding):
    junk = [b"\xff\x81\x00", b"9" * 2**20, b"6" + b" " * 20_000 + b"7", "☃\x1b[2J".encode()]
    status, lines = run(b"\n".join([*junk, b"\xef\xbb\xbf" + WIN]), PYTHONIOENCODING=encoding)
    assert (status, lines[-1]) == (0, "CROSSES wins!")
    assert all(len(line) < 120 and line.isprintable() for line in lines)


@posix_only
def test_ctrl_c():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A job started in the background inherits an order to ignore Ctrl-C.
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(GAME, **pipes, bufsize=0, preexec_fn=restore) as game:
        seen = b""
        while not seen.endswith(b"move: "):
            seen += game.stdout.read(1)
        game.send_signal(signal.SIGINT)
        assert game.wait(30) == 130
        assert b"Interrupted" in game.stdout.read() and game.stderr.read() == b""


@posix_only
def test_a_closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(GAME, input=WIN, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == 1 and done.stderr.count(b"\n") == 1


@posix_only
@pytest.mark.parametrize(("redirect", "status"), [("<&-", 1), (">&-", 0)])
@pytest.mark.slow
def test_closed_streams(redirect, status):
    shell = ["sh", "-c", f'"$@" {redirect}', "sh", *GAME]
    done = subprocess.run(shell, input=WIN, capture_output=True)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.parametrize(
    "flags",
    [
        "--nonsense",
        "--size big",
        "--size 20x20",
        "--in-a-row 4",
        "--look-level 0",
        "--size 5x5x5 --look-level perfect",
        "break-it",
    ],
)
@pytest.mark.slow
def test_bad_flags(flags):
    status, lines = run(b"", *flags.split())
    assert status == 2 and lines[0].startswith("usage:") and "error:" in lines[-1]


def test_help():
    status, lines = run(b"", "--help")
    assert status == 0 and any("--look-level" in line for line in lines)


def test_the_machine_in_three_dimensions():
    keys = "\n".join(map(str, range(1, 28))).encode()
    status, lines = run(keys, "--size", "3x3x3", "--machine", "crosses", "--look-level", "3")
    assert (status, lines[-1]) == (0, "CROSSES wins!")
    assert any(line.startswith("CROSSES played 14 after searching") for line in lines)
    assert lines[1].split() == ["Layer", "1", "Layer", "2", "Layer", "3"]


def test_the_board_is_shown_before_each_move_and_judged_after(monkeypatch):
    calls = []
    judge = console.check_for_winner
    monkeypatch.setattr(console, "display_board", lambda b: calls.append(("show", b)))
    monkeypatch.setattr(
        console, "check_for_winner", lambda b: calls.append(("judge", b)) or judge(b)
    )
    moves = [1, 4, 2, 5, 3]
    assert play_console(typed=map(str, moves)).winner == CROSSES
    assert calls == [(act, played(*moves[:n])) for n in range(6) for act in ("judge", "show")]


def test_nobody_is_asked_to_move_on_a_full_board(capsys):
    play_console(parse_board("XOX XOO OX."), typed=["9"], noughts=lambda board: 1 / 0)
    assert capsys.readouterr().out.endswith("draw.\n")


def test_a_subclass_is_played_by_its_own_rules(capsys):
    play_console(Misere(), typed=[1, 4, 2, 5, 3])
    assert capsys.readouterr().out.endswith("NOUGHTS wins!\n")
    board = play_console(ConnectFour("red"), typed=[1, 36, 37, 29, 30, 22, 23, 15])
    output = capsys.readouterr().out
    assert "Square 1 cannot be played" in output and output.endswith("CROSSES wins!\n")
    assert board.colour == "red"
    assert play_console(ConnectFour("red"), crosses=3, noughts="random").is_over
    with pytest.raises(InvalidBoard, match="look level"):
        play_console(Misere(), noughts="perfect")


@pytest.mark.end_to_end
def test_the_machine_looks_less_far_rather_than_give_up(capsys):
    board = play_console(Board((4, 4, 4)), typed=[52, 47, 51, 3, 34, 33], noughts=4)
    assert len(board.moves) == 52
    board = played(1, 2, 7, shape=(4, 4, 4))
    for player in (9, "perfect"):
        reply = machine_move(player, board)
        assert reply.square == next_move(board, reply.looked_only)
    with pytest.raises(TooLarge):
        next_move(board, 9, max_nodes=5000)
    play_console(board, typed=["q"], noughts=9)
    assert "To save time, it looked only" in capsys.readouterr().out


@pytest.mark.parametrize("level", [1, 2, 3, 4, 12])
def test_with_time_enough_the_machine_plays_next_move(level):
    for board in (Board(), played(1, 2), played(5, 1, 9), Misere().play(1)):
        reply = machine_move(level, board)
        assert (reply.square, reply.looked_only) == (next_move(board, level), None)


@pytest.mark.parametrize("player", [1, 2, 3, "perfect"])
def test_against_a_fork_the_machine_blocks_one_threat(player):
    boards = [board for seed in range(200) for board in random_game(Board(), seed)]
    boards += [board for seed in range(4) for board in random_game(Board((3, 3, 3)), seed)]
    forks = [
        board
        for board in dict.fromkeys(boards)
        if not board.is_over
        and len(winning_squares(board, -board.turn)) > 1
        and not winning_squares(board, board.turn)
    ]
    assert len(forks) > 20
    for board in forks:
        assert machine_move(player, board).square in winning_squares(board, -board.turn)


def test_next_move_still_takes_the_lowest_of_equally_lost_squares():
    fork = played(5, 2, 9, 1, 3)
    assert next_move(fork, 2) == 4 and machine_move(2, fork).square in (6, 7)


def test_one_node_and_one_ply_are_singular():
    assert Reply(5, 1, 1).announced("X") == (
        "X played 5 after searching 1 node. To save time, it looked only 1 ply ahead."
    )
