"""Checks for the lesson on a game of your own."""

import random
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

from ttt.board import Board
from ttt.errors import is_whole_number
from ttt.inner.boards import marks_of
from ttt.machines.threats import winning_squares
from ttt.squares.marks import CROSSES, EMPTY, NOUGHTS

from ..checking.attempt import Attempt, Mistake
from ..checking.frames import names_in
from ..checking.judging import AnyOf, Slips, examine, require_move
from ..checking.values import either, shown
from .shared.heaps import try_heaps
from .shared.positions import smallest_trees_first, true_value, unfinished

# A move is refused only if its true average is a third or more below the best. By Hoeffding's
# inequality, a right answer picks one with a chance of under exp(-1000 / 9 / 4), or 1e-12.
_PLAYOUTS, _CLEAR_GAP = 1000, 1 / 3


def my_nim_move(attempt: Attempt) -> None:
    def judge(stones: int, answer: Any) -> None:
        if stones % 4:
            require_move(answer, [stones % 4], "every other move loses")
        else:
            require_move(answer, [1, 2, 3], "every move loses, so any will do")

    slips: Slips[int] = {
        "When every move loses it takes 0 stones, which is not a move.": lambda stones: stones % 4,
        "It plays to leave the last stone, but whoever takes the last stone wins.": (
            lambda stones: AnyOf([(stones - 1) % 4] if stones % 4 != 1 else [1, 2, 3])
        ),
        "It always takes as many as it can.": lambda stones: min(stones, 3),
    }
    attempt.if_slow = "A million stones are too many to search. Use the pattern in who wins."
    heaps = [*range(1, 22), *range(100, 104), *range(999_997, 1_000_001)]
    ask = partial(attempt.call, None)
    examine(attempt, heaps, judge, slips, ask=ask, probes=heaps[:21], may_vary=True)


def MyHeaps(attempt: Attempt) -> None:  # noqa: N802
    try_heaps(attempt)


def my_sampler(attempt: Attempt) -> None:
    def judge(case: tuple[Board, int], answer: Any) -> None:
        board, playouts = case
        if playouts == _PLAYOUTS:
            means = (f"{_average(board.play(move)):.2f} after {move}" for move in board.moves)
            require_move(answer, _near_best(board), f"playouts average {', '.join(means)}")
        else:
            require_move(answer, board.moves, "any legal move")

    def by_score(score: Callable[[Board, Board], float], case: tuple[Board, int]) -> AnyOf:
        return AnyOf(_near_best(case[0], score))

    boards = _sampler_positions()
    cases = [(boards[0], 1), *[(board, _PLAYOUTS) for board in boards], (Board(), 2)]
    slips = [(cause, partial(by_score, score)) for cause, score in _SAMPLER_SLIPS.items()]
    ask = lambda case: attempt.call(case[0], *case)  # noqa: E731
    examine(attempt, cases, judge, slips, ask=ask, probes=cases[1:-1], may_vary=True)
    code = getattr(attempt.function, "__code__", None)
    if code and code.co_argcount > 1 and (name := code.co_varnames[1]) not in names_in(code):
        expected = "a choice made from 2 playouts after each move"
        raise Mistake(
            expected, f"The function never uses its argument {name}.", shown(attempt.answer)
        )


@cache
def _average(board: Board, counts: tuple[int, ...] = (CROSSES, NOUGHTS)) -> float:
    """What random playouts average in the long run, if the wins of these players are counted."""
    if board.is_over:
        return board.winner if board.winner in counts else 0
    return sum(_average(board.play(move), counts) for move in board.moves) / len(board.moves)


def _near_best(
    board: Board, score: Callable[[Board, Board], float] = lambda b, child: b.turn * _average(child)
) -> list[int]:
    scores = {move: score(board, board.play(move)) for move in board.moves}
    return [move for move in scores if scores[move] > max(scores.values()) - _CLEAR_GAP + 1e-9]


_SAMPLER_SLIPS: dict[str, Callable[[Board, Board], float]] = {
    "It takes the highest average for both players. NOUGHTS wants the lowest.": (
        lambda _, child: _average(child)
    ),
    "It takes the lowest average for both players. CROSSES wants the highest.": (
        lambda _, child: -_average(child)
    ),
    "It picks the move that is worst for the player on turn.": (
        lambda board, child: -board.turn * _average(child)
    ),
}


