"""A property against the strength of a perturbation."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator

from robustgraph.arrays import Floats, Ints
from robustgraph.plots.canvas import (
    BAND_OPACITY,
    BLUE,
    INK,
    ORANGE,
    VERMILION,
    Color,
    axes,
    few_ticks,
    label,
    legend,
    number,
)

# A narrower range, relative to the values, would magnify rounding error into a trend.
NARROWEST_RANGE = 1e-3
# The share of the axes that stays free for the legend.
HEADROOM = 0.3


def band_curve(
    ax: Axes | None, levels: Floats, band: Floats, observed: float, titles: tuple[str, str, str]
) -> Axes:
    """The median and 5% to 95% band at each level. `titles` are those of the plot, x and y."""
    ax = axes(ax)
    draw_band(ax, levels, band, BLUE, "Median, 5% to 95% of draws")
    ax.axhline(observed, color=INK, linestyle="--", linewidth=0.8, label="Observed")
    low, high = ax.get_ylim()
    if high - low < (least := NARROWEST_RANGE * abs(observed)):
        ax.set_ylim(observed - least, observed + least)
    finish_curve(ax, titles)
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

    `bracket` is the breakdown point between the ends of its interval. Any may be out of range.
    """
    ax = axes(ax)
    broken, counted = tallies
    known = counted > 0
    shares = broken[known] / counted[known]
    ax.plot(strengths[known], shares, color=BLUE, linewidth=1, label="Draws broken")
    ax.scatter(strengths[known], shares, s=4 + 16 * counted[known] / counted.max(), color=BLUE)
    ax.axhline(alpha, color=INK, linestyle="--", linewidth=0.8, label=f"Alpha = {alpha:.3g}")
    left, right = strengths.min() / 1.25, strengths.max() * 1.25
    lower, estimate, upper = np.clip(bracket, left, right)
    ax.axvspan(lower, upper, color=ORANGE, alpha=BAND_OPACITY, linewidth=0, label="95% interval")
    if bracket[0] > 0 and np.isfinite(bracket[1]):
        ax.axvline(estimate, color=VERMILION, linewidth=1.2, label="Breakdown point")
    top = min(1.0, max(2 * alpha, shares.max(initial=0)))
    ax.set(xlim=(left, right), ylim=(-0.03 * top, 1.05 * top))
    finish_curve(ax, titles)
    ax.set_yticks([tick for tick in ax.get_yticks() if 0 <= tick <= min(1, ax.get_ylim()[1])])
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    _log_strengths(ax, np.log10(right / left))
    return ax


def draw_band(ax: Axes, levels: Floats, band: Floats, color: Color, name: str) -> None:
    """A line with markers inside a band, from rows of low, middle and high values."""
    order = np.argsort(levels)
    levels, (low, middle, high) = levels[order], band[:, order]
    ax.fill_between(levels, low, high, color=color, alpha=BAND_OPACITY, linewidth=0)
    # A band has no area at a level that stands alone.
    ax.vlines(levels, low, high, color=color, alpha=2 * BAND_OPACITY, linewidth=0.8)
    ax.plot(levels, middle, color=color, marker="o", markersize=3, linewidth=1.3, label=name)


def finish_curve(ax: Axes, titles: tuple[str, str, str]) -> None:
    """Label a curve, and make room for its legend."""
    low, high = ax.get_ylim()
    ax.set_ylim(low, high + HEADROOM * (high - low))
    few_ticks(ax.xaxis)
    few_ticks(ax.yaxis)
    label(ax, *titles)
    legend(ax, loc="best")


def _log_strengths(ax: Axes, decades: float) -> None:
    ax.set_xscale("log")
    if decades < 1:
        few_ticks(ax.xaxis)
    else:
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 3) if decades < 3 else (1,), numticks=6))
        ax.xaxis.set_major_formatter(lambda strength, _: number(strength))
    ax.xaxis.set_minor_locator(NullLocator())
