"""A board as text for a terminal, and as a table for a notebook."""

from collections.abc import Collection
from typing import Any

import numpy as np

from .marks import CROSSES, EMPTY, NAMES, NO_WINNER, NOUGHTS, SYMBOLS, Cells

# Blue and vermilion stay apart for colour-blind readers. The shapes differ anyway.
COLOURS = {CROSSES: "#0b5cad", NOUGHTS: "#b8430b", EMPTY: "#6b6b6b"}
HIGHLIGHT = "#ffe9a3"

_TERMINAL_WIDTH = 80
_GAP = "   "


def label(square: int, mark: int) -> str:
    """What a square shows: its mark, or its number while it is free."""
    return str(square) if mark == EMPTY else SYMBOLS[mark]


def describe(board: Any) -> str:
    """How the game stands, in a few words."""
    if not board.is_over:
        return f"{NAMES[board.turn]} to move" if board.turn in NAMES else "the dice decide"
    if board.winner == NO_WINNER:
        return "a draw"
    return f"{NAMES[CROSSES if board.winner > 0 else NOUGHTS]} wins"


def layers_of_squares(shape: tuple[int, ...]) -> list[list[list[int]]]:
    """The square numbers by layer, row and column. A flat board has one layer."""
    numbers = np.arange(1, np.prod(shape) + 1).reshape(-1, *shape[-2:])
    return list(numbers.tolist())


def one_line_text(cells: Cells) -> str:
    """The rows with spaces between them, and slashes between a cube's layers."""
    layers = cells.reshape(-1, *cells.shape[-2:]).tolist()
    return " / ".join(
        " ".join("".join(SYMBOLS[mark] for mark in row) for row in rows) for rows in layers
    )


def grid_text(cells: Cells) -> str:
    """The ruled grid, with a cube's layers side by side."""
    layers = layers_of_squares(cells.shape)
    digits, columns = len(str(cells.size)), cells.shape[-1]
    roomy_width = len(layers) * (columns * (digits + 3) + 1 + len(_GAP)) - len(_GAP)
    padding = " " if roomy_width <= _TERMINAL_WIDTH else ""
    rule = "-" * (columns * (digits + 2 * len(padding) + 1) + 1)

    def layer_lines(number: int, rows: list[list[int]]) -> list[str]:
        lines = [f"Layer {number}".ljust(len(rule)), rule] if cells.ndim == 3 else [rule]
        for row in rows:
            labels = (label(square, int(cells.flat[square - 1])).rjust(digits) for square in row)
            lines += ["".join(f"|{padding}{text}{padding}" for text in labels) + "|", rule]
        return lines

    blocks = [layer_lines(number, rows) for number, rows in enumerate(layers, 1)]
    # Layers that would run off the terminal go in a second band underneath.
    across = max(1, (_TERMINAL_WIDTH + len(_GAP)) // (len(rule) + len(_GAP)))
    bands = (blocks[start : start + across] for start in range(0, len(blocks), across))
    return "\n\n".join(
        "\n".join(_GAP.join(parts).rstrip() for parts in zip(*band, strict=True)) for band in bands
    )


def grid_html(cells: Cells, highlighted: Collection[int] = ()) -> str:
    """One table a layer. Inline styles are the only kind an untrusted notebook keeps."""

    def cell(square: int) -> str:
        mark = int(cells.flat[square - 1])
        font = "font-size:12px" if mark == EMPTY else "font-size:22px;font-weight:bold"
        if square in highlighted:
            face = f"background:{HIGHLIGHT};text-decoration:underline"
        else:
            face = "background:white"
        return (
            '<td style="width:38px;height:38px;padding:0;text-align:center;border:1px solid #777;'
            f'color:{COLOURS[mark]};{font};{face}">{label(square, mark)}</td>'
        )

    tables = []
    for number, rows in enumerate(layers_of_squares(cells.shape), 1):
        caption = f"Layer {number}" if cells.ndim == 3 else ""
        body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
        tables.append(
            f'<div style="display:inline-block;margin-right:16px">{caption}'
            f'<table style="border-collapse:collapse;margin:0">{body}</table></div>'
        )
    return "".join(tables)
