"""What is to be marked: the kit's lessons, or the exercises in a teacher's own notebooks."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ..downloads.layout import Assignment
from ..downloads.submissions import Files
from ..errors import Refusal
from ..handout.draft import Draft
from ..handout.files import linked_files, notebooks_in
from ..handout.markers import obey_markers
from ..lessons import EXERCISES
from ..paths import files_in
from ..syllabus import calls_of_check, checks_in, exercises_by_lesson, read_notebook
from .notebooks import read

GAME = "my_game.py"
FIRST_COLUMNS, LAST_COLUMNS = ["student", "id", "late", "total"], [GAME, "notes"]


def is_notebook(name: str) -> bool:
    return bool(re.search(r"(?i)\.ipynb(\.json|\.txt)?$", name))


def is_game(name: str) -> bool:
    is_a_test = re.search(r"(?i)(?<![a-z])tests?(?![a-z])", name)
    return bool(re.search(r"(?i)my[ _-]?game.*\.py$", name)) and not is_a_test


@dataclass(eq=False)
class Lesson:
    title: str
    file: str
    answers: dict[str, str]  # For each exercise, what its function or class is called.
    cells: dict[str, str]  # What to run to learn the arguments of its checks, if they have any.


@dataclass(eq=False)
class Course:
    lessons: list[Lesson]
    is_a_teachers: bool = False
    has_game: bool = True
    handed_out: Files = field(default_factory=dict)  # What students had beside the notebooks.
    own_files: Files = field(default_factory=dict)  # What the teacher's notebooks may need.

    @property
    def assignment(self) -> Assignment:
        stems = [lesson.file for lesson in self.lessons + kits_course().lessons]
        return Assignment(
            [*stems, "my_game", "flawed_game"],
            lambda path: is_notebook(path.name) or is_game(path.name),
            lambda path: GAME if is_game(path.name) else str(self.lessons_in(path)[:1]),
            "put it in late/THEIR NAME, and then mark the folder late into the same --out",
        )

    def lessons_in(self, path: Path) -> list[Lesson]:
        """What a notebook is a copy of, by the exercises it names. One pasted in is no lesson."""
        book = read(path)
        counts = {one: sum(a in book.text for a in one.answers.values()) for one in self.lessons}
        enough = max(min(3, max(counts.values())), 1)
        named = [one for one, count in counts.items() if count >= min(enough, len(one.answers))]
        return named or [one for one in self.lessons if book.is_damaged and one.file in path.name]


def kits_course() -> Course:
    stems = {int(path.name[:2]): path.stem for path in notebooks_in(None)}
    numbered = exercises_by_lesson().items()
    return Course(
        [Lesson(f"Lesson {n}", stems[n], {name: name for name in own}, {}) for n, own in numbered]
    )


def teachers_course(folder: Path, avoid: list[Path]) -> Course:
    """Nothing in `avoid` is taken for one of the teacher's own files."""
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. Give --lessons the folder of your notebooks.")
    paths = notebooks_in(folder)
    lessons = [lesson for path in paths if (lesson := _read(path)).answers]
    if not lessons:
        raise Refusal(
            f'{folder} has no notebook with a cell tagged "exercise". Give --lessons the '
            "folder of your notebooks, and tag each cell that has an exercise's check."
        )
    taken = {*FIRST_COLUMNS, *LAST_COLUMNS}
    for lesson in lessons:
        if twice := taken.intersection(lesson.answers):
            raise Refusal(
                f"{lesson.file}.ipynb would give the sheet a second column called "
                f'{min(twice)}. Drop that exercise, or rename it with exercise="another_name".'
            )
        taken.update(lesson.answers)
    has_game = any(GAME in read(path).text for path in paths)
    beside: Files = {}
    for draft in map(Draft, paths):
        obey_markers(draft)
        beside |= {file.relative_to(folder): file for file in linked_files(draft, lambda _: None)}
    own = files_in(folder) if any(lesson.cells for lesson in lessons) else {}
    own = {name: path for name, path in own.items() if {path, path.parent}.isdisjoint(avoid)}
    return Course(lessons, True, has_game, beside, own)


def _read(path: Path) -> Lesson:
    book = read(path)
    calls = [list(calls_of_check(cell.tree)) for cell in book.cells.values() if cell.is_code]
    has_options = any(k.arg != "exercise" for own in calls for call in own for k in call.keywords)
    answers: dict[str, str] = {}
    for number, cell in enumerate(read_notebook(path)["cells"], 1):
        for check in checks_in(cell, where := f"{path}, cell {number}"):
            if check.exercise not in EXERCISES and not has_options:
                raise Refusal(
                    f"{where} checks {check.exercise}, which is none of the kit's exercises. "
                    "Give that check cases=, and against= or expected=."
                )
            if answers.setdefault(check.exercise, check.answer) != check.answer:
                raise Refusal(
                    f"{where} sets {check.exercise} again, for another function, and the sheet "
                    "has one column for it. Drop one, or give it cases= and a name of its own."
                )
    last = max((number for number, own in enumerate(calls, 1) if own and has_options), default=0)
    return Lesson(path.stem, path.stem, answers, dict(list(book.code.items())[:last]))
