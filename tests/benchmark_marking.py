"""Time ttt mark on solved copies of lesson 3: python tests/benchmark_marking.py [COPIES...]

Classes that handed in nothing show whether the marker's own time grows in step with the class.
"""

import csv
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from classwork import lesson, solved, write


def measure(copies, is_solved):
    """Seconds on the clock and of processor, and the peak MB of the marker and of everything."""
    with TemporaryDirectory() as place:
        name, work = (lesson(3).name, solved(lesson(3))) if is_solved else (".keep", "")
        write(Path(place, "class"), {f"s{n}/{name}": work for n in range(copies)})
        before, began = psutil.Process().cpu_times(), time.perf_counter()
        command = [sys.executable, "-m", "ttt", "mark", Path(place, "class")]
        marker = psutil.Popen(command, stdout=subprocess.DEVNULL)
        own = everything = 0
        while marker.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in [marker, *marker.children(recursive=True)]]
                own, everything = max(own, sizes[0]), max(everything, sum(sizes))
            time.sleep(0.25 if is_solved else 0.02)
        seconds, after = time.perf_counter() - began, psutil.Process().cpu_times()
        with Path(place, "class-marks", "marks.csv").open(encoding="utf-8-sig") as sheet:
            assert [row["total"] for row in csv.DictReader(sheet)] == [str(5 * is_solved)] * copies
    return seconds, sum(after[2:4]) - sum(before[2:4]), own / 2**20, everything / 2**20


def main(sizes=(30,)):
    print("| Class | Time | Processor time | The marker | With its workers |")
    print("|---|---|---|---|---|")
    for copies, is_solved in [(300, False), (3000, False), *((size, True) for size in sizes)]:
        figures = "{:.1f} s | {:.1f} s | {:.0f} MB | {:.0f} MB".format(*measure(copies, is_solved))
        print(f"| {copies:,} {'solved' if is_solved else 'empty'} | {figures} |")


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or (30,))
