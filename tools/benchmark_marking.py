"""Time ttt mark on solved copies of lesson 3: python tools/benchmark_marking.py [COPIES]

nbgrader marks the same copies, set up as docs/graders.md says. Classes that handed in nothing show
whether the marker's own time grows in step with the class.
"""

import csv
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.peers.try_graders import ADD_TESTS, AUTOGRADE, COPY, LESSON, RELEASE, hand_in, run
from tests.support.classwork import rows, write


def measure(name, folder, *command):
    """Print seconds on the clock, and the peak MB of the command and of all that it starts."""
    began, own, everything = time.perf_counter(), 0, 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    marker = psutil.Popen([sys.executable, "-m", *command], cwd=folder, **quiet)
    while marker.poll() is None:
        with suppress(psutil.Error):
            sizes = [p.memory_info().rss for p in [marker, *marker.children(recursive=True)]]
            own, everything = max(own, sizes[0]), max(everything, sum(sizes))
        time.sleep(0.1)
    seconds = time.perf_counter() - began
    print(f"| {name} | {seconds:.1f} s | {own / 2**20:.0f} MB | {everything / 2**20:.0f} MB |")


def solved_copies(folder, copies):
    run(COPY + RELEASE, write(folder, {"add_tests.py": ADD_TESTS}))
    for number in range(copies):
        copy = folder / f"submitted/s{number}/lesson3" / LESSON
        hand_in(folder / "release/lesson3" / LESSON, "right", copy)
    measure(f"ttt mark, {copies} solved", folder, "ttt", "mark", "submitted")
    assert [row["total"] for row in rows(folder / "submitted").values()] == ["5"] * copies
    measure(f"nbgrader autograde, {copies} solved", folder, *AUTOGRADE.splitlines()[0].split())
    run("nbgrader export", folder)
    grades = csv.DictReader((folder / "grades.csv").read_text("utf-8").splitlines())
    assert [float(row["score"]) for row in grades] == [5] * copies


def main(copies=30):
    print("| Work | Time | The command | With its kernels |\n|---|---|---|---|")
    with TemporaryDirectory() as place:
        for size in (300, 3000):
            folder = write(Path(place, f"class{size}"), {f"s{n}/.keep": "" for n in range(size)})
            measure(f"ttt mark, {size:,} empty", place, "ttt", "mark", folder)
            assert len(rows(folder)) == size
        solved_copies(Path(place), copies)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
