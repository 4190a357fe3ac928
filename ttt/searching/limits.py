"""Limits on a search: how deep it looks, and how many nodes it may visit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf, perm
from numbers import Real
from typing import Any, NoReturn

from ..board import Board
from ..errors import BadValue, InvalidBoard, TooDeep, TooLarge, excerpt, is_whole_number

# As long as the largest Board can last, and well short of Python's own limit on recursion.
MOST_PLIES = 256
MOST_PLIES_IN_A_GAME = 2000  # Between machines, which may never end it.
_USUAL_NODES = 1_000_000
_least_budget: ContextVar[float] = ContextVar("least_budget", default=0)


class Budget:
    """Counts nodes, and stops work that would otherwise take hours or fill the memory."""

    def __init__(self, max_nodes: float | None, default: float, advice: str) -> None:
        if max_nodes is not None and not (isinstance(max_nodes, Real) and max_nodes >= 1):
            raise BadValue(f"max_nodes is a number from 1 up, not {excerpt(max_nodes)}.")
        self.limit = default if max_nodes is None else max_nodes
        self.advice = advice
        self.spent = 0

    def spend(self, nodes: int = 1) -> None:
        self.spent += nodes
        if self.spent > self.limit:
            self.refuse()

    def counting(
        self, moves_from: Callable[[Any], Iterable[Any]]
    ) -> Callable[[Any], Iterator[Any]]:
        """Hand out a position's moves one by one, and spend a node on each that is taken."""

        def moves(position: Any) -> Iterator[Any]:
            for move in moves_from(position):
                self.spent += 1  # As spend() does, without a call for every node.
                if self.spent > self.limit:
                    self.refuse()
                yield move

        self.spend()  # The root is a node too.
        return moves

    def refuse(self) -> NoReturn:
        nodes = f"{int(self.limit):,} node{'s' * (self.limit >= 2)}"
        cause = f"This needs more than the budget of {nodes}."
        raise TooLarge(cause, f"{self.advice}, or raise max_nodes.")


@contextmanager
def advising(advice: str) -> Iterator[None]:
    """Replace the advice of a search inside, whose arguments are not those of our caller."""
    try:
        yield
    except TooDeep as refusal:
        raise TooDeep(refusal.args[0], f"{advice}.") from None
    except TooLarge as refusal:
        raise TooLarge(refusal.args[0], f"{advice}, or raise max_nodes.") from None


@contextmanager
def raising_limits(nodes: float) -> Iterator[None]:
    """Let a search inside go beyond `nodes`, so that our caller's limit is the one to be met."""
    token = _least_budget.set(nodes + 1)
    try:
        yield
    finally:
        _least_budget.reset(token)


def usual_budget(root: Any, max_nodes: float | None, symmetry: bool, then: str = "") -> Budget:
    """A few seconds' worth of nodes. Each costs more on a large board, or with symmetry."""
    if not isinstance(root, Board):
        return Budget(max_nodes, max(_USUAL_NODES, _least_budget.get()), "Try a smaller depth")
    usual = min(_USUAL_NODES, 27_000_000 // root.cells.size) // (3 if symmetry else 1)
    budget = Budget(max_nodes, max(usual, _least_budget.get()), "Try a smaller depth")
    for depth in (3, 2, 1):  # Suggest only a depth that is sure to fit.
        if sum(perm(root.cells.size, ply) for ply in range(depth + 1)) <= budget.limit:
            budget.advice += f", such as depth={depth}{then}"
            break
    return budget


def check_step(position: Any, ply: int) -> None:
    """On reaching a node of anybody's game: is it a position, and are we too far down?"""
    if position is None:
        raise InvalidBoard("play gave None. It must return the next position.")
    if ply > MOST_PLIES:
        raise TooDeep(
            f"This game is still going after {MOST_PLIES} plies, which is as deep as a search "
            "can go. It may never end.",
            "Stop sooner, with a depth such as 4.",
        )


def checked_depth(depth: int | None) -> float:
    """How many plies to look ahead. None means to the end, however far that is."""
    if depth is None:
        return inf
    if not (is_whole_number(depth) and depth >= 0):
        raise BadValue(f"depth is a whole number from 0 up, or None, not {excerpt(depth)}.")
    return int(depth)
