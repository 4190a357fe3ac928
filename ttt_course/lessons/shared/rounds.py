"""Watching rounds of Monte Carlo tree search.

Each round is held to the rules by the tree before and after it, so no verdict depends on how
the playouts fell.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from random import seed  # By name, since students write random.seed = 42.
from typing import Any, NamedTuple

from ttt.squares.marks import CROSSES, NAMES, NOUGHTS
from ttt.textbook import TextbookTree

from ...checking.attempt import Attempt, Judged, Mistake
from ...checking.values import either, is_number, shown
from .selecting import WRONG_RULES, Choice, Node, Rule, best_places

_FOR_THE_ROOT = "It chooses for the root's player at every node. Each chooses for its own."


class _Seen(NamedTuple):
    """A node as it was at one moment."""

    position: Any
    move: Any
    visits: int
    total: Any
    untried: list[Any]
    children: list["_Seen"]


def _seen(node: Any) -> _Seen:
    if not hasattr(node, "untried"):
        raise Mistake("children that are Nodes", got=f"the child {shown(node)}")
    below = list(map(_seen, node.children))
    return _Seen(node.position, node.move, node.visits, node.total, list(node.untried), below)


def _text(node: _Seen, indent: str = "") -> str:
    name = f"move {node.move}" if indent else "root"
    line = f"\n{indent}{name}: visits {node.visits}, total {shown(node.total)}"
    return line + "".join(_text(child, indent + "    ") for child in node.children)


def _rounds(attempt: Attempt, tree: TextbookTree, count: int) -> Iterator[tuple[_Seen, _Seen, Any]]:
    """The tree before and after each round, and what the round returned."""
    root = Node(tree, None)
    seed(0)  # So that the call, typed in, has the same playouts.
    for done in range(count):
        attempt.typed = f"random.seed(0); print_tree(grow({tree!r}, {done + 1}, {attempt.name}))"
        before, result = _seen(root), attempt.call(None, root)
        yield before, _seen(root), result


def _path(before: _Seen, after: _Seen) -> Iterator[tuple[_Seen, _Seen, list[int]]]:
    """Down the nodes that changed: each before and after, with its changed children's places."""
    new = after.children[len(before.children) :]
    blanks = [_seen(Node(child.position, child.move)) for child in new]
    was = {child.move: child for child in [*blanks, *before.children]}
    moves = list(dict.fromkeys(child.move for child in [*before.children, *new]))
    changed = [c for c in after.children if c in new or c != was.get(c.move)]
    yield before, after, [moves.index(child.move) for child in changed]
    if len(changed) == 1:
        yield from _path(was[changed[0].move], changed[0])


def _choice(node: _Seen, root: _Seen) -> Choice:
    children = tuple((child.visits, child.total) for child in node.children)
    return Choice(node.position.turn, node.visits, children, root.position.turn)


def _allowed(choice: Choice, rule: Rule | None = None) -> list[int]:
    """A node may count this visit before it selects, or after."""
    return best_places(choice, rule) + best_places(choice._replace(visits=choice.visits + 1), rule)


def _is_full(node: _Seen) -> bool:
    return bool(node.children) and not node.untried


def _results(tree: TextbookTree) -> set[int]:
    below = [_results(tree.play(move)) for move in tree.moves]
    return set().union(*below) if below else {int(tree.winner)}


_CHAINS = [TextbookTree([[[v]]], first) for v, first in product((1, -1, 0), (CROSSES, NOUGHTS))]
# However the playouts fall, both players come to choose between a sure win and a sure loss.
_BRANCHING = [
    TextbookTree(leaves, first)
    for leaves in ([1, -1], [[1, -1]], [[0, 1, -1], [-1, [1, 0]], [[1, -1], [0, 0]]])
    for first in (CROSSES, NOUGHTS)
]


class _Fault(NamedTuple):
    expected: str
    got: str
    find_cause: Callable[[Attempt], str] = lambda _: ""


def try_rounds(attempt: Attempt) -> None:
    for tree, count in [*product(_CHAINS, [6]), *product(_BRANCHING, [60])]:
        for before, after, result in _rounds(attempt, tree, count):
            attempt.cases += 1
            if fault := _fault(before, after, result):
                failure = attempt.failure_from(Mistake(fault.expected, got=fault.got))
                failure.details["Before the last round"] = _text(before)
                failure.details["After it"] = _text(after)
                attempt.failure = failure
                with suppress(Exception):
                    failure.cause = fault.find_cause(attempt)
                raise Judged


