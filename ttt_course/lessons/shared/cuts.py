"""Watching a student's alpha-beta go down the tree, to see whether it makes every cut.

Moves that are played tell us little, since a search may look ahead to choose their order.
So we watch calls: the search goes down when a recursive function is called on a child.
"""

from collections.abc import Callable, Iterator
from itertools import count
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ttt.board import Board
from ttt.squares.marks import CROSSES, EMPTY, NAMES
from ttt.squares.storage import marks_of, with_marks
from ttt.squares.subclasses import added_state

from ...checking.frames import arguments_of, is_students, watching_calls
from ...checking.values import shown
from .positions import true_value

_trials = count()


class _Unseen(Board):
    """A board that no cache has met, so that the search of it is really made."""

    __slots__ = ("trial",)
    trial: int

    def __hash__(self) -> int:
        return hash((self.trial, super().__hash__()))


class Call(NamedTuple):
    """A call of a function that was given a board, and the calls like it that it led to."""

    code: CodeType
    caller: CodeType | None
    marks: list[int]
    numbers: list[float]  # Its other arguments, such as the bounds.
    inner: list["Call"]


class Watcher:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.has_searched = False  # Whether the latest call played a move, or recursed on anything.
        self._recursive: set[CodeType] = set()
        self._root = Call(Watcher.search.__code__, None, [], [], [])

    def search(self, board: Board, *window: float) -> Any:
        """Call the student's function, and keep a record of its calls."""
        unseen: Any = with_marks(_Unseen(board.shape, board.in_a_row), board.cells, board.turn)
        unseen.trial = next(_trials)
        self._root = Call(self._root.code, None, marks_of(board), [], [])
        stack: list[tuple[FrameType | None, Call]] = [(None, self._root)]
        self.has_searched = False

        def note(frame: FrameType, event: str, _detail: object) -> None:
            if event == "call" and not self.has_searched:
                self.has_searched = frame.f_code.co_name == "play" or _is_recursion(frame)
            if event == "call" and frame.f_globals.get("__name__") not in _PLUMBING:
                given = arguments_of(frame)
                if boards := [one for one in given if isinstance(one, Board)]:
                    caller = frame.f_back.f_code if frame.f_back else None
                    numbers = [one for one in given if isinstance(one, int | float)]
                    call = Call(frame.f_code, caller, marks_of(boards[0]), numbers, [])
                    if any(c.code is call.code and c.marks != call.marks for _, c in stack):
                        self._recursive.add(call.code)
                    stack[-1][1].inner.append(call)
                    stack.append((frame, call))
            elif event == "return" and frame is stack[-1][0]:
                stack.pop()

        with watching_calls(note):
            return self._function(unseen, *window)

    def nodes(self, call: Call | None = None) -> int:
        """How many nodes the latest search went down to."""
        return 1 + sum(self.nodes(child) for _, child in self._descents(call or self._root))

    def missed_cut(
        self, board: Board, alpha: float, beta: float, call: Call | None = None, path: str = ""
    ) -> str:
        """Replay the latest search in its own order, and describe the first needless search."""
        last, numbers = None, None
        where = f"After {path[2:]}" if path else "On this board"
        for move, child in self._descents(call or self._root):
            if alpha >= beta and move != last:
                return (
                    f"a cut is missed. {where}, {NAMES[board.turn]} tries {last}, which leaves "
                    f"alpha = {shown(alpha)} and beta = {shown(beta)}. Yours goes on to {move}."
                )
            if (move, child.numbers) == (last, numbers):
                return f"work is repeated. {where}, move {move} is searched twice."
            if move != last:
                window = alpha, beta  # A move may be searched again, with other bounds.
            if missed := self.missed_cut(board.play(move), *window, child, f"{path}, {move}"):
                return missed
            value, last, numbers = true_value(board.play(move)), move, child.numbers
            if board.turn == CROSSES:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
        return ""

    def _descents(self, call: Call) -> list[tuple[int, Call]]:
        """A look-ahead may be recursive too, but it comes before the search that it guides."""
        found = list(self._on_children(call, call.marks))
        last = found[-1][1] if found else call
        return [(m, c) for m, c in found if c.code is last.code and c.caller is last.caller]

    def _on_children(self, call: Call, marks: list[int]) -> Iterator[tuple[int, Call]]:
        for inner in call.inner:
            new = [s for s in range(1, 10) if inner.marks[s - 1 : s] != marks[s - 1 : s]]
            if not new or inner.code not in self._recursive:
                yield from self._on_children(inner, marks)
            elif len(new) == 1 and marks[new[0] - 1] == EMPTY:
                yield new[0], inner


def _is_recursion(frame: FrameType) -> bool:
    callers = (caller.f_code for caller, _ in walk_stack(frame.f_back))
    return is_students(frame) and frame.f_code in callers


_PLUMBING = {Board.__module__, marks_of.__module__, added_state.__module__, __name__}
