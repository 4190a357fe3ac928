"""What students are given: the named files, with no outputs and nobody's answers.

The build reads this file before ttt is installed, so it uses only the standard library.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

LESSONS = (
    "01_console_play",
    "02_widget_play",
    "03_game_trees",
    "04_searching_less",
    "05_three_dimensions",
    "06_your_own_game",
)
FOR_STUDENTS = (*(f"{lesson}.ipynb" for lesson in LESSONS), "flawed_game.py")
ANSWERS = (*(f"answers/{lesson}.py" for lesson in LESSONS), "answers/my_game.py")


def handout(folder: Path, answers: bool, warn: Callable[[str], None]) -> dict[str, bytes]:
    """The name and the contents of each file to hand out from a folder of lessons."""
    names = [*FOR_STUDENTS, *(ANSWERS if answers else ())]
    paths = {name: folder / name for name in names if (folder / name).is_file()}
    return {
        name: _blank_lesson(path, warn) if path.suffix == ".ipynb" else path.read_bytes()
        for name, path in paths.items()
    }


def definitions(name: str, source: str) -> list[str]:
    """Each def, class or assignment of this name. It works on code with syntax errors too."""
    start = rf"^(?:(?:def|class) +{name}\b|{name} *=(?!=))"
    return re.findall(rf"{start}.*(?:\n(?:[ \t#)].*|$))*", source, re.MULTILINE)


def is_filled_in(name: str, source: str) -> bool:
    """Whether this code defines the name as anything but a stub."""
    return any(
        "raise NotImplementedError" not in code
        or (code.startswith("def") and re.search(r"^\s+return\b", code, re.MULTILINE))
        for code in definitions(name, source)
    )


def _blank_lesson(path: Path, warn: Callable[[str], None]) -> bytes:
    try:
        notebook = json.loads(path.read_bytes())
        cells = notebook["cells"]
    except (ValueError, KeyError):
        raise OSError(f"{path} is damaged, and cannot be read as a notebook") from None
    notebook["metadata"].pop("widgets", None)
    for cell in cells:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    if filled := _put_stubs_back(cells):
        warn(
            f"Warning: {path} has {', '.join(filled)} filled in. The copy to hand out has a stub "
            "in place of each. Any other cell that you added is still there."
        )
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _put_stubs_back(cells: list[dict[str, Any]]) -> list[str]:
    """Take out the answers to the cells tagged "exercise", and return their names."""
    code = [(cell, "".join(cell["source"])) for cell in cells if cell["cell_type"] == "code"]
    exercises = [_exercise_in(cell) for cell, _ in code]
    filled = [name for name in exercises if name and any(is_filled_in(name, s) for _, s in code)]
    for (cell, source), exercise in zip(code, exercises, strict=True):
        if exercise in filled or any(is_filled_in(name, source) for name in filled):
            if exercise:
                cell["source"] = _stub(exercise, source)
            else:
                cells.remove(cell)
    return filled


def _exercise_in(cell: dict[str, Any]) -> str | None:
    found = re.search(r"(?:\bcheck\(|^def (?=my_))(\w+)", "".join(cell["source"]), re.MULTILINE)
    return found[1] if found and "exercise" in cell["metadata"].get("tags", ()) else None


def _stub(name: str, source: str) -> str:
    """An exercise's cell with only its imports, its headings and its check."""
    headings = re.findall(rf"^(?:def|class) +{name}\b.*:", source, re.MULTILINE)
    stub = headings[0] if headings else f"def {name}(*arguments):"
    if stub.startswith("class"):
        methods = re.findall(r"^    def .*:", definitions(name, source)[0], re.MULTILINE)
        stub += "\n" + (methods[0] if methods else "    def __init__(self, *arguments):") + "\n    "
    else:
        stub += "\n"
    imports = re.findall(r"^(?:from \S+ )?import [^(\n]*$", source, re.MULTILINE)
    checks = re.findall(r"^check\(.*\)$", source, re.MULTILINE) or [f"check({name})"]
    parts = ["\n".join(imports), f"{stub}    raise NotImplementedError", checks[0]]
    return "\n\n\n".join(filter(None, parts))
