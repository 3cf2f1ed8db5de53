"""Communities and clusterings, one to a row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from robustgraph.arrays import Ints
from robustgraph.drawing import category_colors
from robustgraph.plots.canvas import (
    BLUE,
    GREY,
    LITERAL,
    axes,
    ink,
    label,
    legend,
    name_rows,
    rows_that_fit,
    shortened,
)
from robustgraph.plots.ticks import few_ticks

LONGEST_COMMUNITY_NAME = 10
LONGEST_METHOD_NAME = 28
# Rows kept free below a ranking, for its legend.
LEGEND_ROWS = 2
# Scores that differ by less are not spread over the whole axis.
NARROWEST_SCORES = 0.01


class CommunityRow(NamedTuple):
    """A community: its mean Jaccard index, and its commonest fate with that fate's share of draws.

    `partner` is the name of the community that it merges with, or None if the fate is a split.
    """

    label: int
    name: object
    size: int
    jaccard: float
    partner: object
    share: float


class MethodRow(NamedTuple):
    """A clustering: its score and the ends of its interval, which a trivial one lacks."""

    name: str
    modularity: float
    score: tuple[float, float, float] | None
    wins: bool


def community_bars(
    ax: Axes | None, communities: Sequence[CommunityRow], labels: Ints, stable: float
) -> Axes:
    """The largest communities, in the colours that `labels` give them in the network."""
    ax = axes(ax)
    shown = sorted(communities, key=lambda row: -row.size)[: rows_that_fit(ax)]
    colors = dict(zip(labels.tolist(), category_colors(labels.tolist()), strict=True))
    rows = range(len(shown))
    ax.barh(rows, [row.jaccard for row in shown], 0.7, color=[colors[row.label] for row in shown])
    ax.axvline(stable, color=ink(), linestyle="--", linewidth=0.8)
    ax.set_xlim(0, 1)
    ax.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    title = "Stability of each community"
    if len(shown) < len(communities):
        title = f"The {len(shown)} largest of {len(communities):,} communities"
    name_rows(ax, [f"{_community(row.name)} ({row.size:,})" for row in shown])
    label(ax, title, f"Jaccard index (stable from {stable:g})", "Community (nodes)")
    fates = ax.secondary_yaxis("right")
    fates.set_yticks(rows, [_fate(row) for row in shown], fontsize="small", **LITERAL)
    fates.tick_params(length=0)
    fates.spines[:].set_visible(False)
    return ax


def method_scores(ax: Axes | None, methods: Sequence[MethodRow], title: str) -> Axes:
    """Each clustering's score with its interval, beside the modularity that it started from."""
    ax = axes(ax)
    shown = methods[: max(1, rows_that_fit(ax) - LEGEND_ROWS)]
    modularities = [row.modularity for row in shown]
    ax.plot(modularities, range(len(shown)), "|", color=ink(), markersize=9, label="Unperturbed")
    for wins, color, marker, name in [(True, BLUE, "o", "First"), (False, GREY, "s", "Others")]:
        group = [(at, *row.score) for at, row in enumerate(shown) if row.score and row.wins == wins]
        if group:
            rows, lower, score, upper = np.transpose(group)
            ax.hlines(rows, lower, upper, color=color, linewidth=1.5)
            ax.plot(score, rows, marker, color=color, markersize=4.5, label=name)
    if np.ptp(ax.dataLim.intervalx) < NARROWEST_SCORES:
        ax.set_xlim(modularities[0] - NARROWEST_SCORES, modularities[0] + NARROWEST_SCORES)
    few_ticks(ax.xaxis)
    some = f" (best {len(shown)} of {len(methods)})" if len(shown) < len(methods) else ""
    names = [
        shortened(row.name, LONGEST_METHOD_NAME) + ("" if row.score else ": trivial")
        for row in shown
    ]
    name_rows(ax, names)
    label(ax, title + some, "Surviving modularity", "Clustering")
    ax.set_ylim(bottom=max(len(shown), 1.3 * len(shown) - 0.5))
    legend(ax, loc="lower right", ncols=3, columnspacing=0.6, handletextpad=0)
    return ax


def _community(name: object) -> str:
    return shortened(name, LONGEST_COMMUNITY_NAME)


def _fate(row: CommunityRow) -> str:
    event = "splits" if row.partner is None else f"merges with {_community(row.partner)}"
    return f"{event}: {row.share:.0%}" if row.share else ""
