"""The compiled part of find_book.py: symmetry, and wins by threats.

A set of squares is an integer with bit s - 1 for square s. `mine` is always the first player's.
"""

from itertools import permutations, product

import numpy as np
from numba import njit

ONE, NONE = np.uint64(1), np.uint64(0)
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)

# Along a line, each coordinate stands still, rises or falls.
_COURSES = [np.full(4, n) for n in range(4)] + [np.arange(4), np.arange(4)[::-1]]
_WALKS = {frozenset((16 * a + 4 * b + c).tolist()) for a, b, c in product(_COURSES, repeat=3)}
LINES = np.array(sorted(sum(1 << s for s in walk) for walk in _WALKS if len(walk) == 4), np.uint64)

# Any order of 0, 1, 2, 3 that keeps 0 opposite 3 keeps the lines, if all three axes use it.
_ORDERS = [order for order in permutations(range(4)) if order[0] + order[3] == 3]
_CUBE = np.arange(64).reshape(4, 4, 4)
_IMAGES = {
    tuple(_CUBE[np.ix_(order, order, order)].transpose(axes)[::a, ::b, ::c].ravel().tolist())
    for order, axes in product(_ORDERS, permutations(range(3)))
    for a, b, c in product((1, -1), repeat=3)
}
SYMMETRIES = ONE << np.array(sorted(_IMAGES), np.uint64)


@njit("UniTuple(u8, 2)(u8, u8)")
def canonical(mine: int, theirs: int) -> tuple[int, int]:
    """The smallest of a position's 192 images."""
    images = np.zeros((2, len(SYMMETRIES)), np.uint64)
    for square in range(64):
        for side, marks in enumerate((mine, theirs)):
            if marks >> np.uint64(square) & ONE:
                images[side] |= SYMMETRIES[:, square]
    smallest = images[0].min()
    return smallest, images[1][images[0] == smallest].min()


@njit("u8(u8)")
def _without_lowest(squares: int) -> int:
    return squares & (squares - ONE)


@njit("u8(u8, u8)")
def threats(own: int, other: int) -> int:
    """The squares on which `own` would complete a line."""
    found = NONE
    for line in LINES:
        if not line & other and not _without_lowest(line & ~own):
            found |= line & ~own
    return found


@njit("u8(u8, u8, u8)")
def _could_spoil(mine_at_first: int, mine: int, theirs: int) -> int:
    """Where one more of their marks might have stopped a win by threats that ends here.

    It would have to lie on a square that the win uses, or on a line where they have two marks.
    """
    squares = mine | theirs
    for line in LINES:
        if _without_lowest(line & theirs) and not line & mine_at_first:
            squares |= line
    return squares


@njit("UniTuple(u8, 2)(u8, u8, i8, b1)")
def win_by_threats(mine: int, theirs: int, limit: int, in_any_order: bool) -> tuple[int, int]:
    """A shortest win's first move, and the squares that could spoil it; or 0 and 0.

    The search is breadth first, and makes at most `limit` positions. With `in_any_order` it
    finishes the level that has the win, so the limit holds however the cube is turned.
    """
    wins = threats(mine, theirs)
    if wins:
        return wins ^ _without_lowest(wins), wins
    queue = np.empty((limit, 3), np.uint64)  # The two players' marks, and the first move.
    queue[0, 0], queue[0, 1], queue[0, 2] = mine, theirs, NONE
    seen = np.zeros(2 * limit, np.int32)  # A hash table of places in the queue.
    head, tail, level_end, win = 0, 1, 1, (NONE, NONE)
    while head < tail:
        mine, theirs, first = queue[head]
        dangers, used = threats(theirs, mine), NONE
        for line in LINES:
            gaps = line & ~mine
            high = _without_lowest(gaps)
            if line & theirs or _without_lowest(high):
                continue
            for move, block in ((high, gaps ^ high), (gaps ^ high, high)):
                if dangers & ~move:
                    continue
                start = first if first else move
                if used & move and not win[0]:  # A second threat from one move.
                    fork = move | threats(mine | move, theirs)
                    win = start, _could_spoil(queue[0, 0], mine, theirs) | fork
                    if not in_any_order:
                        return win
                used |= move
                x, o = mine | move, theirs | block
                slot = np.int64((x * _MIXERS[0] + o * _MIXERS[1]) >> np.uint64(33)) % len(seen)
                while seen[slot] and (queue[seen[slot], 0] != x or queue[seen[slot], 1] != o):
                    slot = (slot + 1) % len(seen)
                if not seen[slot]:
                    if tail == limit:
                        return NONE, NONE
                    queue[tail, 0], queue[tail, 1], queue[tail, 2] = x, o, start
                    seen[slot] = tail
                    tail += 1
        head += 1
        if head == level_end:
            if win[0]:
                break
            level_end = tail
    return win


@njit("u8(u8, u8, i8)")
def defences(mine: int, theirs: int, limit: int) -> int:
    """With the second player on turn: the replies after which no win by threats is found."""
    replies = ~(mine | theirs)
    move, spoilers = win_by_threats(mine, theirs, limit, False)  # As if they passed.
    if not move:
        return replies
    replies &= spoilers
    for square in range(64):
        reply = replies & ONE << np.uint64(square)
        if reply:
            move, spoilers = win_by_threats(mine, theirs | reply, limit, False)
            if move:
                replies &= spoilers & ~reply
    return replies
