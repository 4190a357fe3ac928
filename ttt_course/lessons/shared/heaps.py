"""The check of a student's own game class, one member at a time."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from itertools import product
from operator import xor
from typing import Any

from ttt.inner.positions import MEMBERS
from ttt.search import alphabeta
from ttt.squares.marks import CROSSES, NAMES, NOUGHTS

from ...checking.attempt import Attempt, Mistake
from ...checking.judging import require_number
from ...checking.values import as_squares, is_number, plain, shown, shown_player

Heaps = tuple[int, ...]


def try_heaps(attempt: Attempt) -> None:
    starts = [heaps for size in (1, 2, 3) for heaps in product(range(3), repeat=size)]
    starts += [(3,), (3, 4), (4, 4), (5, 0, 1, 1), (12,)]
    starts.sort(key=lambda heaps: (not any(heaps), sum(heaps), len(heaps)))
    cases = list(product(starts, (CROSSES, NOUGHTS)))
    # Every position is first made directly, so a fault that only shows later belongs to play.
    for is_played in (False, True):
        attempt.cases = 0
        for heaps, turn in attempt.each(cases):
            attempt.typed = typed = f"{attempt.name}({heaps}, {NAMES[turn]})"
            position = attempt.call(None, heaps, turn)
            _check_members(attempt, position, typed, heaps, turn)
            if is_played:
                _check_play(attempt, position, typed, heaps, turn, set())
    for heaps, turn in cases:
        if any(heaps):
            _check_search(attempt, heaps, turn)


def _check_search(attempt: Attempt, heaps: Heaps, turn: int) -> None:
    """The lesson goes on to hand the class to the kit, so the kit must take it."""
    attempt.typed = f"alphabeta({attempt.name}({heaps}, {NAMES[turn]})).value"
    value = attempt.call(None, through=lambda: alphabeta(attempt.function(heaps, turn)).value)
    # Bouton's rule: the player on turn loses exactly when the heaps' exclusive-or is 0.
    require_number(value, turn if reduce(xor, heaps) else -turn)


def _moves(heaps: Heaps) -> list[tuple[int, int]]:
    return [(index, count) for index, size in enumerate(heaps) for count in range(1, size + 1)]


def _require_members(attempt: Attempt, position: Any, typed: str) -> None:
    present = dir(position)
    for name in MEMBERS:
        if name not in present:
            attempt.typed = f"{typed}.{name}"
            cause = f"{name} is missing from this position. Each needs all five, over or not."
            raise Mistake(f"a member called {name}", cause, got="no such member")


def _member(attempt: Attempt, position: Any, typed: str, name: str) -> Any:
    attempt.typed = f"{typed}.{name}"
    value = attempt.call(None, through=lambda: getattr(position, name))
    if callable(value) and name != "play":
        cause = f"{name} is a method, and must be a value, which @property would make it."
        raise Mistake("a value", cause, got="a method")
    if name == "play" and not callable(value):
        raise Mistake("a method", "play is a value, and must be a method that takes a move.")
    return plain(value)


def _check_members(
    attempt: Attempt, position: Any, typed: str, heaps: Heaps, turn: int, blame: str = ""
) -> None:
    def require(name: str, is_right: Callable[[Any], bool], expected: str) -> None:
        if not is_right(_member(attempt, position, typed, name)):
            raise Mistake(expected, blame or f"The member that is wrong is {name}.")

    def are_the_moves(moves: Any) -> bool:
        if not isinstance(moves, list | tuple):
            kind = type(moves).__name__
            raise Mistake(shown(_moves(heaps)), f"moves must be a list, and is of type {kind}.")
        pairs = [as_squares(move) for move in moves]
        return Counter(pair and tuple(pair) for pair in pairs) == Counter(_moves(heaps))

    _require_members(attempt, position, typed)
    require("turn", lambda value: is_number(value) and value == turn, shown_player(turn))
    require("moves", are_the_moves, shown(_moves(heaps)) + ", in any order" * (sum(heaps) > 1))
    is_over = not any(heaps)
    require("is_over", lambda value: isinstance(value, int) and value == is_over, str(is_over))


def _check_play(
    attempt: Attempt, position: Any, typed: str, heaps: Heaps, turn: int, seen: set[Any]
) -> None:
    for move in list(_member(attempt, position, typed, "moves")):
        index, count = move
        play = _member(attempt, position, typed, "play")
        attempt.typed = played = f"{typed}.play({shown(move)})"
        child = attempt.call(None, move, through=play)
        if child is position or not hasattr(type(child), "play"):
            cause = f"play must return a new {attempt.name}, and leave its own as it was."
            got = "the position that it was played on" if child is position else None
            raise Mistake("the next position", cause, got)
        try:
            _check_members(attempt, position, typed, heaps, turn)
        except Mistake as mistake:
            attempt.typed = f"p = {typed}; p.play({shown(move)}); p{attempt.typed[len(typed) :]}"
            cause = "play changes the position that it is played on, which must stay as it was."
            raise Mistake(mistake.expected, cause) from None

        left = (*heaps[:index], heaps[index] - count, *heaps[index + 1 :])
        _require_members(attempt, child, played)
        if _member(attempt, child, played, "turn") == turn:
            raise Mistake(shown_player(-turn), "play does not pass the turn to the other player.")
        blame = f"The member that is wrong is play, which should leave the heaps as {left}."
        _check_members(attempt, child, played, left, -turn, blame)
        if not any(left):
            winner = _member(attempt, child, played, "winner")
            if not (is_number(winner) and winner == turn):
                expected = f"{shown_player(turn)}, who took the last stone"
                raise Mistake(expected, "The member that is wrong is winner.")
        elif (left, -turn) not in seen:
            seen.add((left, -turn))
            _check_play(attempt, child, played, left, -turn, seen)
