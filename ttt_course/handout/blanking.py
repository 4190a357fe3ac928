"""Taking out the answers and the models, with the helpers that share their cells."""

import ast
import re
from collections.abc import Iterator
from copy import copy

from ..errors import Refusal
from ..syllabus import Definition, calls_of_check, checks_made_by, names_set_by, outside_definitions
from .draft import PUBLIC, STUB, Draft, around, uses


def blank(draft: Draft) -> Iterator[str]:
    """Yields what the teacher should be told. No attempt is made to tell a stub from an answer."""
    exercises = draft.exercises()
    answers = draft.definitions(exercises)
    models = _models(draft, list(answers))
    used = draft.reach(uses(answers) | models | draft.mentioned) - set(exercises)
    homes = {}
    for name, number in exercises.items():
        cells = list(draft.definitions([name]).values()) or [number]
        homes[name] = number if number in cells else cells[0]
    for number in list(draft.cells):
        code = draft.tree(number)
        own = set().union(*map(draft.names_set_by, outside_definitions(code)))
        if number in (*exercises.values(), *answers.values()):
            checks = list(filter(_makes_a_check, code.body))
            kept = draft.reach(uses(checks) - set(exercises), {number})
            kept = kept.union(*map(names_set_by, checks))
            stubs = [name for name in homes if homes[name] == number]
            _rebuild(draft, number, own - kept - set(exercises), stubs, used)
        elif own & models and not draft.has_tag(number, PUBLIC):
            _rebuild(draft, number, own & models, [], used)
    _require_the_rest_to_run(draft)
    before = enumerate(draft.notebook["cells"], 1)
    if changed := [f"cell {n}" for n, cell in before if draft.cells.get(n) is not cell]:
        yield f"Answers, models or comments are taken out of {', '.join(changed)}."
    if draft.lost:
        yield f"Students do not get: {', '.join(sorted(draft.lost))}."
    helpers = draft.definitions(used).items()
    if given := [f"{x} (cell {n})" for node, n in helpers for x in draft.names_set_by(node) & used]:
        yield f"Students are given these helpers, which the hidden code uses: {', '.join(given)}."


def _models(draft: Draft, answers: list[ast.AST]) -> set[str]:
    """What the models are called, and what they use in their own cells, unless an answer does."""
    # After my_count = judge, it is judge that holds the answer.
    values = [node.value for node in answers if isinstance(node, ast.Assign)]
    named = uses(model for model in [*draft.models, *values] if isinstance(model, ast.Name))
    names = named | uses(draft.models)
    while more := uses(n for n in draft.definitions(names) if isinstance(n, ast.Assign)) - names:
        names |= more
    draft.model_names = _spellings(draft, names)
    cells = set(draft.definitions(names).values())
    found = draft.definitions(draft.reach(names, cells)).items()
    beside = set().union(*(draft.names_set_by(node) for node, number in found if number in cells))
    return named | beside - draft.reach(uses(answers) - named)


def _spellings(draft: Draft, names: set[str]) -> set[str]:
    """All that a model may be called in a file that it comes from, as in right = judge.model."""
    nodes = (node for number in draft.cells for node in ast.walk(draft.tree(number)))
    renamed = (node for node in nodes if isinstance(node, ast.alias) and node.asname in names)
    assigned = (node for node in draft.definitions(names) if isinstance(node, ast.Assign))
    code = " ".join(map(ast.unparse, [*draft.models, *renamed, *assigned]))
    return set(re.findall(r"\w+", code))


def _rebuild(draft: Draft, number: int, gone: set[str], stubs: list[str], used: set[str]) -> None:
    """Leave out the comments, the answers, and whatever else sets or uses them or what is gone."""
    source, exercises = draft.source(number), set(draft.exercises())
    parts, waiting = [], dict.fromkeys(stubs)
    # A marker leaves a raise in the place of a whole definition.
    for node in (node for node in draft.tree(number).body if not isinstance(node, ast.Raise)):
        inside = list(outside_definitions(ast.Module([node], [])))
        sets = set().union(*map(draft.names_set_by, inside))
        hidden = gone | exercises
        if isinstance(node, ast.Pass):  # It stands for a magic.
            parts.append(source.split("\n")[node.lineno - 1])
        elif not sets & hidden and not uses([node]) & (gone if _makes_a_check(node) else hidden):
            before, after = around(source, node)
            parts.append(source.removeprefix(before).removesuffix(after))
        else:
            gone = gone | sets - exercises
            draft.hide(number, ast.unparse(node) if sets & (used | exercises) else "")
        for part in inside:
            for name in set(names_set_by(part)) & waiting.keys():
                parts.append(f"\n\n{ast.unparse(_stub(part, name))}\n\n")
                del waiting[name]
    parts[:0] = [f"def {name}(*arguments):\n    {STUB}\n\n" for name in waiting]
    draft.lost |= dict.fromkeys(gone, number)
    if (rebuilt := "\n".join(parts)).split() != source.split():
        draft.rewrite(number, re.sub(r"\n{4,}", "\n\n\n", rebuilt).strip())


def _makes_a_check(statement: ast.stmt) -> bool:
    return any(calls_of_check(ast.Module([statement], [])))


def _stub(node: ast.AST, name: str) -> ast.stmt:
    if not isinstance(node, Definition):
        value = getattr(node, "value", None)
        arguments = ast.unparse(value.args) if isinstance(value, ast.Lambda) else "*arguments"
        return ast.parse(f"def {name}({arguments}): {STUB}").body[0]
    body = ast.parse(STUB).body
    if isinstance(node, ast.ClassDef):
        methods = [_stub(part, "") for part in node.body if isinstance(part, Definition)]
        if methods:  # Without any, the fields are the answer.
            body = [*(part for part in node.body if isinstance(part, ast.AnnAssign)), *methods]
        elif "NamedTuple" not in ast.unparse(node):  # Which may have no __init__.
            body = ast.parse(f"def __init__(self, *arguments): {STUB}").body
    stub = copy(node)
    stub.body = node.body[: ast.get_docstring(node) is not None] + body
    return stub


def require_tags(draft: Draft) -> None:
    """A cell that checks a finished function is more likely an exercise than a worked example."""
    for number in (number for number in draft.cells if not draft.has_tag(number, PUBLIC)):
        names = {check.answer for check in checks_made_by(draft.tree(number))}
        for node in draft.definitions(names - set(draft.exercises())):
            is_code = any(isinstance(part, Definition | ast.Lambda) for part in ast.walk(node))
            if is_code and STUB not in ast.unparse(node):
                raise Refusal(
                    f"{draft.where(number)} checks an answer, and has no tag. Tag it "
                    f'"exercise", or "{PUBLIC}" if students may see the answer.'
                )


def _require_the_rest_to_run(draft: Draft) -> None:
    names = set().union(*map(draft.names_in, draft.cells))
    draft.lost = {name: number for name, number in draft.lost.items() if name not in names}
    for number in draft.cells:
        for name in sorted(uses(draft.tree(number).body) & draft.lost.keys()):
            raise Refusal(
                f"{draft.where(number)} uses {name}, which is taken out of cell "
                f"{draft.lost[name]}. Remove that use or, to give students {name}, define it in "
                f'a cell of its own with the tag "{PUBLIC}".'
            )
