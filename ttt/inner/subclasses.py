"""What a subclass of Board has changed or added, and what must be done about each."""

from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from threading import get_ident
from types import MemberDescriptorType
from typing import Any

_RULES = ("turn", "moves", "play", "is_over", "winner", "lines")

Rule = Callable[[Any], Any]

# Which thread is asking which rule of which board.
being_asked: set[tuple[int, Rule, int]] = set()


def same_rules(kind: type, other: type) -> bool:
    """Whether two classes share all the members that decide how a game goes."""
    return kind is other or all(getattr(kind, name) is getattr(other, name) for name in _RULES)


def open_questions(kind: Any, base: Any) -> set[str]:
    """The members of `base` that depend on a rule of the subclass, and so on more than marks."""
    if kind.winner is not base.winner:
        return {"moves", "is_over"}
    return {"is_over"} if kind.moves is not base.moves else set()


def break_circles(kind: type, base: type) -> None:
    """Let a subclass's `winner` and `moves` ask the board anything, though all depends on them.

    `winner` may well begin with `if self.is_over`, and is_over asks for the winner. A question
    that comes round again in that way gets the answer of the base class.
    """
    for name in ("winner", "moves"):
        owner = next(parent for parent in kind.__mro__ if name in vars(parent))
        if owner is not kind and issubclass(owner, base):
            continue  # It is the base's own, or was dealt with when its class was made.
        rule, usual = vars(owner)[name], getattr(base, name).fget
        if isinstance(rule, property) and rule.fget:
            setattr(kind, name, rule.getter(_not_circular(rule.fget, usual)))
        elif isinstance(rule, cached_property):
            rule.func = _not_circular(rule.func, usual)


def _not_circular(rule: Rule, usual: Rule) -> Rule:
    @wraps(rule)
    def ask(board: object) -> Any:
        question = (get_ident(), rule, id(board))
        if question in being_asked:
            return usual(board)
        try:
            being_asked.add(question)
            answer = rule(board)
            # A generator would ask its own questions later, when nothing is watching.
            return iter(list(answer)) if hasattr(answer, "__next__") else answer
        finally:
            being_asked.discard(question)

    return ask


def added_state(board: object, base: type) -> dict[str, Any]:
    """The attributes that a subclass of `base` keeps on a board."""
    kind: type = board.__class__
    slots, cached = _added_names(kind, base)
    state = {name: getattr(board, name) for name in slots if hasattr(board, name)}
    # What a cached_property remembers is true of this position only.
    own = getattr(board, "__dict__", {})
    return state | {name: own[name] for name in own if name not in cached}


@lru_cache(maxsize=64)
def _added_names(kind: type, base: type) -> tuple[list[str], list[str]]:
    members = {name: getattr(kind, name, None) for name in set(dir(kind)) - set(base.__dict__)}
    slots = [name for name in members if isinstance(members[name], MemberDescriptorType)]
    cached = [name for name in dir(kind) if isinstance(getattr(kind, name, None), cached_property)]
    return slots, cached
