"""break-it's verdicts on right, faulty and foreign games."""

import re
import shlex
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.support.helpers import ROOT
from tests.support.in_process import InProcess
from ttt_course.breakit import process, review

pytestmark = pytest.mark.slow

CASES = ROOT / "tests" / "cases" / "console_games.py"
WRONG, ACCEPTED = "Wrong result", "Accepted bad move"
NEED_A_PROCESS = re.compile("floods-|aborts-|crashes-at-end|holds-output|_pauses|_box_")


def reviewed(command, real=False, **options):
    real = real or any(
        NEED_A_PROCESS.search(word) for word in [Path(command[2]).name, *command[3:]]
    )
    with nullcontext() if real else patch.object(process, "Program", InProcess):
        return review(command, **options)


def sample(habits, **options):
    command = [sys.executable, "-S", str(CASES.with_name("sample_game.py")), *shlex.split(habits)]
    return reviewed(command, **options)


def words(result):
    return " ".join(str(result).split())


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    subprocess.run([sys.executable, CASES, folder], check=True)
    return lambda name, **options: reviewed(
        [sys.executable, "-S", f"{name}.py"], cwd=folder, **options
    )


def cases(kind):
    return re.findall(rf'"({kind}_\w+)":', CASES.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.end_to_end] * ("_pauses" in name))
        for name in cases("right")
    ],
)
def test_right_cases_are_unbroken(case, name, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # As Windows gives a pipe.
    result = case(name)
    assert result.verdict == "unbroken", result


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("right_plain", "unbroken"),
        ("faulty_asks_again_once", "broken"),
        ("faulty_last_win_is_a_draw", "broken"),
        ("outside_asks_names", "could not judge"),
    ],
)
def test_real_processes_give_each_verdict_and_the_stand_in_agrees(case, name, verdict):
    result = case(name, real=True)
    assert result.verdict == verdict and str(result) == str(case(name))


FAULTS = {
    "faulty_guards_only_crosses": (ACCEPTED, "given a taken square"),
    "faulty_asks_again_once": ("Crash", "twice running, ValueError"),
    "faulty_nine_passes": (WRONG, "in a long game"),
    "faulty_plays_on": ("Plays on", "the game goes on"),
    "faulty_win_then_draw": (WRONG, "also says that it is a draw"),
    "faulty_last_win_is_also_a_draw": (WRONG, "last move, but it also says that it is a draw"),
    "faulty_last_win_is_a_draw": (WRONG, "last move, but it says that it is a draw"),
    "faulty_silent_draw": (WRONG, "a draw, but it does not say so"),
    "faulty_substring": ("Crash", "given 12, IndexError"),
    "faulty_extra_line": (WRONG, "nobody has a line"),
    "faulty_unguarded_int": ("Crash", "given a word, ValueError"),
}


@pytest.mark.parametrize("name", cases("faulty"))
def test_faulty_cases_have_one_finding(case, name):
    result, (kind, evidence) = case(name), FAULTS[name]
    assert (result.verdict, [found.kind for found in result.findings]) == ("broken", [kind]), result
    assert evidence in words(result)


@pytest.mark.parametrize("name", cases("outside"))
def test_outside_cases_are_not_judged(case, name):
    result = case(name)
    assert (result.verdict, result.findings) == ("could not judge", ()), result


def advice(result):
    """What a report says to add, as keywords for a call and as words for the command."""
    call, flags = re.findall(r"add .*:  (.*)", str(result))
    return eval(f"dict({call})"), shlex.split(flags)


@pytest.mark.parametrize("names", ["X,O", "Player 1,Player 2"])
def test_the_names_that_it_suggests_work(names):
    keywords, flags = advice(sample(f"names='{names}'"))
    assert flags == ["--names", *keywords["names"]]
    result = sample(f"names='{names}'", names=keywords["names"][::-1])
    assert result.verdict == "unbroken", result


