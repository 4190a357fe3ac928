"""Charts of counts."""

from collections.abc import Mapping, Sequence
from numbers import Real

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from ..errors import BadType, excerpt
from ..machines.counting import PlyCount
from ..squares.marks import CROSSES, NOUGHTS
from ..squares.text import COLOURS
from .boards import ACCENT, new_axes

# Each series has its own marker and dashes, so that none is known by colour alone.
_SERIES = {
    "nodes": ("nodes", "o-", COLOURS[CROSSES]),
    "positions": ("positions", "s--", COLOURS[NOUGHTS]),
    "distinct": ("distinct positions", "^:", ACCENT),
}


def plot_counts(counts: Sequence[PlyCount], ax: Axes | None = None) -> Axes:
    """Plot the nodes, positions and distinct positions in each ply, on a log scale."""
    if not (
        isinstance(counts, Sequence) and counts and all(isinstance(row, PlyCount) for row in counts)
    ):
        raise BadType(f"plot_counts takes the result of count_nodes, not {excerpt(counts)}.")
    ax = ax or _chart_axes((7, 3.6), left=0.17)
    for field, (name, style, colour) in _SERIES.items():
        series = [getattr(row, field) for row in counts]
        ax.plot(list(map(float, series)), style, color=colour, label=f"{name}: {sum(series):,}")
    ax.set(yscale="log", xlabel="ply (moves made)", ylabel="how many (log scale)")
    ax.xaxis.set_major_locator(MaxNLocator(nbins=17, integer=True))
    ax.yaxis.set_minor_locator(NullLocator())
    if max(row.nodes for row in counts) < 10**10:  # Beyond that, powers of ten are easier.
        ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.grid(color="#e4e4e4")
    ax.legend(title="in all", loc="upper left")
    return ax


def plot_searches(nodes: Mapping[str, int], ax: Axes | None = None) -> Axes:
    """One bar for each named search, showing the nodes it visited on a log scale."""
    if not (isinstance(nodes, Mapping) and nodes):
        raise BadType(f"plot_searches takes {{name: nodes}}, not {excerpt(nodes)}.")
    for name, count in nodes.items():
        if not (isinstance(count, Real) and count >= 1):
            advice = " Add .nodes after the search." if hasattr(count, "nodes") else ""
            raise BadType(
                f"{excerpt(name)} needs a number of nodes, from 1 up, not {excerpt(count)}.{advice}"
            )
    ax = plot_bars(nodes, ax, log=True)
    ax.set(xlim=(1, 10 * max(nodes.values())), xlabel="nodes visited (log scale)")
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.xaxis.set_minor_locator(NullLocator())
    return ax


def plot_bars(amounts: Mapping[str, float], ax: Axes | None, log: bool = False) -> Axes:
    """A labelled bar for each name, from the top down."""
    count = len(amounts)
    ax = ax or _chart_axes((7.5, 0.6 + min(0.45 * count, 2 + 0.2 * count)), left=0.22)
    bars = ax.barh(range(count), list(amounts.values()), color=COLOURS[CROSSES], log=log)
    ax.bar_label(bars, [f"{n:,}".removesuffix(".0") for n in amounts.values()], padding=4)
    # Without parse_math=False, a name with dollar signs would be read as a formula.
    ax.set_yticks(range(count), list(amounts), parse_math=False)
    ax.invert_yaxis()
    return ax


def _chart_axes(size: tuple[float, float], left: float) -> Axes:
    ax = new_axes(size)
    top = ax.get_position().y1
    bottom = top * 0.55 / size[1]
    ax.set_position((left, bottom, 0.97 - left, top - bottom))
    ax.spines[["top", "right"]].set_visible(False)
    return ax
