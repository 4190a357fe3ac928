"""Marking a whole class, a student to a core, and saying how it went."""

import os
import signal
import threading
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

from ttt.console import ExitStatus
from ttt.errors import printable

from ..paths import make_folder
from .pages import page, page_names
from .sheet import Sheet
from .student import EXERCISES, mark_student
from .submissions import find_students
from .supervisor import Cancelled


def mark_class(folder: Path, out: Path, seconds: float) -> int:
    if out == folder:
        raise OSError("the marks cannot go among the submissions. Name another folder with --out.")
    students, strays = find_students(folder, out)
    for name in strays:
        print(f"Left out {printable(name)}, which is not a student's folder, lesson or game.")
    if not students:
        raise OSError(f"{folder} holds no student's folder or notebook. Unpack any zip file first.")
    make_folder(out / "feedback")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    print(f"Marking {len(students)} student{'s' * (len(students) > 1)}, up to {cores} at a time.")
    print("This is no sandbox: their code runs with all your permissions.", flush=True)

    # Only a flag is set, so that no Ctrl-C can land in the middle of saving or tidying up.
    stop = threading.Event()
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
        if name != "SIGHUP" or signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # nohup
            signal.signal(getattr(signal, name), lambda *_: stop.set())
    sheet, filenames = Sheet(out), page_names(students)
    tally: Counter[tuple[str, str]] = Counter()
    saving = threading.Lock()

    def mark(student: str) -> None:
        marked = mark_student(students[student], seconds, stop)
        with saving:
            feedback = out / "feedback" / filenames[student]
            feedback.write_text(page(student, marked), "utf-8", errors="replace")
            sheet.add(student, marked)
            tally.update(marked.statuses.items())
            progress = f"[{len(sheet.rows)}/{len(students)}] {printable(student)}"
            print(
                f"{progress}: {marked.total} passed{', with notes' * bool(marked.notes)}",
                flush=True,
            )

    with ThreadPoolExecutor(cores) as pool:
        waiting = {pool.submit(mark, student) for student in students}
        try:
            while waiting and not stop.is_set():
                done, waiting = wait(waiting, 0.2, FIRST_COMPLETED)
                for future in done:
                    if not isinstance(future.exception(), Cancelled):
                        future.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)

    if is_partial := len(sheet.rows) < len(students):
        print(f"\nInterrupted, with {len(sheet.rows)} of {len(students)} marked.")
    if sheet.path:
        if sheet.path.name != "marks.csv":
            print("\nmarks.csv has been edited, or is open, so it was left alone.")
        print(f"\nMarks:    {sheet.path}\nFeedback: {out / 'feedback'}")
        _show_the_hardest(tally)
    return ExitStatus.INTERRUPTED if is_partial else 0


def _show_the_hardest(tally: Counter[tuple[str, str]]) -> None:
    given = {
        name: sum(tally[name, status] for status in ("passed", "failed", "not attempted"))
        for name in EXERCISES
    }
    hard = [name for name in EXERCISES if tally[name, "passed"] < given[name]]
    hard.sort(key=lambda name: (tally[name, "passed"] / given[name], -tally[name, "failed"]))
    if hard:
        print("\nThe hardest exercises:")
    elif any(given.values()):
        print("\nNo exercise was the hardest: every one that was handed in passed.")
    for name in hard[:5]:
        print(
            f"  {name:<14} {tally[name, 'passed']} of {given[name]} passed, "
            f"{tally[name, 'failed']} failed, {tally[name, 'not attempted']} not attempted"
        )
