"""Reading what a student's function returns, and showing it."""

import re
import reprlib
from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np

from ttt.board import Board
from ttt.errors import BadValue, excerpt, is_whole_number
from ttt.squares.marks import CROSSES, NOUGHTS
from ttt.squares.text import one_line_text


class _Short(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 12
        self.maxstring = self.maxother = 90

    def repr1(self, value: Any, level: int) -> str:
        if type(value) is Board:
            cells, lead = value.cells, value.cells.sum()
            options = "" if value.in_a_row == min(value.shape) else f", in_a_row={value.in_a_row}"
            if lead < 0 or (lead, value.turn) == (0, NOUGHTS):
                options += ", first=NOUGHTS"
            return f'parse_board("{one_line_text(cells)}"{options})'
        if isinstance(value, np.ndarray) and value.ndim:
            return f"np.array({self.repr1(value.tolist(), level)})"
        # NumPy writes 1 as np.int16(1), which looks like a fault of type when it is not.
        return re.sub(r" at 0x[0-9a-fA-F]+>", ">", super().repr1(plain(value), level))


def shown(value: Any) -> str:
    """A value as a student could type it back in, cut short if it is huge."""
    try:
        return _Short().repr(value)
    except ValueError:
        return "a huge number"


def shown_player(player: int) -> str:
    return f"{player} ({ {CROSSES: 'CROSSES', NOUGHTS: 'NOUGHTS'}.get(player, 'NO_WINNER') })"


def plain(value: Any) -> Any:
    """One of NumPy's single values as the same value of Python's. Anything else as it is."""
    return value.item() if isinstance(value, np.generic | np.ndarray) and not value.ndim else value


def frozen(value: Any) -> Any:
    """An unchanging copy, on which == gives one answer even if there are arrays inside."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return isinstance(value, list), tuple(map(frozen, value))
    if isinstance(value, dict):
        return dict, frozenset((key, frozen(item)) for key, item in value.items())
    return frozenset(value) if isinstance(value, set) else value


def is_number(answer: Any) -> bool:
    """True is not the number 1 here, and nan is no number."""
    return isinstance(answer, Real) and not isinstance(answer, bool) and answer == answer


def require_seconds(seconds: float) -> None:
    if not (is_number(seconds) and seconds > 0):
        raise BadValue(f"seconds is a number above 0, not {excerpt(seconds)}.")


def is_move(answer: Any, moves: Collection[int]) -> bool:
    """5.0 cannot be played, though it equals 5."""
    return is_whole_number(answer) and answer in moves


def as_squares(answer: Any) -> list[int] | None:
    """A list, tuple, set or array of whole numbers as a list, and anything else as None."""
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    is_collection = isinstance(answer, list | tuple | set | frozenset | range)
    return list(answer) if is_collection and all(map(is_whole_number, answer)) else None


def either(squares: Collection[int]) -> str:
    return " or ".join(map(str, squares))
