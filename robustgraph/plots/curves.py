"""Values with their bands, against the strength of a perturbation or against K."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator

from robustgraph.arrays import Floats, Ints
from robustgraph.plots.canvas import (
    BAND_OPACITY,
    BLUE,
    ORANGE,
    VERMILION,
    Color,
    axes,
    ink,
    label,
    legend,
)
from robustgraph.plots.ticks import few_ticks, number

# A narrower range, relative to the values, would magnify rounding error into a trend.
NARROWEST_RANGE = 1e-3
# The share of the axes that stays free for the legend.
HEADROOM = 0.3


def band_curve(
    ax: Axes | None, levels: Floats, band: Floats, observed: float, titles: tuple[str, str, str]
) -> Axes:
    """The median and 5% to 95% band at each level. `titles` are those of the plot, x and y."""
    ax = axes(ax)
    _band(ax, levels, band, BLUE, label="Median, 5% to 95% of draws", marker="o")
    ax.axhline(observed, color=ink(), linestyle="--", linewidth=0.8, label="Observed")
    low, high = ax.get_ylim()
    if high - low < (least := NARROWEST_RANGE * abs(observed)):
        ax.set_ylim(observed - least, observed + least)
    _finish(ax, titles)
    return ax


def null_curve(
    ax: Axes | None, strengths: Floats, band: Floats, null: Floats, titles: tuple[str, str, str]
) -> Axes:
    """A stability curve beside that of null graphs, each as a median in a 5% to 95% band."""
    ax = axes(ax)
    _band(ax, strengths, band, BLUE, label="This graph: median, 5% to 95%", marker="o")
    _band(ax, strengths, null, ORANGE, label="Null graphs", marker="s", linestyle="--")
    _finish(ax, titles)
    _no_ticks_above(ax, np.nanmax([1, *band[-1], *null[-1]]))
    return ax


def spectrum_gaps(ax: Axes | None, gaps: Floats, band: Floats, k: int, title: str) -> Axes:
    """The gap after each eigenvalue, on the 5% to 95% band of the draws. `k` is marked."""
    ax = axes(ax)
    counts = np.arange(1, len(gaps) + 1)
    low, _, high = band
    name = "5% to 95% of draws"
    ax.bar(counts, high - low, 0.7, low, color=BLUE, alpha=2 * BAND_OPACITY, label=name)
    ax.plot(counts, gaps, "o", color=BLUE, markersize=2.5, label="Observed")
    ax.plot(k, gaps[k - 1], "D", color=VERMILION, markersize=4.5, label=f"Widest: K = {k}")
    top = max(gaps.max(), high.max()) or 1
    ax.set(xlim=(0.2, len(gaps) + 0.8), ylim=(-0.03 * top, top))
    _finish(ax, (title, "Number of communities K", "Gap after eigenvalue K"))
    few_ticks(ax.xaxis, integer=True)
    return ax


def breakdown_curve(
    ax: Axes | None,
    strengths: Floats,
    tallies: tuple[Ints, Ints],
    alpha: float,
    bracket: tuple[float, float, float],
    titles: tuple[str, str, str],
) -> Axes:
    """The share of draws broken, from `tallies` of broken and counted draws.

    `bracket` is the breakdown point (NaN if out of range) between the ends of its interval.
    """
    ax = axes(ax)
    broken, counted = tallies
    known = counted > 0
    shares = broken[known] / counted[known]
    ax.plot(strengths[known], shares, color=BLUE, linewidth=1)
    ax.scatter(strengths[known], shares, s=4 + 16 * counted[known] / counted.max(), color=BLUE)
    ax.axhline(alpha, color=ink(), linestyle="--", linewidth=0.8, label=f"Alpha = {alpha:.3g}")
    # An interpolated point can lie under the first strength. A log axis has no room for 0.
    lowest = min(strengths.min(), bracket[1]) if bracket[1] > 0 else strengths.min()
    left, right = lowest / 1.25, strengths.max() * 1.25
    lower, estimate, upper = np.clip(bracket, left, right)
    ax.axvspan(lower, upper, color=ORANGE, alpha=BAND_OPACITY, linewidth=0, label="95% interval")
    if not np.isnan(estimate):
        ax.axvline(estimate, color=VERMILION, linewidth=1.2, label="Breakdown point")
    top = min(1.0, max(2 * alpha, shares.max(initial=0)))
    ax.set(xlim=(left, right), ylim=(-0.03 * top, 1.05 * top))
    starts_high = len(shares) > 0 and shares[0] >= top / 2
    _finish(ax, titles, "center right" if starts_high else "upper left")
    _no_ticks_above(ax, 1)
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    _log_strengths(ax, np.log10(right / left))
    return ax


def _band(ax: Axes, levels: Floats, band: Floats, color: Color, **line: Any) -> None:
    """A line with markers inside a band, from rows of low, middle and high values."""
    order = np.argsort(levels)
    levels, (low, middle, high) = levels[order], band[:, order]
    ax.fill_between(levels, low, high, color=color, alpha=BAND_OPACITY, linewidth=0)
    # A band has no area at a level that stands alone.
    ax.vlines(levels, low, high, color=color, alpha=2 * BAND_OPACITY, linewidth=0.8)
    ax.plot(levels, middle, color=color, markersize=3, linewidth=1.3, **line)


def _finish(ax: Axes, titles: tuple[str, str, str], corner: str = "best") -> None:
    """Label a curve, and make room for its legend."""
    low, high = ax.get_ylim()
    ax.set_ylim(low, high + HEADROOM * (high - low))
    few_ticks(ax.xaxis)
    few_ticks(ax.yaxis)
    label(ax, *titles)
    legend(ax, loc=corner)


def _no_ticks_above(ax: Axes, most: float) -> None:
    """The legend's headroom may reach past what the quantity can be."""
    low, high = ax.get_ylim()
    ax.set_yticks([tick for tick in ax.get_yticks() if low <= tick <= min(most, high)])


def _log_strengths(ax: Axes, decades: float) -> None:
    ax.set_xscale("log")
    if decades < 1:
        few_ticks(ax.xaxis)
    else:
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 3) if decades < 3 else (1,), numticks=6))
        ax.xaxis.set_major_formatter(lambda strength, _: number(strength))
    ax.xaxis.set_minor_locator(NullLocator())
