"""Several plots as one figure for a paper."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from robustgraph.plots.canvas import DOTS_PER_INCH, LITERAL, POINTS_PER_INCH, set_title, wrapped

# Both columns of a journal page, with room left for a caption.
PAGE_SIZE = (7.2, 7.6)
FONT_SIZE = 8
FIRST_ROW_HEIGHT = 1.4


def overview(title: str, panels: Sequence[Callable[[Axes], object]]) -> Figure:
    """Lettered panels in two columns. The first is a network, which needs no room for ticks."""
    rows = len(panels) // 2
    # A notebook's first figure switches on its display of plots, which `rc_context` would undo.
    figure = plt.figure(figsize=PAGE_SIZE, dpi=DOTS_PER_INCH, layout="constrained")
    with plt.rc_context({"font.size": FONT_SIZE, "axes.labelsize": FONT_SIZE}):
        heading = wrapped(title, 0.85 * PAGE_SIZE[0] * POINTS_PER_INCH)
        figure.suptitle(heading, fontsize=FONT_SIZE + 1, fontweight="bold", **LITERAL)
        heights = [FIRST_ROW_HEIGHT, *[1] * (rows - 1)]
        grid = figure.add_gridspec(rows, 2, height_ratios=heights, hspace=0.05, wspace=0.05)
        for place, draw in enumerate(panels):
            # In a grid of its own, a panel does not shrink for the long names in another.
            ax = figure.add_subplot(grid[place].subgridspec(1, 1)[0])
            draw(ax)
            set_title(ax, f"({ascii_lowercase[place]}) {ax.get_title()}")
    return figure
