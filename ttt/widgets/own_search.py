"""Stepping through somebody's own search: how to call it, and saying only what it did."""

from inspect import Parameter, signature
from math import inf
from typing import Any

from ..errors import BadValue, excerpt
from ..evaluation import Evaluation
from ..searching.limits import MOST_PLIES
from ..tracing import Visit
from ..tracing.calls import WINDOW_NAMES
from ..tracing.mistakes import Verdict
from ..tracing.words import move_name, moves_named, plainly, window_text


def arguments_for(search: Any, depth: int | None, evaluate: Evaluation) -> dict[str, Any]:
    """What follows the position, going by the names of the function's parameters."""
    if not callable(search):
        raise BadValue(f"The search is a function, such as alphabeta, not {excerpt(search)}.")
    _, *rest = signature(search).parameters.values() or [None]
    names = {one.name: one.default for one in rest if one and "VAR" not in one.kind.name}
    needed = [name for name, default in names.items() if default is Parameter.empty]
    given: dict[str, Any] = {name: evaluate for name in needed if name.startswith("eval")}
    depths = [name for name in names if name in ("depth", "plies", "look_level", "depth_left")]
    if depths and (depth is not None or depths[0] in needed):
        given[depths[0]] = MOST_PLIES if depth is None else depth
    elif depth is not None:
        raise BadValue(f"{name_of(search)} has no parameter called depth, so it cannot have one.")
    unknown = [name for name in needed if name not in given]
    if tuple(unknown[:2]) in WINDOW_NAMES or (len(unknown) == 2 and "alpha" in name_of(search)):
        given |= {unknown.pop(0): -inf, unknown.pop(0): inf}
    if unknown:
        call = f"{name_of(search)}(board, {', '.join(f'{name}=...' for name in needed)})"
        raise BadValue(f"What is {unknown[0]}? Say so, with search=lambda board: {call}.")
    return given


def name_of(search: Any) -> str:
    return str(getattr(search, "__name__", "<lambda>")).replace("<lambda>", "your search")


def on_arriving(node: Visit, is_root: bool) -> str:
    text = "Your search starts" if is_root else f"Your search plays move {move_name(node.move)}"
    if node.is_remembered:
        return f"{text}, and makes no call: its cache has {_answer(node)}."
    if not node.function:
        return f"{text}, and is not seen to call a function on it."
    if not is_root:
        text += f", and calls {node.function}"
    if node.window:
        text += f" with {window_text(node, 0, ' and ')}"
    if node.first_child:
        return f"{text}."
    why = "The game is over" if node.board.is_over else "It tries no move"
    return f"{text}. {why}, and it returns {_answer(node)}."


def on_hearing(node: Visit, heard: int) -> str:
    child = node.children[heard - 1]
    text = f"Back from move {move_name(child.move)}"
    if child.function or child.is_ours:
        text += f", which returned {_answer(child)}"
    if node.window_after(heard) not in ((), node.window_after(heard - 1)):
        text += f". Your code now has {window_text(node, heard, ' and ')}"
    if heard == len(node.children) and node.function and not node.skipped:
        text += f". It returns {_answer(node)} from here"
    return f"{text}."


def on_cutting(node: Visit) -> str:
    return f"Your search returns {_answer(node)} from here, without {moves_named(node.skipped)}."


def on_finishing(root: Visit, verdict: Verdict) -> str:
    words = "That is wrong. See its first mistake." if verdict.path else verdict.words
    return f"Done: your search returned {_answer(root)}. {words}"


def _answer(node: Visit) -> str:
    return (node.returned or "an answer") if node.value is None else plainly(node.value, node.board)
