"""Hints for the squares of a Board: from the solver, from threats, or from the book."""

from contextlib import suppress

from ..board import Board
from ..errors import TooLarge
from ..searching.limits import Budget
from ..searching.positions import has_ordinary_rules
from ..squares.marks import NAMES, NO_WINNER
from ..squares.symmetry import symmetric_groups
from .proof import book_move, is_the_proved_game
from .solver import solve_within, solver_budget
from .threats import forced_win

# Somebody is waiting, so a search gives up early, or is not even begun.
_MOST_FREE_SQUARES, _SOLVER_NODES, _THREAT_NODES = 27, 50_000, 60_000


def quick_solver_budget(board: Board) -> Budget:
    return solver_budget(board, min(_SOLVER_NODES, solver_budget(board).limit // 2))


def can_solve(board: Board) -> bool:
    """Whether "perfect" is on offer for a game that starts here."""
    is_ordinary = has_ordinary_rules(board)
    return is_the_proved_game(board) or (is_ordinary and exact_hints(board) is not None)


def exact_hints(board: Board) -> dict[int, str] | None:
    """What each legal move leads to with best play, in plies. None if that is too much work."""
    if len(board.moves) > _MOST_FREE_SQUARES:
        return None
    budget = quick_solver_budget(board)
    labels: dict[int, str] = {}
    with suppress(TooLarge):
        for group in symmetric_groups(board, board.moves):
            winner, plies, _ = solve_within(board.play(group[0]), budget)
            result = "win" if winner == board.turn else "loss"
            label = "draw" if winner == NO_WINNER else f"{result} in {plies + 1}"
            labels |= dict.fromkeys(group, label)
        return labels
    return None


def hints_and_legend(board: Board) -> tuple[dict[int, str], str]:
    """Labels for the squares, and a sentence on what they mean or why there are none.

    The board must have the ordinary rules.
    """
    if labels := exact_hints(board):
        return labels, "Hints assume best play, and count both players' moves, this one included."
    unsolved, name = "This board is too large to solve", NAMES[board.turn]
    try:
        win, why_none = forced_win(board, max_nodes=_THREAT_NODES), "no win by threats alone"
    except TooLarge:
        win, why_none = (), "too many threats to follow"
    if not win and not is_the_proved_game(board):
        return {}, f"{unsolved}, and {name} has {why_none}."
    if not win and (square := book_move(board)):
        return {square: "win"}, f"{name} has a proved win. The book's move is {square}."
    if not win:
        return {}, f"{unsolved}, and {name} has {why_none}, and no win in the book."
    labels = {win[0]: f"win in {len(win)}"}
    if len(win) == 1:
        return labels, f"{unsolved}, but {name} can win at once, on {win[0]}."
    steps = [f"{move} ({reply})" for move, reply in zip(win[::2], win[1::2], strict=False)]
    return labels, (
        f"{unsolved}, but {name} can force a win, with the blocks in brackets: "
        f"{', '.join(steps)}, {win[-1]}."
    )
