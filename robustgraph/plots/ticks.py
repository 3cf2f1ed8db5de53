"""Ticks that are read as they stand, with no offset in a corner, and that never collide."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from robustgraph.arrays import Floats
from robustgraph.plots.canvas import LETTER_WIDTH, extent, font_size

MOST_BINS = 7
# Free space between labels, in letters across and in lines down.
LETTERS_BETWEEN, LINES_BETWEEN = 1, 2.2
SMALLEST_PLAIN_NUMBER = 1e-3


def number(value: float, digits: int = 7, scale: float = 1.0) -> str:
    """A number with a true minus sign, in the notation that suits numbers as large as `scale`."""
    if value and scale < SMALLEST_PLAIN_NUMBER:
        text = np.format_float_scientific(float(f"{value:.{digits}g}"), trim="-", exp_digits=1)
    else:
        text = f"{value + 0.0:.{digits}g}"
    return text.replace("-", "\N{MINUS SIGN}")


def few_ticks(axis: Axis, *, integer: bool = False) -> None:
    """Give `axis` as many round ticks as fit when it is drawn."""
    locator = _FittingLocator(axis, integer=integer)
    axis.set_major_locator(locator)
    axis.set_major_formatter(lambda value, _: locator.text(value))


class _FittingLocator(MaxNLocator):
    """Matplotlib's own takes every label for four letters long."""

    def __init__(self, axis: Axis, *, integer: bool) -> None:
        super().__init__(steps=[1, 2, 5, 10], integer=integer, min_n_ticks=1 if integer else 2)
        self.ruled, self.font_size = axis, font_size()

    def __call__(self) -> Sequence[float]:
        width, height = extent(self.ruled.axes)
        upright = self.ruled is self.ruled.axes.yaxis
        for bins in range(MOST_BINS, 0, -1):
            self.set_params(nbins=bins)
            ticks = super().__call__()
            places = self._shares(ticks) * (height if upright else width)
            longest = max(len(self.text(tick)) for tick in ticks)
            room = LINES_BETWEEN if upright else (longest + LETTERS_BETWEEN) * LETTER_WIDTH
            if np.diff(places).min() >= room * self.font_size:
                break
        # The figure's layout is settled before these ticks are, and leaves no room for an overhang.
        end = np.inf if upright else width - (longest - 1) * LETTER_WIDTH * self.font_size / 2
        return [tick for tick, place in zip(ticks, places, strict=True) if place <= end]

    def text(self, value: float) -> str:
        return number(value, scale=np.abs(self.ruled.get_view_interval()).max())

    def _shares(self, ticks: Sequence[float]) -> Floats:
        """How far along the axis each tick lies, from 0 to 1."""
        scale = self.ruled.get_transform()
        low, high = sorted(scale.transform(self.ruled.get_view_interval()))
        shares: Floats = (scale.transform(ticks) - low) / (high - low)
        return shares
