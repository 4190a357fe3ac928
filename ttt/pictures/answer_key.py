"""answer_key: the answers to a lettered question, in words."""

from math import inf
from typing import Any

from ..game import Position, require_position
from ..search import alphabeta, expectiminimax
from ..searching.kinds import KINDS, tie
from ..searching.limits import Budget, advising
from ..stopping import stoppable
from ..tracing import Visit, trace
from ..tracing.words import listed, proved, written
from ..tree import build_tree
from .sketch import MOST_NODES, Sketch, add_names, sketch_of


class Text(str):
    """Text that a notebook shows line by line, without being asked to print it."""

    def _repr_pretty_(self, printer: Any, _is_a_cycle: bool) -> None:
        printer.text(self)


@stoppable()
def answer_key(tree: Position) -> str:
    """The values, best moves and cuts, by the letters of draw_tree(tree, names=True).

    The search is alpha-beta from left to right or, where there are dice, expectiminimax.
    """
    with advising("Try a smaller tree"):
        build_tree(require_position(tree), max_nodes=MOST_NODES)
    whole, found = _sketch(trace(expectiminimax, tree)), None
    if not any(node.is_chance for node, _ in whole.walk()):
        found = _sketch(trace(alphabeta, tree))
    add_names(found or whole, whole)

    value = whole.node.value
    lines = [f"The root, {whole.name}, is worth {written(value, tree)}."]
    if whole.children and not whole.is_chance:
        best = [f"{c.move} (to {c.name})" for c in whole.children if tie(c.node.value, value)]
        which = "moves are" if best[1:] else "move is"
        lines.append(f"{KINDS[tree.turn].name}'s best {which} {listed(best)}.")
    if values := _values(whole):
        lines.append(f"{'Minimax' if found else 'Expectiminimax'} values: {values}.")
    if found and values:
        lines.append(f"Alpha-beta, from left to right, finds: {_values(found)}.")
        lines += [_cut(node) for node, _ in found.walk() if any(c.cut for c in node.children)]
        pruned = [node.name for node, _ in found.walk() if node.faint and not node.children]
        count = f"{len(pruned)} {'leaves are' if pruned[1:] else 'leaf is'} pruned"
        lines.append(f"{count}: {listed(pruned)}." if pruned else "Nothing is pruned.")
    return Text("\n".join(lines))


def _sketch(record: Visit) -> Sketch:
    return sketch_of(record, Budget(None, inf, ""), lambda *_: True, inf)


def _values(root: Sketch) -> str:
    rows = [node for node, _ in sorted(root.walk(), key=lambda pair: pair[1])]
    known = [(node.name, proved(node.node)) for node in rows if node.children and not node.faint]
    return ", ".join(f"{name} {'= ' * (value[0] not in '≤≥')}{value}" for name, value in known)


def _cut(node: Sketch) -> str:
    return f"The cut at {node.name} skips {listed(c.name for c in node.children if c.cut)}."
