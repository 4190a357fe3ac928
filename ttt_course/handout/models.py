"""Running a teacher's notebook, to put each model's values in its place."""

import ast
import re
from collections.abc import Callable
from pathlib import Path
from pprint import PrettyPrinter
from subprocess import DEVNULL
from textwrap import indent
from typing import Any, NoReturn

import numpy as np
from IPython.display import publish_display_data
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from ttt.board import Board

from ..checking.teachers import values_of
from ..checking.values import plain, shown
from ..errors import Refusal
from ..exercises import check
from ..paths import copy_files, files_in, scratch
from ..syllabus import is_a_check
from .draft import PUBLIC, Draft, around, uses
from .markers import is_removed, remove_hidden_tests

ModelCheck = tuple[int, ast.Call, ast.expr]  # The number of its cell, a check, and its model.

_SECONDS_FOR_A_CELL, _LONGEST = 120, 100_000
_IMPORTS = {
    "parse_board(": "from ttt import parse_board\n",
    "first=NOUGHTS": "from ttt import NOUGHTS\n",
    "np.array(": "import numpy as np\n",
}


def replace_models(draft: Draft) -> None:
    models, seen = [model for *_, model in _calls(draft)], set()
    remove_hidden_tests(draft)  # They may add to the cases, and no tag makes their models public.
    for number, call, model in _calls(draft):
        if draft.has_tag(number, PUBLIC):
            seen.add(ast.dump(model))
            if draft.reach(uses([model])) & uses(call.args) & set(draft.exercises()):
                raise Refusal(
                    f"{draft.where(number)} shows a model that is the exercise itself, so every "
                    "answer would pass. Write the model as a function of its own."
                )
    draft.models = [model for model in models if ast.dump(model) not in seen]
    hidden = [number for number in draft.cells if is_removed(draft, number)]
    calls = [c for c in _calls(draft) if c[0] not in hidden and not draft.has_tag(c[0], PUBLIC)]
    for (number, call, model), values in zip(calls, _run(draft, calls), strict=True):
        cases = uses(option.value for option in call.keywords if option.arg == "cases")
        for other in (other for other in hidden if other < number):
            if draft.definitions(cases & set(re.findall(r"\w+", draft.source(other)))):
                _refuse(draft, number, f"Cell {other} is hidden, and may add to its cases.")
        others = [one for one in call.keywords if one.arg not in ("against", "cases", "expected")]
        lines = indent(",\n".join([*map(ast.unparse, [*call.args, *others]), values]), "    ")
        before, after = around(draft.source(number), call)
        needed = "".join(line for sign, line in _IMPORTS.items() if sign in values)
        before = re.sub(r"\A(%%.*\n)?", rf"\g<0>{needed * (needed not in before)}", before, count=1)
        draft.rewrite(number, f"{before}{ast.unparse(call.func)}(\n{lines},\n){after}")
        draft.hide(number, ast.unparse(model) if isinstance(model, ast.Lambda) else "")


def _calls(draft: Draft) -> list[ModelCheck]:
    """The last comes first, so that editing one moves no other. expected= may hold a model."""
    calls = []
    for number in draft.cells:
        for call in filter(is_a_check, ast.walk(draft.tree(number))):
            options = {option.arg: option.value for option in call.keywords}
            if None in options and not draft.has_tag(number, PUBLIC):
                _refuse(draft, number, "Write out the arguments of check, in place of **.")
            model = options.get("against", options.get("expected"))
            if model and ("against" in options or uses([model])):
                calls.append((number, call, model))
    return sorted(calls, key=lambda one: (one[0], one[1].lineno, one[1].col_offset), reverse=True)


def _run(draft: Draft, calls: list[ModelCheck]) -> list[str]:
    """For each call, its cases= and expected=."""
    if not calls:
        return []
    code = (number for number, cell in draft.cells.items() if cell["cell_type"] == "code")
    cells = {n: new_code_cell(draft.source(n)) for n in code if n <= calls[0][0]}
    for index, (number, call, _) in enumerate(calls):
        before, after = around(cells[number].source, call.func)
        cells[number].source = f"{before}writer_for({index}, globals()){after}"
    first = new_code_cell(f"from {__name__} import writer_for")
    # With no folders of kernels, it runs our own Python.
    manager: Any = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(new_notebook(cells=[first, *cells.values()]), manager)
    client.allow_errors = client.interrupt_on_timeout = True
    client.timeout = _SECONDS_FOR_A_CELL
    with scratch() as place:
        copy_files(files_in(draft.path.parent), folder := Path(place, "lessons"))
        try:
            client.execute(cwd=str(folder), cleanup_kc=True, stdout=DEVNULL, stderr=DEVNULL)
        except RuntimeError as error:
            _refuse(draft, calls[0][0], f"The notebook cannot be run that far: {error}.")
    outputs = [(number, output) for number in cells for output in cells[number].outputs]
    errors = [f"\nCell {n} raised {o.ename}: {o.evalue}" for n, o in outputs if "ename" in o]
    found: list[str] = []
    for index, (number, *_) in enumerate(calls):
        texts = {o.get("data", {}).get(f"text/x-check-{index}") for _, o in outputs} - {None}
        if len(texts) != 1:
            why = "Take the check out of its loop." if texts else "Run All does not give them."
            _refuse(draft, number, why + "".join(errors))
        found += texts
    return found


def _refuse(draft: Draft, number: int, why: str) -> NoReturn:
    raise Refusal(
        f"{draft.where(number)} has a model whose values cannot be written down. {why}\n"
        f'Mend that or, if students may see the model, tag cell {number} "{PUBLIC}".'
    )


def writer_for(index: int, variables: dict[str, Any]) -> Callable[..., bool]:
    """What stands in for one call of check, in the teacher's kernel."""

    def write(*_: Any, cases: Any, against: Any = None, seconds: float = 10, **rest: Any) -> bool:
        cases, written = list(cases), _AsPython(width=80, compact=True, sort_dicts=False).pformat
        expected = written(values_of(against, cases, seconds) if against else [*rest["expected"]])
        if len(text := f"cases={written(cases)},\nexpected={expected}") > _LONGEST:
            raise ValueError(f"They are over {_LONGEST:,} characters. Give fewer or smaller cases.")
        exec("".join(_IMPORTS.values()), names := dict(variables))
        try:
            read_back = eval(f"dict({text})", names)
        except Exception:
            read_back = None
        if not read_back or against and not check(against, seconds=seconds, **read_back):
            raise ValueError(
                f"Python does not read these back as they were:\n{text[-600:]}\nGive their class "
                "a __repr__ that it can read, or write expected=[...] yourself. A list that uses "
                f'any name is taken for a model, unless its cell has the tag "{PUBLIC}".'
            )
        publish_display_data({f"text/x-check-{index}": text})  # type: ignore[no-untyped-call]
        return True

    return write


class _AsPython(PrettyPrinter):
    def format(self, value: Any, *how: Any) -> tuple[str, bool, bool]:
        value = dict(value) if isinstance(value, dict) else plain(value)
        if isinstance(value, np.ndarray):
            items = self.format(value.tolist(), *how)[0]
            return f'np.array({items}, "{value.dtype}")', True, False
        if isinstance(value, float) and not np.isfinite(value):
            return f'float("{value}")', True, False
        return (shown(value), True, False) if type(value) is Board else super().format(value, *how)
