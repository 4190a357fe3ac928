"""Going down a game tree: which moves to try, in what order, and when to give up."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, repeat
from math import perm
from operator import attrgetter, length_hint
from typing import Any

from .board import Board, has_ordinary_rules, require_ordinary_rules
from .errors import InvalidBoard, excerpt
from .game import Position, require_position
from .limits import MOST_PLIES, Budget, TooDeep
from .squares.geometry import geometry_of
from .squares.marks import CROSSES, NOUGHTS
from .squares.symmetry import different_moves

Ordering = Callable[[Any], Iterable[Any]]

_USUAL_NODES = 1_000_000


class Walk:
    """One trip down a tree. It hands out each position's moves, and counts the ones taken."""

    def __init__(
        self, root: Position, budget: Budget, symmetry: bool, ordered: bool | Ordering = False
    ) -> None:
        self.moves_from = _move_generator(require_position(root), symmetry, ordered)
        # Each move taken uses up a ticket, and asking for one too many raises TooLarge. Built-in
        # iterators do that several times quicker than a call to budget.spend() for each node.
        self._allowed = int(min(budget.limit, sys.maxsize))
        self._unused = repeat(True, self._allowed - 1)  # The root is a node too.
        self.tickets = chain(self._unused, iter(budget.refuse, None))

    def moves(self, position: Position) -> Iterator[Any]:
        """The moves to try from a position, in order."""
        return compress(self.moves_from(position), self.tickets)

    @property
    def nodes(self) -> int:
        return self._allowed - length_hint(self._unused)


def usual_budget(root: Position, max_nodes: float | None, symmetry: bool, then: str = "") -> Budget:
    """A few seconds' worth of nodes. Each costs more on a large board, or with symmetry."""
    if not isinstance(root, Board):
        return Budget(max_nodes, _USUAL_NODES, "Try a smaller depth")
    usual = min(_USUAL_NODES, 27_000_000 // root.cells.size) // (3 if symmetry else 1)
    budget = Budget(max_nodes, usual, "Try a smaller depth")
    for depth in (3, 2, 1):  # Suggest only a depth that is sure to fit.
        if sum(perm(root.cells.size, ply) for ply in range(depth + 1)) <= budget.limit:
            budget.advice += f", such as depth={depth}{then}"
            break
    return budget


def check_step(position: Position | None, ply: int) -> None:
    """On reaching a node of anybody's game: is it a position, and are we too far down?"""
    if position is None:
        raise InvalidBoard("play gave None. It must return the next position.")
    if ply > MOST_PLIES:
        raise TooDeep(
            f"This game is still going after {MOST_PLIES} plies, which is as deep as a search "
            "can go. It may never end. Stop sooner, with a depth such as 4."
        )


def is_hashable(position: Position) -> bool:
    try:
        hash(position)
    except TypeError:
        return False
    return True


def legal_moves(position: Position) -> list[Any]:
    """The moves from an unfinished position of anybody's game, with the usual slips named."""
    name, moves = position.__class__.__name__, position.moves
    if position.turn not in (CROSSES, NOUGHTS):
        raise InvalidBoard(
            f"{name}.turn is CROSSES (1) or NOUGHTS (-1), not {excerpt(position.turn)}."
        )
    if not isinstance(moves, Iterable):
        raise InvalidBoard(f"{name}.moves is a list of moves, not {excerpt(moves)}.")
    if listed := list(moves):
        return listed
    raise InvalidBoard(
        f"{excerpt(position, 60)} has no moves, but is_over is false. End the game there, "
        "or give the player a move that passes."
    )


def busiest_first(board: Board) -> list[int]:
    """The legal moves, with the squares that lie on the most lines first."""
    legal = set(board.moves)
    return [s for s in geometry_of(board.shape, board.in_a_row).busiest_first if s in legal]


def _move_generator(
    root: Position, symmetry: bool, ordered: bool | Ordering
) -> Callable[[Any], Sequence[Any]]:
    """A function that gives the moves to try from a position, in the order to try them."""
    in_order: Callable[[Any], Sequence[Any]]
    if callable(ordered):
        in_order = _checked(ordered)
    elif not ordered:
        in_order = attrgetter("moves") if has_ordinary_rules(root) else legal_moves
    elif isinstance(root, Board):
        in_order = busiest_first if has_ordinary_rules(root) else _checked(busiest_first)
    else:
        raise InvalidBoard(
            "ordered=True sorts the squares of a Board. For another game, "
            "give ordered= a function that lists a position's moves."
        )
    if not symmetry:
        return in_order
    require_ordinary_rules(root, "symmetry=True", "Leave it out")
    return lambda board: different_moves(board, in_order(board))


def _checked(ordering: Ordering) -> Callable[[Any], Sequence[Any]]:
    def checked_ordering(position: Position) -> Sequence[Any]:
        legal, given = legal_moves(position), ordering(position)
        moves = list(given) if isinstance(given, Iterable) else None
        if moves is None or len(moves) != len(legal) or not all(map(moves.__contains__, legal)):
            raise ValueError(
                f"An ordering lists each legal move once, but for {excerpt(position, 120)} "
                f"it gave {excerpt(moves or given, 60)}."
            )
        return [legal[legal.index(move)] for move in moves]  # 5, where it gave np.int64(5).

    return checked_ordering
