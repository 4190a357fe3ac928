"""What each function that runs is to a trace. It is worked out once, when it is first heard."""

import inspect
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FrameType
from typing import Any, Literal

# We go "past" a generator, which only loops for its caller. We do not listen to what a position's
# "member" does, nor to the `evaluate` or `ordered` that a search of "ours" calls.
Role = Literal["play", "member", "ours", "past", "other"]
_OUR_SEARCHES = ("ttt.search", "ttt.searching.run")
_MOVE_NAMES = {"move", "m", "action", "square"}


@dataclass(eq=False, slots=True)
class Function:
    name: str
    role: Role
    parameters: tuple[str, ...] = ()
    star: str = ""  # The name of its *args.
    is_cached: bool = False  # By functools, whose hits make no call.
    is_a_search: bool = False  # Whether it has been seen to go deeper.

    def arguments(self, frame: FrameType) -> list[Any]:
        values = frame.f_locals
        return [*map(values.get, self.parameters), *values.get(self.star, ())]


def function_of(code: CodeType, role: Role = "other") -> Function:
    names, star, _ = inspect.getargs(code)
    return Function(code.co_name, role, tuple(names), star or "")


class Roles:
    def __init__(self, position: Any) -> None:
        self.kinds: set[type] = set()  # The classes of the game's positions.
        self.known: dict[int, Function] = {}  # By the id of its code, whose hash is slow.
        self.has_heard = False
        self._codes: list[CodeType] = []  # Kept, so that no id is used twice.
        self.learn_kind(position)

    def learn_kind(self, position: Any) -> None:
        kind = type(position)
        self.kinds |= {kind, *(base for base in kind.__mro__ if hasattr(base, "play"))}
        for name, member in [*inspect.getmembers(kind), ("play", position.play)]:
            is_read = isinstance(member, property | cached_property)
            if is_read or name in ("play", "chance") or name.startswith("__"):
                inside = getattr(member, "fget", getattr(member, "func", member))
                inside = inspect.unwrap(inside) if name == "play" else inside
                if code := getattr(inside, "__code__", None):
                    self._note(code, "play" if name == "play" else "member")

    def learn(self, frame: FrameType) -> Function:
        code, self.has_heard = frame.f_code, True
        # One that is given a position and a move may return the value of either node.
        takes_a_move = _MOVE_NAMES.intersection(code.co_varnames[: code.co_argcount])
        if code.co_flags & inspect.CO_GENERATOR or takes_a_move:
            return self._note(code, "past")
        is_ours = frame.f_globals.get("__name__") in _OUR_SEARCHES
        is_a_search = code.co_varnames[:2] == ("position", "depth")
        function = self._note(code, "ours" if is_ours and is_a_search else "other")
        itself = frame.f_locals.get(code.co_name, frame.f_globals.get(code.co_name))
        function.is_cached = hasattr(itself, "cache_info")
        return function

    def _note(self, code: CodeType, role: Role) -> Function:
        self._codes.append(code)
        function = self.known[id(code)] = function_of(code, role)
        return function
