"""trace(): the part of a game tree that a search visited, and what it returned at each node."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from inspect import signature
from typing import Any

from ..errors import excerpt
from ..game import Position, require_position
from ..searching.limits import Budget, raising_limits, usual_budget
from ..stopping import stoppable
from .calls import Listener, is_value, watching_calls
from .visits import Visit, visits_from

__all__ = ["Visit", "trace"]  # Saved pickles look for Visit here.


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Python would look through the growing tree for garbage, for half of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collecting()
@stoppable("Try a position nearer the end. If that is slow too, the search may be stuck.")
def trace(
    search: Callable[..., Any],
    board: Position,
    *args: Any,
    max_nodes: float | None = None,
    **options: Any,
) -> Visit:
    """Run search(board, *args, **options) and return the tree that it visited.

    The search can be any function that moves with board.play(). It needs no decorator.

    >>> from ttt import Board, alphabeta
    >>> trace(alphabeta, Board(), ordered=True).nodes
    7275
    """
    usual = usual_budget(require_position(board), None, bool(options.get("symmetry"))).limit
    budget = Budget(max_nodes, usual, "Try a position nearer the end of the game")
    budget.spend()
    with suppress(ValueError):  # Some built-in functions have no signature.
        if max_nodes is not None and "max_nodes" in signature(search).parameters:
            options["max_nodes"] = max_nodes
    listener = Listener(board, budget)
    listener.has_functools_cache = hasattr(search, "cache_info")
    with raising_limits(budget.limit), watching_calls(listener.hear):
        answer = search(board, *args, **options)
    if listener.refusal:
        raise listener.refusal
    if not listener.roles.has_heard:
        raise RuntimeError("trace hears nothing at a debugger's prompt. Call it from a cell.")

    # A function may hand the root to a search of ours, and then make something else of its answer.
    if not listener.root.run or (is_value(answer) and answer not in listener.root.returned):
        listener.root.run, listener.root.returned = None, answer
    root = visits_from(listener)
    if _is_a_move(root):
        root.value, root.returned = None, excerpt(answer)
    given = [one for one in (*args, *options.values()) if is_value(one)]
    if root.window and all(end in given for end in root.window):
        root.asked = (root.window[0], root.window[1])
    return root


def _is_a_move(root: Visit) -> bool:
    """A function that starts a search off may return its choice, which can look like a value."""
    children = root.children
    return (
        bool(root.function)
        and any(str(child.move) == str(root.value) for child in children)
        and all(child.function != root.function and child.value is not None for child in children)
        and all(root.value not in (child.value, -child.value) for child in children)
    )
