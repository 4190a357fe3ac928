"""Minimax and alpha-beta with the parts that students get wrong left open to change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from ttt.board import Board
from ttt.squares.marks import CROSSES, NAMES, NOUGHTS

WRONG_SIGN = "Finished games have the wrong sign."
SWAPPED = "The players are swapped. CROSSES should take the largest value, NOUGHTS the smallest."
# What CROSSES and NOUGHTS each take of their children's values, in place of (max, min).
WRONG_CHOICES = {
    "Both players take the largest value. NOUGHTS takes the smallest.": (max, max),
    "Both players take the smallest value. CROSSES takes the largest.": (min, min),
    "The players are swapped. CROSSES takes the largest value.": (min, max),
}


@dataclass(frozen=True)
class Search:
    """As it stands, a right alpha-beta. With cuts=(), a right minimax."""

    ends: Callable[[Board], Any] = lambda board: board.is_over
    leaf: Callable[[Board], float] = lambda board: board.winner
    maximisers: Sequence[int] = (CROSSES,)
    start: tuple[float, float] = (-inf, inf)  # The best so far, for MAX and for MIN.
    tries: slice | None = None
    child: Callable[[Board], float] | None = None  # In place of the recursive call.
    cuts: Sequence[int] = (CROSSES, NOUGHTS)  # The players who cut,
    strict: Sequence[int] = ()  # who do so only if alpha > beta,
    forgets: Sequence[int] = ()  # who write alpha = best or beta = best,
    stale: Sequence[int] = ()  # and who never move their bound.
    returns: Callable[[float, float, float], float] = lambda best, latest, before: best
    passes: Callable[[float, float], tuple[float, float]] = lambda alpha, beta: (alpha, beta)

    def run(self, board: Board, alpha: float = -inf, beta: float = inf) -> tuple[float, int]:
        """The value, and the number of nodes visited."""
        if self.ends(board):
            return self.leaf(board), 1
        player = CROSSES if board.turn in self.maximisers else NOUGHTS
        best, nodes = self.start[player == NOUGHTS], 1
        value = before = best
        for move in board.moves[self.tries or slice(None)]:
            if self.child:
                value, below = self.child(board.play(move)), 1
            else:
                value, below = self.run(board.play(move), *self.passes(alpha, beta))
            before = best
            best, nodes = (max if player == CROSSES else min)(best, value), nodes + below
            if player == CROSSES and player not in self.stale:
                alpha = best if player in self.forgets else max(alpha, best)
            elif player not in self.stale:
                beta = best if player in self.forgets else min(beta, best)
            if player in self.cuts and (alpha > beta if player in self.strict else alpha >= beta):
                return self.returns(best, value, before), nodes
        return self.returns(best, value, best), nodes


def value_slips(right: Search, recurses: bool) -> dict[str, Search]:
    """The usual slips in a recursive search, each made in the right one."""

    def negated(board: Board) -> float:
        return -replace(right, child=negated).run(board)[0]

    changes: dict[str, dict[str, Any]] = {
        "It behaves as if nothing stops the search at a finished game.": {"ends": lambda _: False},
        "It behaves as if only a win stops the search. A draw ends the game too.": {
            "ends": lambda board: board.winner
        },
        WRONG_SIGN: {"leaf": lambda board: -right.leaf(board)},
        "A finished game is scored by whose turn it is, which makes a draw a win.": {
            "leaf": lambda board: -board.turn
        },
        "A finished game is scored for one of its players, and not always for CROSSES.": {
            "leaf": lambda board: right.leaf(board) * board.turn
        },
        SWAPPED: {"maximisers": [NOUGHTS]},
        "Both players take the largest value. NOUGHTS takes the smallest.": {"maximisers": NAMES},
        "Both players take the smallest value. CROSSES takes the largest.": {"maximisers": ()},
        "Its answers are those of trying only the first move.": {"tries": slice(1)},
        "Its answers are those of taking the last child's value, and not the best of them.": {
            "returns": lambda best, latest, before: latest
        },
        "Each child's value has its sign changed. Values are always from the side of CROSSES.": {
            "child": negated
        },
    }
    slips = {cause: replace(right, **change) for cause, change in changes.items()}
    cause = "It behaves as if the best so far starts as the best possible, which no child beats."
    slips[cause] = replace(right, start=(inf, -inf))
    if not recurses:  # By its answers alone, this cannot be told from a best that starts at 0.
        cause = "Its answers are those of looking one move ahead and no further."
        return slips | {cause: replace(right, child=right.leaf)}
    for who, start in {"": (0, 0), " for CROSSES": (0, inf), " for NOUGHTS": (-inf, 0)}.items():
        cause = f"The best so far{who} behaves as if it starts at 0, which a loss cannot beat."
        slips[cause] = replace(right, start=start)
    return slips


def cut_slips() -> dict[str, Search]:
    """The usual slips that leave the values right, and only miss cuts."""
    slips = {
        "It never cuts, whatever alpha and beta it is given.": Search(cuts=()),
        "It cuts as if each child began again, with alpha = -inf and beta = inf.": Search(
            passes=lambda *_: (-inf, inf)
        ),
    }
    for who, players, bound in [
        ("both players", (CROSSES, NOUGHTS), "alpha and beta"),
        ("CROSSES", (CROSSES,), "alpha"),
        ("NOUGHTS", (NOUGHTS,), "beta"),
    ]:
        slips[f"For {who}, a tie does not cut, as with > in place of >=."] = Search(strict=players)
        if len(players) == 1:  # With neither bound moving, there is simply never a cut.
            slips[f"For {who}, it cuts as if {bound} never moved."] = Search(stale=players)
        lost = f"For {who}, it cuts as if the best so far replaced {bound}, even when it is worse."
        slips[lost] = Search(forgets=players)
    for player, name in NAMES.items():
        slips[f"{name} never cuts, though the other player does."] = Search(cuts=[-player])
    return slips
