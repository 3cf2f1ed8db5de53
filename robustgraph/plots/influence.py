"""How influence is spread, and who has the most."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from robustgraph.arrays import Floats, Ints
from robustgraph.plots.canvas import (
    GREY,
    NEGATIVE,
    POSITIVE,
    Color,
    axes,
    ink,
    label,
    name_rows,
    rows_that_fit,
    shortened,
)
from robustgraph.plots.ticks import few_ticks

BINS_A_SIDE = 20
# Enough for both ends of an edge.
LONGEST_ROW_NAME = 30
# Taller bars than this would flatten the lone nodes in the tails, which are the ones that matter.
TALLEST_LINEAR_BAR = 50


def influence_histogram(ax: Axes | None, values: Floats, title: str, element: str) -> Axes:
    """How many nodes or edges have each influence. No bar straddles zero."""
    ax = axes(ax)
    finite = values[np.isfinite(values)]
    largest = np.abs(finite).max(initial=0)
    width = (largest or 1) / min(BINS_A_SIDE, np.ceil(np.sqrt(len(values))) + 1)
    # Exact zeros are neither helpful nor harmful, and take a thin bar of their own.
    bins, counts = np.unique(np.sign(finite) * np.ceil(np.abs(finite) / width), return_counts=True)
    signs = np.sign(bins)
    ax.bar(
        (bins - signs / 2) * width,
        counts,
        width=np.where(signs, 0.92, 0.25) * width,
        color=_sign_colors(signs),
    )
    few_ticks(ax.xaxis)
    few_ticks(ax.yaxis, integer=True)
    if counts.max(initial=0) > TALLEST_LINEAR_BAR:
        ax.set_yscale("log")
        ax.set_ylim(bottom=0.6)
        ax.yaxis.set_major_formatter("{x:,.0f}")
        ax.yaxis.set_minor_locator(NullLocator())
    if not largest:
        ax.set_xlim(-1, 1)
    label(ax, title, "Influence", f"{element}s")
    return ax


def top_influences(
    ax: Axes | None,
    values: Floats,
    ranking: Ints,
    name_of: Callable[[int], str],
    title: str,
    element: str,
) -> Axes:
    """The strongest influences of either sign, as many as there is room to name."""
    ax = axes(ax)
    top = ranking[: rows_that_fit(ax)]
    rows, colors = np.arange(len(top)), _sign_colors(np.sign(values[top]))
    ax.axvline(0, color=ink(), linewidth=0.6)
    ax.hlines(rows, 0, values[top], colors=colors, linewidth=1.5)
    ax.scatter(values[top], rows, c=colors, s=20, zorder=3)
    few_ticks(ax.xaxis)
    name_rows(ax, [shortened(name_of(place), LONGEST_ROW_NAME) for place in top.tolist()])
    label(ax, title, "Influence", element)
    return ax


def _sign_colors(signs: Floats) -> list[Color]:
    return [POSITIVE if sign > 0 else NEGATIVE if sign < 0 else GREY for sign in signs]
