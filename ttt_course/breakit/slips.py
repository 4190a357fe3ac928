"""The bad lines that break-it types, and where in a game they go."""

from typing import NamedTuple

from .games import TypedGame
from .report import NOT_TEXT, Keys

# One check in a program deals with each family. {last} is the winning square; {spare} is unused.
_FAMILIES = {
    "text": {
        "a word": "hello",
        "an empty line": "",
        "a line of spaces": "   ",
        "a decimal": "{last}.5",
        "a number with a letter after it": "{last}z",
        "two numbers": "{last} {spare}",
        "a sum": "{last}+0",
        "the word inf": "inf",  # float() takes it for a number.
        "a raised digit": "³",
        "a very long line": "z" * 3000,
        "bytes that are not text": NOT_TEXT,
    },
    "range": {"0": "0", "10": "10", "12": "12", "-1": "-1", "a huge number": "9" * 20},
    "taken": {"a taken square": "{theirs}", "a player's own square": "{own}"},
}
KINDS = {name: line for kinds in _FAMILIES.values() for name, line in kinds.items()}
FAMILY = {name: family for family, kinds in _FAMILIES.items() for name in kinds}


class Slip(NamedTuple):
    """A game, with some kinds of bad line typed after each of some numbers of good moves."""

    game: TypedGame
    kinds: tuple[str, ...]
    afters: tuple[int, ...]

    @property
    def keys(self) -> Keys:
        moves, spare, keys = self.game.moves, max(self.game.free, default=0), []
        for after, move in enumerate(moves):
            squares = {"theirs": moves[after - 1], "own": moves[after - 2], "last": moves[-1]}
            if after in self.afters:
                keys += [KINDS[kind].format(**squares, spare=spare) for kind in self.kinds]
            keys.append(str(move))
        return tuple(keys)

    @property
    def start(self) -> Keys:
        """The keys up to the end of the first bad lines."""
        return self.keys[: self.afters[0] + len(self.kinds)]

    def __str__(self) -> str:
        first, times = self.kinds[0], len(self.kinds)
        if times > 1:
            running = f"{first} {'twice running' if times == 2 else 'again and again'}"
            return running if first == self.kinds[1] else " and then ".join(self.kinds)
        if self.afters[1:]:
            return f"{first} at every turn"
        return first if len(self.game.moves) < 7 else f"{first} in a long game"
