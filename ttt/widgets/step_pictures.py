"""A picture for each step of a Replay, never too high to share a laptop's screen with controls."""

from matplotlib.axes import Axes

from ..errors import TooLarge
from ..pictures.boards import png
from ..pictures.layout import SMALLEST, Layout
from ..pictures.painting import paint_tree
from ..pictures.sketch import Sketch, sketch_of
from ..pictures.values import mark_best_line
from ..searching.limits import Budget
from ..tracing.words import proved, window_text
from .steps import Replay, Step

_ROOM = (9.8, 3.9)  # Inches, at 100 pixels each.
_READABLE = 0.095
_MOST_ON_SHOW = 60  # With more, a step would be slow to draw.
_MARGIN = 7


class StepPictures:
    """Shows the whole tree if it fits, and otherwise the end of the path to the current node.

    With `no_spoilers`, nothing in a picture tells which moves are going to be cut.
    """

    def __init__(self, replay: Replay, no_spoilers: bool = False) -> None:
        self._replay = replay
        choices = [replay.plies] if no_spoilers else [replay.plies, 0]
        # How many plies to draw under a cut, or None if only the path can be shown.
        self._beyond = next((plies for plies in choices if self._fits_whole(plies)), None)
        self.is_whole = self._beyond is not None
        self.png(max(replay.steps, key=lambda step: len(step.path)))  # Refuse now, if at all.

    def png(self, step: Step, unanswered: bool = False) -> bytes:
        """With `unanswered`, what this step finds out about the current node is left off."""
        layout = self.layout(step, unanswered)
        scale = layout.scale_within(_ROOM)
        size = (layout.width * scale, layout.height * scale)
        return png(size, lambda ax: paint_tree(ax, layout, self._notes(step, layout, unanswered)))

    def paint(self, ax: Axes, step: Step) -> None:
        layout = self.layout(step)
        paint_tree(ax, layout, self._notes(step, layout, False))

    def _notes(self, step: Step, layout: Layout, unanswered: bool) -> dict[int, str]:
        """Alpha and beta, beside each row that the search is on its way through."""
        heard_at = step.heard_along()
        if unanswered and step.kind == "hear":
            heard_at[step.node] -= 1
        shown = sum(node.bold and not node.faint for node in layout.plies)
        on_show = list(heard_at.items())[0 if self.is_whole else -shown :]
        return {
            ply: window_text(node, heard, "\n")
            for ply, (node, heard) in enumerate(on_show)
            if node.children
        }

    def layout(self, step: Step, unanswered: bool = False) -> Layout:
        if self._beyond is not None:
            return Layout(self._sketch(step, self._beyond, unanswered), "rows", _MARGIN)
        root = self._sketch(step, None, unanswered)
        while True:
            layout = Layout(root, "path", _MARGIN)
            rows = [node.children for node in layout.plies if node.children]
            widest = max(rows, key=len, default=[])
            if layout.height * _READABLE > _ROOM[1] and len(rows) > 1:
                root = next(child for child in root.children if child.bold)
            elif layout.width * _READABLE > _ROOM[0] and len(widest) > 1:
                _drop_furthest(widest, keep=_ROOM[0] / _READABLE / layout.width)
            elif layout.scale_within(_ROOM) >= SMALLEST / 2:
                return layout
            else:
                raise TooLarge("These positions are too large to draw. Try a smaller board.")

    def _fits_whole(self, beyond: float) -> bool:
        try:
            root = self._sketch(self._replay.steps[-1], beyond, False)
        except TooLarge:
            return False
        return Layout(root, "rows", _MARGIN).scale_within(_ROOM) >= _READABLE

    def _sketch(self, step: Step, beyond: float | None, unanswered: bool) -> Sketch:
        heard_at = step.heard_along()
        budget = Budget(None, float("inf") if beyond is None else _MOST_ON_SHOW, "")
        is_whole, at_fault = beyond is not None, self._replay.at_fault
        wrong, seen_by = (at_fault.node, at_fault.visited) if at_fault else (None, 0)
        root = sketch_of(step.path[0], budget, lambda n, _: is_whole or n in heard_at, beyond or 0)
        for drawn, _ in root.walk():
            node, tried = drawn.node, len(drawn.node.children)
            heard = heard_at.get(node, 0 if drawn.faint else tried)
            drawn.bold, drawn.current = node in heard_at, node is step.node
            if drawn.current and unanswered:
                drawn.caption = proved(node, heard - 1) if step.kind == "hear" else "?"
            elif not drawn.faint:
                drawn.caption = proved(node, heard)
            drawn.wrong = node is wrong and heard == tried and step.visited >= seen_by
            for place, child in enumerate(drawn.children):
                child.faint = not (place < heard or child.node in heard_at)
                # A cut is revealed by its own step, not by the report that sets it off.
                if heard < tried or (drawn.current and step.kind == "hear"):
                    child.cut = ""
        if step.kind == "finish" and is_whole and step.node.is_ours and not unanswered:
            mark_best_line(root, {own: own.node.value for own, _ in root.walk() if not own.faint})
        return root


def _drop_furthest(row: list[Sketch], keep: float) -> None:
    """Shorten a row to this fraction of itself, round the node that the search has got to."""
    length = max(1, min(len(row) - 1, int(len(row) * keep)))
    reached = [place for place, node in enumerate(row) if not node.faint]
    start = max(0, min(max(reached, default=0) - length // 2, len(row) - length))
    row[:] = row[start : start + length]