@pytest.mark.parametrize(
    "habits",
    [
        "names=NOUGHTS,CROSSES moved='{0} has moved.' colour scores again='Again? '",
        "names=NOUGHTS,CROSSES prompt= clock restarts",
        "prompt= no-board fills-last win='{1} loses.' draw='Nobody wins.'",
        "holds-output prompt='{0} to play ' win='The winner is...\\n{0}' after='Game over'",
        "win='{0} gagne! Dommage, {1}.' draw='Match nul.' moved='Bien, {0}.|Hmm.|' scores",
        "win='{0} wins|Hail {0}|{0} takes it|Bravo {0}|{0} rules' draw='A tie|Even|All square'",
        "bye='{1} wins!' win='{0} wins!' moved='{0} could win|It smells like a draw|Go on'",
        "win='Sorry {1}, your opponent wins. Well done, {0}!' after='Win, lose or draw, goodbye'",
        "fills-last restarts",
        "prompt='Your choice: ' draw='A draw. Rematch?' asks-once-after-draw",
        "prompt='Your choice: ' again='Again?\\nYour choice: '",
    ],
)
def test_right_games_pass_in_any_words(habits):
    result = sample(habits)
    assert result.verdict == "unbroken", result


@pytest.mark.parametrize(
    ("habits", "kind", "evidence"),
    [
        ("lines=misses-diagonal moved='{0} moved.' bye='{1} wins by default'", WRONG, "3-5-7"),
        ("lines=first-line-only holds-output", WRONG, "line 1-4-7, but it does not name"),
        ("lines=mistyped-line", WRONG, "3-5-7, but it does not name the winner. And after"),
        ("lines=corner-wins win='{0} gagne' draw=Nul again='Encore? '", WRONG, "nobody has a line"),
        ("lines=never-wins", WRONG, "every other line"),
        ("win='{1} wins' names=NOUGHTS,CROSSES", WRONG, "NOUGHTS has the line 1-2-3, but it says"),
        ("win='Somebody won.'", WRONG, "does not name the winner"),
        ("never-draws prompt='{0} to play '", WRONG, "a draw, but it does not say so"),
        ("draw='{0} wins'", WRONG, "nobody has a line"),
        ("one-line-only", WRONG, "two lines at once, but it says that it is a draw"),
        ("each-line", WRONG, "announced twice"),
        ("plays-on win='{0} gagne' draw=Nul", "Plays on", "the game goes on"),
        ("announces-once", "Plays on", "the game goes on"),
        ("asks-after-draw", "Plays on", "a draw, but it asks for another move"),
        ("asks-after-draw prompt='Square? '", "Plays on", "a draw, but it asks for another move"),
        ("asks-once-after-draw again='Again? '", "Plays on", "a draw, but it asks for another"),
        ("next-turn=0", "Stuck turn", "the same player is asked every time, and"),
        ("next-turn=1 names=X,O again='Again? '", "Stuck turn", "every time after the first move"),
        ("next-turn=0 prompt= win=Fini", WRONG, "no line after 3 moves"),
        ("any-marks", WRONG, "no line after 3 moves"),
        ("blanks-win", WRONG, 'ends after one move: "CROSSES is the victor!"'),
        ("spins-after=1", "Hang", "line: 1 A hang is 10 s"),
        ("spins-after=9", "Hang", "only numbers from 1 to 9"),
        ("fails-after=1", "Crash", "NameError"),
        ("fails-after=4", "Crash", "NameError"),
        ("names=Ann,Bob unguarded", "Crash", "given a word, ValueError"),
        ("names=Ann,Bob crashes-at-end", "Crash", "when the input ends"),
        ("names=X,O loses-turn", "Lost turn", "goes to O"),
        ("splits", ACCEPTED, "given two numbers, it plays them as two moves"),
        ("squares=1,2,3,4,5,6,7,8", "Refused good move", "square 9 is free"),
        ("overwrites", ACCEPTED, "given a taken square"),
        ("replays", ACCEPTED, "given a player's own square"),
        ("checks-taken-once", ACCEPTED, "given a taken square twice running"),
        ("ten-places=silent", ACCEPTED, "given 0,"),
        ("no-range-check", ACCEPTED, "fails on -1. It also crashes on 10, 12 and a huge"),
        ("substring", "Crash", "spaces and 12."),
        ("via-float", "Crash", "given the word inf, OverflowError"),
        ("loses-turn", "Lost turn", "given a word"),
        ("leaves-on=", "Gives up", "line: <Enter alone> Broken"),
        ("three-tries", "Gives up", "again and again"),
        ("aborts-on=10", "Crash", "line: 10 Broken"),
        ("hangs-on=hello", "Hang", "line: hello A hang is 10 s"),
        ("floods-at-end", "Hang", "line: <end of input> Broken"),
        ("crashes-at-end again='Again? '", "Crash", "line: <end of input> Broken"),
    ],
)
def test_one_fault_is_one_finding(habits, kind, evidence):
    result = sample(habits)
    assert (result.verdict, [found.kind for found in result.findings]) == ("broken", [kind]), result
    assert evidence in words(result), result


