"""A student's accidents are stopped, and leave nothing running and nothing changed."""

import builtins
import cProfile
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.answering import checked, run
from ttt_course import check
from ttt_course.checking import guard, output

SWALLOWS = """
    while True:
        try:
            while True:
                try:
                    turns[0] += 1
                except:
                    pass
        except BaseException as error:
            turns.append(error)
        finally:
            continue
"""
ACCIDENTS = {
    "return np.max(cells[7])": "Your line: return np.max(cells[7])",
    "return Board().play(10)": "Your line: return Board().play(10)",
    "return parse_board('?')": "Your line: return parse_board('?')",
    "exit()": "called exit()",
    "input()": "called input()",
    "while True:\n        try: return int(input())\n        except: print('Again')": "input()",
    "return my_winner(cells)": "The calls go my_winner(",
    "while True: pass": "did not return",
    "while True: print('still here')": "did not return",
    "return sum(1 for _ in iter(int, 1))": "did not return",
    "try:\n        while True: pass\n    except: return my_winner(cells)": "did not return",
    "try:\n        while True: pass\n    except: pass\n    return 0": "did not return",
    SWALLOWS: "did not return",
}


def answer(body):
    return run(f"turns = [0]\ndef my_winner(cells):\n    {body}")["my_winner"]


def surroundings():
    streams = sys.stdin, sys.stdout, sys.stderr, builtins.input
    return *streams, sys.gettrace(), signal.getsignal(signal.SIGINT), threading.active_count()


@pytest.fixture(params=["with a clock", "without threads"])
def _either_way(request, monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    if request.param == "without threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize("body", ACCIDENTS)
def test_accidents_are_survived(body, capsys):
    before, words = surroundings(), ACCIDENTS[body]
    report = check(answer(body), seconds=0.05 if words == "did not return" else 30)
    assert report.status == "failed" and words in repr(report)
    assert surroundings() == before and len(capsys.readouterr().out) < 500


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="Only a signal ends a wait.")
def test_a_wait_is_ended():
    report = check(lambda cells: threading.Event().wait(), seconds=0.1, exercise="my_winner")
    assert "may well be right: add seconds=1 to" in repr(report)


@pytest.mark.usefixtures("_either_way")
def test_stop_reaches_through_a_bare_except():
    before = surroundings()
    press_stop = "import signal; signal.raise_signal(signal.SIGINT)"
    with pytest.raises(KeyboardInterrupt):
        check(answer(SWALLOWS.replace("turns[0] += 1", press_stop)), seconds=60)
    assert surroundings() == before


def test_a_function_that_eats_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(guard, "_MOST_NEW_MEMORY", 2**25)
    hoards = answer("hoard = []\n    while len(hoard) < 10**8: hoard.append(len(hoard))")
    report = check(hoards, seconds=60)
    assert "memory" in repr(report) and report.reason == "memory limit"


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ("return check_for_winner(cells)", "failed", "wrong answer"),
        (
            "return sum({n // 3 for line in Board().lines"
            " if abs(n := cells.flat[np.array(line) - 1].sum()) == 3})",
            "passed",
            None,
        ),
        ("raise NotImplementedError", "not attempted", None),
        ("return 0", "failed", "wrong answer"),
        ("return 'NameError: stopped after 9 seconds'", "failed", "wrong answer"),
        ("raise ValueError('NameError: stopped after 9 seconds')", "failed", "error"),
        ("return nothing", "failed", "unknown name"),
        ("input()", "failed", "input"),
        ("exit()", "failed", "exit"),
        ("while True: pass", "failed", "time limit"),
    ],
)
def test_a_report_has_a_reason_and_is_true_only_if_it_passed(body, status, reason):
    report = check(answer(body), seconds=0.05 if reason == "time limit" else 30)
    assert (report.status, report.reason, bool(report)) == (status, reason, status == "passed")


def test_checks_at_once_take_turns():
    before = surroundings()
    with ThreadPoolExecutor(3) as pool:
        reports = list(pool.map(lambda _: check(answer(SWALLOWS), seconds=0.05), range(3)))
    assert all("did not return" in repr(report) for report in reports)
    assert surroundings() == before


def test_a_check_indented_into_its_function_is_explained():
    def my_square(layer, row, column):
        check(my_square)

    assert "left margin" in repr(check(my_square))


