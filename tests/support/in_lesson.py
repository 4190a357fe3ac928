"""Typing into a new cell of a lesson, with no kernel and only the cells that the typing needs."""

import ast
import builtins
import contextlib
import io
import re
from functools import cache

import nbformat

from tests.support.helpers import LESSONS
from ttt_course.syllabus import answers_to, exercises_by_lesson


@cache
def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def lesson_of(exercise):
    return next(LESSONS[n - 1] for n, names in exercises_by_lesson().items() if exercise in names)


def steps_with(exercise):
    """Each piece of code that any lesson tells a student to run with this answer."""
    for path in LESSONS:
        for cell in cells_of(path):
            for code in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL):
                if re.search(rf"\b{exercise}\b", code):
                    yield path, code


@cache
def statements_of(path):
    cells = [cell for cell in cells_of(path) if cell.cell_type == "code"]
    sources = [cell.source for cell in cells if "exercise" not in cell.metadata.get("tags", ())]
    return ast.parse("\n".join(sources)).body


def names_in(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def is_needed(statement, names):
    if isinstance(statement, ast.Assign):
        return names_in(statement.targets[0]) & names - set(dir(builtins))
    is_import = isinstance(statement, ast.Import | ast.ImportFrom)
    return is_import or getattr(statement, "name", None) in names


def free_names(statement):
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return names_in(statement)
    parts = list(ast.walk(statement))
    local = {
        part.id
        for part in parts
        if isinstance(getattr(part, "ctx", 0), ast.Store) and hasattr(part, "id")
    }
    return names_in(statement) - local - {part.arg for part in parts if isinstance(part, ast.arg)}


def variables_for(path, code):
    body, needed = ast.parse(code).body, []
    names = set().union(*map(free_names, body)) - {"ax"}  # Every picture is stored there.
    while needed != (needed := [one for one in statements_of(path) if is_needed(one, names)]):
        names = names.union(*map(free_names, needed))
    variables = {"__name__": "lesson"}
    exec(compile(ast.Module(needed, []), path.name, "exec"), variables)
    return variables


def variables_with_answers(path, code):
    """The same, for a student who has solved the lesson."""
    answers = answers_to(path).read_text("utf-8")
    variables = variables_for(path, f"{code}\n{answers}")
    parts = ast.parse(answers).body
    own = [part for part in parts if getattr(part, "name", None) not in variables]
    exec(compile(ast.Module(own, []), path.name, "exec"), variables)
    return variables


def typed(code, variables):
    """The value of a cell's last line, and what the cell prints."""
    body = ast.parse(code).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(ast.unparse(ast.Module(body, [])), variables)
        value = eval(ast.unparse(last), variables)
    return value, printed.getvalue()
