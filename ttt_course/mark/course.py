"""What is to be marked: the kit's lessons, or the exercises in a teacher's own notebooks."""

import ast
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from ..handout.files import handout, notebooks_in
from ..lessons import EXERCISES
from ..syllabus import (
    calls_of_check,
    checks_in,
    exercises_by_lesson,
    parse_cell,
    read_notebook,
    source_of,
)

GAME = "my_game.py"
COLUMNS_BEFORE, COLUMNS_AFTER = ["student", "id", "late"], [GAME, "total", "notes"]


@dataclass(eq=False)
class Lesson:
    title: str
    file: str
    answers: dict[str, str]  # For each exercise, what its function or class is called.
    cells: list[str]  # What to run to learn the arguments of its checks, if they have any.


@dataclass(eq=False)
class Course:
    lessons: list[Lesson]
    has_game: bool = True
    folder: Path | None = None  # A teacher's own.
    handed_out: dict[Path, Path] = field(default_factory=dict)  # The files beside the notebooks.

    @cached_property
    def answers(self) -> dict[str, str]:
        return {name: answer for one in self.lessons for name, answer in one.answers.items()}

    @staticmethod
    @cache
    def of_the_kit() -> "Course":
        stems = {int(path.name[:2]): path.stem for path in notebooks_in(None)}
        lessons = [
            Lesson(f"Lesson {number}", stems[number], {name: name for name in names}, [])
            for number, names in exercises_by_lesson().items()
        ]
        return Course(lessons)

    @staticmethod
    def in_folder(folder: Path) -> "Course":
        if not folder.is_dir():
            raise OSError(f"{folder} is not a folder. Give --lessons the folder of your notebooks.")
        paths = notebooks_in(folder)
        lessons = [lesson for path in paths if (lesson := _read(path)).answers]
        if not lessons:
            raise OSError(
                f'{folder} has no notebook with a cell tagged "exercise". Give --lessons the '
                "folder of your notebooks, and tag each cell that has an exercise's check."
            )
        taken = {*COLUMNS_BEFORE, *COLUMNS_AFTER}
        for lesson in lessons:
            if twice := taken.intersection(lesson.answers):
                raise OSError(
                    f"{lesson.file}.ipynb would give the sheet a second column called "
                    f'{min(twice)}. Drop that exercise, or rename it with exercise="another_name".'
                )
            taken.update(lesson.answers)
        has_game = any(GAME.encode() in path.read_bytes() for path in paths)
        beside = [name for name in handout(folder, False, lambda _: None) if ".ipynb" not in name]
        return Course(lessons, has_game, folder, {Path(name): folder / name for name in beside})


def _read(path: Path) -> Lesson:
    cells = read_notebook(path)["cells"]
    code = [source_of(cell) if cell["cell_type"] == "code" else "" for cell in cells]
    calls = [_calls_in(source) for source in code]
    has_options = any(k.arg != "exercise" for own in calls for call in own for k in call.keywords)
    answers: dict[str, str] = {}
    for number, cell in enumerate(cells, 1):
        for check in checks_in(cell, where := f"{path}, cell {number}"):
            if check.exercise not in EXERCISES and not has_options:
                raise OSError(
                    f"{where} checks {check.exercise}, which is none of the kit's exercises. "
                    "Give that check against= and cases=."
                )
            if answers.setdefault(check.exercise, check.answer) != check.answer:
                raise OSError(
                    f"{where} sets {check.exercise} again, for another function, and the sheet "
                    "has one column for it. Drop one, or give it against= and a name of its own."
                )
    last = max((number for number, own in enumerate(calls, 1) if own), default=0)
    return Lesson(path.stem, path.stem, answers, code[:last] if has_options else [])


def _calls_in(source: str) -> list[ast.Call]:
    with suppress(OSError):  # A lesson may show a syntax error on purpose.
        return list(calls_of_check(parse_cell(source, "")))
    return []