@pytest.mark.slow
def test_a_slow_answer_earns_more_time():
    def my_square(*place):
        time.sleep({(0, 0, 0): 0.1, (0, 0, 1): 1.2}.get(place, 0))
        return 9 * place[0] + 3 * place[1] + place[2] + 1

    assert check(my_square, seconds=1).status == "passed"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_goes_only_to_a_screen(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr(output, "_PROGRESS_AFTER", 0.01)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    assert check(lambda a, b, c: time.sleep(0.01) or 9 * a + 3 * b + c + 1, exercise="my_square")
    shown = capsys.readouterr().out
    assert "of 27 cases" in shown if is_terminal else not shown


@pytest.mark.slow
def test_progress_changes_no_verdict_and_never_passes_its_total(capsys, monkeypatch):
    monkeypatch.setattr(output, "_PROGRESS_AFTER", 0.01)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert checked("my_alphabeta")
    counts = re.findall(r"(\S+) of (\S+) cases", capsys.readouterr().out)
    assert counts and all(int(done) <= int(total) for done, total in counts)


def test_a_pause_in_a_debugger_is_not_a_loop():
    def my_square(*place):
        time.sleep(0.6 * (place == (0, 0, 0)))
        return 9 * place[0] + 3 * place[1] + place[2] + 1

    usual = sys.gettrace()
    sys.settrace(lambda *_: None)
    try:
        assert check(my_square, seconds=0.3)
    finally:
        sys.settrace(usual)
    assert "called breakpoint()" in repr(check(answer("breakpoint()")))


def test_a_profiler_is_put_back():
    def afterwards():
        pass

    with cProfile.Profile() as profile:
        report = checked("my_minimax", "values = []", "values = [0]")
        afterwards()
    assert "First mistake" in repr(report)
    assert afterwards.__code__ in [entry.code for entry in profile.getstats()]


@pytest.mark.slow
def test_check_needs_no_signals_psutil_ctypes_or_matplotlib():
    program = f"""
import sys, numpy
sys.modules.update(dict.fromkeys(["signal", "psutil", "ctypes", "matplotlib", "subprocess"]))
from ttt_course import check
turns = [0]
def my_winner(cells):{SWALLOWS}
print(check(my_winner, seconds=0.2))
print(check(lambda a, b, c: 9 * a + 3 * b + c + 1, exercise="my_square"))
"""
    root = Path(__file__).parents[3]
    shown = subprocess.check_output(
        [sys.executable, "-c", program], text=True, cwd=root, timeout=90
    )
    assert "did not return" in shown and "passed all 27" in shown


@pytest.fixture
def kernel():
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(startup_timeout=120)

    def execute(code):
        messages = []
        client.execute_interactive(code, timeout=120, output_hook=messages.append)
        return [
            message["content"] for message in messages if message["msg_type"] != "execute_input"
        ]

    execute("from ttt_course import check\nturns = [0]")
    yield manager, execute
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.slow
def test_the_kernel_survives_a_students_accidents(kernel):
    _, execute = kernel
    execute("import numpy as np\nfrom ttt import Board, parse_board")
    extra = {"quit()": "called exit()", "while True: display(cells)": "did not return"}
    for body, words in (ACCIDENTS | extra).items():
        seconds = 0.3 if words == "did not return" else 30
        outputs = execute(f"def my_winner(cells):\n    {body}\ncheck(my_winner, seconds={seconds})")
        assert words in str(outputs) and len(outputs) < 10
    assert "42" in str(execute("print(6 * 7)"))


@pytest.mark.slow
def test_nothing_runs_on_after_a_real_interrupt(kernel, tmp_path):
    manager, execute = kernel
    started = tmp_path / "started"

    def press_stop():
        while not started.exists():
            time.sleep(0.05)
        manager.interrupt_kernel()

    threading.Thread(target=press_stop, daemon=True).start()
    body = f"    open({str(started)!r}, 'w').close(){SWALLOWS}"
    outputs = execute(f"def my_winner(cells):\n{body}\ncheck(my_winner, seconds=100)")
    (error,) = [shown for shown in outputs if "ename" in shown]
    assert error["ename"] == "KeyboardInterrupt" and len(error["traceback"]) == 2
    assert "Stopped at your line" in error["traceback"][0] and "my_winner(" in error["traceback"][1]
    still = "import time; n = turns[0]; time.sleep(0.3); print('still', n == turns[0])"
    assert "still True" in "".join(shown.get("text", "") for shown in execute(still))

    # The kit's searches say as little. Stop is pressed from inside, so that it comes in time.
    execute(
        "import signal\nfrom ttt import *\nclass Stuck(TextbookTree):\n"
        "    def play(self, move):\n        signal.raise_signal(signal.SIGINT)"
    )
    for call in ("minimax(", "alphabeta(", "build_tree(", "trace(minimax, "):
        (error,) = [shown for shown in execute(f"{call}Stuck([1, 2]))") if "ename" in shown]
        where, advice = error["traceback"]
        assert "signal.raise_signal" in where and "line 5, in play" in where and "Try" in advice

    # So does a search of the student's own, however deep it has gone.
    own = "def own(b, n):\n    return own(b, n - 1) if n else b.play(1)\nown(Stuck([1]), 40)"
    for cell in (own, f"%%time\n{own}"):
        (error,) = [shown for shown in execute(cell) if "ename" in shown]
        where, advice = error["traceback"]
        assert error["ename"] == "KeyboardInterrupt"
        assert "line 5, in play" in where and "nearer the end" in advice
    (error,) = [shown for shown in execute("own(None, 1)") if "ename" in shown]
    assert len(error["traceback"]) > 2  # Any other error keeps its traceback.
