"""Minimax and alpha-beta, on any game. CROSSES is MAX and wants high values; NOUGHTS is MIN."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from .board import has_ordinary_rules
from .errors import InvalidBoard
from .evaluation import Evaluation, outcome
from .game import Position
from .limits import checked_depth
from .squares.marks import CROSSES
from .tracing import Recorder, pen_of
from .walk import Ordering, Walk, check_step, is_hashable, usual_budget

Choice = tuple[float, Any]  # A position's value, and the move that achieves it.
Search = Callable[..., Choice]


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
    run = _Run(board, depth, max_nodes, symmetry)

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

    return run.start(search)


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
    run = _Run(board, depth, max_nodes, symmetry, ordered, cache)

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

    return run.start(search, -inf, inf)


class _Run:
    """All that a search needs besides its algorithm: limits, a cache, and a record for trace()."""

    def __init__(
        self,
        root: Position,
        depth: int | None,
        max_nodes: float | None,
        symmetry: bool,
        ordered: bool | Ordering = False,
        cache: bool = False,
    ) -> None:
        pen = pen_of(root)
        self.root = pen.visit.board if pen else root
        self.depth, self.cache = checked_depth(depth), cache
        if pen and max_nodes is None:
            max_nodes = inf  # trace() is counting, and its limit is the one that can be raised.
        budget = usual_budget(self.root, max_nodes, symmetry, " with evaluate=open_lines")
        self.walk = Walk(self.root, budget, symmetry, ordered)
        self.recorder = Recorder(pen, self.walk) if pen else None
        self.moves = (self.recorder or self.walk).moves
        if cache and not is_hashable(self.root):
            raise InvalidBoard(
                f"cache=True needs positions that can be keys of a dictionary. Give "
                f"{self.root.__class__.__name__} a __hash__, or leave the cache out."
            )

    def wrap(self, search: Search) -> Search:
        """For a plain search of a Board, which has only so many squares, this adds nothing."""
        if self.cache:
            search = _with_cache(search)
        if self.recorder:
            return self.recorder.watching(search)
        return search if has_ordinary_rules(self.root) else _with_ply_limit(search)

    def start(self, search: Search, *window: float) -> Result:
        value, move = search(self.root, self.depth, *window)
        nodes = self.walk.nodes
        if nodes > 1 and value == -inf * self.root.turn:  # Every move is as bad as can be.
            move = self.walk.moves_from(self.root)[0]
        return Result(move, value, nodes)


def _with_ply_limit(search: Search) -> Search:
    ply = 0

    def limited_search(position: Position, *rest: float) -> Choice:
        nonlocal ply
        check_step(position, ply)
        ply += 1
        choice = search(position, *rest)
        ply -= 1
        return choice

    return limited_search


def _with_cache(search: Search) -> Search:
    """Remember what is known of each position, for as long as one search lasts.

    A value that falls outside the window is only a bound, so each entry is a range.
    """
    known: dict[tuple[Position, float], tuple[float, float]] = {}

    def cached_search(position: Position, depth: float, alpha: float, beta: float) -> Choice:
        if depth == 0 or position.is_over:
            return search(position, depth, alpha, beta)  # Scoring a leaf is as quick as finding it.
        at_least, at_most = known.get((position, depth), (-inf, inf))
        if at_least == at_most or at_least >= beta or at_most <= alpha:
            return (at_most if at_most <= alpha else at_least), None
        value, move = search(position, depth, alpha, beta)
        known[position, depth] = (
            value if value > alpha else at_least,
            value if value < beta else at_most,
        )
        return value, move

    return cached_search
