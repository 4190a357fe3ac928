"""A sentence for each step of a search, which claims only what has been proved by then.

After a cut, the number that comes back is a bound and not a value. So alpha-beta's reports
are compared with alpha or beta, which a player really is sure of, and never with each other.
"""

from math import inf

from ..board import Board
from ..evaluation import Evaluation, open_lines, outcome
from ..searching.kinds import KINDS, chosen, tie
from ..squares.marks import CHANCE, EMPTY
from ..squares.storage import marks_of
from ..squares.text import describe
from ..textbook import TextbookTree
from ..tracing import Visit
from ..tracing.words import chance_name, move_name, plainly, proved, written
from ..tree import nodes_of
from . import own_search
from .steps import Replay, Step, so_far


def role(node: Visit) -> str:
    return KINDS[node.turn].name


def in_words(node: Visit) -> str:
    return proved(node).replace("≥", "at least").replace("≤", "at most")


def own_bound(node: Visit, heard: int) -> tuple[str, float]:
    """The name and value of the end of the window that this node's player can move."""
    name = KINDS[node.turn].bound
    return name, node.window_after(heard)["αβ".index(name)]


def sentence(step: Step, replay: Replay) -> str:
    """What happens in this step, and why."""
    if step is replay.at_fault:
        return replay.verdict.words
    if step.node.is_ours:
        return _of_our_search(step, replay.evaluate)
    if step.kind == "arrive":
        return own_search.on_arriving(step.node, len(step.path) == 1)
    if step.kind == "hear":
        return own_search.on_hearing(step.node, step.heard)
    if step.kind == "cut":
        return own_search.on_cutting(step.node)
    return own_search.on_finishing(step.node, replay.verdict)


def _of_our_search(step: Step, evaluate: Evaluation) -> str:
    node = step.node
    if step.kind == "arrive":
        if len(step.path) == 1:
            return f"We start at the root, and {on_arrival(node, evaluate)}."
        parent, move = step.path[-2], move_name(node.move)
        opening = f"{role(parent)} tries move {move}"
        if chance := chance_name(parent.board, node.move):
            opening = f"Outcome {move} has probability {chance}"
        return f"{opening}, and {on_arrival(node, evaluate)}."
    if step.kind == "hear":
        return _on_hearing(node, step.heard)
    if step.kind == "cut":
        return f"Cut: {why_cut(node)}."
    value = written(node.value, node.board)
    if node.board.is_over:
        return f"There is nothing to search: the value is {value}."
    if not node.children:
        return f"The depth cut the search short at the root, so {value} is only a guess."
    choice = "the dice decide what comes next"
    if (place := chosen(node.board, [c.value for c in node.children], node.value)) is not None:
        choice = f"{role(node)} plays {move_name(node.children[place].move)}"
    if is_cut_short(node):
        return (
            "Done, but the depth cut the search short. As far as it looked, "
            f"the root scores {value}, and {choice}."
        )
    return f"Done: the root is worth {value}, and {choice}."


def is_cut_short(root: Visit) -> bool:
    """Whether the search had to score a game that was not over."""
    return any(not (node.first_child or node.board.is_over) for node in nodes_of(root))


def on_arrival(node: Visit, evaluate: Evaluation) -> str:
    position, score = node.board, proved(node)
    if node.children:
        count = len(node.children) + len(node.skipped)
        if node.turn == CHANCE:
            return f"now the dice decide, among {count} outcome{'s' * (count > 1)}"
        return f"now {role(node)} has {count} move{'s' * (count > 1)} to try"
    if not position.is_over:
        ending = "the search looks no deeper"
    elif isinstance(position, TextbookTree):
        ending = "this is a leaf"
    else:
        ending = "the game is over" + (
            f" ({describe(position)})" if isinstance(position, Board) else ""
        )
    if evaluate is outcome:
        return (
            f"{ending}, so it scores {score}{'' if position.is_over else ' for want of a result'}"
        )
    if evaluate is not open_lines or position.winner not in KINDS:
        return f"{ending}, so {getattr(evaluate, '__name__', 'evaluate')} scores it: {score}"
    if position.winner:
        free = marks_of(position).count(EMPTY)
        return (
            f"{ending}, so it scores {score}: {len(position.lines) + 1} for a win, and {free} for "
            f"the free square{'s' * (free != 1)}, in favour of {KINDS[position.winner].name}"
        )
    return f"{ending}, so it counts the lines open to MAX, less those open to MIN: {score}"


