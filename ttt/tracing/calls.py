"""Listening to a search as it runs, without changing it.

sys.setprofile tells us of every call and return. Two kinds matter: a position's `play`, which
makes a child, and any function that is then given that child.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from numbers import Real
from types import FrameType
from typing import Any, TypeGuard

from ..searching.limits import Budget, check_step
from .roles import Function, Roles

WINDOW_NAMES = [("alpha", "beta"), ("α", "β"), ("a", "b"), ("low", "high"), ("lo", "hi")]


@contextmanager
def watching_calls(note: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    """Have `note` hear of each call and return, in place of any profiler that is running."""
    usual: Any = sys.getprofile()
    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(usual if callable(usual) else None)
        if hasattr(usual, "enable"):  # Before Python 3.12, only cProfile can put itself back.
            usual.enable()


def is_value(value: object) -> TypeGuard[float]:
    kind = type(value)
    return kind is int or (isinstance(value, Real) and kind is not bool and value == value)


@dataclass(eq=False, slots=True)
class Call:
    """A position that was played, and the call that it was then given to, if any."""

    board: Any
    move: Any = None
    parent: Call | None = None
    ply: int = 0
    tried: list[Call] = field(default_factory=list)
    function: Function | None = None
    caller: int = 0  # The first line of the function that made the call.
    weight: int = 0  # How much it is like a search: 1 if it went deeper, and 2 more if recursive.
    returned: Any = None
    numbers: tuple[float, ...] = ()  # Its other arguments, such as a depth.
    frame: FrameType | None = None  # Where its alpha and beta are, while it runs.
    window: tuple[float, ...] = ()  # Those two on arrival,
    leaving: tuple[float, ...] = ()  # on leaving,
    above: tuple[float, ...] = ()  # and its parent's on arrival here.
    is_out_of_turn: bool = False  # Whether other moves were played between its play and its call.
    run: Any = None  # If one of our searches was made from here, its Run.
    earlier: int = 0  # How many of `tried` came before that search.


class Listener:
    """Builds a tree of Calls. It runs a dozen times a node, so it does little that it need not."""

    def __init__(self, board: Any, budget: Budget) -> None:
        self.root, self._budget = Call(board), budget
        self.has_functools_cache = False
        self.refusal: Exception | None = None
        self._known = {id(board): self.root}
        self.roles = Roles(board)
        self._window_names: tuple[str, ...] = ()
        # Each call that is running: its frame, its node, and whether it is the first on that node.
        self._stack: list[tuple[Any, Call, bool]] = [(None, self.root, False)]
        self._running: list[Function] = [Function("", "other")]
        self._unheard: FrameType | None = None
        self._playing: tuple[Call, Any] | None = None

    def hear(self, frame: FrameType, event: str, result: Any) -> None:
        try:
            if event == "return":
                if frame is self._unheard:
                    self._unheard = None
                    if playing := self._playing:
                        self._playing = None
                        if result is not None:  # As it is for an illegal move.
                            self._add(*playing, result)
                elif frame is self._stack[-1][0]:
                    self._leave(result)
            elif event == "call" and self._unheard is None:
                function = self.roles.known.get(id(frame.f_code)) or self.roles.learn(frame)
                if (role := function.role) == "play":
                    self._begin_play(frame, function)
                elif role == "member" or (role != "ours" and self._running[-1].role == "ours"):
                    self._unheard = frame
                elif role != "past":
                    self._enter(frame, function)
        except Exception as error:
            self.refusal = error  # Python now stops telling us, and the search may catch this.
            raise

    def _begin_play(self, frame: FrameType, play: Function) -> None:
        self._unheard, here = frame, self._stack[-1][1]
        given = play.arguments(frame)
        position, move, *_ = given if len(given) > 1 else [here.board, *given, None]
        node = here if position is here.board else self._known.get(id(position))
        if node or _may_be_a_copy(position, here.board):
            self._playing = (node or here, move)

    def _add(self, parent: Call, move: Any, position: Any) -> Call:
        check_step(position, parent.ply + 1)
        self._budget.spend()
        if type(position) not in self.roles.kinds and hasattr(position, "play"):
            self.roles.learn_kind(position)
        node = self._known[id(position)] = Call(position, move, parent, parent.ply + 1, [])
        node.above = self._window_in(parent.frame) if parent.frame else ()
        parent.tried.append(node)
        return node

    def _enter(self, frame: FrameType, function: Function) -> None:
        given, here, node = function.arguments(frame), self._stack[-1][1], None
        is_recursive = function in self._running
        for one in given:
            if type(one) in self.roles.kinds and node in (None, here):
                node = self._node_of(one, here, is_recursive) or node
        if node is None:
            return
        self.has_functools_cache |= function.is_cached and is_recursive
        if is_first := node is not here or len(self._stack) == 1:
            if node.function and (is_recursive or node.function is not function):
                node = Call(node.board, node.move, node.parent, node.ply)  # It is searched again.
            node.above = self._window_in(here.frame) if here.frame else ()
            node.caller = frame.f_back.f_code.co_firstlineno if frame.f_back else 0
        if function.role == "ours":
            node.run, node.earlier = frame.f_locals.get("run", True), len(node.tried)
            node.numbers, node.window = (given[1],), tuple(given[2:])
        elif given[1:] and (is_first or not node.window):
            named = zip_longest(function.parameters, given, fillvalue="")
            numbers = [(name, value) for name, value in named if is_value(value)]
            names = self._window_names = self._window_names or _window_among(numbers)
            if names and (window := self._window_in(frame)):
                node.frame, node.window = frame, window
            if is_first:
                node.numbers = tuple([value for name, value in numbers if name not in names])
        self._stack.append((frame, node, is_first))
        self._running.append(function)

    def _node_of(self, position: Any, here: Call, is_recursive: bool) -> Call | None:
        """The node that a function has been given, if it is this one or one below it."""
        for node in reversed(here.tried):
            if node.board is position:
                return node
        if position is here.board:
            return here
        if (known := self._known.get(id(position))) and known.ply > here.ply:
            return known
        if is_recursive and not here.board.is_over:  # It made the child in some way of its own.
            for move in here.board.moves:
                with suppress(ValueError):  # Arrays do not say whether they are equal.
                    if here.board.play(move) == position:
                        return self._add(here, move, position)
        return None

    def _leave(self, result: Any) -> None:
        (frame, node, is_first), function = self._stack.pop(), self._running.pop()
        if node.frame and frame is node.frame:
            node.leaving, node.frame = self._window_in(node.frame), None
        if function.role == "ours" or (is_first and not node.run):
            node.returned = result
        weight = 2 * (function in self._running) + bool(node.tried or node.run)
        if is_first and (weight or is_value(result) or _is_pair(result) or not node.parent):
            node.function, node.weight = function, weight
            function.is_a_search |= bool(weight)
            if node.parent and (siblings := node.parent.tried)[-1] is not node:
                if node in siblings:
                    siblings.remove(node)
                    node.is_out_of_turn = True
                else:
                    self._budget.spend()
                siblings.append(node)

    def _window_in(self, frame: FrameType) -> tuple[float, ...]:
        window: Any = tuple(map(frame.f_locals.get, self._window_names))
        return window if all(map(is_value, window)) else ()


def _is_pair(result: object) -> bool:
    return isinstance(result, tuple) and len(result) == 2 and any(map(is_value, result))


def _may_be_a_copy(position: Any, original: Any) -> bool:
    if type(position) is not type(original):
        return False
    with suppress(ValueError):  # With no equality of its own, a position cannot tell us.
        return position.__eq__(original) is NotImplemented or bool(position == original)
    return True


def _window_among(numbers: list[tuple[str, float]]) -> tuple[str, ...]:
    """Which two arguments are alpha and beta: by their names, or by starting wide open."""
    for (low, alpha), (high, beta) in pairwise(numbers):
        if (low, high) in WINDOW_NAMES or (low and high and -alpha == beta > 1):
            return low, high
    return ()
