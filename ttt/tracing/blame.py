"""The words for a mistake: what the search returned, what it had to go on, and the rule."""

from math import inf

from ..searching.kinds import KINDS, backed_up
from ..squares.marks import CHANCE, NAMES
from ..squares.text import describe
from ..textbook import TextbookTree
from .reading import ABOVE_NOUGHT, Reading, agrees, for_crosses, last_of_each
from .visits import OPEN, Range, Visit, untried
from .words import listed, move_name, moves_named, plainly

_AVERAGE = "each is weighted by its probability"


def what_went_wrong(
    reading: Reading, node: Visit, worth: Range, window: Range, after: Range
) -> str:
    """`window` is the right one on arrival at the node, and `after` the right one on leaving it."""
    board, sign, children = node.board, reading.sign(node), last_of_each(node)
    text = f"Your search returned {node.returned or plainly(node.value, board)} here."
    whose = "" if reading.sign is for_crosses else f"for {player(node, sign)} "
    should = f"{whose}it should be {_in_words(node, worth, sign)}"
    if board.is_over:
        result = "" if reading.is_told else f" ({describe(board)})"
        ending = "It is a leaf" if isinstance(board, TextbookTree) else f"The game is over{result}"
        return f"{text} {ending}, so {should}."
    if not children:
        stored = " If it looked this up in a table, the mistake is in what was stored there."
        return f"{text} It tried no move, and {should}.{stored * (not node.numbers)}"
    if node is reading.root and (chosen := reading.chosen):
        own = _in_words(node, reading.worth(chosen, 1), sign)
        should += f", or a move worth that. Move {move_name(chosen.move)} is worth {own}"

    heard = [child for child in children if child.value is not None]
    missing = untried(board.moves, heard)
    if heard:
        values = listed(plainly(child.value, board) for child in heard)
        text += f" Its {'children' if heard[1:] else 'child'} returned {values}"
        text += f" for {player(node, reading.sign(heard[0]))}" * bool(whose)
        backed = backed_up(board, [(child.move, reading.value(child)) for child in heard])
        if agrees(backed, worth, window) and not (missing and node.turn == CHANCE):
            rule = f"{player(node, node.turn)} chooses" if node.turn else _AVERAGE
            if missing or worth[0] != backed:  # After a cut, what it has heard is all that counts.
                should = f"{whose}it should be {plainly(sign * backed, board)}"
            return f"{text}, and {rule}, so {should}."
        text += "."
    if node.skipped and node.window:
        alpha, beta = (plainly(end, board) for end in sorted(sign * end for end in after))
        own = " and ".join(plainly(end, board) for end in node.window_after(len(node.children)))
        text += f" It cut {moves_named(node.skipped)} too soon: the values so far make "
        text += f"α = {alpha} and β = {beta}, so α is still below β."
        text += f" Yours were {own}." * (own != f"{alpha} and {beta}")
    elif missing:
        is_untried = len(heard) == len(children)
        text += f" It {'never tried' if is_untried else 'made no call for'} {moves_named(missing)}."
    return f"{text} {should[0].upper()}{should[1:]}."


def player(node: Visit, turn: int) -> str:
    return KINDS[turn].name if isinstance(node.board, TextbookTree) else NAMES[turn]


def _in_words(node: Visit, worth: Range, sign: int) -> str:
    low, high = sorted(sign * end for end in worth)
    if low == high:
        return plainly(low, node.board)
    if (low, high) == OPEN:
        return "a number"
    if high == inf or (node.value is not None and node.value < low):
        return "above 0" if low == ABOVE_NOUGHT else f"at least {plainly(low, node.board)}"
    return "below 0" if high == -ABOVE_NOUGHT else f"at most {plainly(high, node.board)}"
