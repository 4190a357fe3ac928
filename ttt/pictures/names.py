"""Letters for the nodes of a picture, so that an exam answer can name them."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from .sketch import Sketch


def add_names(part: Sketch, whole: Sketch) -> None:
    """Letter `whole` by rows, and give each node of `part` the letter that it has there.

    So a key that leaves out what was cut still agrees with its question.
    """
    by_rows = sorted(whole.walk(), key=lambda pair: pair[1])
    for (node, _), name in zip(by_rows, _letters(), strict=False):
        node.name = name
    if part is not whole:
        _copy_names(part, whole)


def _letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _copy_names(part: Sketch, whole: Sketch) -> None:
    part.name = whole.name
    for child in part.children:
        twins = [twin for twin in whole.children if twin.move == child.move]
        if len(twins) == 1:
            _copy_names(child, twins[0])
