"""Cutting a program's output into phrases, and the little English that break-it reads.

A phrase is in lower case, with no signs or numbers, and with FIRST and SECOND for the names.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from .games import DRAW, FIRST, SECOND

Names = tuple[str, str]  # Whoever starts comes first.
USUAL_NAMES = [("X", "O"), ("Player 1", "Player 2"), ("Player One", "Player Two"), ("P1", "P2")]
_PLAYERS = {"FIRST": FIRST, "SECOND": SECOND}

_TITLE = r"(noughts|crosses) ?(and|&|'?n'?) ?(noughts|crosses)"
_TALLY = r"\d[ \t-]*(wins?|draws?|ties?)\b|\b(wins?|won|lost|draw[sn]?|tie[sd]?)[^\w\n]*\d"
_DOUBT = re.compile(
    r"\b(if|unless|when|or|not?|never|nor|almost|nearly|can|could|may|might|will|would"
    r"|heading|look\w*|like\w*)\b"
)
_NOBODY = re.compile(
    r"\b(nobody|no ?one|neither( \w+){0,3}) (has )?(wins?|won)\b|\bno winner|winner (is )?no"
)
_DRAWN = re.compile(r"\b(draw|tie|tied|stalemate)\b|\b(game|match) (is )?drawn|drawn game")
_RESULT = re.compile(
    r"(?P<winner>FIRST|SECOND)( player| you| has| have)*"
    r" (wins?|won|beats|defeats|(is|are) (the |our |a )?(winners?|victor\w*|champions?))\b"
    r"|\b((winner|victor|champion)( is| was)?|(win|victory)( goes)? (for|to)|won by"
    r"|^congratulations(?=( player)? \w+$))( player)? (?P<named>FIRST|SECOND)"
    r"|(?P<loser>FIRST|SECOND)( player| you| has| have)* (loses?|lost)\b"
)


@lru_cache(4096)
def phrases(text: str, names: Names) -> tuple[str, ...]:
    """The phrases of a text, less a board's rows."""
    text = re.sub(_TITLE, "game", text.lower())
    for name, token in sorted(zip(names, _PLAYERS, strict=True), key=lambda n: -len(n[0])):
        spelling = r"[ _]*".join(map(re.escape, name.lower().split()))
        text = re.sub(rf"(?<![^\W_]){spelling}(?![^\W_])", f" {token} ", text)
    # "The winner is..." and a name on the next line are one phrase.
    text = re.sub(r"(\bis\b|[:?]|\.\.\.)[\s.:*]*(?=(FIRST|SECOND)[ !.*]*$)", " ", text, flags=re.M)
    text = re.sub(r"winner *:", "winner ", re.sub(_TALLY, " tally ", text))
    found = []
    for piece in re.split(r"[\n.!?:>]", text):
        words = re.findall(r"[^\W\d_]+", piece)
        words = [word for word in words if not re.fullmatch("[xo]+|[b-z]", word)]  # Marks, labels.
        is_a_name = len(words) == 1 and words[0] in _PLAYERS and min(map(len, names)) > 1
        if is_a_name or set(words) - {"a", *_PLAYERS}:
            found.append(" ".join(words))
    return tuple(found)


def named(phrase: str) -> set[int]:
    return {_PLAYERS[word] for word in phrase.split() if word in _PLAYERS}


def nameless(phrase: str) -> str:
    return re.sub("FIRST|SECOND", "", phrase)


def stated(phrase: str) -> set[int]:
    """The results that a phrase states in so many words. In any doubt, none."""
    if _NOBODY.search(phrase) and "if" not in phrase.split():
        return {DRAW}
    if _DOUBT.search(phrase):
        return set()
    winners = {
        -_PLAYERS[match["loser"]] if match["loser"] else _PLAYERS[match["winner"] or match["named"]]
        for match in _RESULT.finditer(phrase)
    }
    return winners or ({DRAW} if _DRAWN.search(phrase) else set())


def asked_first(opening: Sequence[str]) -> set[int]:
    """Who is prompted first, third and fifth, in the phrases of a game left after four moves."""
    turns: dict[str, list[int]] = {}
    for phrase in opening:
        if len(players := named(phrase)) == 1:
            turns.setdefault(nameless(phrase), []).extend(players)
    return {p for p in (FIRST, SECOND) if [p, -p, p, -p, p] in turns.values()}
