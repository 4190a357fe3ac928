"""Checks for the lesson in three dimensions."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

from ttt.board import Board
from ttt.evaluation import open_lines, outcome
from ttt.search import minimax
from ttt.squares.marks import CROSSES, NOUGHTS
from ttt.squares.storage import marks_of
from ttt.validation import parse_board

from ..checking.attempt import Attempt, Mistake
from ..checking.judging import Slips, examine, require_number, wrong_kind
from ..checking.values import either, is_number, shown
from .shared.chosen import chosen_for
from .shared.mistakes import showing_tree
from .shared.positions import (
    every_position,
    smallest_trees_first,
    some_cubes,
    unfinished,
    wins_and_blocks,
)
from .shared.searches import WRONG_CHOICES

Three = tuple[int, ...]

_PLACES: list[Three] = list(product(range(3), repeat=3))
_DRAWS: dict[tuple[int, ...], str] = {(3, 3): "XOX XOO OXX", (4, 4): "XXOO OOXX XXOO OOXX"}


def my_square(attempt: Attempt) -> None:
    def square(place: Three, sizes: Three = (9, 3, 1), first: int = 1) -> int:
        return first + sum(size * index for size, index in zip(sizes, place, strict=True))

    slips = [
        ("It counts from 0, but the first square is 1.", partial(square, first=0)),
        ("It takes 1 from each index, but they already count from 0.", partial(square, first=-12)),
        ("A layer is 9 squares, not 3.", partial(square, sizes=(3, 3, 1))),
        ("A layer is 9 squares, not 27.", partial(square, sizes=(27, 3, 1))),
    ]
    for sizes in list(permutations((9, 3, 1)))[1:]:
        cause = "The indexes are mixed up. A layer is 9 squares, a row is 3 and a column is 1."
        slips.append((cause, partial(square, sizes=sizes)))

    def judge(place: Three, answer: Any) -> None:
        require_number(answer, square(place))

    examine(attempt, _PLACES, judge, slips, ask=lambda place: attempt.call(None, *place))


def my_is_line(attempt: Attempt) -> None:
    cube = Board((3, 3, 3))

    def judge(squares: Three, answer: Any) -> None:
        if answer is not (squares in cube.lines):
            is_other = not isinstance(answer, bool | None)
            cause = f"The answer is True or False. This is of type {type(answer).__name__}."
            raise Mistake(squares in cube.lines, cause if is_other else "")

    def by_steps(test: Callable[[list[int], list[int]], bool], squares: Three) -> bool:
        a, b, c = (_PLACES[square - 1] for square in squares)
        return test([b[n] - a[n] for n in range(3)], [c[n] - b[n] for n in range(3)])

    slips: dict[str, Callable[[Three], Any]] = {
        "It accepts any three evenly spaced numbers, but those may wrap round an edge.": (
            lambda squares: squares[1] - squares[0] == squares[2] - squares[1]
        ),
        "It compares the totals of the two steps. They must agree in all three directions.": (
            partial(by_steps, lambda one, two: sum(one) == sum(two))
        ),
        "It accepts steps that agree in any one direction. They must agree in all three.": (
            partial(by_steps, lambda one, two: any(map(int.__eq__, one, two)))
        ),
        "It ignores which way each step goes, so a bent line passes.": (
            partial(by_steps, lambda one, two: list(map(abs, one)) == list(map(abs, two)))
        ),
        "It answers False for every three squares.": lambda _: False,
        "It answers True for every three squares.": lambda _: True,
    }  # fmt: skip
    cases: list[Three] = list(combinations(cube.moves, 3))
    examine(attempt, cases, judge, slips, ask=lambda squares: attempt.call(cube, *squares))


def my_open_lines(attempt: Attempt) -> None:
    def total(score: Callable[[list[int]], int], board: Board, like: Board | None = None) -> int:
        marks = marks_of(board)
        return sum(score([marks[square - 1] for square in line]) for line in (like or board).lines)

    scores: dict[str, Callable[[list[int]], int]] = {
        "The sign is wrong. It is the lines open to CROSSES minus those open to NOUGHTS.": (
            lambda held: (CROSSES not in held) - (NOUGHTS not in held)
        ),
        "An empty line counts for CROSSES only. It is open to both, so it adds nothing.": (
            lambda held: 1 if NOUGHTS not in held else -(CROSSES not in held)
        ),
        "An empty line counts for NOUGHTS only. It is open to both, so it adds nothing.": (
            lambda held: -1 if CROSSES not in held else NOUGHTS not in held
        ),
        "The lines open to NOUGHTS are never taken away.": lambda held: NOUGHTS not in held,
        "The lines open to NOUGHTS are added, and should be taken away.": (
            lambda held: (NOUGHTS not in held) + (CROSSES not in held)
        ),
    }
    slips: list[tuple[str, Callable[[Board], Any]]]
    slips = [(cause, partial(total, score)) for cause, score in scores.items()]
    cause = "It scores for the player on turn. High is good for CROSSES, whoever is on turn."
    slips.append((cause, lambda board: board.turn * open_lines(board)))
    cause = "Its answers are those of using the flat board's eight lines on a cube too."
    slips.append(
        (cause, partial(total, lambda held: (-1 not in held) - (1 not in held), like=Board()))
    )
    boards = _some_of_each_shape()
    examine(attempt, boards, lambda board, answer: require_number(answer, open_lines(board)), slips)


def _some_of_each_shape() -> list[Board]:
    return unfinished([*every_position(), *some_cubes(), *chosen_for("evaluations")])


LookAhead = tuple[Board, int, str]  # With a depth, and the lesson's name for an evaluation.

_EVALUATIONS: dict[str, Callable[[Board], float]] = {
    "open_lines": open_lines,
    "outcome": outcome,
    "huge_lines": lambda board: 99999.5 * open_lines(board),
}


def my_look_ahead(attempt: Attempt) -> None:
    def ask(case: LookAhead) -> Any:
        board, depth, evaluation = case
        attempt.typed = f"{attempt.name}({shown(board)}, {depth}, {evaluation})"
        return attempt.call(board, board, depth, _EVALUATIONS[evaluation])

    def judge(case: LookAhead, answer: Any) -> None:
        board, depth, evaluation = case
        require_number(answer, minimax(board, depth, evaluate=_EVALUATIONS[evaluation]).value)

    def search(
        case: LookAhead,
        plies: Callable[[int], float] = lambda depth: depth,
        leaf: Callable[[Board, float], float] = lambda board, score: score,
        best: tuple[Any, Any] = (max, min),
    ) -> Any:
        def value(board: Board, depth: float) -> Any:
            if depth <= 0 or board.is_over:
                return leaf(board, _EVALUATIONS[case[2]](board))
            return best[board.turn == NOUGHTS](
                [value(board.play(m), depth - 1) for m in board.moves]
            )

        return value(case[0], plies(case[1]))

    wrong: dict[str, dict[str, Any]] = {
        "It looks one ply too far. At depth 0 it plays no move.": {"plies": lambda d: d + 1},
        "It looks one ply too few. At depth 1 it tries every move.": {"plies": lambda d: d - 1},
        "It searches to the end, as if depth never went down.": {"plies": lambda d: d and 9},
        "It searches to the end, whatever the depth.": {"plies": lambda _: 9},
        "A finished game is scored by its winner, not by evaluate, so a guess can beat a win.": {
            "leaf": lambda board, score: board.winner if board.is_over else score
        },
        "It scores with open_lines, whichever evaluation it is given.": {
            "leaf": lambda board, _: open_lines(board)
        },
        "It scores by board.winner, whichever evaluation it is given.": {
            "leaf": lambda board, _: board.winner
        },
    }
    wrong |= {cause: {"best": best} for cause, best in WRONG_CHOICES.items()}
    slips: Slips[LookAhead] = {cause: partial(search, **change) for cause, change in wrong.items()}
    flat = smallest_trees_first()
    probes = list(product(smallest_trees_first(5)[::29], range(4), _EVALUATIONS))
    cases = [*product(flat[::11], range(4), _EVALUATIONS), *product(flat, [2], ["open_lines"])]
    cases += product(flat[-300::60], [4, 5, 9], ["open_lines"])
    cases += product(some_cubes()[::25], range(3), _EVALUATIONS)
    cases.sort(key=lambda case: (case[0].cells.size, case[1], len(case[0].moves)))

    def truth(board: Board, ply: int) -> float:
        _, depth, evaluate = attempt.arguments
        return minimax(board, max(0, depth - ply), evaluate=evaluate).value

    def remark(ply: int) -> str:
        is_last = bool(ply == attempt.arguments[1])
        return " The depth has run out here, so the value is the evaluation's." * is_last

    explain = showing_tree(attempt, truth, remark)
    examine(attempt, cases, judge, slips, ask=ask, probes=probes, explain=explain)


def my_evaluation(attempt: Attempt) -> None:
    def scores(evaluate: Callable[[Board], Any], board: Board) -> list[Any]:
        return [evaluate(board.play(move)) for move in board.moves]

    def score(child: Board) -> Any:
        attempt.typed = ""
        if not is_number(answer := attempt.call(child, child)):
            raise Mistake("a number", wrong_kind(answer))
        return answer

    def ask(board: Board) -> list[Any]:
        return scores(score, board)

    def judge(board: Board, values: list[Any]) -> None:
        wins, blocks = wins_and_blocks(board)
        right = wins or (blocks if len(blocks) == 1 else list(board.moves))
        worth = dict(zip(board.moves, values, strict=True))
        chosen = (max if board.turn == CROSSES else min)(worth, key=worth.__getitem__)
        if chosen not in right:
            attempt.board = board
            attempt.typed = f"minimax({shown(board)}, 1, evaluate=my_evaluation).move"
            got = f"{chosen}, because you score the board after {chosen} as {worth[chosen]}"
            got += f", and the board after {right[0]} as {worth[right[0]]}"
            got += "; a tie goes to the first" * (worth[chosen] == worth[right[0]])
            cause = ""
            if wins and board.turn * worth[wins[0]] < 0:
                cause = "This win has the wrong sign. High is good for CROSSES, low for NOUGHTS."
            elif wins:
                cause = "A finished win must outscore every unfinished position."
            raise Mistake(f"{either(right)}, to {'win' if wins else 'block'}", cause, got)

    blind = "It does not notice that the player on turn can win at once, which is as good as won."
    slips = [(blind, partial(scores, open_lines))]
    for size in (1, 100, 1000, 10**4, 10**6, float("inf")):
        rest = (lambda _: 0) if size == 1 else open_lines
        slips.append((blind, partial(scores, partial(_won_or, size, rest))))
    boards = _some_of_each_shape()
    examine(attempt, boards, judge, slips, ask=ask, probes=boards[:4000:4], may_vary=True)

    # With one square left there is no choice to get wrong, but a deeper search needs the score.
    def judge_last_win(won: Board, answer: Any) -> None:
        draw = parse_board(_DRAWS[won.shape])
        if won.winner * answer <= won.winner * (level := score(draw)):
            attempt.board, attempt.arguments = won, (won,)
            side = "more" if won.winner == CROSSES else "less"
            expected = f"{side} than {level}, which is your score for the draw {shown(draw)}"
            raise Mistake(expected, "A line made on the last square is a win.", shown(answer))

    last = [board.play(*board.moves) for board in boards if len(board.moves) == 1]
    examine(attempt, [won for won in last if won.winner], judge_last_win, ask=score, may_vary=True)


def _won_or(size: float, otherwise: Callable[[Board], int], board: Board) -> float:
    return size * board.winner if board.winner else otherwise(board)
