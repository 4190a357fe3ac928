"""hand_in, as a notebook calls it."""

import ast
import json
import random
import runpy

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tests.support.classwork import start
from tests.support.helpers import LESSONS, ROOT, random_game, run_cells
from tests.support.in_lesson import code_cells, with_answer
from ttt_course import hand_in
from ttt_course.supplies.games import ConnectFour

pytestmark = pytest.mark.slow

FIRST = "def first(board):\n    return board.moves[0]  # The simplest.\n"
OTHERS = json.loads((ROOT / "tests/cases/players.json").read_text("utf-8"))
START = ConnectFour((6, 7), 4)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs cells in a new shell, in an empty folder. Gives what the last one printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")  # As in a kernel.
    shell = InteractiveShell(config=Config({"HistoryManager": {"hist_file": ":memory:"}}))
    monkeypatch.setattr("ttt_course.contest.handing_in.running_shell", lambda: shell)

    def run(*cells):
        for cell in ["from ttt_course import check, hand_in, working", *cells]:
            capsys.readouterr()
            shell.run_cell(cell)
        return capsys.readouterr().out

    run.variables = shell.user_ns
    yield run
    shell.cleanup()


def handing_in(name, path="ada.py"):
    return f"trial = hand_in({name}, {path!r}, seconds=10)"


def test_the_file_has_what_the_player_uses_as_it_was_written_and_no_more(run, tmp_path):
    printed = run("import os, random\nSECRET = 1", FIRST, "first(None)", handing_in("first"))
    assert printed.startswith("ada.py is ready")
    text = (tmp_path / "ada.py").read_text("utf-8")
    assert text.split("\n", 4)[4] == f"{FIRST}\n\nmy_champion = first\n"
    assert [game.crosses for game in run.variables["trial"].games] == ["ada.py", "level_1"]


def test_a_class_is_the_one_that_ran_last_even_if_its_text_is_an_older_one(run):
    bot = "class Bot:\n    def move(self, board):\n        return board.moves[{}]".format
    run(bot(0), bot(1), bot(0), "def player(board): return Bot().move(board)", handing_in("player"))
    assert runpy.run_path("ada.py")["my_champion"](START) == 36
    assert "no %%time" in run(f"%%time\n{bot(2)}", handing_in("player"))


def test_data_goes_as_it_is_now(run):
    cells = [
        "import numpy as np\nweights, book = np.zeros(7), {}",
        "for column in range(7):\n    weights[column] = -abs(column - 5) / 3",
        "book['bonus'] = (float('inf'), {1})",
        "def player(board):\n    assert book['bonus'][0] > 9e99\n"
        "    return max(board.moves, key=lambda square: weights[(square - 1) % 7])",
    ]
    assert "is ready" in run(*cells, handing_in("player"))
    assert runpy.run_path("ada.py")["my_champion"](START) == 41


@pytest.mark.end_to_end
@pytest.mark.parametrize("row", OTHERS["players"], ids=lambda row: row["what"])
def test_a_file_plays_as_the_notebooks_player_does_or_is_not_written(run, row):
    printed = run(OTHERS["first"], *row["cells"], handing_in(row["player"]))
    if "refusal" in row:
        assert "was not written" in printed and row["refusal"] in printed
        return
    assert "is ready" in printed
    players = runpy.run_path("ada.py")["my_champion"], eval(row["player"], run.variables)
    for board in random_game(START, 1)[:-1]:
        moves = [random.seed(0) or player(board) for player in players]
        assert moves[0] == moves[1]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("kept = (n for n in [0])\ndef player(b): return kept", "kept holds something"),
        ("kept = list(range(10**6))\ndef player(b): return kept", "over 200,000 values"),
        ("player, other = lambda b: 1, lambda b: 2", "Write it with def"),
        ("def player(b): return working(len)", "It calls working"),
    ],
)
def test_what_cannot_be_written_is_refused(run, cell, words):
    assert words in run(cell, handing_in("player"))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("def player(board): return 1", "It returned 1, which is not a legal move"),
        ("def player(board): return missing(board)", "name 'missing' is not defined"),
        ("def player(board): return input()", "It called input()"),
    ],
)
def test_a_file_that_fails_its_trial_replaces_nothing(run, tmp_path, cell, words):
    run(FIRST, handing_in("first"))
    before = (tmp_path / "ada.py").read_bytes()
    printed = run(cell, handing_in("player"))
    assert printed.startswith("ada.py was not written.") and words in printed
    assert (tmp_path / "ada.py").read_bytes() == before and run.variables["trial"] is None


def test_a_late_player_is_told_the_limit(run):
    slow = "def slow(board):\n    while True: pass"
    assert "longer than 0.2 s" in run(slow, "hand_in(slow, 'ada.py')")


def test_only_its_own_unedited_file_is_replaced(run, tmp_path):
    run(FIRST, handing_in("first"))
    file = tmp_path / "ada.py"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))  # As git may check it out.
    assert "is ready" in run(FIRST.replace("[0]", "[-1]"), handing_in("first"))
    for own in [file.read_bytes() + b"# Mine.\n", FIRST.encode(), b"\xff"]:
        file.write_bytes(own)
        assert "Choose a new name" in run(handing_in("first")) and file.read_bytes() == own


def test_a_stand_in_is_not_handed_in_and_the_advice_works(run, tmp_path):
    stub = "def my_nim_move(stones): raise NotImplementedError"
    uses = "take = working(my_nim_move)\ndef player(b): return b.moves[take(5) - 1]"
    assert "stand-in for my_nim_move" in run(stub, uses, handing_in("player"))
    assert not list(tmp_path.iterdir())
    solved = "def my_nim_move(stones): return stones % 4 or 1\ncheck(my_nim_move)"
    assert "is ready" in run(solved, uses, handing_in("player"))
    text = (tmp_path / "ada.py").read_text("utf-8")
    assert "stones % 4" in text and "ttt_course" not in text


def test_a_player_that_the_kit_made_and_that_has_no_name(run):
    maker = "from ttt_course.supplies.players import player_from\nfrom ttt import open_lines"
    assert "is ready" in run(maker, handing_in("player_from(open_lines)"))
    assert runpy.run_path("ada.py")["my_champion"](START) == 39


def test_bad_arguments_are_refused(run, capsys):
    with pytest.raises(TypeError, match="the player itself"):
        hand_in("first", "ada.py")
    with pytest.raises(ValueError, match="ends in .py"):
        hand_in(len, "ada")
    assert "No such file" in run(FIRST, handing_in("first", "nowhere/ada.py"))


@pytest.mark.end_to_end
def test_the_lessons_file_is_the_students_own_and_plays_in_the_class_contest(tmp_path):
    (handed_in := tmp_path / "class").mkdir()
    cells = [with_answer(cell) for cell in code_cells(LESSONS[7])]
    quick = [cell for cell in cells if "match(" not in cell and "tournament(" not in cell]
    quick.insert(-2, "deepen = working(my_deepening)")
    quick[-1] = quick[-1].replace("my_champion.py", "ada.py")
    assert "ada.py is ready" in run_cells(quick, handed_in)[-1]
    parts = ast.parse((handed_in / "ada.py").read_text("utf-8")).body
    assert {"my_deepening", "my_has_four", "Bits"} < {getattr(one, "name", "") for one in parts}
    (handed_in / "bo.py").write_text(f"{FIRST}my_champion = first")
    with start(handed_in, "--seconds", "2", verb="tournament") as contest:
        printed = contest.stdout.read()
    assert contest.returncode == 0 and "forfeits" not in printed
    assert printed.index("1      ada") < printed.index("2      bo")
