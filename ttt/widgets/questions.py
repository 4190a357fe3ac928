"""The questions in doing a search by hand, and what to say of each answer."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..errors import TooLarge
from ..evaluation import Evaluation
from ..game import Position
from ..search import expectiminimax
from ..searching.kinds import KINDS
from ..searching.positions import has_ordinary_rules
from ..squares.marks import CHANCE
from ..textbook import TextbookTree
from ..tracing.words import move_name, window_text, written
from ..tree import build_tree, nodes_of
from .narration import comparison, on_arrival, own_bound, role, terms, why_cut
from .steps import Replay, Step

_SMALL_TREE = 100  # Nodes.
_NOISE = 1e-9


class Question(NamedTuple):
    kind: Literal["value", "bound", "cut"]
    step: Step  # The moment to draw.
    text: str
    answer: float | bool
    nudge: str  # For a wrong entry: how to work it out at this node.
    reason: str  # For when the answer is known.
    fail_hard: float | None = None  # What a book that returns alpha or beta would say.
    slack: float = 0  # How far out a number may be.


def questions_of(replay: Replay) -> Iterator[Question]:
    """Each is worded only when it is reached, since an answer may change the record."""
    for step, following in zip(replay.steps, replay.steps[1:], strict=False):
        node = step.node
        if step.kind == "hear":
            moves_left = len(node.children) + len(node.skipped) - step.heard
            if node.window:
                yield _bound(step)
                if moves_left:
                    yield _cut(step, is_cut=following.kind == "cut")
        if len(following.path) < len(step.path) or following.kind == "finish":
            # Every child has been heard, so the picture shows them all and hides the value.
            question = _value(step._replace(kind="finish"), replay.evaluate)
            yield _with_slack(question) if replay.search is expectiminimax else question


def _with_slack(question: Question) -> Question:
    """An average need not be typed to its last digit."""
    if abs(question.answer - round(question.answer, 2)) < _NOISE:
        return question._replace(slack=_NOISE)
    text = f"{question.text} A fraction or two decimal places will do."
    return question._replace(text=text, slack=0.005 + _NOISE)


def most_questions(position: Position) -> int | None:
    """How many questions alpha-beta would take with no cuts, if the tree is a small one."""
    try:
        nodes = list(nodes_of(build_tree(position, max_nodes=_SMALL_TREE)))
    except TooLarge:
        return None
    # A value for each node, a bound after each move, and a cut or not between two moves.
    return sum(max(1, 2 * len(node.children)) for node in nodes)


def _value(step: Step, evaluate: Evaluation) -> Question:
    node, value = step.node, step.node.value
    where = "the root" if len(step.path) == 1 else "the framed node"
    text = f"What value comes back from {where}?"
    if not node.children:
        nudge = "It is a leaf, so its own number comes back."
        if has_ordinary_rules(node.board):
            nudge = (
                "This game is over. Whoever is on turn, a win for CROSSES is +1, "
                "a win for NOUGHTS is −1, and a draw is 0."
            )
        elif not isinstance(node.board, TextbookTree):
            nudge = "This game is over, so its value is its winner: what it is worth to MAX."
        reason = on_arrival(node, evaluate)
        return Question("value", step, text, value, nudge, f"{reason[0].upper()}{reason[1:]}.")
    choice = f"{role(node)} takes the {KINDS[node.turn].takes}"
    if node.turn == CHANCE:
        total = terms(node, len(node.children))
        nudge = f"Multiply each number that came back by its probability, and add up: {total}."
        reason = f"{choice}: {total} = {written(value, node.board)}."
        return Question("value", step, text, value, nudge, reason)
    heard = ", ".join(written(child.value, node.board) for child in node.children)
    nudge = f"{choice} of the numbers that came back to this node: {heard}."
    if node.skipped:
        nudge += " The moves that were cut do not count."
    reason = f"{choice} of {heard}, so {written(value, node.board)} comes back."
    clamped = min(max(value, node.window[0]), node.window[1]) if node.window else value
    return Question("value", step, text, value, nudge, reason, clamped)


def _bound(step: Step) -> Question:
    node = step.node
    (name, before), (_, after) = own_bound(node, step.heard - 1), own_bound(node, step.heard)
    child = node.children[step.heard - 1]
    report, me = written(child.value, node.board), role(node)
    text = (
        f"Move {move_name(child.move)} brought back {report}. What is {name} at this {me} node now?"
    )
    rule = KINDS[node.turn].rule
    nudge = f"{me} only {rule} of what it was, {written(before, node.board)}, and {report}."
    return Question("bound", step, text, after, nudge, f"{comparison(node, step.heard)}.")


def _cut(step: Step, is_cut: bool) -> Question:
    node = step.node
    window = window_text(node, step.heard, " and ")
    text = f"Does this {role(node)} node cut its remaining moves? Type y or n."
    nudge = f"Here {window}. A node cuts exactly when α ≥ β, and equal counts."
    reason = f"Cut: {why_cut(node)}." if is_cut else f"{window}, so the window is still open."
    return Question("cut", step, text, is_cut, nudge, reason)
