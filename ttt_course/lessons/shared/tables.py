"""The check of a minimax that keeps a table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ttt.board import Board
from ttt.tracing import trace
from ttt.tree import nodes_of

from ...checking.attempt import Attempt, Mistake
from ...checking.judging import examine, require_number
from ...checking.values import shown
from .mistakes import showing_tree
from .positions import smallest_trees_first, true_value
from .searches import Search, value_slips

Key = Callable[[Board], str]
Case = tuple[Board, Key]


def try_table(attempt: Attempt) -> None:
    def value(case: Case) -> Any:
        board, key_of = case
        attempt.typed = f"{attempt.name}({shown(board)}, {key_of.__name__}, {{}})"
        table: dict[Any, Any] = {}
        answer = attempt.call(board, board, key_of, table)
        if key_of in table:
            cause = "The key function itself is stored as a key, so all boards share one entry."
            raise Mistake("a key for each board", cause, got=f"the table {shown(table)}")
        return answer

    def judge_value(case: Case, answer: Any) -> None:
        require_number(answer, true_value(case[0]))

    def searched(case: Case) -> tuple[list[Board], dict[Any, Any]]:
        """Each position from which a move was played, as often as it was come to; and the table."""
        board, key_of = case
        attempt.typed = (
            f"table = {{}}; {attempt.name}({shown(board)}, {key_of.__name__}, table); table"
        )
        table: dict[Any, Any] = {}
        record = attempt.call(board, board, key_of, table, through=partial(trace, attempt.function))
        return [node.board for node in nodes_of(record) if node.first_child], table

    def judge_table(case: Case, found: tuple[list[Board], dict[Any, Any]]) -> None:
        (root, key_of), (boards, table), seen = case, found, set()
        for board in [root, *boards] if not root.is_over else ():
            if key_of(board) not in table:
                expected = f"a table that ends up with the key of {shown(board)} in it"
                got = "the right value, but no such key was stored"
                raise Mistake(expected, _why_missing(board, case, table), got)
        for board in boards:
            if board in seen:
                expected = "one search of each position, and after that a look in the table"
                got = f"the right value, but it searched {shown(board)} more than once"
                raise Mistake(expected, got=got)
            seen.add(board)

    every = smallest_trees_first()
    small: list[Case] = [(board, str) for board in smallest_trees_first(3)]
    slips = {
        cause: partial(lambda search, case: search.run(case[0])[0], search)
        for cause, search in value_slips(Search(cuts=()), recurses=True).items()
        if 0 not in search.start  # Looking only one move ahead can give the same answers.
    }
    explain = showing_tree(attempt, lambda board, _: true_value(board))
    examine(attempt, small, judge_value, slips, ask=value, explain=explain)
    some = [*every[: len(small) : 20], *every[len(small) :: 80]]
    cases: list[Case] = [(board, key_of) for board in some for key_of in (str, repr)]
    examine(attempt, [*cases, (Board().play(1), str)], judge_table, ask=searched, may_vary=True)

    # A value that was stored is first looked up three plies down, and matters from five moves.
    larger: list[Case] = [(board, str) for board in every[::12] if len(board.moves) == 5]
    examine(attempt, larger, judge_value, ask=value, explain=explain)

    # A player keeps one table for the whole game.
    def again(case: Case) -> Any:
        first = f"table = {{}}; {attempt.name}(Board(), str, table)"
        attempt.typed = f"{first}; {attempt.name}({shown(case[0])}, str, table)"
        return attempt.call(case[0], *case, kept)

    kept: dict[Any, Any] = {}
    examine(attempt, [(board, str) for board in [Board(), *every]], judge_value, ask=again)


def _why_missing(board: Board, case: Case, table: dict[Any, Any]) -> str:
    root, key_of = case
    if not table:
        return "The table that it was given is still empty."
    if board in table or str(board) in table:
        own = "the board itself" if board in table else "str(board)"
        return f"It stores under {own}, and not under what the key function gives."
    if list(table) == [key_of(root)]:
        return "Only the first position is in the table, and none of those below it."
    return ""
