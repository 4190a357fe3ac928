"""Noticing an answer that only calls the kit's own."""

import dis
from typing import Any

from .source import own_code, reached_from

_SEARCHES = {
    *("minimax", "alphabeta", "expectiminimax", "solve", "next_move"),
    *("build_tree", "count_nodes", "trace"),
}
_DOES_THE_JOB = {
    "my_display": {"display_board", "parse_board"},
    "my_winner": {"check_for_winner", "winner", "outcome"},
    "my_move": {"parse_move"},
    "my_is_line": {"lines"},
    "my_open_lines": {"open_lines"},
}


def borrowing(exercise: str, answer: Any) -> str:
    """What the answer leaves to the kit, if it neither loops nor plays a move. Otherwise ""."""
    used: set[str] = set()
    for function in reached_from(answer):
        if str(function.__module__).partition(".")[0] == "ttt":
            used |= {function.__name__} if function.__qualname__ == function.__name__ else set()
        for step in (step for code in own_code(function) for step in dis.get_instructions(code)):
            if step.opname == "FOR_ITER" or step.argval == "play":
                return ""
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
                used.add(step.argval)
    name = min(used & _DOES_THE_JOB.get(exercise, _SEARCHES), default="")
    return (
        name and f"only {'reads' if name in ('lines', 'winner') else 'calls'} the kit's own {name}"
    )
