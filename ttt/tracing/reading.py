"""How to read the numbers in somebody's trace, and what each of them should have been."""

from collections.abc import Callable
from functools import cache
from math import inf, isclose, ulp
from typing import Any

from ..errors import excerpt
from ..evaluation import outcome
from ..searching.kinds import backed_up
from ..searching.positions import is_hashable
from ..textbook import TextbookTree
from ..tree import nodes_of
from .truth import best_play
from .visits import OPEN, Range, Visit, range_of, untried

Truth = Callable[[Any, int], float]  # The right value of a position, so many plies down.
Sign = Callable[[Visit], int]  # What turns the number that a node returned into CROSSES' value.

ABOVE_NOUGHT = ulp(0)


def for_crosses(_: Visit) -> int:
    return 1


def for_the_player_on_turn(node: Visit) -> int:
    return node.turn or 1


def agrees(value: float, worth: Range, window: Range = OPEN) -> bool:
    """Outside the window, all that matters is on which side a value lies."""
    value, low, high = (min(max(one, window[0]), window[1]) for one in (value, *worth))
    nearest = min(max(value, low), high)
    # An average may be out in a float's last digits, but 0 is no win.
    return isclose(value, nearest, abs_tol=0 if abs(nearest) == ABOVE_NOUGHT else 1e-9)


class Reading:
    """A trace, read with one sign. Without `truth`, it shows its own scale and depth."""

    def __init__(self, root: Visit, sign: Sign, truth: Truth | None = None) -> None:
        self.root, self.sign, self.is_told = root, sign, truth is not None
        calls = [node for node in nodes_of(root) if node.function and node.value is not None]
        self.inner = [node for node in calls if node.first_child]
        self.ends = [node for node in calls if node.board.is_over]
        # A function that only starts the search off may turn its answer into something else.
        below = {node.function for node in nodes_of(root) if node is not root}
        self.is_wrapped = not truth and root.function not in below
        answer = self.is_wrapped and (root.returned or excerpt(root.value))
        self.chosen = next((n for n in last_of_each(root) if excerpt(n.move) == answer), None)
        # A search that is handed numbers may be cutting with them, whatever it calls them.
        self.may_cut = any(n.window or (n.skipped and n.numbers) for n in self.inner)
        self.horizon = set() if truth else self._horizon(calls)
        is_scored = not truth and any(
            self.value(end) != end.board.winner and self._is_fair_score(end) for end in self.ends
        )
        self.is_exact = not (is_scored or self.horizon)
        self._seen = {(n.board, n.value) for n in self.inner} if is_hashable(root.board) else set()
        self._true_value = truth or _by_best_play(root.board)
        self.worth = cache(self._worth)
        steps = [self._step(n) for n in self.inner if not (n is root and self.is_wrapped)]
        # To prefer a quick win, a search may take a little off every value on its way up.
        shares = [value / backed for value, backed in steps if backed]
        self.fades = bool(shares) and all(0.5 < share < 1 for share in shares) and not truth
        self.fades &= not (
            isinstance(root.board, TextbookTree) or any(v for v, b in steps if not b)
        )
        self.suits_inner = self.fades or all(agrees(value, (b, b)) for value, b in steps)
        self.suits_ends = all(map(self._is_fair_score, self.ends))

    def value(self, node: Visit) -> float:
        value: float = node.value if node.is_ours else self.sign(node) * node.value
        return value

    def _worth(self, node: Visit, ply: int) -> Range:
        """The range in which a node's value for CROSSES should lie."""
        if node.is_ours and not self.is_told:
            return node.possible
        if node.first_child and not (self.is_exact or node in self.horizon or node.board.is_over):
            below = [(child.move, self.worth(child, ply + 1)) for child in last_of_each(node)]
            moves = untried(node.board.moves, node.children)
            below += [(move, self._unsearched(node.board.play(move), ply + 1)) for move in moves]
            return range_of(node.board, below)
        low, high = self._unsearched(node.board, ply)
        if node.value is None:
            return low, high
        value = self.value(node)
        is_score = node in self.horizon or (node.board.is_over and self._is_fair_score(node))
        is_recalled = not self.horizon or (self._seen and (node.board, node.value) in self._seen)
        is_trusted = not self.is_exact and (is_score or (is_recalled and low <= value <= high))
        return (value, value) if is_trusted else (low, high)

    def _unsearched(self, position: Any, ply: int) -> Range:
        if self.horizon and not position.is_over:
            return OPEN
        true = self._true_value(position, ply)
        if self.is_exact or true == 0:
            return true, true
        return (ABOVE_NOUGHT, inf) if true > 0 else (-inf, -ABOVE_NOUGHT)

    def _is_fair_score(self, end: Visit) -> bool:
        """A win may score 10, or 10 less the depth. A leaf that holds a number has only that."""
        value, winner = self.value(end), outcome(end.board)
        is_result = winner in (1, -1) and not isinstance(end.board, TextbookTree)
        return bool(value == winner or (is_result and value * winner > 0))

    def _horizon(self, calls: list[Visit]) -> set[Visit]:
        """Where it chose to look no deeper: at a depth, or in a function, that never goes on."""
        going_on = {mark for n in self.inner for mark in (n.function, *enumerate(n.numbers))}
        return {
            node
            for node in calls
            if not (node.board.is_over or any(child.function for child in node.children))
            if not going_on.issuperset((node.function, *enumerate(node.numbers)))
            if node is not self.root or 0 in node.numbers
        }

    def _step(self, node: Visit) -> tuple[float, float]:
        """A node's value, and what its children's back up to, as far as that can be seen."""
        children, value = last_of_each(node), self.value(node)
        if node.value in node.window or any(child.value is None for child in children):
            return value, value
        return value, backed_up(node.board, [(c.move, self.value(c)) for c in children])


def likely_readings(root: Visit) -> list[Reading]:
    """Every reading that suits the trace throughout, or else the nearer of minimax and negamax."""
    signs: list[Sign] = [for_crosses, for_the_player_on_turn]
    signs.append(lambda _: for_the_player_on_turn(root))  # All for whoever starts.
    signs.append(lambda node: -for_the_player_on_turn(node))  # Each for whoever has just moved.
    plain, negamax, *_ = readings = [Reading(root, sign) for sign in signs]
    if suited := [one for one in readings if one.suits_inner and one.suits_ends]:
        return suited
    # In a small tree a wrong minimax may back up as a negamax would, so look for a real minus.
    heard = ((node.value, [child.value for child in node.children]) for node in plain.inner)
    negates = any(-value in below and value not in below for value, below in heard)
    only_its_ends = negamax.suits_ends and not (plain.suits_ends or plain.suits_inner)
    is_negamax = "nega" in root.function or (negates and negamax.suits_inner) or only_its_ends
    return [negamax if is_negamax else plain]


def _by_best_play(root: Any) -> Truth:
    true_value = best_play(root, 0)
    return lambda position, _ply: true_value(position)


def last_of_each(node: Visit) -> list[Visit]:
    """A move may be searched again, and then it is the last answer that counts."""
    return list({str(child.move): child for child in node.children}.values())
