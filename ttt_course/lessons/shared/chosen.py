"""Positions chosen by what they cover, for games that have too many to try them all.

Each row of a file in cases/ is a kind of board, its shape, the length of its lines, and the moves
that lead to a position. tools/choose_cases.py writes the files, and says what they cover.
"""

from functools import cache, reduce
from pathlib import Path

from ttt.board import Board

from ...checking.values import shown
from ...supplies.games import ConnectFour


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
