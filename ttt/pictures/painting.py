"""Painting a tree that has been laid out."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle

from ..board import Board
from ..searching.kinds import KINDS
from ..squares.marks import CHANCE, NOUGHTS, SYMBOLS
from .boards import ACCENT, FAINT, INK, frame
from .layout import CHANCE_AT, LARGEST, NOTE_SIZE, TEXT, Layout
from .looks import GREY, LETTER, LINE, Write
from .sketch import Sketch

_CUT = "#c01c28"
_PATCH = {"boxstyle": "round,pad=0.12", "facecolor": "white", "edgecolor": "none"}


def paint_tree(ax: Axes, layout: Layout, margin_notes: Mapping[int, str] | None = None) -> Axes:
    """Fill the axes with the tree. `margin_notes` adds text beside a ply, under its name."""
    scale = frame(ax, layout.left, layout.top, layout.width, layout.height)
    zoom = max(1, scale / LARGEST)  # On a slide, the text and the lines grow with the picture.
    font = min(80 * scale, 11 * zoom) * (1.15 if layout.beside and scale > 0.16 else 1)

    def write(x: float, y: float, text: str, shrink: float = 1, **style: Any) -> None:
        if text:
            style = {"ha": "center", "va": "center_baseline", "parse_math": False, **style}
            ax.text(x, y, text, size=font * shrink, **style)

    if not layout.is_outline:
        _paint_rows(ax, layout, write, margin_notes or {})
    _paint_edges(ax, layout, zoom, write)
    layout.look.paint(ax, layout.corner, scale, write)
    for node in layout.plies:
        _label(node, layout, write)
        if node.current or node.wrong:
            (x, y), colour = layout.corner[node], _CUT if node.wrong else ACCENT
            size = (layout.look.width + 0.36, layout.look.height + 0.36)
            if layout.beside and not node.position.is_over:  # Hug the triangle, clear of its value.
                x, size = node.x - 1, (2.36, size[1])
            ax.add_artist(Rectangle((x - 0.18, y - 0.18), *size, fill=False, lw=2.5, ec=colour))
    return ax


def _label(node: Sketch, layout: Layout, write: Write) -> None:
    (left, top), look = layout.corner[node], layout.look
    middle, bottom = top + look.height / 2, top + look.height
    colour = _CUT if node.wrong else GREY if node.faint else ACCENT if node.bold else INK
    value = {"color": colour, "weight": "normal" if node.faint else "bold"}
    note = {"shrink": NOTE_SIZE, "color": "#444444", "multialignment": "left"}
    note_at = (node.x, bottom + layout.above_note)
    if layout.beside:
        if node.position.is_over and node.wrong:
            write(node.x, bottom + 0.8, node.caption, **value)
        if not node.position.is_over:
            shrink = min(1, (3.5 + look.width / 2) / max(len(node.caption), 1))
            write(node.x + 1.5, middle, node.caption, shrink, ha="left", **value)
            write(*note_at, node.note, va="top", **note)
        return
    move_at, value_at = (node.x, top - TEXT / 2 - 0.1), (node.x, bottom + TEXT / 2 + 0.1)
    if layout.is_outline or layout.plies[node] == layout.column_ply:
        move_at = (left - max(1, layout.move_width / 2 + 0.2), middle)
        value_at = (left + look.width + 1.6, middle)
    is_roomy = layout.has_dice and not layout.is_outline  # An average takes more figures.
    letters = max(3.5, look.width / LETTER) if is_roomy else 3.5
    caption = node.cut or node.caption
    write(*move_at, layout.heading(node), color=colour, style="italic")
    write(*value_at, caption, min(1, letters / max(len(caption), 1)), **value)
    role = "" if node.position.is_over else KINDS[node.position.turn].name
    if layout.is_outline:
        write(left + look.width + 5.2, middle, role, NOTE_SIZE, color=GREY)
        write(left + look.width + 7.4, middle, node.note, ha="left", va="center", **note)
        return
    if layout.mixed:
        write(node.x, bottom + TEXT + LINE / 2, role, NOTE_SIZE, color=GREY)
    write(*note_at, node.note, va="top", **note)


def _paint_rows(ax: Axes, layout: Layout, write: Write, notes: Mapping[int, str]) -> None:
    """Name each ply for the kind of node in it, and shade MIN's."""
    for ply, turns in enumerate(layout.turns):
        x, y = layout.left + 0.3, ply * layout.row_height
        write(x, y + 1.1, notes.get(ply, ""), 0.9, ha="left", va="top", color=ACCENT)
        if layout.mixed or not turns:
            continue
        (player,) = turns
        has_mark = isinstance(layout.root.position, Board) and player != CHANCE
        symbol = f" ({SYMBOLS[player]})" if has_mark else ""
        write(x, y + 0.2, KINDS[player].name + symbol, ha="left", color=INK)
        if player == NOUGHTS:
            above = layout.above or 0.9
            height = layout.look.height + above + (layout.below or 0.9)
            height = layout.height if ply == layout.last_ply else height
            corner = (layout.left, y - above)
            ax.add_artist(Rectangle(corner, layout.width, height, color="#eef1f5", zorder=0))


def _paint_edges(ax: Axes, layout: Layout, zoom: float, write: Write) -> None:
    edges, slashes = [], []
    for parent, ply in layout.plies.items():
        is_labelled = parent.caption or parent.note or parent.cut or layout.mixed
        clearance = layout.below + 0.1 if is_labelled else 0.25
        if layout.beside:
            clearance = layout.room_below(parent)
        start = (parent.x, layout.corner[parent][1] + layout.look.height + clearance)
        for child in parent.children:
            left, top = layout.corner[child]
            path = [start, (child.x, top - 1.07 * layout.above)]
            level = top + layout.look.height / 2
            if layout.is_outline:
                spine, bottom = np.add(layout.corner[parent], (1, layout.look.height))
                path = [(spine, bottom), (spine, level), (spine + 1, level)]
            elif ply + 1 == layout.column_ply:
                spine = child.x - layout.reach(child)[0] + 0.8
                path = [start, (spine, start[1] + 1), (spine, level), (spine + 0.6, level)]
            edges.append((child, path))
            if child.chance and not layout.is_outline:
                at = np.add(start, CHANCE_AT * np.subtract(path[-1], start))
                write(*at, child.chance, NOTE_SIZE, color=GREY if child.faint else INK, bbox=_PATCH)
            if child.cut and layout.beside:
                slashes += _slashes_across(*np.array(path))
    edges.sort(key=lambda edge: edge[0].bold)
    lines = LineCollection(
        [path for _, path in edges],
        colors=[ACCENT if n.bold else FAINT if n.faint else "#555555" for n, _ in edges],
        linewidths=[zoom * (2.8 if node.bold else 0.9) for node, _ in edges],
        linestyles=["dashed" if node.cut else "solid" for node, _ in edges] or "solid",
    )
    ax.add_collection(lines, autolim=False)
    if slashes:
        marks = LineCollection(slashes, colors=_CUT, linewidths=1.6 * zoom, label="cuts")
        ax.add_collection(marks, autolim=False)


def _slashes_across(start: Any, end: Any) -> list[Any]:
    """The pair of strokes with which a textbook cuts an edge."""
    along = (end - start) / np.hypot(*(end - start))
    across = 0.5 * np.array([along[1], -along[0]])
    centres = [start + 0.62 * (end - start) + step * along for step in (-0.16, 0.16)]
    return [[centre - across, centre + across] for centre in centres]
