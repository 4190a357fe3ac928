"""Minimax, alpha-beta and expectiminimax, on any game.

CROSSES is MAX and wants high values; NOUGHTS is MIN. Each algorithm is the function called
`search`. The `run` around it does the bookkeeping: it hands out the moves, counts the nodes, and
stops a search that would take too long.
"""

from math import inf
from typing import Any, NamedTuple

from .evaluation import Evaluation, outcome
from .game import Position
from .searching.dice import chance_of
from .searching.order import Ordering
from .searching.run import Run
from .squares.marks import CHANCE, CROSSES

Choice = tuple[float, Any]  # A position's value, and the move that achieves it.


class Result(NamedTuple):
    """What a search found, and how many nodes it visited, counting the root."""

    move: Any
    value: float
    nodes: int


def minimax(
    board: Position,
    depth: int | None = None,
    *,
    evaluate: Evaluation = outcome,
    symmetry: bool = False,
    max_nodes: float | None = None,
) -> Result:
    """Find the best move by trying every move, every reply, and so on."""
    run = Run(board, depth, max_nodes, symmetry)

    @run.wrap
    def search(position: Position, depth: float) -> Choice:
        if depth == 0 or position.is_over:
            return evaluate(position), None
        best_move = None
        if position.turn == CROSSES:
            best = -inf
            for move in run.moves(position):
                value, _ = search(position.play(move), depth - 1)
                if value > best:
                    best, best_move = value, move
        else:
            best = inf
            for move in run.moves(position):
                value, _ = search(position.play(move), depth - 1)
                if value < best:
                    best, best_move = value, move
        return best, best_move

    return Result(*run.start(search))


def alphabeta(
    board: Position,
    depth: int | None = None,
    *,
    evaluate: Evaluation = outcome,
    symmetry: bool = False,
    ordered: bool | Ordering = False,
    cache: bool = False,
    max_nodes: float | None = None,
) -> Result:
    """Find the same value as minimax, skipping the moves that cannot change it."""
    run = Run(board, depth, max_nodes, symmetry, ordered, cache)

    @run.wrap
    def search(position: Position, depth: float, alpha: float, beta: float) -> Choice:
        # MAX can already make sure of alpha, and MIN can already make sure of beta.
        if depth == 0 or position.is_over:
            return evaluate(position), None
        best_move = None
        if position.turn == CROSSES:
            best = -inf
            for move in run.moves(position):
                value, _ = search(position.play(move), depth - 1, alpha, beta)
                if value > best:
                    best, best_move = value, move
                if best > alpha:
                    alpha = best
                if alpha >= beta:
                    break  # MIN has no reason to let the game come here.
        else:
            best = inf
            for move in run.moves(position):
                value, _ = search(position.play(move), depth - 1, alpha, beta)
                if value < best:
                    best, best_move = value, move
                if best < beta:
                    beta = best
                if alpha >= beta:
                    break  # MAX has no reason to let the game come here.
        return best, best_move

    return Result(*run.start(search, -inf, inf))


def expectiminimax(
    board: Position,
    depth: int | None = None,
    *,
    evaluate: Evaluation = outcome,
    max_nodes: float | None = None,
) -> Result:
    """Minimax with dice: a chance node is worth the average of its children.

    >>> from ttt import Chance, TextbookTree
    >>> expectiminimax(TextbookTree([3, Chance([(0.25, 10), (0.75, 2)])]))
    Result(move=2, value=4.0, nodes=5)
    """
    run = Run(board, depth, max_nodes, symmetry=False, dice=True)

    @run.wrap
    def search(position: Position, depth: float) -> Choice:
        if depth == 0 or position.is_over:
            return evaluate(position), None
        if position.turn == CHANCE:
            average: float = 0
            for move in run.moves(position):
                value, _ = search(position.play(move), depth)  # A throw uses up no depth.
                average += chance_of(position, move) * value
            return average, None
        best_move = None
        if position.turn == CROSSES:
            best = -inf
            for move in run.moves(position):
                value, _ = search(position.play(move), depth - 1)
                if value > best:
                    best, best_move = value, move
        else:
            best = inf
            for move in run.moves(position):
                value, _ = search(position.play(move), depth - 1)
                if value < best:
                    best, best_move = value, move
        return best, best_move

    return Result(*run.start(search))
