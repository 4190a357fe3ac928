"""Checks for the lesson on a game of your own."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

from ttt.board import Board
from ttt.errors import is_whole_number
from ttt.machines.threats import winning_squares
from ttt.squares.marks import NAMES
from ttt.textbook import TextbookTree

from ..checking.attempt import Attempt, Mistake
from ..checking.frames import names_in
from ..checking.judging import AnyOf, Slips, examine, require_move
from ..checking.values import either, shown
from .shared.chosen import ConnectFour as ConnectFour  # Pickled reports look for it here.
from .shared.chosen import chosen_for
from .shared.heaps import try_heaps
from .shared.members import try_step
from .shared.rounds import try_rounds
from .shared.selecting import WRONG_RULES, Choice, Node, best_places, scores

# A move is refused only if its true average is a third or more below the best. By Hoeffding's
# inequality, a right answer prefers one such move with a chance of under exp(-1000 / 9 / 4), 1e-12.
_PLAYOUTS, _CLEAR_GAP = 1000, 1 / 3


def MyPurse(attempt: Attempt) -> None:  # noqa: N802
    def members(coins: int) -> dict[str, Any]:
        return {"coins": coins, "is_empty": coins == 0}

    cases = [(coins, count) for coins in (5, 2, 1, 20) for count in range(1, coins + 1)]
    for coins, count in attempt.each(cases):
        typed, step = f"{attempt.name}({coins})", ("spend", count)
        try_step(attempt, (coins,), typed, step, members(coins), members(coins - count))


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
    attempt.if_slow = "A million stones are too many to search, but who wins has a pattern."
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

    def ask(case: tuple[Board, int]) -> Any:
        attempt.typed = f"{attempt.name}({positions.get(case[0], 'Board()')}, {case[1]})"
        return attempt.call(case[0], *case)

    boards = list(positions := chosen_for("sampler"))
    cases = [(boards[0], 1), *[(board, _PLAYOUTS) for board in boards], (Board(), 2)]
    slips = [(cause, partial(by_score, score)) for cause, score in _SAMPLER_SLIPS.items()]
    examine(attempt, cases, judge, slips, ask=ask, probes=cases[1:-1], may_vary=True)
    code = getattr(attempt.function, "__code__", None)
    if code and code.co_argcount > 1 and (name := code.co_varnames[1]) not in names_in(code):
        expected = "a choice made from 2 playouts after each move"
        raise Mistake(
            expected, f"The function never uses its argument {name}.", shown(attempt.answer)
        )


@cache
def _average(board: Board) -> float:
    """What random playouts average in the long run."""
    if board.is_over:
        return board.winner
    return sum(_average(board.play(move)) for move in board.moves) / len(board.moves)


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


def my_promising(attempt: Attempt) -> None:
    def ask(choice: Choice) -> Any:
        """The place of the child that was returned. Anything else is returned in a list."""
        node = Node(TextbookTree([0] * len(choice.children), choice.turn), None)
        node.visits, node.untried = choice.visits, []
        for move, (visits, total) in enumerate(choice.children, 1):
            node.children.append(child := Node(node.position.play(move), move))
            child.visits, child.total = visits, total
            node.total += total
        children, before = list(node.children), repr([node, *node.children])
        attempt.typed = f"{attempt.name}(node_with({NAMES[choice.turn]}, {list(choice.children)}))"
        answer = attempt.call(None, node)
        if repr([node, *children]) != before or set(node.children) != set(children):
            raise Mistake("the tree left as it was", got="a change to its nodes")
        return next((n for n, child in enumerate(children) if child is answer), [answer])

    def judge(choice: Choice, place: Any) -> None:
        if place not in best_places(choice):
            moves = either([place + 1 for place in best_places(choice)])
            each = ", ".join(f"{score:.2f}" for score in scores(choice))
            is_no_child = isinstance(place, list) and place[0] is not None
            cause = (
                "What came back is no child. A child is a Node, and not its move or score."
                * is_no_child
            )
            raise Mistake(f"the child of move {moves} (the scores are {each})", cause)

    records = [(1, 1), (1, -1), (1, 0), (2, 1), (4, -2), (4, 3), (10, 0), (10, -9), (40, 12)]
    families = [*product(records, repeat=2), *product(records[1::2], repeat=3), ((3, 1),)]
    families += [((300, 300 * s), (n, -n * s), (200, 0)) for s in (1, -1) for n in (1, 2, 3, 5, 8)]
    cases = [
        Choice(turn, 1 + sum(visits for visits, _ in family), family)
        for family, turn in product(families, NAMES)
    ]
    slips: Slips[Choice] = {
        cause: partial(lambda rule, choice: AnyOf(best_places(choice, rule)), rule)
        for cause, rule in WRONG_RULES.items()
    }
    examine(attempt, cases, judge, slips, ask=ask, may_vary=True)


def my_round(attempt: Attempt) -> None:
    try_rounds(attempt)


def my_champion(attempt: Attempt) -> None:
    def ask(board: Board) -> Any:
        attempt.typed = f"{attempt.name}({positions[board]})"
        return attempt.call(board, board)

    def judge(board: Board, answer: Any) -> None:
        wins, safe = _wins(board), _safe(board)
        why = "to win" if wins else "any other move lets the opponent win at once"
        right = wins or safe or board.moves
        if is_whole_number(answer) and answer not in board.moves:
            raise Mistake(either(right), "That is not one of the squares in board.moves.")
        if len(right) == len(board.moves):
            why = "any legal move" if wins or safe else "every move loses, but one must be played"
        require_move(answer, right, why)

    slips: Slips[Board] = {
        "It blocks when it could win.": (
            lambda b: AnyOf(_blocks(b) or _wins(b) or _safe(b) or b.moves)
        ),
        "It wins and blocks, but may play just below a square on which the opponent wins.": (
            lambda board: AnyOf(_wins(board) or _blocks(board) or board.moves)
        ),
        "It takes its wins, but stops the opponent's only by chance.": (
            lambda board: AnyOf(_wins(board) or board.moves)
        ),
    }
    boards = list(positions := chosen_for("champion"))
    examine(attempt, boards, judge, slips, ask=ask, probes=boards[::6], may_vary=True)


def _wins(board: Board) -> list[int]:
    return [square for square in winning_squares(board, board.turn) if square in board.moves]


def _blocks(board: Board) -> list[int]:
    return [square for square in winning_squares(board, -board.turn) if square in board.moves]


def _safe(board: Board) -> list[int]:
    """The moves that leave no threat open, and open none in the square above."""
    threats, blocks, columns = winning_squares(board, -board.turn), _blocks(board), board.shape[1]
    return [
        move for move in board.moves if blocks in ([], [move]) and move - columns not in threats
    ]