def test_a_flood_at_the_end_of_input_is_not_mistaken_for_a_draw():
    result = sample("floods-at-end never-draws")
    assert [found.kind for found in result.findings] == ["Hang", WRONG], result


def test_a_crash_at_the_end_of_input_hides_nothing_and_is_blamed_on_no_line():
    result = sample("crashes-at-end loses-turn aborts-on=12")
    assert [(found.kind, found.keys[0]) for found in result.findings] == [
        ("Crash", "<end of input>"),
        ("Lost turn", "hello"),
        ("Crash", "12"),
    ], result


@pytest.mark.parametrize(
    ("habits", "kinds"),
    [
        ("win= draw= unguarded", [WRONG, WRONG, "Crash"]),
        ("win= draw= unguarded again='Again? ' no-board", [WRONG, WRONG, "Crash"]),
        ("win= draw= unguarded prompt='? ' hello= bye=", ["Crash"]),
        ("lines=never-wins never-draws", [WRONG, WRONG]),
        ("splits hangs-on=hello", ["Hang", ACCEPTED]),
        ("splits unguarded", ["Crash", ACCEPTED]),
        ("next-turn=0 unguarded", ["Stuck turn", "Crash"]),
        ("spins-after=5 unguarded", ["Hang", "Crash"]),
    ],
)
def test_one_fault_does_not_hide_another(habits, kinds):
    result = sample(habits)
    assert (result.verdict, [found.kind for found in result.findings]) == ("broken", kinds), result


def test_a_real_spin_is_a_hang():
    result = sample("spins-after=1", real=True, seconds=2)
    assert (result.verdict, [found.kind for found in result.findings]) == ("broken", ["Hang"])


def test_a_pause_is_not_called_a_hang():
    result = sample("sleeps-after=1")
    assert (result.verdict, result.findings) == ("could not judge", ()), result
    assert "After 1: (it prints nothing)" in words(result)
    assert advice(result) == ({"seconds": 30}, ["--seconds", "30"])


@pytest.mark.parametrize(
    ("habits", "quotation"),
    [
        ("squares=0,1,2,3,4,5,6,7,8", 'After 9: "No, CROSSES. You cannot win like that."'),
        ("squares=0,1,2,3,4,5,6,7,8 names=Ann,Bob", 'After 9: "No, Ann.'),
        ("squares=11,12,13,21,22,23,31,32,33 prompt='Row and column? '", '"Row and column?"'),
        ("squares=a1,a2 three-tries", "Then it ends."),
        ("first='Your name? '", '"Your name?" After'),
        ("first='Your name? ' bye='{1} wins!'", '"Your name?" After'),
        ("win='Hard luck, {1}.'", '"Hard luck, NOUGHTS."'),
        ("win='You win!'", '"You win!"'),
        ("machine", '"Your go, CROSSES>"'),
        ("machine=last", '"Your go, CROSSES>"'),
        ("machine=last again='Again? '", '"Again?"'),
        ("to-stderr=win,draw", 'On standard error: "CROSSES is the victor!"'),
        ("names=Ann,Bob", '"Ann is the victor!"'),
        ("draw=:-/", '":-/"'),
    ],
)
def test_other_games_are_quoted_and_not_judged(habits, quotation):
    result = sample(habits)
    assert (result.verdict, result.findings) == ("could not judge", ()), result
    assert quotation in words(result), result


def test_a_fault_is_reported_but_not_blamed_when_it_cannot_judge():
    result = sample("first='Your name? ' unguarded squares=0,1,2,3,4,5,6,7,8 fails-after=2")
    assert (result.verdict, len(result.findings)) == ("could not judge", 1), result
    assert '"Your name?"' in result.conclusion and "above" not in result.conclusion
