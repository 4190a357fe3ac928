"""Wins by threats alone, which can lie far beyond the horizon of a full search.

A threat is a line one mark short. It leaves the other player a single reply, the block, so a
tree of threats is narrow enough to follow to its end. Two threats at once cannot both be blocked.
"""

from collections import deque
from collections.abc import Iterable, Iterator

from ..board import Board
from ..searching.limits import Budget
from ..searching.positions import require_ordinary_rules
from ..squares.geometry import Line, geometry_of
from ..squares.marks import EMPTY
from ..squares.storage import marks_of
from ..stopping import stoppable

Squares = tuple[int, ...]

_USUAL_NODES = 300_000


@stoppable("Try a board with fewer ways to make a threat.")
def forced_win(board: Board, *, max_nodes: float | None = None) -> Squares:
    """A shortest win for the player on turn in which every reply is forced, or () if there is none.

    The squares are both players', in turn, and the last one completes the line.

    >>> forced_win(Board().play(1).play(2))
    (4, 7, 5, 6, 9)
    """
    require_ordinary_rules(board, "forced_win", "alphabeta searches any game")
    budget = Budget(max_nodes, _USUAL_NODES, "Try a board with fewer ways to make a threat")
    budget.spend()
    if board.is_over:
        return ()
    attacker, through = board.turn, geometry_of(board.shape, board.in_a_row).lines_through

    def play(position: Board, *squares: int) -> Board:
        for square in squares:
            budget.spend()
            position = position.play(square)
        return position

    if wins := winning_squares(board, attacker):
        play(board, wins[0])
        return (wins[0],)

    # The search is breadth first, so the first win found is a shortest. With each position go
    # the squares that led to it, the attacker's lines that have two gaps, and the defender's
    # threats. Only the lines through a new mark can add to either.
    pairs, dangers = _gaps(board, board.lines, attacker, 2), _gaps(board, board.lines, -attacker, 1)
    queue: deque[tuple[Board, Squares, set[Squares], set[Squares]]]
    queue = deque([(board, (), pairs, dangers)])
    seen = set()
    while queue:
        position, squares, pairs, dangers = queue.popleft()
        for move, threats in _threatening_moves(pairs, dangers):
            block = threats[0]
            if len(threats) > 1:
                play(position, move, block, threats[1])
                return (*squares, move, block, threats[1])
            path = (*squares, move, block)
            marks_added = (frozenset(path[::2]), frozenset(path[1::2]))
            if marks_added not in seen:  # The same threats can be made in many orders.
                seen.add(marks_added)
                after = play(position, move, block)
                kept = {pair for pair in pairs if move not in pair and block not in pair}
                kept |= _gaps(after, through[move], attacker, 2)
                queue.append((after, path, kept, _gaps(after, through[block], -attacker, 1)))
    return ()


def winning_squares(board: Board, player: int) -> list[int]:
    """The free squares on which this player would complete a line."""
    return sorted(square for (square,) in _gaps(board, board.lines, player, 1))


def _gaps(board: Board, lines: Iterable[Line], player: int, count: int) -> set[Squares]:
    """The free squares of each of these lines that the player is just `count` marks short of."""
    marks, along = marks_of(board), geometry_of(board.shape, board.in_a_row).along
    return {
        tuple([square for square in line if marks[square - 1] == EMPTY])
        for line in lines
        if (on_it := marks[along[line]]).count(EMPTY) == count and -player not in on_it
    }


def _threatening_moves(
    pairs: set[Squares], dangers: set[Squares]
) -> Iterator[tuple[int, list[int]]]:
    """Each move that makes a threat and does not lose, with the squares that it threatens."""
    threats: dict[int, list[int]] = {}
    for one, other in sorted(pairs):
        threats.setdefault(one, []).append(other)
        threats.setdefault(other, []).append(one)
    for move in sorted(threats):
        if dangers <= {(move,)}:  # Under threat, only the block will do.
            yield move, threats[move]
