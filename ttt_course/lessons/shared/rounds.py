"""Watching rounds of Monte Carlo tree search.

Each round is held to the rules by the tree before and after it, so no verdict depends on how
the playouts fell.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import choice as at_random
from random import seed  # By name, since students write random.seed = 42.
from typing import Any, NamedTuple

from ttt.squares.marks import NAMES
from ttt.textbook import TextbookTree
from ttt.validation import parse_board

from ...checking.attempt import Attempt, Judged, Mistake
from ...checking.values import either, is_number, shown
from ...checking.watching import Job
from ...supplies.games import ConnectFour
from ...supplies.nodes import Node, tree_text
from .selecting import best_places, choice_at, promising


def playout(position: Any) -> int:
    while not position.is_over:
        position = position.play(at_random(position.moves))
    return int(position.winner)


def play_round(node: Any) -> int:
    path = [node]
    while node.visits and not node.position.is_over:
        if node.untried:
            move = node.untried.pop()
            node.children.append(Node(node.position.play(move), move))
            node = node.children[-1]
        else:
            node = promising(node)
        path.append(node)
    result = playout(node.position)
    for node in path:
        node.visits, node.total = node.visits + 1, node.total + result
    return result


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


@cache
def _results(position: Any) -> set[int]:
    if isinstance(position, ConnectFour) and not position.is_over:
        return {1, 0, -1}
    below = [_results(position.play(move)) for move in position.moves]
    return set().union(*below) if below else {int(position.winner)}


def try_rounds(attempt: Attempt) -> None:
    attempt.watcher.job = Job(pages=["our_round"])
    # However the playouts fall, both players come to choose between a sure win and a sure loss.
    forks: list[Any] = [[1, -1], [[1, -1]], [[0, 1, -1], [-1, [1, 0]], [[1, -1], [0, 0]]]]
    for leaves, first in product([[[[1]]], [[[-1]]], [[[0]]], *forks], NAMES):
        tree = TextbookTree(leaves, first)
        _try_growing(attempt, tree, repr(tree), 60 if leaves in forks else 6)
    _try_growing(attempt, trap := parse_board(".X. X.O ..."), shown(trap), 150)
    _try_growing(attempt, ConnectFour((6, 7), 4), "ConnectFour((6, 7), 4)", 30)

    coin = TextbookTree([[1, -1], [1, -1]])
    attempt.typed = f"[{attempt.name}(Node({coin!r}, None)) for _ in range(60)]"
    results = [attempt.call(None, Node(coin, None)) for _ in range(60)]
    if len(set(results)) == 1:  # By luck, less than once in 10**17.
        rule = "A playout must make its moves at random, and not the same ones each time."
        raise Mistake("some of 1 and some of -1", rule, f"{shown(results[0])} every time")


def _try_growing(attempt: Attempt, position: Any, typed: str, rounds: int) -> None:
    after = _seen(root := Node(position, None))
    seed(0)  # So that the call, typed in, has the same playouts.
    for done in attempt.each(range(1, rounds + 1)):
        attempt.typed = f"random.seed(0); print_tree(grow({typed}, {done}, {attempt.name}))"
        before, result, after = after, attempt.call(None, root), _seen(root)
        try:
            _judge(before, after, result)
        except Mistake as mistake:
            attempt.failure = attempt.failure_from(mistake)
            attempt.failure.details["Before the last round"] = f"\n{tree_text(before)}"
            attempt.failure.details["After it"] = f"\n{tree_text(after)}"
            raise Judged from None


def _judge(before: _Seen, after: _Seen, result: Any) -> None:
    path, where = list(_path(before, after)), "the root"
    for depth, (old, new, places) in enumerate(path):
        if depth:
            moves = ", ".join(str(node.move) for _, node, _ in path[1 : depth + 1])
            where = f"the node after move{'s' * (depth > 1)} {moves}"
        if new.position != old.position:
            raise Mistake(f"the position of {where} left as it was", got=shown(new.position))
        if new.visits != old.visits + 1:
            expected = f"one more visit at {where}, as at every node that a round passes"
            raise Mistake(expected, got=f"its visits went from {old.visits} to {shown(new.visits)}")
        if len(places) > 1:
            raise Mistake(f"one child of {where} to be visited", got=f"{len(places)} changed")
        if old.children and not old.untried:
            _judge_selecting(old, places, where)
        elif expected := _fault_in_expanding(old, new, may_expand=old.visits > 0 or not depth):
            added = len(new.children) - len(old.children)
            got = f"new children: {added}; moves still untried: {shown(new.untried)}"
            raise Mistake(f"at {where}, {expected}", got=got)
    gains = [new.total - old.total if is_number(new.total) else None for old, new, _ in path]
    possible = _results(path[-1][1].position)
    if len(set(gains)) > 1 or gains[0] not in possible:
        expected = f"one result, {either(sorted(possible))}, added to every total on the way"
        got = f"from the root down, the totals gained {', '.join(map(shown, gains))}"
        raise Mistake(expected, "Each total must gain the playout's winner, just as it is.", got)
    if not (is_number(result) and result == gains[0]):
        raise Mistake(f"the round's result, {gains[0]}, to be returned")


def _judge_selecting(old: _Seen, places: list[int], where: str) -> None:
    best = best_places(choice := choice_at(old))
    # A node may count this visit before it selects, or after.
    if not places or places[0] not in best + best_places(choice._replace(visits=old.visits + 1)):
        moves, got = [child.move for child in old.children], "no child gained a visit"
        if places:
            got = (
                f"it selected move {moves[places[0]]}" if places[0] < len(moves) else "a new child"
            )
        right = either([moves[place] for place in best])
        raise Mistake(f"at {where}, {NAMES[choice.turn]} to select move {right}", got=got)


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
