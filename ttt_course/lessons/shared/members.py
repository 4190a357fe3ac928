"""Reading the members of a value that a student's class has made. `typed` is how it was made."""

from collections.abc import Sequence
from typing import Any

from ttt.squares.marks import NAMES

from ...checking.attempt import Attempt, Mistake
from ...checking.values import is_number, plain, shown


def require_members(attempt: Attempt, value: Any, typed: str, names: Sequence[str]) -> None:
    present = dir(value)
    for name in names:
        if name not in present:
            attempt.typed = f"{typed}.{name}"
            cause = f"{name} is missing from this one. Each needs it, on self or in the class."
            raise Mistake(f"a member called {name}", cause, got="no such member")


def member(attempt: Attempt, value: Any, typed: str, name: str, is_method: bool = False) -> Any:
    attempt.typed = f"{typed}.{name}"
    found = attempt.call(None, through=lambda: getattr(value, name))
    if callable(found) and not is_method:
        cause = f"{name} is a method, and must be a value, which @property would make it."
        raise Mistake("a value", cause, got="a method")
    if is_method and not callable(found):
        raise Mistake("a method", f"{name} is a value, and must be a method.")
    return plain(found)


def require_values(
    attempt: Attempt, value: Any, typed: str, right: dict[str, Any], cause: str = ""
) -> None:
    """Members that are numbers or truth values, or lists in any order."""
    for name, expected in right.items():
        found = member(attempt, value, typed, name)
        if isinstance(expected, list):
            is_right = isinstance(found, list | tuple | range) and len(found) == len(expected)
            is_right = is_right and all(item in list(found) for item in expected)
        else:
            is_kind = isinstance(found, int) if isinstance(expected, bool) else is_number(found)
            is_right = is_kind and found == expected
        if not is_right:
            raise Mistake(_written(name, expected), cause, _written(name, found))


def _written(name: str, value: Any) -> str:
    """A number that stands for a player has that player's name too."""
    nobody = {"turn": "CHANCE", "player": "CHANCE", "winner": "NO_WINNER"}.get(name)
    if nobody and is_number(value) and value in (*NAMES, 0):
        return f"{value} ({NAMES.get(value, nobody)})"
    return shown(value)


def next_value(attempt: Attempt, value: Any, typed: str, method: str, argument: Any) -> Any:
    """What a method gives, which must be a new value of the student's class."""
    call = member(attempt, value, typed, method, is_method=True)
    attempt.typed = f"{typed}.{method}({shown(argument)})"
    after = attempt.call(None, argument, through=call)
    if after is value or not hasattr(type(after), method):
        cause = f"{method} must return a new {attempt.name}, and leave its own as it was."
        got = f"the very one that {method} was called on" if after is value else None
        raise Mistake(f"a new {attempt.name}", cause, got)
    return after


def try_step(
    attempt: Attempt,
    arguments: tuple[Any, ...],
    typed: str,
    step: tuple[str, Any],
    before: dict[str, Any],
    after: dict[str, Any],
) -> None:
    """Make a value, and call a method on an argument. Both values must have these members."""
    method, argument = step
    attempt.typed = typed
    value = attempt.call(None, *arguments)
    require_members(attempt, value, typed, [*before, method])
    require_values(attempt, value, typed, before)
    child, called = next_value(attempt, value, typed, *step), f".{method}({shown(argument)})"
    if not isinstance(child, type(value)):
        raise Mistake(f"a new {attempt.name}", got=f"a {type(child).__name__}")
    changed = f"{method} changes the one that it is called on, which must stay as it was."
    require_values(attempt, value, f"one = {typed}; one{called}; one", before, changed)
    require_members(attempt, child, typed + called, [*after, method])
    require_values(attempt, child, typed + called, after)
