"""Running part of a lesson with no kernel, and with only the cells that the part needs."""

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


def code_cells(path):
    return [cell for cell in cells_of(path) if cell.cell_type == "code"]


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", ())


def lesson_of(exercise):
    return next(LESSONS[n - 1] for n, names in exercises_by_lesson().items() if exercise in names)


def parts_of(path):
    """A lesson's cells: those above its first sitting, each sitting's, and those that follow."""
    parts = [[]]
    for cell in cells_of(path):
        if cell.source.startswith(("## Sitting ", "## Recap")):
            parts.append([])
        parts[-1].append(cell)
    return parts


def with_answer(cell):
    """A cell's code once it is solved: the model answer, with its own helpers and no imports."""
    if not is_exercise(cell):
        return cell.source
    name = re.search(r"\ncheck\((\w+)\)", cell.source)[1]
    parts = ast.parse(answers_to(lesson_of(name)).read_text("utf-8")).body
    nodes, wanted = {part.name: part for part in parts if hasattr(part, "name")}, [name]
    others = set(exercises_by_lesson()[int(lesson_of(name).name[:2])])
    for node in map(nodes.get, wanted):
        wanted += sorted(names_in(node) & set(nodes) - others - set(wanted))
    return "\n".join([*(ast.unparse(nodes[each]) for each in wanted), f"check({name})"])


def steps_with(exercise):
    """Each cell that runs this answer."""
    path = lesson_of(exercise)
    return [(path, c.source) for c in code_cells(path) if f"working({exercise})" in c.source]


@cache
def statements_of(path):
    return ast.parse("\n".join(cell.source for cell in code_cells(path))).body


def names_in(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def is_needed(statement, names):
    if isinstance(statement, ast.Assign):
        return names_in(statement.targets[0]) & names - set(dir(builtins))
    is_import = isinstance(statement, ast.Import | ast.ImportFrom)
    return is_import or getattr(statement, "name", None) in names


def free_names(statement):
    parts = list(ast.walk(statement))
    stored = {
        p.id for p in parts if isinstance(getattr(p, "ctx", 0), ast.Store) and hasattr(p, "id")
    }
    return names_in(statement) - stored - {part.arg for part in parts if isinstance(part, ast.arg)}


def variables_for(path, code, own=()):
    """What the code needs of the lesson. The variables in `own` take the place of the page's."""
    body, needed, variables = ast.parse(code).body, [], {"__name__": "lesson"}
    made = {
        name for one in body if isinstance(one, ast.Assign) for name in names_in(one.targets[0])
    }
    names = set().union(*map(free_names, body)) - made
    while needed != (needed := [one for one in statements_of(path) if is_needed(one, names)]):
        names = names.union(*map(free_names, needed))
    with contextlib.redirect_stdout(io.StringIO()):
        for statement in needed:
            exec(compile(ast.Module([statement], []), path.name, "exec"), variables)
            variables.update(own)
    return variables


def variables_with_answers(path, code, **own):
    """The same, for a student whose answers have all passed. They are the model's, or `own`."""
    exec(answers_to(path).read_text("utf-8"), models := {})
    answers = {name: models[name] for name in exercises_by_lesson()[int(path.name[:2])]}
    return variables_for(path, code, answers | own | {"working": lambda answer: answer})


def typed(code, variables):
    """The value of a cell's last line, and what the cell prints."""
    body = ast.parse(code).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(ast.unparse(ast.Module(body, [])), variables)
        value = eval(ast.unparse(last), variables)
    return value, printed.getvalue()