@cache
def _sampler_positions() -> list[Board]:
    """Quick positions, with those on which the usual other ways of choosing go clearly wrong."""
    rivals = [
        *_SAMPLER_SLIPS.values(),
        lambda board, child: board.turn * true_value(child),
        lambda board, child: board.turn * child.winner,
        lambda board, child: board.turn * _average(child, (board.turn,)),
        lambda board, child: board.turn * _average(child, (-board.turn,)),
    ]
    boards = unfinished(smallest_trees_first(6))
    chosen = []
    for rival, player, step in product(rivals, (CROSSES, NOUGHTS), (1, -1)):
        for board in boards[::3]:
            choice = max(board.moves[::step], key=lambda move: rival(board, board.play(move)))  # noqa: B023
            if board.turn == player and board not in chosen and choice not in _near_best(board):
                chosen.append(board)
                break
    chosen += [board for board in boards if _near_best(board) != list(board.moves)][::150]
    return sorted(dict.fromkeys(chosen), key=lambda board: len(board.moves))


class ConnectFour(Board):
    """The lesson's game, which also remembers its moves so that they can be typed back in."""

    history: tuple[int, ...] = ()

    @property
    def moves(self) -> tuple[int, ...]:
        marks, width = marks_of(self), self.shape[1]
        marks += [CROSSES] * width  # The floor.
        return tuple(square for square in super().moves if marks[square - 1 + width] != EMPTY)

    def as_typed(self) -> str:
        return f"ConnectFour({self.shape}, 4)" + "".join(f".play({m})" for m in self.history)


def my_champion(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        wins, safe = _wins(board), _safe(board)
        why = "to win" if wins else "any other move lets the opponent win at once"
        right = wins or safe or board.moves
        if is_whole_number(answer) and answer not in board.moves:
            raise Mistake(either(right), "That is not one of the squares in board.moves.")
        require_move(answer, right, "any legal move" if len(right) == len(board.moves) else why)

    slips: Slips[Board] = {
        "It blocks when it could win. Look for every win first.": (
            lambda b: AnyOf(_blocks(b) or _wins(b) or _safe(b) or b.moves)
        ),
        "It wins and blocks, but may play just below a square on which the opponent wins.": (
            lambda board: AnyOf(_wins(board) or _blocks(board) or board.moves)
        ),
        "It takes its wins, but stops the opponent's only by chance.": (
            lambda board: AnyOf(_wins(board) or board.moves)
        ),
    }
    examine(attempt, _champion_positions(), judge, slips, may_vary=True)


def _wins(board: Board) -> list[int]:
    return [move for move in board.moves if board.play(move).winner]


def _safe(board: Board) -> list[int]:
    return [move for move in board.moves if not _wins(board.play(move))]


def _blocks(board: Board) -> list[int]:
    return [square for square in winning_squares(board, -board.turn) if square in board.moves]


@cache
def _champion_positions() -> Sequence[Board]:
    """From seeded games, the position of each kind in which a guess is least likely to do."""
    choose = random.Random(0).choice
    best: dict[Any, tuple[float, ConnectFour]] = {}
    for shape in [(5, 6), (6, 7), (4, 5)] * 14:
        board = ConnectFour(shape, 4)
        while not board.is_over:
            wins, safe, blocks = _wins(board), _safe(board), _blocks(board)
            kind = (shape, bool(wins), bool(blocks), bool(safe), len(safe) == len(board.moves))
            kinds: list[Any] = [(board.turn, *kind) if safe else kind]
            for square in (wins or blocks)[:1]:
                line = next(line for line in board.lines if _completes(board, square, line))
                kinds.append(
                    (bool(wins), (line[1] - line[0] + 1) % shape[1], line[1] - line[0] == 1)
                )
            chance = len(wins or safe or board.moves) / len(board.moves)
            for kind in kinds:
                if kind not in best or chance < best[kind][0]:
                    best[kind] = chance, board
            # Passing over wins makes the games long enough to hold traps.
            move = choose([m for m in safe if m not in wins] or board.moves)
            history, board = (*board.history, move), board.play(move)
            board.history = history
    boards = dict.fromkeys(board for _, board in best.values())
    return sorted(boards, key=lambda board: len(board.history))


def _completes(board: Board, square: int, line: tuple[int, ...]) -> bool:
    return square in line and abs(sum(board.cells.flat[other - 1] for other in line)) == 3
