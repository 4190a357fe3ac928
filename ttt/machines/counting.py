"""Counting a game tree without visiting it.

Many paths lead to one position, and the tree below is the same for them all. So each ply
keeps one entry for each position, with the number of paths that reach it, and positions
that mirror each other share an entry too.

A position is packed into one integer, with a bit for each square and player. Each row of
an `images` array holds one position under each symmetry.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..board import Board
from ..searching.limits import Budget, checked_depth
from ..searching.positions import require_ordinary_rules
from ..squares.geometry import geometry_of
from ..squares.marks import CROSSES, NOUGHTS
from ..stopping import stoppable

Array = NDArray[Any]

_PATH_TYPE: type[np.signedinteger[Any]] = np.int64


class PlyCount(NamedTuple):
    """One ply of a game tree."""

    nodes: int  # Sequences of moves.
    positions: int  # Different boards.
    distinct: int  # Different boards, counting rotations and reflections as the same.
    games: int  # Nodes at which the game ends.


class Counts(list[PlyCount]):
    """A list with one PlyCount for each ply, which prints as a table."""

    def __repr__(self) -> str:
        totals = [sum(column) for column in zip(*self, strict=True)]
        table = [["ply", *PlyCount._fields]] + [
            [str(ply), *(f"{count:,}" for count in row)]
            for ply, row in [*enumerate(self), ("total", totals)]
        ]
        widths = [max(map(len, column)) for column in zip(*table, strict=False)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)


@stoppable()
def count_nodes(
    board: Board, depth: int | None = None, *, max_nodes: float | None = None
) -> Counts:
    """Count the tree below a board exactly, ply by ply. The budget is for merged entries.

    >>> count_nodes(Board())[3]
    PlyCount(nodes=504, positions=252, distinct=38, games=0)
    """
    require_ordinary_rules(board, "count_nodes", "minimax(position, depth).nodes counts any game")
    plies = int(min(checked_depth(depth), len(board.moves)))
    packing = _Packing(board)
    budget = Budget(max_nodes, packing.usual_budget, "Try a smaller depth")
    budget.spend()
    counts = Counts([PlyCount(1, 1, 1, int(board.is_over))])
    images, paths, player = packing.start, np.ones(1, _PATH_TYPE), board.turn

    for ply in range(1, plies + 1):
        free = len(board.moves) - ply + 1
        budget.spend(len(paths) * free)
        if counts[-1].nodes * free > np.iinfo(_PATH_TYPE).max:
            paths = paths.astype(object)  # Python's own integers cannot overflow.
        images, paths = packing.next_ply(images, paths, player)
        is_over = packing.has_line(images[:, 0], player) | (free == 1)
        counts.append(
            PlyCount(
                nodes=int(paths.sum()),
                positions=packing.count_positions(images),
                distinct=packing.count_distinct(images),
                games=int(paths[is_over].sum()),
            )
        )
        images, paths, player = images[~is_over], paths[~is_over], -player
        if len(paths) == 0:
            break
    return counts


class _Packing:
    """How positions that follow from one starting board are packed and moved on."""

    def __init__(self, board: Board) -> None:
        cells, symmetries = board.cells.ravel(), geometry_of(board.shape, board.in_a_row).symmetries
        # Past 32 squares a position needs Python's own integers, which are much slower.
        dtype, speed = (np.uint64, 100_000_000) if cells.size <= 32 else (object, 10_000_000)
        self.usual_budget = min(speed // 10, speed // len(symmetries)) * 32 // max(cells.size, 32)

        # Only the symmetries of the starting board turn one reachable position into another.
        # Those alone may merge entries, and they go in the first columns.
        keeps_start = (cells[symmetries] == cells).all(axis=1)
        self.merging = int(keeps_start.sum())
        symmetries = np.concatenate([symmetries[keeps_start], symmetries[~keeps_start]])

        powers = np.array([1 << bit for bit in range(2 * cells.size)], dtype)
        # self.bit[player][square index] is that mark's bit in each image.
        self.bit = {CROSSES: powers[symmetries.T], NOUGHTS: powers[symmetries.T + cells.size]}
        marks = np.concatenate([self.bit[player][cells == player] for player in self.bit])
        self.start = marks.sum(axis=0, keepdims=True)
        self.free = np.flatnonzero(cells == 0)
        self.lines = np.array(board.lines) - 1

    def next_ply(self, images: Array, paths: Array, player: int) -> tuple[Array, Array]:
        """Play every legal move on every position, then merge the results that are the same."""
        keys, parents, squares = [], [], []
        columns = np.ascontiguousarray(images[:, : self.merging].T)
        for square in self.free:
            either_mark = self.bit[CROSSES][square, 0] | self.bit[NOUGHTS][square, 0]
            parent = np.flatnonzero(columns[0] & either_mark == 0)
            new_mark = self.bit[player][square, : self.merging, np.newaxis]
            keys.append((columns[:, parent] | new_mark).min(axis=0))
            parents.append(parent)
            squares.append(np.full(len(parent), square, np.uint8))
        key, parent, played = map(np.concatenate, (keys, parents, squares))

        order = np.argsort(key)
        key, parent, played = key[order], parent[order], played[order]
        firsts = np.flatnonzero(np.concatenate([[True], key[1:] != key[:-1]]))
        merged_images = images[parent[firsts]] | self.bit[player][played[firsts]]
        return merged_images, np.add.reduceat(paths[parent], firsts)

    def has_line(self, positions: Array, player: int) -> Array:
        won = np.zeros(len(positions), bool)
        positions = np.ascontiguousarray(positions)
        # A line can only be full if each of its squares is marked in some position.
        ever_marked = np.bitwise_or.reduce(positions)
        for line in self.bit[player][self.lines, 0].sum(axis=1):
            if ever_marked & line == line:
                won |= positions & line == line
        return won

    def count_positions(self, images: Array) -> int:
        """An entry stands for one position per symmetry, less those that leave it unchanged."""
        unchanged = (images[:, : self.merging] == images[:, :1]).sum(axis=1)
        return int((self.merging // unchanged).sum())

    def count_distinct(self, images: Array) -> int:
        if self.merging == images.shape[1]:
            return len(images)
        return len(np.unique(images.min(axis=1)))