def why_cut(node: Visit) -> str:
    other = KINDS[-node.turn]
    limit = node.window["αβ".index(other.bound)]
    rival = f"{other.bound} = {written(limit, node.board)}"
    moves = [move_name(move) for move in node.skipped]
    if len(moves) > 6:
        skipped = f"the other {len(moves)} moves"
    else:
        skipped = f"move{'s' * (len(moves) > 1)} {', '.join(moves)}"
    bound = f"{KINDS[node.turn].assures} {written(node.value, node.board)}"
    if abs(limit) == inf:
        return f"no value is better for {role(node)}, so {skipped} need not be tried"
    verb = "score" if is_cut_short(node) else "worth"
    return (
        f"{role(node)} can make this node {verb} {bound}, but {other.name} is already "
        f"sure of {rival} higher up and gains nothing by coming here, "
        f"so {skipped} need not be tried"
    )


def comparison(node: Visit, heard: int, verb: str = "is worth") -> str:
    """What the latest child's report is worth, beside what the player already had."""
    *earlier, child = node.children[:heard]
    me, value = role(node), child.value
    text = f"Move {move_name(child.move)} {verb} {in_words(child)}"
    if not node.window:
        if earlier and tie(so_far(node, heard - 1), so_far(node, heard)):
            return f"{text}, no better for {me} than an earlier move"
        return f"{text}, the best yet for {me}"
    name, before = own_bound(node, heard - 1)
    if node.turn * value > node.turn * before:
        change = "rises" if value > before else "falls"
        return f"{text}, the best yet for {me}, so {name} {change} to {written(value, node.board)}"
    if abs(before) == inf:
        return f"{text}, the worst there is for {me}"
    source = "higher up" if before == own_bound(node, 0)[1] else "from an earlier move here"
    bound = f"{name} = {written(before, node.board)}"
    return f"{text}, no better than {bound}, which {me} is already sure of {source}"


def terms(node: Visit, heard: int) -> str:
    """The sum at a chance node, as far as so many children: 0.9 × 2 + 0.1 × 3."""
    parts = []
    for child in node.children[:heard]:
        value = plainly(child.value, node.board)
        value = f"({value})" if child.value < 0 else value
        parts.append(f"{chance_name(node.board, child.move)} × {value}")
    return " + ".join(parts if len(parts) <= 6 else [*parts[:2], "…", *parts[-2:]])


def _on_hearing(node: Visit, heard: int) -> str:
    verb = "scores" if is_cut_short(node) else "is worth"
    if node.turn == CHANCE:
        child = node.children[heard - 1]
        text = f"Outcome {move_name(child.move)} {verb} {in_words(child)}"
        if heard == len(node.children):
            return f"{text}, so this node {verb} {terms(node, heard)} = {in_words(node)}."
        total = written(so_far(node, heard), node.board)
        return f"{text}, so the sum so far is {terms(node, heard)} = {total}."
    text = comparison(node, heard, verb)
    if heard == len(node.children) and not node.skipped:
        text += f"; no moves are left, so this node {verb} {in_words(node)}"
    return text + "."


def meaning_of_scores(root: Visit, evaluate: Evaluation) -> str:
    """A key to the numbers, where they are not just who wins."""
    if evaluate is outcome:
        return ""
    if evaluate is not open_lines:
        return "high scores are good for MAX"
    win = len(root.board.lines) + 1
    return f"+{win} or more is a win for MAX, −{win} or less for MIN; the rest are guesses"
