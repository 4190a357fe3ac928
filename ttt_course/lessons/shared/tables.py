"""The check of a minimax that keeps a table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ttt.board import Board
from ttt.tracing import Visit, trace
from ttt.tree import nodes_of

from ...checking.attempt import Attempt, Mistake
from ...checking.judging import examine, require_number
from ...checking.values import shown
from .positions import smallest_trees_first, true_value
from .searches import Search, value_slips

Key = Callable[[Board], str]
Case = tuple[Board, Key]


def try_table(attempt: Attempt) -> None:
    def call(case: Case, table: dict[Any, Any], through: Any = None, before: str = "") -> Any:
        board, key = case
        given = "table" if before else "{}"
        attempt.typed = f"{before}{attempt.name}({shown(board)}, {key.__name__}, {given})"
        return attempt.call(board, board, key, table, through=through)

    def judge_value(case: Case, answer: Any) -> None:
        require_number(answer, true_value(case[0]))

    def searched(case: Case) -> tuple[list[Board], dict[Any, Any]]:
        """Each position from which a move was played, as often as it was come to; and the table."""
        table: dict[Any, Any] = {}
        record: Visit = call(case, table, partial(trace, attempt.function))
        return [node.board for node in nodes_of(record) if node.first_child], table

    def judge_table(case: Case, found: tuple[list[Board], dict[Any, Any]]) -> None:
        (root, key), (boards, table), seen = case, found, set()
        for board in [root, *boards] if not root.is_over else ():
            if key(board) not in table:
                cause = "" if table else "The table that it was given is still empty."
                if board in table:
                    cause = "The board itself is used as the key, and not key(board)."
                expected = f"a table that ends up with the key of {shown(board)} in it"
                raise Mistake(expected, cause, "the right value, but no such key was stored")
        for board in boards:
            if board in seen:
                got = f"the right value, but it searched {shown(board)} more than once"
                raise Mistake(
                    "one search of each position, and after that a look in the table", got=got
                )
            seen.add(board)

    every = smallest_trees_first()
    small: list[Case] = [(board, str) for board in smallest_trees_first(4)]
    slips = {
        cause: partial(lambda search, case: search.run(case[0])[0], search)
        for cause, search in value_slips(Search(cuts=()), recurses=True).items()
        if 0 not in search.start  # Looking only one move ahead can give the same answers.
    }
    examine(attempt, small, judge_value, slips, ask=lambda case: call(case, {}))
    some = [*every[: len(small) : 10], *every[len(small) :: 60], Board()]
    cases: list[Case] = [(board, key) for board in some for key in (str, repr)]
    examine(attempt, cases[:-1], judge_table, ask=searched, may_vary=True)

    # A player keeps one table for the whole game.
    kept: dict[Any, Any] = {}
    judge_value((Board(), str), call((Board(), str), kept))
    before = f"table = {{}}; {attempt.name}(Board(), str, table); "
    examine(
        attempt, [(b, str) for b in every], judge_value, ask=lambda c: call(c, kept, None, before)
    )
