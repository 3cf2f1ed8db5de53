"""Panels, box plots and printed rows."""

import numpy as np
from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay distinct under colour blindness.
BLUE, ORANGE, GREEN, PINK = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
SIGMA = r"$\sigma_w$"


def panels(rows, columns, size=(4.6, 2.7), **options):
    """A figure and its axes as ``[row, column]``."""
    figure = Figure((size[0] * columns, size[1] * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def boxes(ax, levels, values, color=BLUE, shift=0.0, label=None):
    """A box for each row of `values`, evenly spaced whatever the levels are."""
    line = {"color": color}
    ax.boxplot(
        [row[np.isfinite(row)] for row in values],
        positions=np.arange(len(levels)) + shift,
        widths=0.3 if shift else 0.55,
        manage_ticks=False,
        label=label,
        boxprops=line,
        whiskerprops=line,
        capprops=line,
        medianprops={"color": color, "linewidth": 2},
        flierprops={"marker": ".", "markersize": 2, "markeredgecolor": color},
    )
    ax.set_xticks(range(len(levels)), [f"{level:g}" for level in levels], fontsize=8)


def show(name, numbers, digits=3):
    """Print one row of a table."""
    print(f"  {name:<44}", *(f"{number:>8.{digits}f}" for number in numbers))
