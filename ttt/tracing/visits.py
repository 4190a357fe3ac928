"""From all the plays and calls that were heard, to the tree that was searched."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Any

from ..errors import excerpt
from ..searching.kinds import KINDS, backed_up
from ..searching.positions import is_hashable
from ..tree import TreeNode, link, nodes_of
from .calls import Call, Listener, is_value

Range = tuple[float, float]
OPEN = (-inf, inf)


class Visit(TreeNode):
    """A node that a search visited."""

    value: Any = None  # The number that the search returned here.
    window: tuple[float, ...] = ()  # (alpha, beta) on arrival; minimax has none.
    possible: Range = OPEN  # What a search of ours proved of the true value.
    skipped: Sequence[Any] = ()  # The moves that it left untried.
    # The rest are for somebody else's search.
    function = ""  # The name of the function that was called here.
    caller = 0  # The first line of the function that called it.
    returned = ""  # What it returned, as text, if that holds no value.
    numbers: tuple[float, ...] = ()  # Its other arguments, such as a depth.
    windows: Sequence[tuple[float, ...]] = ()  # Its own alpha and beta after each child.
    is_remembered = False  # Whether functools answered in its place.
    asked: Range = OPEN  # At the root, the window that trace() was given.

    @property
    def is_ours(self) -> bool:
        """Whether one of the kit's three searches valued it."""
        return not self.function and self.value is not None

    @property
    def nodes(self) -> int:
        """How many nodes were visited from here down, counting this one."""
        return sum(1 for _ in nodes_of(self))

    def window_after(self, heard: int) -> tuple[float, ...]:
        """Alpha and beta once so many children have reported back."""
        if self.function or not self.window:
            return [self.window, *filter(None, self.windows[:heard])][-1]
        window, own = dict(zip("αβ", self.window, strict=True)), KINDS[self.turn].bound
        values = [(c.move, c.value) for c in self.children[:heard] if c.value is not None]
        window[own] = backed_up(self.board, [(None, window[own]), *values])
        return tuple(window.values())

    def __repr__(self) -> str:
        nodes = self.nodes
        return f"<{nodes:,} node{'s' * (nodes > 1)} visited from {self.board!r}>"


def range_of(position: Any, below: Sequence[tuple[Any, Range]]) -> Range:
    """The range of a position's value, given each move with the range of its own."""
    lows, highs = ([(move, ends[end]) for move, ends in below] for end in (0, 1))
    return backed_up(position, lows), backed_up(position, highs)


def possible_after(position: Any, heard: Sequence[Visit], untried: Sequence[Any]) -> Range:
    below = [(child.move, child.possible) for child in heard]
    return range_of(position, below + [(move, OPEN) for move in untried])


def untried(moves: Iterable[Any], tried: Sequence[Visit]) -> list[Any]:
    """Moves are matched by their text, since they may be lists or arrays."""
    moves, names = list(moves), {str(child.move) for child in tried}
    if len(names) >= len(moves):
        return []
    return [move for move in moves if str(move) not in names][: len(moves) - len(names)]


def visits_from(listener: Listener) -> Visit:
    place = _place_of_value(listener.root)
    scorers = {call.function for call in _all(listener.root) if _gives_a_value(call, place)}
    answers: dict[Any, list[Visit]] = {}

    def visit_of(call: Call) -> Visit:
        visit, newest = Visit(call.board, call.move), None
        calls = _searched(call)
        children = [visit_of(child) for child in calls]
        for child in children:
            newest = link(visit, child, after=newest)
        if call.run:
            _fill_in_ours(visit, call, children[len(calls) - len(call.tried) + call.earlier :])
        elif call.function and call.function in scorers:
            visit.function, visit.caller = call.function.name, call.caller
            visit.value, visit.numbers = _value_in(call.returned, place), call.numbers
            if visit.value is None:
                visit.returned = excerpt(call.returned)
            if call.window:
                visit.window = call.window
                visit.windows = [*(c.above for c in calls[1:]), call.leaving]
            if children and visit.value is not None and not call.board.is_over:
                visit.skipped = untried(call.board.moves, children)
        if listener.has_functools_cache and is_hashable(call.board):
            _recall(visit, answers.setdefault(call.board, []))
        return visit

    return visit_of(listener.root)


def _searched(call: Call) -> list[Call]:
    """The children, without what was only looked at beforehand, as to put the moves in order."""
    if len({child.function for child in call.tried}) < 2:
        return call.tried
    # Where two functions were given one child, the one that is less like a search only looked.
    by_move: dict[str, list[Call]] = {}
    for child in call.tried:
        by_move.setdefault(str(child.move), []).append(child)
    lookers = set()
    for same in by_move.values():
        search = max(reversed(same), key=lambda child: (bool(child.function), child.weight))
        lookers |= {child.function for child in same} - {search.function}
    called = {child for child in call.tried if child.function and child.function not in lookers}
    done = {str(child.move) for child in called}
    others = {same[-1] for move, same in by_move.items() if move not in done}
    # A child that was only played may have been looked up, or scored on the spot. It was cut
    # instead if the children were all made beforehand, or if the window had closed by then.
    if call.window and (lookers or any(child.is_out_of_turn for child in call.tried)):
        others = set()
    others = {child for child in others if not child.above or child.above[0] < child.above[1]}
    return [child for child in call.tried if child in called or child in others]


def _gives_a_value(call: Call, place: int) -> bool:
    """A helper's number may be a key or a count. A score is passed up, or is a game's result."""
    if not (call.function and call.parent) or call.function.is_a_search:
        return True
    own, above = _value_in(call.returned, place), _value_in(call.parent.returned, place)
    if own is None:
        return False
    return above in (own, -own) or (call.board.is_over and call.board.winner in (own, -own))


def _fill_in_ours(visit: Visit, call: Call, children: list[Visit]) -> None:
    value = visit.value = call.returned[0]
    visit.window, visit.skipped = call.window, []
    if not call.window or call.numbers == (0,) or call.board.is_over:
        visit.possible = (value, value)
    elif children:
        visit.skipped = untried(call.run.listed(call.board), children)
        visit.possible = possible_after(call.board, children, visit.skipped)
    else:  # The answer came from the cache.
        alpha, beta = call.window
        visit.possible = (value if value > alpha else -inf, value if value < beta else inf)


def _recall(visit: Visit, earlier: list[Visit]) -> None:
    """A hit in functools' cache makes no call. It gives what a call gave for that position."""
    if visit.function:
        earlier.append(visit)
    elif not visit.is_ours:
        visit.is_remembered = True
        if len({twin.value for twin in earlier}) == 1:
            visit.function, visit.value = earlier[0].function, earlier[0].value


def _value_in(returned: Any, place: int) -> float | None:
    returned = getattr(returned, "value", returned)
    if isinstance(returned, tuple | list | dict) and len(returned) > 1:
        returned = [*(returned.values() if isinstance(returned, dict) else returned)][place]
    return returned if is_value(returned) else None


def _place_of_value(root: Call) -> int:
    """Is it (value, move) or (move, value)? A finished game has a value, and no move."""

    def fit(place: int) -> int:
        values = ((_value_in(call.returned, place), call.board) for call in pairs)
        return sum(
            1 + (board.is_over and value in (board.winner, -board.winner))
            for value, board in values
            if value is not None
        )

    pairs = [call for call in _all(root) if not (call.run or is_value(call.returned))]
    return max((0, 1), key=fit)


def _all(root: Call) -> Iterator[Call]:
    calls = [root]
    for call in calls:  # The list grows until there are no more.
        yield call
        calls += call.tried
