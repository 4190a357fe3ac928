"""What a subclass of Board has changed or added, so that `play` can carry it along."""

from functools import cached_property, lru_cache
from types import MemberDescriptorType
from typing import Any

_RULES = ("turn", "moves", "play", "is_over", "winner", "lines")


def same_rules(kind: type, other: type) -> bool:
    """Whether two classes share all the members that decide how a game goes."""
    return kind is other or all(getattr(kind, name) is getattr(other, name) for name in _RULES)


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
