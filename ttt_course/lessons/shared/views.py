"""The check of a view: what it puts on real widgets, which are never shown."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from ttt.board import Board
from ttt.inner.boards import describe, marks_of
from ttt.squares.marks import EMPTY, SYMBOLS
from ttt.validation import parse_board

from ...checking.attempt import Attempt, Mistake
from ...checking.judging import examine
from ...checking.values import shown
from .positions import every_position

State = tuple[Board, str]  # With its message.
_STALE = "What was shown before is still there. A view sets everything, every time."


def try_view(attempt: Attempt) -> None:
    import ipywidgets as widgets  # Only here, so that the console game does not wait for it.

    buttons, labels = [widgets.Button() for _ in range(9)], [widgets.Label(), widgets.Label()]
    for part in [*buttons, *labels]:
        for widget in (part, part.layout, part.style):
            widget.close()  # It still holds its values, but sends none to the browser.
    game = SimpleNamespace()

    def ask(states: tuple[State, ...]) -> None:
        for square, button in enumerate(buttons, 1):
            button.square, button.description, button.disabled = square, "", False
        labels[0].value = labels[1].value = ""
        steps = []
        for board, message in states:
            game.board, game.message, game.buttons = board, message, list(buttons)
            game.status, game.notice = labels
            steps += [f"game.board = {shown(board)}; game.message = {message!r}"]
            steps += [f"{attempt.name}(game)"]
            attempt.typed = "; ".join([*steps, "screen(game)"])
            attempt.call(board, game)

    def faults(board: Board, message: str) -> Iterator[tuple[str, str]]:
        """What was expected, and what is there."""
        if (game.board, game.message) != (board, message):
            yield "game.board and game.message left as they were", "a view that changes them"
        if [game.status, game.notice] != labels or game.buttons != buttons:
            yield "the same widgets, with a new .value or .description", "a widget replaced"
        for button, mark in zip(buttons, marks_of(board), strict=True):
            text, name = button.description.strip(), f"the button of square {button.square}"
            free = ("", ".", "-", "_", str(button.square))
            if text.upper() not in (free if mark == EMPTY else [SYMBOLS[mark]]):
                right = " " if mark == EMPTY else SYMBOLS[mark]
                yield f"{name} shows {right!r}", f"it shows {shown(button.description)}"
            if button.disabled and button.square in board.moves:
                yield f"{name} can be clicked", "it is disabled"
        for name, right in {"status": describe(board), "notice": message}.items():
            if (text := getattr(game, name).value).strip() != right:
                yield f"game.{name}.value is {right!r}", f"it is {shown(text)}"

    def judge(states: tuple[State, ...], _answer: Any) -> None:
        for expected, got in faults(*states[-1]):
            # By now every board has been shown rightly on fresh widgets.
            raise Mistake(expected, _STALE if len(states) > 1 else "", got)

    refusal = "Square 5 is taken."
    cases: list[tuple[State, ...]] = [
        ((board, refusal * (number % 2)),) for number, board in enumerate(every_position())
    ]
    ends = map(parse_board, ["XOX XOO OXX", "XOO XOX XXO", "OOO XX. ..X"])
    cases += [((end, refusal), (Board(), "")) for end in ends]
    examine(attempt, cases, judge, ask=ask, none_is_an_answer=True)
