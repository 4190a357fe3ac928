"""The ways the kit says no, and the helpers that word them."""

import unicodedata
from numbers import Integral
from traceback import walk_tb
from typing import TypeGuard

from .stopping import is_in_a_cell_or_script, quoted_line


class Explained(Exception):
    """An error whose message says all that there is to say."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our insides.
        own = [call for call in walk_tb(self.__traceback__) if is_in_a_cell_or_script(call[0])]
        lines = [quoted_line(*call) for call in own[-1:] if call[0].f_code.co_name != "<module>"]
        return [f"{type(self).__name__}: {self}", *(f"At your line: {line}" for line in lines)]


class BadValue(Explained, ValueError):
    """An argument of the right kind, which cannot be used."""


class BadType(Explained, TypeError):
    """An argument of the wrong kind."""


# These two go by the names that students know, and can catch.
BadValue.__name__, BadType.__name__ = "ValueError", "TypeError"


class InvalidMove(BadValue):
    """A move that cannot be played. The message says why."""


class InvalidBoard(BadValue):
    """A board that cannot be read, or that no game could reach. The message says why."""


class TooLarge(BadValue):
    """Work that would pass a limit. Its arguments are the limit that it met, and what to try."""

    def __str__(self) -> str:
        return " ".join(map(str, self.args))


class CannotTell(BadValue):
    """A trace that does not show whether its search is right. The message says why."""


class HasDice(InvalidBoard):
    """A search that knows only MAX and MIN has come to a chance node."""


class TooDeep(TooLarge):
    """A limit that more nodes would not lift."""


def excerpt(value: object, length: int = 30) -> str:
    """Quote a value in a message: short, and with no control codes for a terminal to obey."""
    if is_whole_number(value):
        return str(value) if int(value).bit_length() < 64 else "a huge number"
    text = repr(value)
    return text if len(text) <= length else text[:length] + "..."


def without_invisibles(text: str) -> str:
    """Drop the byte-order marks and zero-width spaces that ride along with pasted text."""
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def printable(text: str) -> str:
    """Text with a question mark in place of each control code."""
    return "".join(char if char.isprintable() else "?" for char in text)


def is_whole_number(value: object) -> TypeGuard[int]:
    """Python's and NumPy's integers count. True and False do not, though Python thinks so."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
