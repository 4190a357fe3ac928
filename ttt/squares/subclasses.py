"""What a subclass of Board has changed or added, and what must be done about each."""

from collections.abc import Callable
from functools import cached_property, wraps
from inspect import getmembers, ismemberdescriptor
from threading import get_ident
from typing import Any

Member = Callable[[Any], Any]

_RULES = ("turn", "moves", "play", "is_over", "winner", "lines")
_being_asked: set[tuple[int, Member, int]] = set()  # By which thread, and of which board.


def same_rules(kind: type, other: type) -> bool:
    """Whether two classes share all the members that decide how a game goes."""
    return kind is other or all(getattr(kind, name) is getattr(other, name) for name in _RULES)


def adopt(kind: Any, base: type) -> None:
    """Let a subclass's `winner` and `moves` ask the board anything, though all depends on them.

    `winner` may well begin with `if self.is_over`, and is_over asks for the winner. A question
    that comes round again in that way gets the answer of the base class.
    """
    kind._is_subclass = True
    kind._added_slots = [n for n, _ in getmembers(kind, ismemberdescriptor) if n not in dir(base)]
    for name in ("winner", "moves"):
        owner = next(parent for parent in kind.__mro__ if name in vars(parent))
        if owner is not kind and issubclass(owner, base):
            continue  # It is the base's own, or was dealt with when its class was made.
        rule, usual = vars(owner)[name], getattr(base, name).fget
        if isinstance(rule, property) and rule.fget:
            setattr(kind, name, rule.getter(_guarded(rule.fget, usual, name == "moves")))
        elif isinstance(rule, cached_property):
            rule.func = _guarded(rule.func, usual, False)


def _guarded(rule: Member, usual: Member, may_keep: bool) -> Member:
    @wraps(rule)
    def ask(board: Any) -> Any:
        # While a rule is running, answers are provisional. An attribute may be set at any moment.
        keeps = may_keep and not (
            _being_asked or board._added_slots or getattr(board, "__dict__", None)
        )
        if keeps and rule in board._remembered:
            return board._remembered[rule][:]
        question = (get_ident(), rule, id(board))
        if question in _being_asked:
            return usual(board)
        try:
            _being_asked.add(question)
            answer = rule(board)
            if keeps and type(answer) in (list, tuple):
                board._remembered[rule] = answer[:]
            elif hasattr(answer, "__next__"):  # It would ask its questions later, unwatched.
                return iter(list(answer))
            return answer
        finally:
            _being_asked.discard(question)

    return ask


def forbids(board: Any, square: int, base: Any) -> bool:
    """Whether a subclass's own `moves`, or its own `is_over`, rules out a free square."""
    return square not in board.moves or (type(board).is_over is not base.is_over and board.is_over)


def added_state(board: Any) -> dict[str, Any]:
    """The attributes that a subclass keeps on a board."""
    state = {name: getattr(board, name) for name in board._added_slots if hasattr(board, name)}
    for name, value in getattr(board, "__dict__", {}).items():
        # What a cached_property remembers is true of this position only.
        if not isinstance(getattr(board.__class__, name, None), cached_property):
            state[name] = value
    return state
