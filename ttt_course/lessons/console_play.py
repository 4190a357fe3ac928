"""Checks for the console lesson. Each my_ function tries the student's function of that name."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from ttt.board import Board
from ttt.errors import InvalidMove
from ttt.squares.marks import CROSSES, EMPTY, NAMES, NO_WINNER, NOUGHTS
from ttt.squares.storage import marks_of
from ttt.squares.text import label
from ttt.validation import parse_board, parse_move

from ..checking.attempt import Attempt, Mistake
from ..checking.judging import AnyOf, Slips, examine, require_move, require_number
from ..checking.values import is_move, shown, shown_player
from .shared.positions import every_position, unfinished

Lines = Sequence[tuple[int, ...]]


def my_display(attempt: Attempt) -> None:
    def ask(board: Board) -> list[str]:
        """The marks and digits on each line. Colours, headings and rulings are passed over."""
        attempt.call_on_cells(board)
        text = re.sub(r"\x1b\[[\d;]*m", "", attempt.printed.getvalue()).upper()
        lines = [line for line in text.splitlines() if not re.search("[A-NP-WYZ]", line)]
        return [row for line in lines if (row := "".join(re.findall(r"[XO\d]", line)))]

    def judge(board: Board, rows: list[str]) -> None:
        if rows != _rows(board):
            expected = "\n".join(map(" ".join, _rows(board)))
            if attempt.printed.getvalue().strip():
                raise Mistake(expected, got="the printout below")
            cause = "" if attempt.answer is None else "It returns a value, and should print it."
            got = f"no printout, and the value {shown(attempt.answer)}"
            raise Mistake(expected, cause, got)

    def labelled(write: Callable[[int, int], str]) -> Callable[[Board], list[str]]:
        return partial(_rows, write=write)

    slips: Slips[Board] = {
        "A free square should show its number, and yours show none.": labelled(
            lambda square, mark: label(square, mark) if mark else ""
        ),
        "The numbers of the free squares start at 1, and yours start at 0.": labelled(
            lambda square, mark: label(square - 1, mark)
        ),
        "It prints the numbers in cells. 1 is X, -1 is O, and 0 is shown as the square's number.": (
            labelled(lambda _, mark: str(abs(mark)))
        ),
        "X and O are swapped. CROSSES is 1 and NOUGHTS is -1.": labelled(
            lambda square, mark: label(square, -mark)
        ),
        "NOUGHTS is shown as the digit 0, and not the letter O.": labelled(
            lambda square, mark: label(square, mark).replace("O", "0")
        ),
        "The count of squares moves on only at free ones. A taken square has a number too.": (
            lambda b: _rows(b, lambda s, mark: label(marks_of(b)[:s].count(EMPTY), mark))
        ),
        'Each square has its own line. print(..., end=" ") stays on the same line.': (
            lambda board: list("".join(_rows(board)))
        ),
        "All the squares are on one line. A print() with nothing in it ends a line.": (
            lambda board: ["".join(_rows(board))]
        ),
        "Rows and columns are swapped: it is cells[row, column].": (
            lambda b: AnyOf([
                ["".join(column) for column in zip(*_rows(b), strict=True)],
                _rows(b, lambda square, _: label(square, b.cells.T.flat[square - 1])),
            ])
        ),
    }  # fmt: skip
    examine(attempt, every_position(), judge, slips, ask=ask, none_is_an_answer=True)


def _rows(board: Board, write: Callable[[int, int], str] = label) -> list[str]:
    labels = [write(square, mark) for square, mark in enumerate(marks_of(board), 1)]
    return [row for start in (0, 3, 6) if (row := "".join(labels[start : start + 3]))]


def my_winner(attempt: Attempt) -> None:
    def judge(board: Board, answer: Any) -> None:
        require_number(answer, board.winner, shown_player(board.winner))

    examine(attempt, every_position(), judge, _winner_slips(), ask=attempt.call_on_cells)


def _winner_slips() -> Iterator[tuple[str, Callable[[Board], Any]]]:
    def by_table(lines: Lines, board: Board) -> AnyOf:
        marks = marks_of(board)
        totals = [sum(marks[square - 1] for square in line) for line in lines]
        return AnyOf([player for player in NAMES if 3 * player in totals] or [NO_WINNER])

    def stops_at_an_empty_line(board: Board) -> AnyOf:
        marks = marks_of(board)
        has_one = any(not any(marks[square - 1] for square in line) for line in board.lines)
        return AnyOf([board.winner, NO_WINNER][: 1 + has_one])

    yield "It answers NO_WINNER for every board.", lambda _: NO_WINNER
    yield "It finds each line, but names the other player.", lambda board: -board.winner
    yield "It finds each line, but always names CROSSES.", lambda board: abs(board.winner)
    yield "Only CROSSES is found. A line of NOUGHTS adds up to -3.", lambda b: max(b.winner, 0)
    yield "Only NOUGHTS is found. A line of CROSSES adds up to 3.", lambda b: min(b.winner, 0)
    yield "It returns a line's total, and not its player.", lambda board: 3 * board.winner
    yield (
        "It answers NO_WINNER for every full board, but the last square can make a line.",
        lambda board: board.winner if EMPTY in marks_of(board) else NO_WINNER,
    )
    lines = Board().lines
    steps = {"rows": (1,), "columns": (3,), "diagonals": (2, 4)}
    kinds = {
        tuple(line for line in lines if line[1] - line[0] in steps[kind]): kind for kind in steps
    }
    for size in range(1, len(lines)):
        for found in combinations(lines, size):
            missed = tuple(line for line in lines if line not in found)
            verb, named = ("finds only", found) if size < 4 else ("never finds", missed)
            names = f"the {kinds[named]}" if named in kinds else " or ".join(map(str, named))
            yield f"It {verb} {names}.", partial(by_table, found)
    for line in lines:
        others = [other for other in lines if other != line]
        for typo in combinations(range(1, 10), 3):
            if typo not in lines and len(set(typo) & set(line)) == 2:
                cause = f"It takes squares {typo} for a line, in place of {line}."
                yield cause, partial(by_table, [*others, typo])
    cause = "It misses wins only when another line is empty. Three empty squares are equal too."
    yield cause, stops_at_an_empty_line


Typed = tuple[Board, str]

_NOT_MOVES = ["", "six", "0", "10", "-1", "12", "6.5", "5.0", "6.0", "2 3", "2+4", "6x", " "]
_NOT_MOVES += ["-5", "99", "inf", "nan", "6e0", "³", "½", "--5", "5-", "5+"]
# Each may be refused or read as 5, but some pass a test for digits and then make int() raise.
_ODD_FIVES = ["+5", "++5", "+ 5", "05", "5.", "5,", "5_", "'5'", "(5)", "5\n", "\x1f5", "５", "五"]


def my_move(attempt: Attempt) -> None:
    def judge(case: Typed, answer: Any) -> None:
        if case[1] in _ODD_FIVES:
            if answer is not None and not is_move(answer, [5]):
                raise Mistake("None or 5")
            return
        try:
            square = parse_move(case[1], case[0])
        except InvalidMove as reason:
            if answer is not None:
                is_refusal = isinstance(answer, bool | str) and answer != case[1]
                cause = f"It refuses with {shown(answer)}, and not None." if is_refusal else ""
                raise Mistake(f"None. {str(reason).split('. ')[0]}.", cause) from None
        else:
            if answer is None and attempt.printed.getvalue().strip() == str(square):
                raise Mistake(square, "It prints the square, but printing is not returning.")
            require_move(answer, [square])

    def ask(case: Typed) -> Any:
        return attempt.call_on_cells(*case)

    digits, middle_game = list("512346789"), parse_board("XO. .X. ..O")
    cases = [(Board(), text) for text in digits + _NOT_MOVES]
    cases += [(middle_game, text) for text in [*digits, " 6", "6 ", *_NOT_MOVES]]
    cases += [(board, text) for board in unfinished(every_position()) for text in digits]
    slips = [(cause, partial(_move, **change)) for cause, change in _MOVE_SLIPS.items()]
    slips += [(_FLOAT, partial(_move, read=lambda text: int(float(text.replace("inf", "")))))]
    odd = [(Board(), text) for text in _ODD_FIVES]
    examine(attempt, cases + odd, judge, slips, ask=ask, probes=cases, none_is_an_answer=True)


def _move(
    case: Typed,
    read: Callable[[str], int] = int,
    allowed: range = range(1, 10),
    look: Callable[[Any, int], bool] = lambda cells, n: cells[divmod(n - 1, 3)] != EMPTY,
    plus: int = 0,
) -> int | None:
    """The model answer, with the parts that can go wrong open to change."""
    try:
        square = read(case[1])
    except ValueError:
        return None
    return square + plus if square in allowed and not look(case[0].cells, square) else None


_FLOAT = "It accepts text that float() can read, which is more than whole numbers."
_MOVE_SLIPS: dict[str, dict[str, Any]] = {
    "It returns None for every text, even a legal move.": {"allowed": range(0)},
    "It refuses 9, which is on the board.": {"allowed": range(1, 9)},
    "It refuses 1, which is on the board.": {"allowed": range(2, 10)},
    "It lets 0 through. As an index that becomes -1, the last square.": {"allowed": range(10)},
    "It lets 10 through, which is off the board.": {"allowed": range(1, 11)},
    "Nothing stops numbers below 1. Python accepts -1 as an index.": {"allowed": range(-99, 10)},
    "Nothing refuses numbers below 1 or above 9.": {"allowed": range(-99, 999)},
    "It looks in the array before anything has refused numbers above 9.": {
        "allowed": range(1, 999)
    },
    "It never finds that a square is taken.": {"look": lambda cells, n: False},
    "It takes a square of NOUGHTS for a free one.": {"look": lambda c, n: c.flat[n - 1] == CROSSES},
    "It takes a square of CROSSES for a free one.": {"look": lambda c, n: c.flat[n - 1] == NOUGHTS},
    "Rows and columns are swapped: it is cells[row, column].": {
        "look": lambda c, n: c.T.flat[n - 1]
    },
    "It looks one square too far. Squares count from 1, arrays from 0.": {
        "look": lambda c, n: c.flat[n]
    },
    "It returns an index. Squares count from 1.": {"plus": -1},
    _FLOAT: {"read": lambda text: int(float(text))},
}
