"""Reading a textbook's tree from text, which is parsed as JSON and never run."""

import json
import re
from typing import Any

from ..errors import InvalidBoard, excerpt

CHANCE_WORD = "Chance"


def is_tree_text(text: str) -> bool:
    """Whether typed text is meant as nested lists of numbers, and not as a board."""
    opens = re.match(r"[\ufeff\s]*([\[(]|chance)", text, re.IGNORECASE)
    return bool(opens) and not re.search(r"""\b[XOxo]+\b|['"]""", text)


def read_lists(text: str) -> Any:
    """Nested lists. Chance(pairs) becomes the list [CHANCE_WORD, pairs]."""
    tidy = text.strip("\ufeff").translate(str.maketrans("()\N{MINUS SIGN}\N{EN DASH}", "[]--"))
    tidy = re.sub(r"(?<![\w.+-])\+(?=\d)|(?<=[\d\]])\s*,\s*(?=\])", "", " ".join(tidy.split()))
    tidy = re.sub(r"(?<![\w.])\.(?=\d)", "0.", tidy)
    tidy = re.sub(r"(?<![\w.+])(\d{1,9}) ?/ ?([1-9]\d{0,8})(?![\w.])", _divided, tidy)
    tidy = re.sub(r"\bchance ?\[", f'["{CHANCE_WORD}", ', tidy, flags=re.IGNORECASE)
    try:
        return json.loads(tidy)
    except ValueError:
        is_dicey = re.search("chance|:", text, re.IGNORECASE)
        example = "[Chance([(0.9, [2, 2]), (0.1, 3)]), 1]" if is_dicey else "[[3, 12], [2, 4]]"
        raise InvalidBoard(
            f"{excerpt(text)} is not nested lists of numbers. Pair up the brackets, and put "
            f"commas between the items, as in {example}."
        ) from None


def _divided(fraction: re.Match[str]) -> str:
    return str(int(fraction[1]) / int(fraction[2]))
