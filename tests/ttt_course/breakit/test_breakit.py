"""break-it's parts, its command, and its care for the machine that it runs on."""

import os
import shutil
import subprocess
import sys
from functools import reduce
from itertools import combinations

import psutil
import pytest

from tests.support.helpers import ROOT
from tests.support.in_process import InProcess
from ttt import Board
from ttt_course.breakit import break_it, process, review
from ttt_course.breakit.english import phrases, stated
from ttt_course.breakit.games import DRAW, FIRST, LINES, SECOND, long_games, short_wins
from ttt_course.breakit.process import Limits, Program


def command(*words):
    done = subprocess.run(
        [sys.executable, "-m", "ttt", "break-it", *map(str, words)], capture_output=True, text=True
    )
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def python(code):
    return [sys.executable, "-S", "-c", code]


def test_the_games_end_as_they_claim():
    for game in short_wins() + long_games():
        board = reduce(Board.play, game.moves, Board())
        assert board.is_over and board.winner == game.result


@pytest.mark.parametrize("player", [FIRST, SECOND])
def test_each_player_wins_with_every_line_and_holds_every_other_three_without_winning(player):
    assert [game.lines[0] for game in short_wins() if game.result == player] == list(LINES)
    held = [game.moves[player == SECOND :: 2] for game in long_games() if game.result != player]
    threes = {three for squares in held for three in combinations(sorted(squares), 3)}
    assert threes == set(combinations(range(1, 10), 3)) - set(LINES)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("*** Crosses (X) WINS! ***", {FIRST}),
        ("Bad luck NOUGHTS, the winner is CROSSES", {FIRST}),
        ("CROSSES is the winner, NOUGHTS is the loser", {FIRST}),
        ("Loser: CROSSES   Winner: NOUGHTS", {SECOND}),
        ("And the winner is...\n\nNOUGHTS!", {SECOND}),
        ("NOUGHTS beats CROSSES in 6 moves", {SECOND}),
        ("CROSSES loses", {SECOND}),
        ("CROSSES wins this game of noughts and crosses", {FIRST}),
        ("Neither NOUGHTS nor CROSSES wins", {DRAW}),
        ("It's a tie", {DRAW}),
        ("CROSSES wins: 1  NOUGHTS wins: 0  Draw: 0", set()),
        ("If CROSSES wins, it is not a draw", set()),
        ("Sorry NOUGHTS, your opponent wins", set()),
        ("7 8 9\nCROSSES wins\n1 2 3", {FIRST}),
        ("CROSSES wins:        0", set()),
        ("If nobody wins now, it will be a draw", set()),
        ("CROSSES has drawn a line", set()),
    ],
)
def test_plain_english(text, results):
    assert set().union(*map(stated, phrases(text, ("CROSSES", "NOUGHTS")))) == results


def test_lines_are_typed_one_at_a_time_and_counted():
    # Each os.read would swallow every line that was waiting.
    code = "import os\nfor _ in 'ab':\n print('?', end='')\n print(os.read(0, 99) + os.read(0, 99))"
    with Program(python(code), 30, None) as program:
        run = program.run(("1", "2", "3"), Limits(30), Limits(30))
    assert (run.read, run.replies) == (2, ("?", "b'1\\n'\n?", "b'2\\n'\n"))


