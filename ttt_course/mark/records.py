"""The facts that a folder of marks keeps. The sheet, the pages and the summary are made of them."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from ..downloads.submissions import Submission
from ..errors import Refusal
from ..lessons import EXERCISES
from ..spreadsheet import Row, one_line
from .course import GAME, Course

MISSING, NOT_JUDGED = "missing", "not judged"
DECIDED = ("passed", "failed", "unbroken", "broken")
UNDECIDED = (NOT_JUDGED, "could not judge", "cannot start")  # The last two are break-it's.
_DEVICES = ["con.html", "prn.html", "aux.html", "nul.html"]  # Windows has no such files.


@dataclass
class Mark:
    """What marking found for one student's exercise, or for their game."""

    status: str  # Empty if their copy of the lesson never had the exercise.
    note: str = ""  # It follows the exercise's name.
    html: str = ""  # The report.
    case: str = ""  # The call that failed.
    cause: str = ""
    notes: list[str] = field(default_factory=list)  # On the notebook as a whole.
    file: str = ""
    work: str = ""  # A fingerprint of the code that was run, if that is known.
    is_stray: bool = False  # Whether it was found in a copy of another lesson.
    replaced: list[str] = field(default_factory=list)  # The work that it took the place of.
    history: str = ""  # What it replaced, or what did not replace it.

    @property
    def is_attempt(self) -> bool:
        return self.status not in ("", MISSING, "not attempted")

    @property
    def weight(self) -> tuple[bool, bool, bool]:
        """An answer outweighs a blank, and one in its own lesson outweighs one pasted elsewhere."""
        return self.is_attempt, not self.is_stray, self.status == "not attempted"


Marks = dict[str, Mark]


@dataclass
class Student:
    id: str = ""
    is_late: bool = False
    page: str = ""  # Its file's name. A row that the teacher added has none.
    moodle: str = ""  # Their name there.
    marks: Marks = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)  # On each hand-in, by its lessons.
    edits: dict[str, str] = field(default_factory=dict)  # What the teacher typed, by column.
    edited_work: dict[str, str] = field(default_factory=dict)  # The work that each was about.
    remark: str = ""  # What the teacher added to the notes.
    shown: list[Row] = field(default_factory=list)  # Every row that a sheet has had for them.
    said: list[str] = field(default_factory=list)  # Every note of ours in those, longest first.

    def found(self, exercise: str) -> str:
        return self.marks[exercise].status if exercise in self.marks else MISSING

    def status(self, exercise: str) -> str:
        return self.edits.get(exercise, self.found(exercise))

    def work(self, exercise: str) -> str:
        return self.marks[exercise].work if exercise in self.marks else ""

    def general_notes(self) -> list[str]:
        lists = [*(mark.notes for mark in self.marks.values()), *self.notes.values()]
        return list(dict.fromkeys(note for notes in lists for note in notes))

    def add(self, marks: Marks) -> None:
        """Later work replaces earlier, unless that would lose a mark for nothing."""
        for name, mark in marks.items():
            old = self.marks.get(name, Mark(MISSING))
            is_same_work = mark.work == old.work or "" in (mark.work, old.work)
            if mark.status in UNDECIDED and old.status in DECIDED and is_same_work:
                mark = replace(old, history=f"keeps its mark. This time it {mark.note}")
            elif old.is_attempt and mark.weight < old.weight:
                mark = replace(old, history="keeps its mark, having no answer in the later lesson.")
            elif old.status == "passed" != mark.status and mark.work in old.replaced:
                mark = replace(old, history="keeps its mark, which is for a later answer.")
            else:
                history = f"was {old.status} before." * (
                    old.status not in (mark.status, MISSING, "")
                )
                replaced = sorted({*old.replaced, old.work} - {mark.work})
                mark = replace(mark, replaced=replaced, history=history)
            self.marks[name] = mark


@dataclass
class Records:
    lessons: dict[str, str] = field(default_factory=dict)  # For each exercise, its lesson's title.
    students: dict[str, Student] = field(default_factory=dict)  # By their names in the sheet.

    def include(self, course: Course) -> None:
        for lesson in course.lessons:
            for name in lesson.answers:
                if name not in EXERCISES and self.lessons.get(name) not in (None, "", lesson.title):
                    raise Refusal(
                        f"the marks have {name} from {self.lessons[name]}.ipynb, and "
                        f"{lesson.file}.ipynb would replace them. If it is the same exercise, give "
                        "the notebook its old name. If not, name another --out."
                    )
                self.lessons[name] = lesson.title

    def exercises(self) -> list[str]:
        """Those that anybody handed in, and the game. Lessons that all left blank come last."""
        marks = [pair for one in self.students.values() for pair in one.marks.items()]
        lessons = self.lessons | {GAME: GAME}
        named = {name for name, mark in marks if mark.status}
        named |= {name for one in self.students.values() for name in one.edits}
        whole = {lessons[name] for name, mark in marks if mark.status and not mark.is_stray}
        begun = {lessons[name] for name, mark in marks if mark.is_attempt}
        shown = [name for name in lessons if name in named or lessons[name] in whole - {""}]
        return sorted(shown, key=lambda name: lessons[name] not in begun)

    def total(self, student: Student) -> int:
        return [student.status(name) for name in self.lessons].count("passed")

    def expect(self, submissions: list[Submission]) -> None:
        """Moodle numbers a class afresh for each assignment, and then the old ids mean nothing."""
        ids = {name: one.id for name, one in self.students.items() if one.id}
        again = [one for one in submissions if one.platform == "Moodle" and one.name in ids]
        if len({one.name for one in again}) > 1 and all(one.id != ids[one.name] for one in again):
            for name in ids:
                self.students[name].id = ""

    def names_for(self, submissions: list[Submission]) -> dict[Submission, str]:
        """Each one's name in the sheet. Namesakes have their id after it."""
        counts, names = Counter(one_line(one.name) for one in submissions), dict[str, Submission]()
        for one in submissions:
            name = one_line(one.name) or "_"
            holder = self.students.get(name, Student()).id
            if one.id and holder.lstrip("0") != one.id.lstrip("0"):  # Excel drops the 0s of 007.
                is_shared = holder or counts[name] > 1 or f"{name} ({one.id})" in self.students
                name += f" ({one.id})" * bool(is_shared)
            elif holder and not one.id and any(n.startswith(f"{name} (") for n in self.students):
                name += " (no id)"
            while name in names:
                name += "_"
            names[name] = one
        return {one: name for name, one in names.items()}

    def add(self, name: str, handed_in: Submission, marks: Marks, notes: list[str]) -> None:
        student = self.students.setdefault(name, Student())
        student.id = handed_in.id or student.id
        student.notes[", ".join(sorted({self.lessons[e] for e in marks if e != GAME}))] = notes
        student.is_late |= handed_in.is_late
        student.moodle = handed_in.name if handed_in.platform == "Moodle" else student.moodle
        student.add(marks)
        student.page = student.page or self._new_page(name)

    def _new_page(self, name: str) -> str:
        """A file's name that is safe, and nobody else's, on any system."""
        stem = re.sub(r"[^\w ()'-]", "_", name)[:60]
        taken = {*_DEVICES, *(student.page.casefold() for student in self.students.values())}
        while f"{stem}.html".casefold() in taken:
            stem += "_"
        return f"{stem}.html"
