"""Marking a whole class, a student to a core, and saying how it went."""

import os
import signal
import textwrap
import threading
import warnings
from collections import Counter
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ttt.console import ExitStatus
from ttt.errors import printable

from ..paths import make_folder, write_whole
from .course import GAME, Course
from .download import open_download
from .layout import Layout, find_students
from .pages import page, page_names
from .sheet import Sheet, row_for
from .student import Marked, Marker
from .submissions import Submission
from .supervisor import Cancelled

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
_MOST_NAMED = 40


def mark_class(folder: Path, out: Path, seconds: float, lessons: Path | None = None) -> int:
    if out == folder:
        raise OSError("the marks cannot go among the submissions. Name another folder with --out.")
    warnings.simplefilter("ignore", SyntaxWarning)  # Reading students' code would print these.
    course = Course.in_folder(lessons) if lessons else Course.of_the_kit()
    sheet, marker = Sheet(out, list(course.answers)), Marker(course, seconds, [folder, out])
    with TemporaryDirectory(prefix="ttt-mark-", ignore_cleanup_errors=True) as scratch:
        known = sheet.names()
        layout = find_students(open_download(folder, out, Path(scratch)), course, known)
        names = sheet.name(layout.students)
        _show_the_layout(folder, layout, list(names.values()))
        if again := [name for name in names.values() if name in known]:
            print("These are in the sheet already, and their rows and pages will be replaced:")
            _show_names(again)
        marker.try_the_teachers_checks()
        make_folder(out / "feedback")
        print(f"Marking {_students(len(names))}, up to {_CORES} at a time.")
        print("This is no sandbox: their code runs with all your permissions.", flush=True)
        done = _mark_and_save(names, marker, course, sheet, out / "feedback")
    if is_partial := len(done) < len(names):
        print(f"\nInterrupted, with {len(done)} of {len(names)} marked.")
    if sheet.path:
        print("", *sheet.remarks, f"Marks:    {sheet.path}", sep="\n")
        print(f"Feedback: {out / 'feedback'}")
        _show_the_hardest(done)
    if unknown := sorted({name for marked in done for name in marked.unknown}):
        print(f"\nNot marked, being none of the kit's exercises: {printable(', '.join(unknown))}.")
        print("To mark your own, give the folder of your notebooks as --lessons.")
    return ExitStatus.INTERRUPTED if is_partial else 0


def _mark_and_save(
    names: dict[Submission, str], marker: Marker, course: Course, sheet: Sheet, feedback: Path
) -> list[Marked]:
    work = {student: marker.prepare(student) for student in names}
    handed_in = {student: marker.handed_in(student) for student in names}
    anybodys = {title for own in handed_in.values() for title in own}
    expected = [t for t in [*(lesson.title for lesson in course.lessons), GAME] if t in anybodys]
    filenames, done = page_names(names.values(), feedback), []
    with closing(_as_they_finish(work, marker)) as batches:
        for batch in batches:
            sheet.save([row_for(names[student], student, work[student]) for student in batch])
            for student in batch:
                name, marked = names[student], work[student]
                html = page(
                    name, marked, course, [t for t in expected if t not in handed_in[student]]
                )
                write_whole(feedback / filenames[name], html.encode(errors="replace"))
                done.append(marked)
                result = f"{marked.total} passed{', with notes' * bool(marked.all_notes)}"
                print(f"[{len(done)}/{len(names)}] {printable(name)}: {result}", flush=True)
    return done


def _as_they_finish(
    work: dict[Submission, Marked], marker: Marker
) -> Generator[list[Submission], None, None]:
    """In batches, since saving the whole sheet for each student would slow a large class."""
    _stop_on_signals(marker.stop)
    with ThreadPoolExecutor(_CORES) as pool:
        students = {pool.submit(marker.mark, one, marked): one for one, marked in work.items()}
        waiting = set(students)
        try:
            while waiting and not marker.stop.is_set():
                finished, waiting = wait(waiting, 0.2)
                if batch := [students[future] for future in finished if not future.exception()]:
                    yield sorted(batch, key=lambda student: student.name)
                for future in finished:
                    if not isinstance(future.exception(), Cancelled):
                        future.result()
        finally:
            marker.stop.set()
            pool.shutdown(cancel_futures=True)


def _stop_on_signals(stop: threading.Event) -> None:
    """Only a flag is set, so that no Ctrl-C can land in the middle of saving or tidying up."""
    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
        if name != "SIGHUP" or signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # nohup
            signal.signal(getattr(signal, name), lambda *_: stop.set())


def _students(count: int) -> str:
    return f"{count} student{'s' * (count > 1)}"


def _show_names(names: list[str]) -> None:
    shown = ", ".join(map(printable, names[:_MOST_NAMED])) + ", ..." * bool(names[_MOST_NAMED:])
    print(textwrap.indent(textwrap.fill(shown, 98, break_on_hyphens=False), "  "))


def _show_the_layout(folder: Path, layout: Layout, names: list[str]) -> None:
    if names:
        print(f"Layout: {printable(layout.description)}, with {_students(len(names))}.")
        _show_names(names)
    for place, why in layout.left_out.items():
        print(f"Left out {printable(str(place))}, which is {printable(why)}.")
    if not names:
        raise OSError(f"{folder} holds no student's folder, zip or notebook.")


def _show_the_hardest(done: list[Marked]) -> None:
    tally = Counter(mark for marked in done for mark in marked.statuses.items())
    given = {
        name: sum(tally[name, status] for status in ("passed", "failed", "not attempted"))
        for name in done[0].statuses
    }
    hard = [name for name in given if tally[name, "passed"] < given[name]]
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