def test_a_windows_code_page_does_not_reach_the_game(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    game = python("print('│', input())")
    assert subprocess.run(game, input=b"1\n", capture_output=True).returncode == 1
    with Program(game, 30, None) as program:
        assert "".join(program.run(("³",), Limits(30), Limits(30)).replies) == "│ ³\n"


def test_python_means_the_one_on_the_path(monkeypatch):
    monkeypatch.setattr(shutil, "which", {"python": sys.executable}.get)
    with Program(["python", "-c", "import sys; print(sys.executable)"], 30, None) as program:
        assert program.run((), Limits(30), Limits(30)).replies[0].strip() == sys.executable


@pytest.mark.parametrize(
    ("game", "verdict", "words"),
    [
        (["no-such-program"], "cannot start", "no-such-program"),
        ([sys.executable, "no-such-file.py"], "cannot start", "no-such-file.py"),
        (python("x = 1\nif x\n    pass"), "cannot start", "SyntaxError: expected ':' (line 2)"),
        (python("if 1:\npass"), "cannot start", "(line 2)"),
        (python("import no_such_module"), "cannot start", "no_such_module"),
        (python("\n\nprint(boadr)"), "broken", "'boadr' is not defined (line 3)"),
        (python("while True: print('hello')"), "broken", "prints without end"),
        (python("def play(): input()"), "could not judge", "without reading a line"),
    ],
)
def test_games_that_never_begin(game, verdict, words):
    result = review(game)
    assert result.verdict == verdict and words in " ".join(str(result).split())
    assert len(result.findings) == (verdict == "broken")


def test_a_slow_game_is_not_called_broken():
    status, report = command("--seconds", "0.2", "--", *python("import time; time.sleep(9)"))
    assert status == 3 and "Could not judge" in report and "--seconds" in report


@pytest.mark.parametrize("names", ["XO", ["X"], ["X", "x"], ["X", " "]])
def test_bad_names_are_refused(names):
    with pytest.raises(ValueError, match="two different names"):
        review(["python"], names=names)


@pytest.mark.parametrize("seconds", [0, -1, "5", True, None, float("nan"), float("inf"), 10**400])
def test_bad_seconds_are_refused(seconds):
    with pytest.raises(ValueError, match="seconds must be a number above 0"):
        break_it(__file__, seconds=seconds)


def test_seconds_reaches_the_review(tmp_path, capsys):
    (tmp_path / "slow.py").write_text("import time; time.sleep(9)")
    break_it(tmp_path / "slow.py", seconds=0.05)
    assert "seconds=30" in capsys.readouterr().out


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_stop_shows_two_lines_and_ends_the_game(tmp_path, monkeypatch):
    monkeypatch.setitem(globals(), "__package__", "")  # As in a cell.
    game = tmp_path / "game.py"
    game.write_text(
        "import os, signal, time\n"
        "input()\n"
        "with open(__file__ + '.pid', 'w') as log: print(os.getpid(), file=log)\n"
        "os.kill(os.getppid(), signal.SIGINT)\n"
        "time.sleep(100)"
    )
    with pytest.raises(KeyboardInterrupt) as stop:
        break_it(game)
    where, advice = stop.value._render_traceback_()
    assert "break_it(game)" in where and "no verdict" in advice
    assert not psutil.pid_exists(int((tmp_path / "game.py.pid").read_text()))


def test_a_missing_file_gets_a_sentence(capsys):
    break_it("no_such_game.py")
    assert capsys.readouterr().out == "There is no file called no_such_game.py in this folder.\n"


def test_with_no_processes_it_says_so():
    code = (
        "import sys; sys.modules['psutil'] = None\n"
        "from ttt_course.breakit import break_it; break_it('my_game.py')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "cannot be done here" in done.stdout and not done.stderr


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_no_process_is_left_behind(tmp_path):
    stubborn = (
        "import os, sys, time\n"
        "if os.fork() == 0:\n"
        "    os.setsid()\n"
        "    if os.fork(): os._exit(0)\n"
        "with open('pids', 'a') as log: print(os.getpid(), file=log)\n"
        "time.sleep(100)"
    )
    assert review(python(stubborn), seconds=1, cwd=tmp_path).verdict == "could not judge"
    pids = list(map(int, (tmp_path / "pids").read_text().split()))
    alive = [p.info for p in psutil.process_iter(["pid", "status"]) if p.pid in pids]
    assert len(pids) >= 2 and all(p["status"] == psutil.STATUS_ZOMBIE for p in alive)


@pytest.mark.slow
def test_our_own_game_is_unbroken(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "Program", InProcess)
    (tmp_path / "ours.py").write_text("import runpy; runpy.run_module('ttt', run_name='__main__')")
    assert review([sys.executable, "-S", "ours.py"], cwd=tmp_path).verdict == "unbroken"


@pytest.mark.slow
def test_the_model_answer_is_unbroken_anywhere(tmp_path):
    shutil.copy(ROOT / "notebooks" / "answers" / "my_game.py", tmp_path)
    # -S leaves out the installed packages, so it cannot be leaning on ttt.
    status, report = command("--", sys.executable, "-S", tmp_path / "my_game.py")
    assert status == 0 and "Unbroken" in report


@pytest.mark.slow
def test_each_fault_of_the_flawed_game_is_one_finding():
    status, report = command("--", sys.executable, ROOT / "notebooks" / "flawed_game.py")
    assert status == 1 and report.endswith("Broken, in 5 ways.")
    for finding in [
        "1. Crash: when the input ends",
        "2. Wrong result: CROSSES makes a line with the last move",
        "3. Crash: given a raised digit",
        "4. Accepted bad move: given 0",
        "5. Lost turn: given a taken square",
    ]:
        assert finding in report
