"""Noticing an answer that only calls the kit's own."""

import dis
import inspect
from typing import Any

_SEARCHES = {"minimax", "alphabeta", "solve", "next_move", "build_tree", "count_nodes", "trace"}
_DOES_THE_JOB = {
    "my_display": {"display_board", "parse_board"},
    "my_winner": {"check_for_winner", "winner", "outcome"},
    "my_move": {"parse_move"},
    "my_open_lines": {"open_lines"},
    "my_evaluation": {"open_lines"},
}


def borrowed_from_the_kit(exercise: str, answer: Any) -> str | None:
    """The kit's function that does the work, if the answer neither loops nor plays a move."""
    used: set[str] = set()
    waiting, seen = [answer], []
    while waiting:
        function = waiting.pop()
        function = inspect.unwrap(getattr(function, "func", function))
        if not inspect.isfunction(function) or function in seen:
            continue
        seen.append(function)
        if str(function.__module__).partition(".")[0] in ("ttt", "ttt_course"):
            used.add(function.__name__)
            continue
        codes = [function.__code__]
        for code in codes:
            codes += filter(inspect.iscode, code.co_consts)
            for step in dis.get_instructions(code):
                if step.opname == "FOR_ITER" or step.argval == "play":
                    return None
                if step.opname == "LOAD_GLOBAL":
                    waiting.append(function.__globals__.get(step.argval))
                elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
                    used.add(step.argval)
    return min(used & _DOES_THE_JOB.get(exercise, _SEARCHES), default=None)
