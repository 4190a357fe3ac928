"""JupyterLite has no threads, processes, psutil or signals from outside. The lessons need none."""

import subprocess
import sys

import pytest
from hatchling.metadata.core import ProjectMetadata
from packaging.requirements import Requirement

from tests.support.helpers import ROOT

AS_IN_A_BROWSER = """
import _thread, os, subprocess, sys, threading

def refuse(*arguments, **options):
    raise RuntimeError("not in a browser")

import ipywidgets, numpy
sys.platform = "emscripten"
sys.modules.update(cloudpickle=None, psutil=None, zmq=None, resource=None, matplotlib=None)
threading.Thread.start = _thread.start_new_thread = subprocess.Popen.__init__ = os.fork = refuse

from ttt import Board, GameWidget, alphabeta, check_for_winner, play_console
from ttt import first_mistake, parse_board, trace
from ttt_course import break_it, check, tournament

assert alphabeta(Board()).value == 0
search = lambda b: max((search(b.play(move)) for move in b.moves), default=b.winner)
assert first_mistake(trace(search, parse_board("XOX OO. .X."))).move == 6
assert play_console(typed=["1", "4", "2", "5", "3"]).is_over
GameWidget()
assert check(lambda a, b, c: 9 * a + 3 * b + c + 1, exercise="my_square")
assert "hands its job" in repr(check(check_for_winner, exercise="my_winner"))
assert check(lambda cells: 0, exercise="my_winner").status == "failed"
open(sys.argv[1], "w").write("my_champion = lambda b: b.moves[0] if b.turn > 0 else exit()")
table = tournament({"file": sys.argv[1], "function": lambda b: b.moves[0]}, Board(), games=1)
assert table.points == {"file": 1, "function": 1} and "called exit()" in repr(table), table
print("BREAK-IT", end="")
break_it("flawed_game.py")
"""


@pytest.mark.slow
def test_the_kit_works_there(tmp_path):
    command = [sys.executable, "-c", AS_IN_A_BROWSER, tmp_path / "ada.py"]
    done = subprocess.run(command, cwd=ROOT / "notebooks", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.partition("BREAK-IT")[2].splitlines()) == 1


def test_it_asks_for_nothing_that_cannot_be_installed_there():
    there = {"sys_platform": "emscripten"}
    wanted = map(Requirement, ProjectMetadata(str(ROOT), None).core.dependencies)
    names = {need.name for need in wanted if not need.marker or need.marker.evaluate(there)}
    assert names == {"ipython", "ipywidgets", "matplotlib", "numpy", "pillow", "tqdm"}