def _fault(before: _Seen, after: _Seen, result: Any) -> _Fault | None:
    path, where = list(_path(before, after)), "the root"
    for depth, (old, new, places) in enumerate(path):
        if depth:
            moves = ", ".join(str(node.move) for _, node, _ in path[1 : depth + 1])
            where = f"the node after move{'s' * (depth > 1)} {moves}"
        if new.visits != old.visits + 1:
            expected = f"one more visit at {where}, as at every node that a round passes"
            return _Fault(expected, f"its visits went from {old.visits} to {shown(new.visits)}")
        if len(places) > 1:
            return _Fault(f"one child of {where} to be visited", f"{len(places)} of them changed")
        if _is_full(old):
            choice = _choice(old, before)
            moves = either([old.children[place].move for place in best_places(choice)])
            if not places:
                expected = f"at {where}, the round to go on in the child of move {moves}"
                return _Fault(expected, "no child gained a visit")
            if places[0] not in _allowed(choice):
                expected = f"at {where}, {NAMES[choice.turn]} to select move {moves}"
                is_new = places[0] >= len(old.children)
                got = (
                    "a new child" if is_new else f"it selected move {old.children[places[0]].move}"
                )
                return _Fault(expected, got, _cause_in_selecting)
        elif expected := _fault_in_expanding(old, new, may_expand=old.visits > 0 or not depth):
            added = len(new.children) - len(old.children)
            got = f"new children: {added}; moves still untried: {shown(new.untried)}"
            return _Fault(f"at {where}, {expected}", got)
    gains, possible = _gains(before, after), _results(path[-1][1].position)
    if len(set(gains)) > 1 or gains[0] not in possible:
        expected = f"one result, {either(sorted(possible))}, added to every total on the way"
        got = f"from the root down, the totals gained {', '.join(map(shown, gains))}"
        return _Fault(expected, got, _cause_in_backing_up)
    if not (is_number(result) and result == gains[0]):
        is_turned = is_number(result) and result == -gains[0]
        cause = "The sign of the result is turned round as it is returned." * bool(is_turned)
        return _Fault(
            f"the round's result, {gains[0]}, to be returned", shown(result), lambda _: cause
        )
    return None


def _gains(before: _Seen, after: _Seen) -> list[Any]:
    path = _path(before, after)
    return [new.total - old.total if is_number(new.total) else None for old, new, _ in path]


def _fault_in_expanding(old: _Seen, new: _Seen, may_expand: bool) -> str:
    """At its first visit a root may be played out or expanded: books differ."""
    added = new.children[len(old.children) :]
    if not added and (old.visits == 0 or old.position.is_over):
        return "" if new.untried == old.untried else "the untried moves left as they were"
    if not may_expand:
        return "which has had no visit yet, a playout and no new child"
    if len(added) == 1 and (move := added[0].move) in old.untried:
        is_tried = sorted([*new.untried, move]) == sorted(old.untried)
        if is_tried and added[0].position == old.position.play(move):
            return ""
    return "one untried move to become a new child"


def _cause_in_selecting(attempt: Attempt) -> str:
    made = [
        (_choice(old, before), places)
        for tree in _BRANCHING
        for before, after, _ in _rounds(attempt, tree, 60)
        for old, _, places in _path(before, after)
        if _is_full(old)
    ]
    rules = WRONG_RULES | {_FOR_THE_ROOT: lambda c, average, bonus: c.root_turn * average + bonus}
    fitting = [
        cause
        for cause, rule in rules.items()
        if all(len(places) == 1 and places[0] in _allowed(c, rule) for c, places in made)
    ]
    return fitting[0] if len(fitting) == 1 else ""


def _cause_in_backing_up(attempt: Attempt) -> str:
    """Where there is only one game to play, each gain shows how its result was counted."""

    def counted(result: int) -> set[Any]:
        trees = [tree for tree in _CHAINS if _results(tree) == {result}]
        rounds = [one for tree in trees for one in _rounds(attempt, tree, 6)]
        return {gain for before, after, _ in rounds for gain in _gains(before, after)}

    crosses, noughts, draws = counted(CROSSES), counted(NOUGHTS), counted(0)
    wins, fault = crosses | noughts, ""
    if wins | draws == {0}:
        return "No total ever changes."
    if wins == {1, -1} and draws == {0} and (crosses, noughts) != ({1}, {-1}):
        where = "at every node" if (crosses, noughts) == ({-1}, {1}) else "at some nodes"
        fault = f"The sign of the result is turned round {where}."
    elif wins == {1, -1} and draws != {0} and draws <= {1, 0, -1}:
        fault = "A draw is counted as a win or a loss."
    elif wins == {1, 0} and draws in ({0}, {1}):
        alike = "win" if 1 in draws else "loss"
        fault = f"Each total gains 1 or 0, so a draw counts the same as a {alike}."
    elif draws == {0.5}:
        fault = "A draw is counted as half a win."
    return fault and f"{fault} Every total takes the result as it is: +1, 0 or -1, for CROSSES."
