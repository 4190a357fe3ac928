"""Watching rounds of Monte Carlo tree search.

Each round is held to the rules by the tree before and after it, so no verdict depends on how
the playouts fell.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import log, sqrt
from typing import Any, NamedTuple

from ttt.squares.marks import CROSSES, NAMES, NOUGHTS
from ttt.textbook import TextbookTree

from ...checking.attempt import Attempt, Mistake
from ...checking.values import either, is_number, shown

_NEAR = 0.03  # Scores this close are a tie, so 1.4 will do for the square root of 2.


class Node:
    """The lesson's own."""

    def __init__(self, position: Any, move: Any) -> None:
        self.position, self.move = position, move
        self.children: list[Node] = []
        self.untried = [] if position.is_over else list(position.moves)
        self.visits = self.total = 0

    def __repr__(self) -> str:
        return f"<move {self.move}: visits {self.visits}, total {self.total}>"


class Choice(NamedTuple):
    """What there is to go on in selecting a child."""

    turn: int
    visits: int
    children: tuple[tuple[int, int], ...]  # The visits and total of each.
    root_turn: int = CROSSES


# From a choice, and a child's average and bonus, to that child's score.
Rule = Callable[[Choice, float, float], float]

WRONG_RULES: dict[str, Rule] = {
    "It chooses for CROSSES at every node. Each node chooses for its own player on turn.": (
        lambda _, average, bonus: average + bonus
    ),
    "It chooses for NOUGHTS at every node. Each node chooses for its own player on turn.": (
        lambda _, average, bonus: bonus - average
    ),
    "The sign of the average is turned round. The player who chooses is on turn at the node, "
    "and not at its child.": lambda choice, average, bonus: bonus - choice.turn * average,
    "For NOUGHTS, the bonus has its sign turned round too. It is added for both players.": (
        lambda choice, average, bonus: choice.turn * (average + bonus)
    ),
    "It chooses by the average alone, with no bonus.": lambda c, average, _: c.turn * average,
    "It chooses by the bonus alone, with no average.": lambda _, average, bonus: bonus,
    "It chooses the lowest score.": lambda c, average, bonus: -c.turn * average - bonus,
}
_FOR_THE_ROOT = "It chooses for the root's player at every node. Each chooses for its own."


def scores(choice: Choice, rule: Rule | None = None) -> list[float]:
    rule = rule or (lambda choice, average, bonus: choice.turn * average + bonus)
    return [
        rule(choice, total / visits, sqrt(2 * log(choice.visits) / visits))
        for visits, total in choice.children
    ]


def best_places(choice: Choice, rule: Rule | None = None) -> list[int]:
    found = scores(choice, rule)
    return [place for place, score in enumerate(found) if score >= max(found) - _NEAR]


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
    for done in range(count):
        attempt.typed = f"print_tree(grow({tree!r}, {done + 1}, {attempt.name}))"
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


def try_rounds(attempt: Attempt) -> None:
    for tree, count in [*product(_CHAINS, [6]), *product(_BRANCHING, [60])]:
        for before, after, result in _rounds(attempt, tree, count):
            attempt.cases += 1
            if fault := _fault(before, after, result):
                expected, find_cause = fault
                typed, printed = attempt.typed, attempt.printed.getvalue()
                cause = ""
                with suppress(Exception):
                    cause = find_cause(attempt) if find_cause else ""
                attempt.typed = typed
                attempt.printed.clear()
                attempt.printed.write(printed)
                got = (
                    f"{shown(result)}, and the last round changed{_text(before)}\nto{_text(after)}"
                )
                raise Mistake(expected, cause, got)


Fault = tuple[str, Callable[[Attempt], str] | None]  # What was expected, and how to find a cause.


def _fault(before: _Seen, after: _Seen, result: Any) -> Fault | None:
    path, where = list(_path(before, after)), "the root"
    for depth, (old, new, places) in enumerate(path):
        if depth:
            where = "move " + " then ".join(str(node.move) for _, node, _ in path[1 : depth + 1])
        if new.visits != old.visits + 1:
            return f"one more visit at {where}, and at every node that the round passes", None
        if len(places) > 1:
            return f"a round that goes on to only one child of {where}", None
        if _is_full(old):
            choice = _choice(old, before)
            if not places or places[0] not in best_places(choice):
                moves = either([old.children[place].move for place in best_places(choice)])
                who = NAMES[choice.turn]
                return f"at {where}, {who} to select move {moves}", _cause_in_selecting
        elif expected := _fault_in_expanding(old, new, may_expand=old.visits > 0 or not depth):
            return f"{expected} at {where}", None
    gains = [new.total - old.total if is_number(new.total) else None for old, new, _ in path]
    possible = _results(path[-1][1].position)
    if len(set(gains)) > 1 or gains[0] not in possible:
        added = either(sorted(possible))
        return f"one result, {added}, added to the total of every node passed", _cause_in_backing_up
    if not (is_number(result) and result == gains[0]):
        return f"the round's result, {gains[0]}, to be returned", None
    return None


def _fault_in_expanding(old: _Seen, new: _Seen, may_expand: bool) -> str:
    """At its first visit a root may be played out or expanded: books differ."""
    added = new.children[len(old.children) :]
    if not added and (old.visits == 0 or old.position.is_over):
        return "" if new.untried == old.untried else "the untried moves left as they were"
    if not may_expand:
        return "a playout, and no child yet,"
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
        if all(len(places) == 1 and places[0] in best_places(c, rule) for c, places in made)
    ]
    return fitting[0] if len(fitting) == 1 else ""


def _cause_in_backing_up(attempt: Attempt) -> str:
    """Where there is only one game to play, each node's average shows how its result is counted."""

    def averages(tree: TextbookTree) -> Iterator[float]:
        *_, (_, node, _) = _rounds(attempt, tree, 8)
        yield node.total / node.visits
        while node.children:
            (node,) = node.children
            yield node.total / node.visits

    def counted(result: int) -> list[float]:
        return [one for tree in _CHAINS if _results(tree) == {result} for one in averages(tree)]

    return _miscount(counted(CROSSES), counted(NOUGHTS), counted(0))


def _miscount(crosses: Sequence[float], noughts: Sequence[float], draws: Sequence[float]) -> str:
    rule = "Every total takes the result as it is: +1, 0 or -1, from the side of CROSSES."
    nodes = list(zip(crosses, noughts, draws, strict=True))
    if not any(map(any, nodes)):
        return "No total ever changes."
    if all({x, o} in ({1, -1}, {1, 0}) and draw in (x, o) for x, o, draw in nodes):
        return f"A draw is counted as a win or a loss. {rule}"
    if all({x, o} == {1, -1} and draw == 0 for x, o, draw in nodes) and -1 in crosses:
        which = "some nodes" if 1 in crosses else "every node"
        return f"The sign of the result is turned round at {which}. {rule}"
    if all({x, o} == {1, 0} and draw == 0.5 for x, o, draw in nodes):
        return f"It counts 1 for a win, a half for a draw and 0 for a loss. {rule}"
    return ""
