"""Positions chosen by what they cover, for games that have too many to try them all.

Each row of a file in cases/ is a kind of board, its shape, the length of its lines, and the moves
that lead to a position. tools/choose_cases.py writes the files, and says what they cover.
"""

from functools import cache, reduce
from pathlib import Path

from ttt.board import Board

from ...checking.values import shown


class ConnectFour(Board):
    """The lesson's class, line for line, so that an answer meets here what it will meet there."""

    @property
    def moves(self) -> list[int]:  # type: ignore[override]
        columns = self.shape[1]
        lowest = {}
        for square in super().moves:
            lowest[square % columns] = square
        return sorted(lowest.values())


@cache
def chosen_for(name: str) -> dict[Board, str]:
    """Each position, simplest first, with what a student would type to make it."""
    positions = {}
    for row in (Path(__file__).parent / "cases" / f"{name}.txt").read_text("ascii").splitlines():
        kind, sides, in_a_row, *moves = row.split()
        shape = tuple(map(int, sides.split("x")))
        start = (ConnectFour if kind == "ConnectFour" else Board)(shape, int(in_a_row))
        board = reduce(Board.play, map(int, moves), start)
        replay = f"{kind}({shape}, 4)" + "".join(f".play({move})" for move in moves)
        positions[board] = replay if kind == "ConnectFour" else shown(board)
    return positions
