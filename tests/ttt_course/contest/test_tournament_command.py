"""ttt tournament: from a download to a table, with no finished game lost on the way."""

import json
import signal
import time
from functools import partial

import psutil
import pytest

from tests.support.classwork import contents, mark, notebook, read, start, survivors, write, zipped
from tests.support.helpers import LESSONS, ROOT, random_game
from tests.support.in_lesson import variables_for
from tests.ttt_course.downloads.test_layouts import BY_THEIR_FOLDERS, MUST_ASK
from ttt_course.cli import main
from ttt_course.contest.command import _enter
from ttt_course.contest.referee import Referee
from ttt_course.errors import Refusal
from ttt_course.supplies.games import ConnectFour

pytestmark = pytest.mark.slow

FIRST = "def my_champion(board):\n    return board.moves[0]\n"
CAREFUL = "from ttt import next_move\nmy_champion = lambda board: next_move(board, 2)\n"
play = partial(mark, verb="tournament")


def table(folder, name="standings.csv"):
    return read(folder.parent / f"{folder.stem}-tournament" / name, "player")


def kept_games(folder):
    files = (folder.parent / f"{folder.stem}-tournament").glob("*.jsonl")
    return [line for file in files for line in file.read_text().split("\n") if line]


def test_it_is_lesson_8s_game():
    theirs = variables_for(LESSONS[7], "start")["start"]
    for seed in range(5):
        ours, lessons = (random_game(game, seed) for game in (ConnectFour((6, 7), 4), theirs))
        assert [board.moves for board in ours] == [board.moves for board in lessons]


def test_a_download_as_it_came(tmp_path):
    handed_in = {
        "Zoë Li_1": {"ada.py": "from helpers import *\nmy_champion = my_best", "._ada.py": "\0"},
        "=Bo <b>_2": {"my champion (1).py": FIRST.replace("\n", "\r\n").encode("utf-8-sig")},
        "Cy_3": {"08_against_the_clock.ipynb": notebook(FIRST)},
        "Di_4": {"di.py": "def my_champion(board)", "notes.py": "1"},
        "Ed_5": {
            "ed.zip": zipped(
                {"ed/random.py": "", "ed/ed.py": "import os; os.remove('ed.py')\n" + FIRST}
            )
        },
        "Ed_6": {"player.py.txt": "def my_champion(board): exit()"},
    }
    handed_in["Zoë Li_1"]["helpers.py"] = CAREFUL.replace("my_champion", "my_best")
    files = {
        f"{student}_assignsubmission_file/{name}": content
        for student, own in handed_in.items()
        for name, content in own.items()
    }
    files["Flo_7_assignsubmission_onlinetext/onlinetext.html"] = "Sorry"
    download = write(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
    printed, rows = play(download, "--seconds", "5"), table(download)
    assert "24 of 24 games" in printed and " left" in printed and not survivors(download)
    assert list(rows)[0] == "Zoë Li" and rows["Ed (6)"]["points"] == "0"
    assert {name for name in rows if rows[name]["place"]} == {
        "Zoë Li",
        "=Bo <b>",
        "Ed (5)",
        "Ed (6)",
    }
    reasons = {
        "Cy": ".ipynb",
        "Di": "di.py could not be run. It raised SyntaxError",
        "Flo": "No .py file",
        "Ed (6)": "exit()",
    }
    assert len(rows) == 7 and all(reasons[name] in rows[name]["notes"] for name in reasons)
    page = (tmp_path / "class-tournament/standings.html").read_text("utf-8")
    assert page.count("<img") == 7 and "<b>" not in page and "Flo did not play" in page


def test_files_named_by_hand_and_a_second_run(tmp_path):
    folder = write(tmp_path / "class", {"ada.py": FIRST, "bo.py": FIRST, "._bo.py": FIRST})
    play(folder)
    before = contents(tmp_path)
    del before[tmp_path / "class-tournament/standings.html"]  # Its pictures are dated.
    assert set(table(folder)) == {"ada", "bo"} and len(kept_games(folder)) == 4
    assert "ada " in play(folder) and before.items() < contents(tmp_path).items()
    assert len(contents(tmp_path)) == len(before) + 1
    write(folder, {"bo.py": CAREFUL})
    assert "standings-2.csv" in play(folder) and len(kept_games(folder)) == 8
    assert table(folder)["bo"]["points"] == "2" != table(folder, "standings-2.csv")["bo"]["points"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "ann_11_901_a.py": FIRST,
            "bo_12_902_helpers.py": "(",
            "bo_12_903_b.py": "from helpers import best\nmy_champion = best",
            "bo_12_904_helpers-1.py": "best = lambda board: board.moves[0]",
        },
        {
            "502-77 - Ann - Jan 12, 2026 926 AM/a.py": FIRST,
            "501-77 - Bo - Jan 12, 2026 926 AM/b.py": FIRST,
            "501-77 - Bo - Jan 12, 2026 927 AM/lesson.ipynb": notebook("1"),
            "501-77 - Bo - Jan 12, 2026 928 AM/notes.py": "",
        },
    ],
)
def test_a_later_upload_does_not_oust_a_player(tmp_path, files):
    play(folder := write(tmp_path / "class", files))
    assert [row["points"] for row in table(folder).values()] == ["2", "2"]


