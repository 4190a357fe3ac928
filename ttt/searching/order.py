"""Which moves a search tries from a position, and in what order."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from ..board import Board
from ..errors import BadValue, InvalidBoard, excerpt
from ..game import require_position
from ..squares.geometry import geometry_of
from ..squares.symmetry import symmetric_groups
from .positions import has_ordinary_rules, is_hashable, require_ordinary_rules

Ordering = Callable[[Any], Iterable[Any]]
Moves = Callable[[Any], Sequence[Any]]


def busiest_first(board: Any) -> list[int]:
    """The legal moves, with the squares that lie on the most lines first."""
    legal = set(board.moves)
    return [s for s in geometry_of(board.shape, board.in_a_row).busiest_first if s in legal]


def moves_to_try(root: Any, symmetry: bool, ordered: bool | Ordering, legal: Moves) -> Moves:
    """A function from each position at or below the root to its moves."""
    require_position(root)
    in_order: Moves
    if callable(ordered):
        in_order = _checked(ordered, legal)
    elif not ordered:
        in_order = attrgetter("moves") if has_ordinary_rules(root) else legal
    elif isinstance(root, Board):
        in_order = busiest_first if has_ordinary_rules(root) else _checked(busiest_first, legal)
    else:
        raise InvalidBoard(
            "ordered=True sorts the squares of a Board. For another game, "
            "give ordered= a function that lists a position's moves."
        )
    if not symmetry:
        return in_order
    require_ordinary_rules(root, "symmetry=True", "Leave it out")
    return lambda board: [group[0] for group in symmetric_groups(board, in_order(board))]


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
        raise BadValue(
            f"An ordering lists each legal move once, but for {excerpt(position, 120)} "
            f"it gave {excerpt(moves or given, 60)}."
        )

    return checked_ordering
