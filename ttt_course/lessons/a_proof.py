"""Checks for the lesson on a proof."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import product
from math import inf, perm, prod
from typing import Any

from ttt.board import Board
from ttt.squares.marks import CROSSES, NOUGHTS
from ttt.textbook import TextbookTree
from ttt.validation import parse_board

from ..checking.attempt import Attempt, Mistake
from ..checking.judging import AnyOf, Slips, examine, require_number
from ..checking.values import as_squares, shown
from .shared.positions import smallest_trees_first, true_value

Book = dict[Board, Any]


def my_strategy_size(attempt: Attempt) -> None:
    def size(case: tuple[int, int], first: int = 1) -> int:
        return prod(case[0] - ply for ply in range(first, case[1], 2))

    slips: Slips[tuple[int, int]] = {
        "It counts the whole tree, with every move for CROSSES too.": lambda case: perm(*case),
        "It branches at the plies of CROSSES, and not those of NOUGHTS.": lambda case: size(
            case, 0
        ),
    }
    cases = [*product((9, 8, 27), range(6)), (64, 11), (64, 12)]
    examine(
        attempt,
        cases,
        lambda case, answer: require_number(answer, size(case)),
        slips,
        ask=lambda case: attempt.call(None, *case),
    )


def _best_book(board: Board) -> Book:
    """Best play for CROSSES from here, in the positions that it can meet and no others."""
    book, moves = {}, list(board.moves)
    if moves and board.turn == CROSSES:
        book[board] = max(moves, key=lambda move: true_value(board.play(move)))
        moves = [book[board]]
    for move in moves:
        book |= _best_book(board.play(move))
    return book


def _books() -> Iterator[tuple[Board, Book]]:
    """Sound books, hopeless ones, and sound ones with each entry in turn missing or illegal."""
    boards = smallest_trees_first(5)
    for board in [*boards[::23], parse_board("XO. ... ..."), parse_board("... .X. ...")]:
        yield board, (book := _best_book(board))
        if true_value(board) == CROSSES and len(board.moves) < 6:
            for position in book:
                yield board, {other: book[other] for other in book if other != position}
                yield board, book | {position: min(set(range(1, 10)) - set(position.moves))}
                for move in position.moves:  # Another legal move, with best play after it.
                    yield board, book | {position: move} | _best_book(position.play(move))


def _flaws(board: Board, book: Book) -> Iterator[list[int]]:
    moves = board.moves
    if board.turn == CROSSES:
        moves = tuple(move for move in moves if move == book.get(board))
    if not moves and board.winner != CROSSES:
        yield []
    for move in moves:
        yield from ([move, *rest] for rest in _flaws(board.play(move), book))


def my_flaw(attempt: Attempt) -> None:
    def ask(case: tuple[Board, Book]) -> Any:
        board, book = case
        entries = ", ".join(f"{shown(position)}: {move}" for position, move in book.items())
        attempt.typed = f"{attempt.name}({shown(board)}, {{{entries}}}.get)"
        return attempt.call(board, board, dict(book).get)

    def judge(case: tuple[Board, Book], answer: Any) -> None:
        flaws = list(_flaws(*case))
        if not flaws and answer is not None:
            raise Mistake("None, since CROSSES wins every game")
        if flaws and not (isinstance(answer, list | tuple) and as_squares(answer) in flaws):
            end = reduce(Board.play, flaws[0], case[0])
            how = "NOUGHTS has won" if end.winner else "the game is drawn"
            how = how if end.is_over else "the player gives no legal move"
            example = "for example " * (len(flaws) > 1)
            raise Mistake(f"{example}{flaws[0]}, after which {how}")

    def undrawn(case: tuple[Board, Book]) -> AnyOf:
        ends = ((flaw, reduce(Board.play, flaw, case[0])) for flaw in _flaws(*case))
        return AnyOf([flaw for flaw, end in ends if end.winner or not end.is_over] or [None])

    slips: Slips[tuple[Board, Book]] = {
        "It reports a flaw only in the very position that it is given. [] is a flaw too, though "
        "an if takes it for False.": lambda case: [] if [] in _flaws(*case) else None,
        "It passes a drawn game. CROSSES must win.": undrawn,
    }
    cases = sorted(_books(), key=lambda case: (len(case[0].moves), len(case[1])))
    examine(attempt, cases, judge, slips, ask=ask, none_is_an_answer=True, may_vary=True)


def _proof_number(
    tree: Any,
    ours: Callable[[list[float]], float] = min,
    theirs: Callable[[list[float]], float] = sum,
    leaves: tuple[float, float, float] = (1, 0, inf),  # By the leaf's value: 0, 1 and -1.
) -> float:
    if tree.is_over:
        return leaves[tree.winner]
    below = [_proof_number(tree.play(move), ours, theirs, leaves) for move in tree.moves]
    return (ours if tree.turn == CROSSES else theirs)(below)


def my_proof_number(attempt: Attempt) -> None:
    low: list[Any] = [0, 1, -1]
    pairs = [list(leaves) for size in (2, 1, 3) for leaves in product(low, repeat=size)]
    branches = [*low, [0, 0], [0, 1], [-1, 0], [0, 0, 0], [[0, 0], [0, 0, 0]], [[0, [0, 0]], -1]]
    shapes = [*low, *pairs, *map(list, product(branches, repeat=2)), [[0] * 1200, [[0] * 3] * 2]]
    cases = [TextbookTree(shape, first) for shape in shapes for first in (CROSSES, NOUGHTS)]
    slips: Slips[Any] = {
        "It adds up for CROSSES and takes the smallest for NOUGHTS: the wrong way round.": (
            partial(_proof_number, ours=sum, theirs=min)
        ),
        "It takes the largest for NOUGHTS. Every move must be beaten, so the work adds up.": (
            partial(_proof_number, theirs=max)
        ),
        "It takes the largest for CROSSES, who needs only the cheapest move.": (
            partial(_proof_number, ours=max)
        ),
        "It gives a leaf its winner, and not the number from the table.": (
            partial(_proof_number, leaves=(0, 1, -1))
        ),
    }
    examine(
        attempt,
        cases,
        lambda tree, answer: require_number(answer, _proof_number(tree)),
        slips,
        ask=partial(attempt.call, None),
    )
