"""An exact solver: who wins with best play, how soon, and by which moves.

It asks one yes-or-no question over and over: can the attacker force a win in n moves?
Trying n = 1, 2, 3... finds the quickest win. Three facts settle most questions early:

- A threat (a line one mark short) must be blocked at once, and two cannot both be.
- A line that needs more marks than the attacker has moves left may be ignored.
- Give a line that needs k more marks the weight 1/2**k. If the attacker's weights add
  up to less than 1 with the defender to move, the defender can block them all, by always
  taking the heaviest square (the Erdos-Selfridge theorem, 1973).

A set of squares is held as an integer, with bit s - 1 for square s.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..board import Board
from ..searching.limits import Budget
from ..searching.positions import require_ordinary_rules
from ..squares.marks import NO_WINNER
from ..squares.storage import marks_of
from ..squares.symmetry import symmetric_groups
from ..stopping import stoppable


class Solution(NamedTuple):
    """The result of best play: the quickest win against the longest defence."""

    winner: int
    plies: int
    moves: tuple[int, ...]


@stoppable("Try a smaller or fuller board.")
def solve(board: Board, *, max_nodes: float | None = None) -> Solution:
    """The winner with best play, the plies to the end, and every move that achieves both.

    >>> solve(Board((3, 3, 3)))
    Solution(winner=1, plies=7, moves=(14,))
    """
    require_ordinary_rules(board, "solve", "alphabeta searches any game")
    return solve_within(board, solver_budget(board, max_nodes))


def solver_budget(board: Board, max_nodes: float | None = None) -> Budget:
    """A few seconds' worth of the solver's nodes, each of which looks at every line."""
    default = 10_000_000 // max(len(board.lines), 40)
    guess = "next_move(board, 2) for a good guess (after from ttt import next_move)"
    return Budget(max_nodes, default, f"Try a smaller or fuller board, or {guess}")


def solve_within(board: Board, budget: Budget) -> Solution:
    """solve(), for a caller who wants to read the budget afterwards."""
    budget.spend()
    if board.is_over:
        return Solution(board.winner, 0, ())
    prover = _Prover(board, budget)
    mover, free = board.turn, len(board.moves)
    groups = symmetric_groups(board, board.moves)

    for plies in range(1, free + 1):
        # A game that lasts an odd number of plies is won by the player on turn.
        attacker = mover if plies % 2 else -mover
        won: list[list[int]] = []
        not_won: list[list[int]] = []
        for group in groups:
            is_won = prover.wins(attacker, board.play(group[0]), plies - 1)
            (won if is_won else not_won).append(group)
        if attacker == mover and won:
            return Solution(mover, plies, _flatten(won))
        if not not_won:  # Every move loses, and these were the last to be found out.
            return Solution(attacker, plies, _flatten(won))
        groups = not_won
    return Solution(NO_WINNER, free, _flatten(groups))


def _flatten(groups: list[list[int]]) -> tuple[int, ...]:
    return tuple(sorted(move for group in groups for move in group))


def _as_bits(squares: Iterable[int]) -> int:
    return sum(1 << (square - 1) for square in squares)


def _each_bit(squares: int) -> Iterator[int]:
    while squares:
        lowest = squares & -squares
        yield lowest
        squares ^= lowest


class _Prover:
    """Answers the question. What a player `needs` is the free squares of each line open to them."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self.lines = [_as_bits(line) for line in board.lines]
        self.budget = budget
        self.answers: dict[tuple[int, int, int], bool] = {}

    def wins(self, attacker: int, board: Board, plies: int) -> bool:
        """Can the attacker force a win from this board within so many plies?"""
        if board.is_over or plies == 0:
            return board.winner == attacker
        marks = list(enumerate(marks_of(board), 1))
        mine = _as_bits(square for square, mark in marks if mark == attacker)
        theirs = _as_bits(square for square, mark in marks if mark == -attacker)
        step = self.attack if board.turn == attacker else self.defend
        return step(mine, theirs, _as_bits(board.moves), (plies + 1) // 2)

    def needs(self, own: int, other: int, at_most: int) -> list[int]:
        return [
            need
            for line in self.lines
            if not line & other and (need := line & ~own).bit_count() <= at_most
        ]

    def attack(self, mine: int, theirs: int, free: int, moves: int) -> bool:
        """The attacker is on turn, with so many moves left."""
        question = (mine, theirs, moves)
        if question not in self.answers:
            self.budget.spend()
            needs = self.needs(mine, theirs, moves)
            self.answers[question] = bool(_threats(needs)) or any(
                self.defend(mine | square, theirs, free ^ square, moves - 1)
                for square in self.tries(needs, self.needs(theirs, mine, 1), free, moves)
            )
        return self.answers[question]

    def tries(self, needs: list[int], their_needs: list[int], free: int, moves: int) -> list[int]:
        """The attacker's moves that might still win, likeliest first."""
        weight = _weight(needs)
        if weight < 1 / 2:  # One move can at most double it.
            return []
        if blocks := _threats(their_needs):
            return list(blocks) if len(blocks) == 1 else []
        # A move adds its square's weight to the total, which must then reach 1.
        weights = _square_weights(needs, free)
        hopeful = [square for square in weights if weight + weights[square] >= 1]
        if moves == 2:  # Only a double threat will do.
            hopeful = [square for square in hopeful if weights[square] >= 1 / 2]
        return sorted(hopeful, key=weights.__getitem__, reverse=True)

    def defend(self, mine: int, theirs: int, free: int, moves: int) -> bool:
        """The defender is on turn. Does the attacker win against every reply?"""
        self.budget.spend()
        needs = self.needs(mine, theirs, moves)
        if _weight(needs) < 1 or self.needs(theirs, mine, 1):
            return False
        replies = list(_threats(needs))
        if len(replies) > 1:
            return True
        if not replies:
            weights = _square_weights(needs + self.needs(theirs, mine, 2), free)
            replies = sorted(weights, key=weights.__getitem__, reverse=True)
        return all(self.attack(mine, theirs | square, free ^ square, moves) for square in replies)


def _threats(needs: list[int]) -> set[int]:
    return {need for need in needs if need.bit_count() == 1}


def _weight(needs: list[int]) -> float:
    return sum(0.5 ** need.bit_count() for need in needs)


def _square_weights(needs: list[int], free: int) -> dict[int, float]:
    """For each free square, the weight of the lines through it."""
    weights = dict.fromkeys(_each_bit(free), 0.0)
    for need in needs:
        weight = 0.5 ** need.bit_count()
        for square in _each_bit(need):
            weights[square] += weight
    return weights
