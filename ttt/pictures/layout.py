"""Where each node of a Sketch goes. Lengths are in squares, and y runs down the page."""

from collections.abc import Callable
from typing import Literal

from .boards import Inches
from .looks import LETTER, LINE, Boxes, Ringed, Triangles, look_of
from .sketch import Sketch

# "rows" is the textbook picture. "columns" hangs the last ply under its parents, to save
# width. "path" is for a tree with a single open node in each ply. "outline" gives each node
# a line of its own, indented under its parent, so that it grows downwards and has room for text.
Style = Literal["rows", "columns", "path", "outline"]
Reach = tuple[float, float]  # How far something extends to the left, and to the right.

# The side of one square on the page, in inches.
LARGEST, COMFORTABLE, SMALLEST = 0.19, 0.115, 0.08

TEXT = 1.5  # Room for a move above a node, and again for a value below it.
NOTE_SIZE = 0.82  # Of a note's letters, compared with a value's.
CHANCE_AT = 0.65  # How far along an edge its probability stands.
_GAP = 0.9
_PAGE: Inches = (10.5, 16)
_SCREEN = 4.5  # Inches of a notebook that a laptop shows at once, less a title or a caption.
_WORTH_SHRINKING_TO = 0.125  # To be seen whole. Any smaller, and it is better to scroll.
_LONGEST_PAGE = 60  # Inches, for an outline. A notebook scrolls down, but shrinks what is wide.
_SMALL_PRINT = 0.1  # The least scale at which the words in a box are easy to read.
_OUTLINE_WIDTH = 80  # A notebook's page, at a comfortable size.


class Layout:
    """A tree laid out in one style, with `margin` on the left for the names of the rows.

    A triangle has its value on its right, as in a textbook. Any other node has its move above it
    and its value below it. A note goes underneath, where it costs the least width.
    """

    def __init__(self, root: Sketch, style: Style, margin: float = 5) -> None:
        self.root, self.look = root, look_of(root)
        self.plies = plies = dict(root.walk())
        self.last_ply = max(plies.values())
        self.beside = isinstance(self.look, Triangles)
        self.turns: list[set[int]] = [set() for _ in range(self.last_ply + 1)]
        for node in (node for node in plies if not node.position.is_over):
            self.turns[plies[node]].add(node.position.turn)
        self.mixed = any(len(turns) > 1 for turns in self.turns)  # Each node must name its player.
        notes = [line for node in plies for line in node.note.splitlines()]
        self.note_width = NOTE_SIZE * LETTER * max(map(len, notes), default=0)
        self.is_outline = style == "outline"
        self.has_dice = any(node.chance for node in plies)
        self.move_width = 0.85 * LETTER * max(len(self.heading(node)) for node in plies)
        self.above = 0 if self.beside else TEXT
        self.above_note = 0.3 if self.beside else TEXT + LINE * self.mixed
        self.below = self.above_note + 1.7 * LINE if notes else self.above_note * (not self.beside)
        self.slope = 3.4 if self.beside else 1.9  # Room for the edges between two rows.
        self.slope += 1.4 * self.has_dice  # And for a probability on each.
        self.row_height = self.above + self.look.height + self.below + self.slope
        in_columns = style == "columns" and self.last_ply > 1 and not (self.beside or self.mixed)
        self.column_ply = self.last_ply if in_columns and not (notes or self.has_dice) else None

        if self.is_outline:
            self._indent()
        else:
            self._arrange_in_rows(style, margin + 1.5 * self.has_dice)  # CHANCE is a long name.

    def heading(self, node: Sketch) -> str:
        """What stands before a node that is no triangle: its letter, and the move that made it."""
        chance = f" ({node.chance})" if node.chance and self.is_outline else ""
        return ": ".join(filter(None, [node.name, node.move])) + chance

    def _indent(self) -> None:
        indent = self.move_width + 2.6
        labels = 8 + self.note_width  # The value, the player and the note, after the box.
        self.look = look_of(self.root, _OUTLINE_WIDTH - self.last_ply * indent - labels)
        pitch = max(self.look.height, 2 * LINE * bool(self.note_width)) + _GAP / 2
        self.corner: dict[Sketch, tuple[float, float]] = {}
        for place, (node, ply) in enumerate(self.plies.items()):
            self.corner[node] = (ply * indent, place * pitch)
            node.x = ply * indent + self.look.width / 2
        self.left, self.top = -0.5 - (indent if self.heading(self.root) else 0), -_GAP
        self.width = self.last_ply * indent + self.look.width + labels - self.left
        self.height = len(self.plies) * pitch + 0.4 - self.top

    def _arrange_in_rows(self, style: Style, margin: float) -> None:
        root, plies = self.root, self.plies
        if style == "path":
            _centre_rows(root, max(sum(self.reach(node)) for node in plies))
        else:
            _spread(root, self.reach, self.last_ply - bool(self.column_ply), self.beside)
        self.corner = {root: (root.x - self.look.width / 2, 0.0)}
        for parent, ply in plies.items():
            for place, child in enumerate(parent.children):
                drop = place * (self.look.height + _GAP) if ply + 1 == self.column_ply else 0
                y = (ply + 1) * self.row_height + drop
                self.corner[child] = (child.x - self.look.width / 2, y)

        self.left = min(node.x - self.reach(node)[0] for node in plies) - margin
        self.width = max(node.x + self.reach(node)[1] for node in plies) + 0.3 - self.left
        self.top = -TEXT
        lowest = max(y + max(1, self.room_below(node)) for node, (_, y) in self.corner.items())
        self.height = lowest + self.look.height + 0.4 - self.top

    def room_below(self, node: Sketch) -> float:
        return 0 if self.beside and not node.note else self.below

    def reach(self, node: Sketch) -> Reach:
        """Edges fan out from one point, so their probabilities are closer than their nodes."""
        for_chance = (NOTE_SIZE * LETTER * len(node.chance) + 0.4) / 2 / CHANCE_AT
        left, right = self._own_reach(node)
        return max(left, for_chance), max(right, for_chance)

    def _own_reach(self, node: Sketch) -> Reach:
        half = self.look.width / 2
        if self.beside:
            if node.position.is_over:
                return half + 0.25, half + 0.25
            half_note = (self.note_width + _GAP) / 2
            return max(1.4, half_note), max(half + 3, half_note)
        if self.column_ply:
            return half + max(3.2, self.move_width + 1.8), half + 3.2
        half = (max(self.look.width, 3, self.note_width, self.move_width) + _GAP) / 2
        return half, half

    def scale_within(self, room: Inches | None) -> float:
        """Inches for a square, in so much room or on a notebook's page."""
        high = min(self.height * COMFORTABLE, _LONGEST_PAGE) if self.is_outline else 0
        wide, high = room or (_PAGE[0], max(_PAGE[1], high))
        is_fixed = room or self.note_width  # Notes would run into one another.
        in_view = LARGEST if is_fixed else max(_WORTH_SHRINKING_TO, _SCREEN / self.height)
        return min(LARGEST, in_view, wide / self.width, high / self.height)


