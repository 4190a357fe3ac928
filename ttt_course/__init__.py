"""What judges and hands out work: check, break-it, tournaments, marking and the lessons.

It stands on ttt. The names listed here are the public ones, and the rest may be rearranged.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .breakit import break_it
    from .contest import tournament
    from .contest.handing_in import hand_in
    from .exercises import check
    from .stand_ins import working

__all__ = ["break_it", "check", "hand_in", "tournament", "working"]

# A build imports the hand-out from here, before there is a NumPy for these to import.
_LOADED_ON_FIRST_USE = {
    "break_it": "breakit",
    "check": "exercises",
    "hand_in": "contest.handing_in",
    "tournament": "contest",
    "working": "stand_ins",
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_FIRST_USE:
        raise AttributeError(f"module 'ttt_course' has no attribute {name!r}")
    return getattr(import_module(f".{_LOADED_ON_FIRST_USE[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
