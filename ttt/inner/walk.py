"""Going down a game tree: which moves to try, in what order, and when to give up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import perm
from operator import attrgetter
from typing import Any

from ..errors import InvalidBoard, excerpt
from ..squares.geometry import geometry_of
from ..squares.symmetry import different_moves
from .boards import BoardValue, has_ordinary_rules, require_ordinary_rules
from .limits import Budget
from .positions import is_hashable, legal_moves, require_position

Ordering = Callable[[Any], Iterable[Any]]
Moves = Callable[[Any], Sequence[Any]]

_USUAL_NODES = 1_000_000


class Walk:
    """One trip down a tree. It hands out each position's moves, and counts the ones taken."""

    def __init__(
        self,
        root: Any,
        budget: Budget,
        symmetry: bool,
        ordered: bool | Ordering = False,
        legal: Moves = legal_moves,
    ) -> None:
        self.moves_from = _move_generator(require_position(root), symmetry, ordered, legal)
        self.budget = budget
        budget.spend()  # The root is a node too.

    def moves(self, position: Any) -> Iterator[Any]:
        """The moves to try from a position, in order."""
        budget = self.budget
        for move in self.moves_from(position):
            budget.spent += 1  # As budget.spend() does, without a call for every node.
            if budget.spent > budget.limit:
                budget.refuse()
            yield move


def usual_budget(root: Any, max_nodes: float | None, symmetry: bool, then: str = "") -> Budget:
    """A few seconds' worth of nodes. Each costs more on a large board, or with symmetry."""
    if not isinstance(root, BoardValue):
        return Budget(max_nodes, _USUAL_NODES, "Try a smaller depth")
    usual = min(_USUAL_NODES, 27_000_000 // root.cells.size) // (3 if symmetry else 1)
    budget = Budget(max_nodes, usual, "Try a smaller depth")
    for depth in (3, 2, 1):  # Suggest only a depth that is sure to fit.
        if sum(perm(root.cells.size, ply) for ply in range(depth + 1)) <= budget.limit:
            budget.advice += f", such as depth={depth}{then}"
            break
    return budget


def busiest_first(board: Any) -> list[int]:
    """The legal moves, with the squares that lie on the most lines first."""
    legal = set(board.moves)
    return [s for s in geometry_of(board.shape, board.in_a_row).busiest_first if s in legal]


def _move_generator(root: Any, symmetry: bool, ordered: bool | Ordering, legal: Moves) -> Moves:
    """A function that gives the moves to try from a position, in the order to try them."""
    in_order: Moves
    if callable(ordered):
        in_order = _checked(ordered, legal)
    elif not ordered:
        in_order = attrgetter("moves") if has_ordinary_rules(root) else legal
    elif isinstance(root, BoardValue):
        in_order = busiest_first if has_ordinary_rules(root) else _checked(busiest_first, legal)
    else:
        raise InvalidBoard(
            "ordered=True sorts the squares of a Board. For another game, "
            "give ordered= a function that lists a position's moves."
        )
    if not symmetry:
        return in_order
    require_ordinary_rules(root, "symmetry=True", "Leave it out")
    return lambda board: different_moves(board, in_order(board))


def _checked(ordering: Ordering, legal_from: Moves) -> Moves:
    def checked_ordering(position: Any) -> Sequence[Any]:
        legal, given = legal_from(position), ordering(position)
        moves = list(given) if isinstance(given, Iterable) else None
        if moves is not None and len(moves) == len(legal):
            # The game's own moves are played: 5, where the ordering gave np.int64(5).
            if is_hashable((*legal, *moves)):  # Then a wide node is not searched move by move.
                if set(moves) == set(legal):
                    own = {move: move for move in legal}
                    return [own[move] for move in moves]
            elif all(move in moves for move in legal):
                return [legal[legal.index(move)] for move in moves]
        raise ValueError(
            f"An ordering lists each legal move once, but for {excerpt(position, 120)} "
            f"it gave {excerpt(moves or given, 60)}."
        )

    return checked_ordering
