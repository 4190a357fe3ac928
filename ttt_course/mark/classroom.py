"""Marking a whole class, a student to a core, and saving the marks as they come."""

import signal
import textwrap
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from ttt.console import ExitStatus

from ..downloads.layout import find_students
from ..downloads.submissions import Submission
from ..errors import Refusal
from ..paths import CORES, scratch
from ..spreadsheet import one_line
from ..syllabus import checks_made_by
from .course import Course, is_notebook, kits_course, teachers_course
from .folder import FOR_MOODLE, SHEET, begin_marking, open_records, publish
from .kernel import STOP
from .notebooks import read
from .records import Marks
from .student import mark_student, try_the_teachers_checks
from .summary import summary

_MOST_NAMED = 40


def mark_class(folder: Path, out: Path, seconds: float, lessons: Path | None = None) -> int:
    course = teachers_course(lessons, [folder, out]) if lessons else kits_course()
    records = open_records(out, course)
    with scratch() as unpacked:
        layout = find_students(folder, course.assignment, Path(unpacked), out, records.students)
        records.expect(layout.students)
        names = records.names_for(layout.students)
        count = f"{len(names)} student{'s' * (len(names) > 1)}"
        _show(f"Layout: {layout.description}, with {count}.", names.values())
        layout.print_left_out()
        if not names:
            raise Refusal(f"{folder} holds no student's folder, zip or notebook.")
        if records.students:
            _show("These have marks already:", sorted(records.students.keys() & names.values()))
            _show(
                "These are new to the sheet:", sorted(set(names.values()) - records.students.keys())
            )
        books = [
            path for one in names for name, path in one.files.items() if is_notebook(name.name)
        ]
        trees = (cell.tree for path in books for cell in read(path).cells.values())
        own = {c.exercise for tree in trees for c in checks_made_by(tree) if c.has_cases}
        advice = "To mark these exercises too, give the folder of your notebooks as --lessons:"
        _show(advice, sorted(own - {"", *records.lessons}))
        STOP.clear()
        try_the_teachers_checks(course, seconds)
        begin_marking(records, out)
        print(f"Marking {count}, up to {CORES} at a time.")
        print("This is no sandbox: their code runs with all your permissions.", flush=True)
        expected = {lesson for path in books for lesson in course.lessons_in(path)}
        mark = partial(mark_student, course, seconds, expected)
        if (left := _mark_all(names, mark, course, out, CORES)) and not STOP.is_set():
            print("Trying those again, one at a time, in case one of them filled the disk.")
            left = _mark_all(left, mark, course, out, 1)
    records = open_records(out, course)
    print(f"\n{summary(records)}\nMarks:    {out / SHEET}\nFeedback: {out / 'feedback'}")
    if (out / FOR_MOODLE).exists():
        print(f"For Moodle: {out / FOR_MOODLE}")
    if not publish(records, out):
        raise Refusal(f"{SHEET} is open, so it lacks the new marks. Close it, and mark again.")
    if left and STOP.is_set():
        print(f"\nInterrupted, with {len(names) - len(left)} of {len(names)} marked.")
        return ExitStatus.INTERRUPTED
    if left:
        raise Refusal(f"the marker failed on {len(left)} of {count}, and left their marks alone.")
    return 0


def _mark_all(
    names: dict[Submission, str],
    mark: Callable[[Submission], tuple[Marks, list[str]]],
    course: Course,
    out: Path,
    cores: int,
) -> dict[Submission, str]:
    """Returns those who were not marked. It saves in batches, or a large class would be slow."""
    # Only a flag is set, so that no Ctrl-C can land in the middle of saving or tidying up.
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
        if name != "SIGHUP" or signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # nohup
            signal.signal(getattr(signal, name), lambda *_: STOP.set())
    left, pool = dict(names), ThreadPoolExecutor(cores)
    waiting = {pool.submit(mark, student): student for student in names}
    try:
        while waiting and not STOP.is_set():
            if not (finished := wait(waiting, 0.5).done):
                continue
            records, lines = open_records(out, course), []  # The teacher may have been at work.
            for future in [future for future in waiting if future in finished]:
                name = names[student := waiting.pop(future)]
                if not future.exception():
                    del left[student]
                    records.add(name, student, *future.result())
                    total = records.total(records.students[name])
                    lines.append(f"[{len(names) - len(left)}/{len(names)}] {name}: {total} passed")
                elif not STOP.is_set():
                    lines.append(one_line(f"{name} was not marked: {future.exception()}"))
            publish(records, out)
            print(*lines, sep="\n", flush=True)
    finally:
        if waiting:
            STOP.set()
        pool.shutdown(cancel_futures=True)
    return left


def _show(heading: str, names: Collection[str]) -> None:
    if names:
        shown = ", ".join(list(names)[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
        print(one_line(heading))
        print(textwrap.indent(textwrap.fill(one_line(shown), 98, break_on_hyphens=False), "  "))