def best_layout(root: Sketch, room: Inches | None) -> Layout:
    """The textbook layout, unless it is cramped and another would be less so."""
    rows = Layout(root, "rows")
    scales: dict[Style, float] = {"rows": rows.scale_within(room)}
    if scales["rows"] < COMFORTABLE:
        scales["columns"] = Layout(root, "columns").scale_within(room)
    look = rows.look.inside if isinstance(rows.look, Ringed) else rows.look
    if max(scales.values()) < _SMALL_PRINT and isinstance(look, Boxes):
        scales["outline"] = Layout(root, "outline").scale_within(room)
    return Layout(root, max(scales, key=scales.__getitem__))  # Each layout moves the nodes.


def _spread(root: Sketch, reach: Callable[[Sketch], Reach], plies: int, in_order: bool) -> None:
    """Set x for the top plies of a tree: each parent over its children, packed tightly.

    With `in_order`, nothing goes under a leaf, so the leaves read from left to right.
    """

    def outline(node: Sketch, plies: int) -> list[tuple[float, float]]:
        """Place the children relative to the node; return the extent of each ply from it down."""
        own_left, own_right = reach(node)
        if plies == 0 or not node.children:
            return [(-own_left, own_right)] * (1 + plies * in_order)
        extents: list[tuple[float, float]] = []
        for child in node.children:
            own = outline(child, plies - 1)
            clashes = (right - left for (_, right), (left, _) in zip(extents, own, strict=False))
            child.x = max(clashes, default=0)
            for ply, (left, right) in enumerate(own):
                if ply < len(extents):
                    extents[ply] = (extents[ply][0], right + child.x)
                else:
                    extents.append((left + child.x, right + child.x))
        middle = (node.children[0].x + node.children[-1].x) / 2
        for child in node.children:
            child.x -= middle
        return [(-own_left, own_right)] + [(a - middle, b - middle) for a, b in extents]

    for node, _ in root.walk():
        node.x = 0
    outline(root, plies)
    for parent, _ in root.walk():
        for child in parent.children:
            child.x += parent.x


def _centre_rows(root: Sketch, pitch: float) -> None:
    """Set x for a tree in which only one node in each ply has children."""
    root.x = 0
    for parent, _ in root.walk():
        for place, child in enumerate(parent.children):
            child.x = (place - (len(parent.children) - 1) / 2) * pitch