def test_a_player_is_told_from_its_helper_however_it_is_defined(tmp_path):
    helper = "# Next: my_champion = best\ndef best(board):\n    return board.moves[0]\n"
    players = {
        "ann": "from later_helper import best as my_champion",
        "bo": "from later_helper import *\nmy_champion: object = best",
        "cy": FIRST.replace("def ", "def  "),
    }
    for name, player in players.items():
        write(tmp_path / "class" / name, {"p.py": player, "later_helper.py": helper})
    play(tmp_path / "class")
    assert [row["points"] for row in table(tmp_path / "class").values()] == ["4", "4", "4"]


def test_nothing_that_a_player_starts_is_left_behind(tmp_path):
    starts = "import os, sys\nos.system(f'{sys.executable} -c \"import time; time.sleep(99)\" &')\n"
    play(folder := write(tmp_path / "class", {"ada.py": starts + FIRST, "bo.py": FIRST}))
    psutil.wait_procs(survivors(folder), 5)
    assert not survivors(folder)


def test_a_changed_file_of_data_makes_a_new_tournament(tmp_path):
    reads = "def my_champion(board): return board.moves[int(open('w.txt').read())]"
    folder = write(tmp_path / "class", {"ann/p.py": FIRST, "bo/p.py": reads, "bo/w.txt": "0"})
    assert "forfeits" not in play(folder)
    assert "bo forfeits" in play(write(folder, {"bo/w.txt": "99"}))


@pytest.mark.end_to_end
def test_a_larger_class_plays_swiss_rounds(tmp_path):
    folder = write(tmp_path / "class", {f"{name}/p.py": FIRST for name in "abcdefghijklm"})
    few_files = "from resource import *; setrlimit(RLIMIT_NOFILE, (20, 999))"
    assert "84 of 84 games" in play(folder, first=few_files) and "tiebreak" in table(folder)["a"]


SLOW = "import random, time\ndef my_champion(b): return time.sleep(0.01) or random.choice(b.moves)"


@pytest.mark.end_to_end
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_it_goes_on_from_where_it_was_stopped(tmp_path, how):
    files = {f"{name}.py": SLOW for name in ("ada", "bo", "cy", "di", "ed")}
    whole, broken = (write(tmp_path / name, files) for name in ("whole", "broken"))
    play(whole, "--rounds", "4")
    with start(broken, "--rounds", "4", verb="tournament") as command:
        while len(kept_games(broken)) < 5 and command.poll() is None:
            time.sleep(0.01)
        command.send_signal(how)
        printed = command.stdout.read()
    assert how == signal.SIGKILL or (command.returncode == 130 and "goes on from here" in printed)
    psutil.wait_procs(survivors(broken), 10)
    assert not survivors(broken)
    so_far = kept_games(broken)
    with next(tmp_path.glob("broken-tournament/*.jsonl")).open("a") as file:
        file.write('\n[[3, "a')
    play(broken, "--rounds", "4")
    assert 5 <= len(so_far) < 16 and kept_games(broken)[: len(so_far)] == so_far
    assert len(kept_games(broken)) == 16 + 1 and table(broken) == table(whole)


@pytest.mark.parametrize(
    ("files", "flags", "words"),
    [
        ({"ada.py": FIRST, "bo.py": "("}, [], "needs two players, and this has 1"),
        ({"ada.py": FIRST, "bo.py": FIRST}, ["--out", "class"], "Name another folder"),
        ({}, [], "not a folder or a zip"),
    ],
)
def test_what_cannot_be_played_gets_a_sentence(tmp_path, monkeypatch, capsys, files, flags, words):
    monkeypatch.chdir(tmp_path)
    before = contents(write(tmp_path / "class", files).parent)
    assert main(["tournament", "class", *flags]) == 1 and words in capsys.readouterr().err
    assert contents(tmp_path) == before


EXPORTS = json.loads((ROOT / "tests/cases/exports.json").read_text("utf-8"))


@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export["platform"])
def test_each_platforms_students_are_those_that_marking_finds(tmp_path, export):
    files = {path.replace(".ipynb", ".py"): FIRST for path in export["paths"]}
    referee, place = Referee({}, None, 1, 0, 0), write(tmp_path, {"scratch/a": ""}) / "scratch"
    enter = partial(_enter, referee, write(tmp_path / "class", files), place, tmp_path / "out")
    if (platform := export["platform"]) in MUST_ASK:
        with pytest.raises(Refusal, match=MUST_ASK[platform]):
            enter()
    else:
        enter()
        names = sorted([*referee.entrants, *referee.troubles])
        assert names == sorted(BY_THEIR_FOLDERS.get(platform, export["students"]))
