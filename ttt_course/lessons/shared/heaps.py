"""The check of a student's own game class, one member at a time."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from itertools import product
from operator import xor
from typing import Any

from ttt.game import MEMBERS
from ttt.search import alphabeta
from ttt.squares.marks import CROSSES, NAMES, NOUGHTS

from ...checking.attempt import Attempt, Mistake
from ...checking.judging import require_number
from ...checking.values import as_squares, is_number, shown, shown_player
from .members import member, next_value, require_members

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


def _check_members(
    attempt: Attempt, position: Any, typed: str, heaps: Heaps, turn: int, blame: str = ""
) -> None:
    def require(name: str, is_right: Callable[[Any], bool], expected: str) -> None:
        if not is_right(member(attempt, position, typed, name)):
            raise Mistake(expected, blame or f"The member that is wrong is {name}.")

    def are_the_moves(moves: Any) -> bool:
        if not isinstance(moves, list | tuple):
            kind = type(moves).__name__
            raise Mistake(shown(_moves(heaps)), f"moves must be a list, and is of type {kind}.")
        pairs = [as_squares(move) for move in moves]
        return Counter(pair and tuple(pair) for pair in pairs) == Counter(_moves(heaps))

    require_members(attempt, position, typed, MEMBERS)
    require("turn", lambda value: is_number(value) and value == turn, shown_player(turn))
    require("moves", are_the_moves, shown(_moves(heaps)) + ", in any order" * (sum(heaps) > 1))
    is_over = not any(heaps)
    require("is_over", lambda value: isinstance(value, int) and value == is_over, str(is_over))


def _check_play(
    attempt: Attempt, position: Any, typed: str, heaps: Heaps, turn: int, seen: set[Any]
) -> None:
    for move in list(member(attempt, position, typed, "moves")):
        index, count = move
        child = next_value(attempt, position, typed, "play", move)
        played = attempt.typed
        try:
            _check_members(attempt, position, typed, heaps, turn)
        except Mistake as mistake:
            attempt.typed = f"p = {typed}; p.play({shown(move)}); p{attempt.typed[len(typed) :]}"
            cause = "play changes the position that it is played on, which must stay as it was."
            raise Mistake(mistake.expected, cause) from None

        left = (*heaps[:index], heaps[index] - count, *heaps[index + 1 :])
        require_members(attempt, child, played, MEMBERS)
        if member(attempt, child, played, "turn") == turn:
            raise Mistake(shown_player(-turn), "play does not pass the turn to the other player.")
        blame = f"The member that is wrong is play, which should leave the heaps as {left}."
        _check_members(attempt, child, played, left, -turn, blame)
        if not any(left):
            winner = member(attempt, child, played, "winner")
            if not (is_number(winner) and winner == turn):
                expected = f"{shown_player(turn)}, who took the last stone"
                raise Mistake(expected, "The member that is wrong is winner.")
        elif (left, -turn) not in seen:
            seen.add((left, -turn))
            _check_play(attempt, child, played, left, -turn, seen)
