"""first_mistake: where somebody's search first went wrong, and what it should have done there."""

from typing import NamedTuple

from ..errors import BadType, CannotTell, TooLarge, excerpt
from ..squares.marks import CHANCE, CROSSES
from ..stopping import stoppable
from ..tree import nodes_of
from .blame import player, what_went_wrong
from .reading import Reading, Truth, agrees, for_crosses, last_of_each, likely_readings
from .visits import OPEN, Range, Visit
from .words import move_name


class Verdict(NamedTuple):
    path: tuple[Visit, ...]  # From the root to the first mistake. Empty if the answer is right.
    words: str

    @property
    def where(self) -> str:
        moves = ", ".join(move_name(node.move) for node in self.path[1:])
        return f"after move{'s' * (len(self.path) > 2)} {moves}" if moves else "at the root"


@stoppable("Try a position nearer the end.")
def first_mistake(record: Visit) -> Visit | None:
    """The first node of a trace whose value is wrong, though its children's are right.

    It is None if the search's answer is right. If the trace does not show, CannotTell says why.
    """
    if not isinstance(record, Visit):
        raise BadType(f"first_mistake takes the result of trace, not {excerpt(record)}.")
    path = verdict_on(record).path
    return path[-1] if path else None


def verdict_on(root: Visit, truth: Truth | None = None) -> Verdict:
    if root.is_ours and not truth:
        return Verdict((), "That is right.")
    if root.is_remembered:
        raise CannotTell("Its cache answered at once. Run the search's cell again, to empty it.")
    if not root.function or all(node.value is None for node in nodes_of(root)):
        raise CannotTell("No function was seen to be given a position, and to return a number.")
    try:
        readings = [Reading(root, for_crosses, truth)] if truth else likely_readings(root)
        if not truth and _is_counting(readings[0]):
            raise CannotTell("Its numbers add up, like counts. They are not the values of a game.")
        for reading in filter(_has_right_answer, readings):
            return Verdict((), _approval(reading))
        if readings[0].fades:
            raise CannotTell("Its values shrink on the way up, so they are not minimax's.")
        verdicts = [first_wrong(reading) for reading in readings]
    except TooLarge:
        raise CannotTell("This game is too large to work out the right values.") from None
    if all(verdicts):
        return min(filter(None, verdicts), key=lambda verdict: len(verdict.path))
    if root.value is None:
        raise CannotTell(f"It returned {root.returned}, which is neither a value nor a move.")
    raise CannotTell("Its answer depends on moves that it did not search in this run.")


def first_wrong(reading: Reading) -> Verdict | None:
    """The first node with a wrong value, whether or not that spoilt the answer."""
    return _first_wrong(reading, (reading.root,), _asked(reading))


def _first_wrong(reading: Reading, path: tuple[Visit, ...], window: Range) -> Verdict | None:
    """`window` is the one that the values above allow, whatever the search itself was given."""
    node, (alpha, beta) = path[-1], window
    children = [] if node.is_ours or node in reading.horizon else last_of_each(node)
    for child in children:
        below = OPEN if node.turn == CHANCE or not reading.may_cut else (alpha, beta)
        if verdict := _first_wrong(reading, (*path, child), below):
            return verdict
        low, high = reading.worth(child, len(path))
        if node.turn == CROSSES:
            alpha = max(alpha, min(low, beta))
        elif node.turn != CHANCE:
            beta = min(beta, max(high, alpha))
    worth = reading.worth(node, len(path) - 1)
    if not node.function or any(n.is_remembered and n.value is None for n in [node, *children]):
        return None  # Nothing was seen to go wrong, and a cache may hold an earlier run's mistake.
    if node is reading.root and reading.is_wrapped and not reading.chosen and node.value is None:
        return None
    if node.value is not None and agrees(reading.value(node), worth, window):
        return None
    return Verdict(path, what_went_wrong(reading, node, worth, window, (alpha, beta)))


def _asked(reading: Reading) -> Range:
    low, high = sorted(reading.sign(reading.root) * end for end in reading.root.asked)
    return (low, high) if reading.root.asked[0] < reading.root.asked[1] else OPEN


def _is_counting(reading: Reading) -> bool:
    extras = {n.value - sum(child.value or 0 for child in n.children) for n in reading.inner}
    is_a_sum = extras in ({0}, {1}) and {end.value for end in reading.ends} == {1}
    return is_a_sum and (reading.root.value or 0) > 1


def _has_right_answer(reading: Reading) -> bool:
    root, window = reading.root, _asked(reading)
    low, high = reading.worth(root, 0)
    answers = [] if root.value is None else [reading.value(root)]
    if reading.is_wrapped and answers:
        answers.append(root.value)  # It may have turned a negamax's sign back.
    if reading.chosen:
        answers.append(reading.worth(reading.chosen, 1)[root.turn != CROSSES])
    if reading.fades:
        return any(answer * low > 0 or answer == low == high for answer in answers)
    is_known = agrees(low, (high, high), window)
    return is_known and any(agrees(answer, (low, high), window) for answer in answers)


def _approval(reading: Reading) -> str:
    root, is_checked = reading.root, reading.is_exact and not reading.fades
    text = "That is right" if is_checked else "That follows from its own scores, taken on trust"
    if reading.sign(root) > 0 or not root.value or reading.is_wrapped:
        return f"{text}."
    condition = f"but only if it is meant as the value for {player(root, -1)}"
    return f"{text}, {condition}. The lessons' values are for {player(root, 1)}."
