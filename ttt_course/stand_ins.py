"""working(my_function) lets a lesson run before its exercises are done."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from IPython.display import publish_display_data

from ttt.errors import BadValue, excerpt
from ttt.stopping import running_shell

from .checking.attempt import Judged
from .checking.guard import check_under_way
from .checking.source import name_in_cell
from .exercises import has_passed
from .lessons import STAND_INS

STAND_IN = "stand_in_for_"  # How the name of each begins.


def working(function: Callable[..., Any]) -> Callable[..., Any]:
    """Your answer to an exercise once it has passed its check, and until then the kit's stand-in.

    >>> def my_orders(squares):
    ...     raise NotImplementedError
    >>> working(my_orders)(3)
    Running the kit's stand-in, until my_orders passes its check.
    6
    """
    name = name_in_cell(function, sys._getframe(1), STAND_INS) or getattr(function, "__name__", "")
    if name not in STAND_INS or not callable(function):
        raise BadValue(
            "working takes your answer to one of the kit's exercises, as in working(my_winner), "
            f"not {excerpt(getattr(function, '__name__', function))}."
        )
    if has_passed(name, function):
        _say(f"Running your {name}.")
        return function
    _say(f"Running the kit's stand-in, until {name} passes its check.")
    return _stand_in_for(name)


def _stand_in_for(name: str) -> Callable[..., Any]:
    @wraps(STAND_INS[name])  # An explorer reads the names of its parameters.
    def stand_in(*arguments: Any, **options: Any) -> Any:
        if attempt := check_under_way():
            headline = f"uses the kit's stand-in for {name}, so it does not pass."
            advice = f"A check runs only your code. Write {name} yourself, and use it by that name."
            attempt.stopped(sys._getframe(), "wrong answer", headline, advice)
            raise Judged
        return STAND_INS[name](*arguments, **options)

    stand_in.__name__ = STAND_IN + name
    return stand_in


def _say(line: str) -> None:
    if running_shell():
        html = f'<div style="opacity:0.7;font-size:90%;font-style:italic">{line}</div>'
        publish_display_data({"text/plain": line, "text/html": html})  # type: ignore[no-untyped-call]
    elif not check_under_way():  # There it would count as the answer's printout.
        print(line)
