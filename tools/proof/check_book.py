"""Check that a book wins 4x4x4 for whoever starts: python tools/proof/check_book.py BOOK

The empty cube must be in the book. After each of the book's moves, every reply must lead to a
position that is in the book too, or to a win by threats. Marks are only ever added, so every game
then ends in such a win.

This file imports nothing of ours. A set of squares is an integer with bit s - 1 for square s.
"""

import argparse
import sys
from collections import deque
from collections.abc import Iterable
from itertools import permutations, product
from pathlib import Path

PLACES = list(product(range(4), repeat=3))
BIT = {place: 1 << number for number, place in enumerate(PLACES)}
WALKS = [
    [tuple(at + n * by for at, by in zip(start, step, strict=True)) for n in range(4)]
    for start, step in product(PLACES, product((-1, 0, 1), repeat=3))
    if any(step)
]
LINES = {sum(map(BIT.get, walk)) for walk in WALKS if all(place in BIT for place in walk)}
MOST_POSITIONS = 7000  # In one search for threats. The kit's player can afford no more.


class Flaw(Exception):
    """The book is no proof."""


def squares_of(marks: int) -> list[int]:
    return [square for square in BIT.values() if square & marks]


def symmetries() -> list[dict[int, int]]:
    """Ways to move the squares. Each is kept only if it is seen to take the lines to the lines."""
    found, lines = {}, list(map(squares_of, LINES))
    for axes, order in product(permutations(range(3)), permutations(range(4))):
        for orders in product([order, order[::-1]], repeat=3):
            goes_to = {
                BIT[place]: BIT[tuple(orders[axis][place[axis]] for axis in axes)]
                for place in PLACES
            }
            if {sum(map(goes_to.get, line)) for line in lines} == LINES:
                found[tuple(goes_to.values())] = goes_to
    return list(found.values())


def gaps(own: int, other: int, count: int) -> list[int]:
    """The free squares of each line that `own` is this many marks short of."""
    marks = 4 - count
    return [line & ~own for line in LINES if (line & own).bit_count() == marks and not line & other]


def wins(mine: int, theirs: int, attack: Iterable[int]) -> bool:
    """Replay our moves by the rules. Each must leave them one block to make, and no win."""
    for move in attack:
        if move & (mine | theirs):
            return False
        if move in gaps(mine, theirs, 1):
            return True
        mine |= move
        threats = set(gaps(mine, theirs, 1))
        if not threats or gaps(theirs, mine, 1):
            return False
        if len(threats) > 1:
            return True
        theirs |= threats.pop()
    return False


def find_attack(mine: int, theirs: int, most_positions: int) -> list[int] | None:
    """Suggest moves that win by threats. This need not be trusted, since they are replayed.

    It gives [] if there are none, and None if it gave up.
    """
    if at_once := gaps(mine, theirs, 1):
        return at_once[:1]
    queue, seen = deque([(mine, theirs, [])]), set()
    while queue and len(seen) <= most_positions:
        mine, theirs, attack = queue.popleft()
        dangers, tried = set(gaps(theirs, mine, 1)), set()
        for pair in gaps(mine, theirs, 2):
            for move in (pair & -pair, pair & pair - 1):
                if dangers <= {move}:
                    if move in tried:  # It threatens on two lines.
                        return [*attack, move]
                    tried.add(move)
                    if (after := (mine | move, theirs | pair - move)) not in seen:
                        seen.add(after)
                        queue.append((*after, [*attack, move]))
    return None if queue else []


def read(text: str) -> list[list[int]]:
    games, bits = [], {str(bit.bit_length()): bit for bit in BIT.values()}
    for number, words in enumerate(map(str.split, text.splitlines()), 1):
        if len(words) % 2 == 0 or len(set(words) & set(bits)) != len(words):
            raise Flaw(f"Line {number} is not an odd number of different squares, 1 to 64.")
        games.append([bits[word] for word in words])
    return games


def positions_in(games: list[list[int]]) -> set[tuple[int, int]]:
    """Every position for which the book has a move, in each of its images."""
    return {
        (sum(map(goes_to.get, game[:-1:2])), sum(map(goes_to.get, game[1::2])))
        for goes_to in symmetries()
        for game in games
    }


def check(
    games: list[list[int]], positions: set[tuple[int, int]], most: int = MOST_POSITIONS
) -> int:
    """Try every reply to the last move of each game. Gives the number of replies."""
    if (0, 0) not in positions:
        raise Flaw("The book has no first move.")
    count = 0
    for game in games:
        mine, theirs, attacks = sum(game[::2]), sum(game[1::2]), []
        after = " ".join(str(move.bit_length()) for move in game)
        if gaps(theirs, mine, 1):
            raise Flaw(f"After {after}, the second player can win at once.")
        for reply in squares_of(~(mine | theirs)):  # There is one, since a game's length is odd.
            count += 1
            position = mine, theirs | reply
            if position in positions or any(wins(*position, attack) for attack in attacks):
                continue
            attack = find_attack(*position, most)
            where = f"After {after} and the reply {reply.bit_length()}, the book has no move"
            if attack is None:
                raise Flaw(
                    f"{where}, and the search for a win by threats stopped at {most:,} positions. "
                    "There may be one: raise --most-positions."
                )
            if not wins(*position, attack):
                raise Flaw(f"{where}, and no win by threats exists.")
            attacks.append(attack)  # It will probably beat other replies too.
    return count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    about = f"in one search for a win by threats (default {MOST_POSITIONS})"
    parser.add_argument("--most-positions", type=int, default=MOST_POSITIONS, help=about)
    options = parser.parse_args()
    try:
        book = read(options.book.read_text("utf-8-sig"))
        replies = check(book, positions_in(book), options.most_positions)
    except (Flaw, OSError, UnicodeError) as flaw:
        sys.exit(f"Not proved. {flaw}")
    print(f"Proved: {len(book):,} moves, and all {replies:,} replies to them.")
