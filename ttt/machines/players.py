"""Machine players. To a game, a player is any function from a board to a square."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from ..board import Board
from ..errors import BadValue, InvalidMove, TooLarge, excerpt, is_whole_number
from ..evaluation import open_lines
from ..search import Result, alphabeta
from ..searching.limits import advising
from ..searching.order import busiest_first
from ..searching.positions import has_ordinary_rules, require_board, require_ordinary_rules
from ..squares.marks import EMPTY
from ..squares.storage import marks_of
from ..stopping import stoppable
from .hints import quick_solver_budget
from .proof import is_the_proved_game, proven_move
from .solver import solve_within
from .threats import winning_squares

Player = Callable[[Board], int]
# None is a person; a number is a look level; the words are "random" and "perfect".
PlayerChoice = Player | int | str | None


@stoppable("Try a smaller look level.")
def next_move(board: Board, look_level: int, *, max_nodes: float | None = None) -> int | None:
    """The best move after looking `look_level` plies ahead, or None if the game is over.

    >>> next_move(Board((3, 3, 3)), look_level=2)
    14
    """
    with advising("Try a smaller look level"):
        return _look_ahead(board, look_level, max_nodes).move  # type: ignore[no-any-return]


def _look_ahead(root: Board, look_level: int, max_nodes: float | None) -> Result:
    _check_look_level(look_level)
    is_ordinary = has_ordinary_rules(require_board(root))
    if is_ordinary and winning_squares(root, root.turn):
        look_level = 1  # No deeper search can beat a win on the spot.

    def ordering(board: Board) -> Iterable[int]:
        # Good moves first makes for more cuts, but at the root a tie goes to the lowest square.
        if board == root:
            return board.moves
        urgent = winning_squares(board, board.turn) or winning_squares(board, -board.turn)
        return sorted(busiest_first(board), key=lambda square: square not in urgent)

    return alphabeta(
        root,
        look_level,
        evaluate=open_lines,
        symmetry=is_ordinary,
        ordered=ordering,
        cache=True,
        max_nodes=max_nodes,
    )


def _check_look_level(look_level: object) -> None:
    if not (is_whole_number(look_level) and look_level >= 1):
        raise BadValue(f"A look level is a whole number from 1 up, not {excerpt(look_level)}.")


def check_player(player: PlayerChoice, start: Board) -> PlayerChoice:
    """Refuse a bad choice of player before the game starts, rather than in the middle."""
    if is_whole_number(player):
        _check_look_level(player)
        return int(player)
    if player == "perfect":
        require_ordinary_rules(start, "The perfect player", "Use a look level, such as 4")
    if player is None or callable(player) or player in ("random", "perfect"):
        return player
    raise BadValue(
        "A player is a function, a look level, 'random', 'perfect', or None for a person, "
        f"not {excerpt(player)}."
    )


class Reply(NamedTuple):
    """A machine's move, the nodes of the search that chose it, and its depth if cut short."""

    square: int
    nodes: int | None = None
    looked_only: int | None = None
    has_proof: bool | None = None  # None where a proof is not expected.

    def announced(self, name: str) -> str:
        text = f"{name} played {self.square}"
        if self.nodes is not None:
            text += f" after searching {self.nodes:,} node{'s' * (self.nodes != 1)}"
        if self.looked_only is not None:
            plies = "1 ply" if self.looked_only == 1 else f"{self.looked_only} plies"
            text += f". To save time, it looked only {plies} ahead"
        if self.has_proof is not None:
            text += ". It has a proof that it wins" if self.has_proof else ". It has no proof here"
        return text + "."


def machine_move(player: Player | int | str, board: Board) -> Reply:
    """A machine player's move. The kit's own players always have one, within about two seconds."""
    if callable(player):
        square = player(board)
        if square is None:
            raise InvalidMove("The player returned None, not a square. Is a return missing?")
        board.play(square)
        return Reply(int(square))
    if player == "random":
        return Reply(random.choice(tuple(board.moves)))
    reply = _search(player, board)
    return reply._replace(square=_blocking_if_lost(board, reply.square))


def _blocking_if_lost(board: Board, square: int) -> int:
    """Against a fork, all moves are alike to a search. A person would still block one threat."""

    def winning_replies(move: int) -> list[int]:
        after = board.play(move)
        replies = () if after.is_over or after.turn == board.turn else after.moves
        return [reply for reply in replies if after.play(reply).winner * board.turn < 0]

    for block in winning_replies(square):
        if block in board.moves and (still_open := winning_replies(block)):
            return square if square in still_open else block  # It may be a block already.
    return square


def _search(player: int | str, board: Board) -> Reply:
    # About a second and a half's worth. Counting nodes, not seconds, makes the same game every
    # time. A node costs more on a large board, and more again with rules written in a subclass.
    cost = (10 + board.cells.size + len(board.lines) // 2) * (1 if has_ordinary_rules(board) else 3)
    limit = 5_000_000 // cost
    if player != "perfect":
        return _deepen(board, int(player), limit)
    if square := proven_move(board):
        return Reply(square, has_proof=True)
    budget = quick_solver_budget(board)
    with suppress(TooLarge):
        return Reply(solve_within(board, budget).moves[0], budget.spent)
    guess = _deepen(board, len(board.moves), limit // 3)
    return guess._replace(has_proof=False) if is_the_proved_game(board) else guess


def _deepen(board: Board, look_level: int, limit: int) -> Reply:
    """Look one ply ahead, then two, and so on, and trust the last search to finish in the limit."""
    best = _look_ahead(board, 1, None)
    for plies in range(2, min(look_level, marks_of(board).count(EMPTY)) + 1):
        limit -= best.nodes
        try:
            best = _look_ahead(board, plies, max(limit, 1))
        except TooLarge:
            return Reply(best.move, best.nodes, looked_only=plies - 1)
    return Reply(best.move, best.nodes)
