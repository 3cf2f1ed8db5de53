"""Colour-blind safe colours, as rows of red, green and blue from 0 to 1."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from robustgraph.arrays import Floats


def _rgb(codes: str) -> Floats:
    return np.array([byte / 255 for byte in bytes.fromhex(codes)]).reshape(-1, 3)


# Okabe and Ito's palette without black, then three of Paul Tol's muted colours.
CATEGORIES = _rgb("0072b2 e69f00 009e73 cc79a7 56b4e9 d55e00 f0e442 332288 999933 882255")
# ColorBrewer's blue to red, with a centre that is dark enough to show on white.
DIVERGING = _rgb("2166ac 67a9cf cfcfcf ef8a62 b2182b")
# Viridis, from light to dark.
SEQUENTIAL = _rgb("fde725 5ec962 21918c 3b528b 440154")
MISSING = _rgb("999999")[0]
# Multiples of this spread evenly over the unit interval, however many are taken.
GOLDEN_RATIO = (1 + 5**0.5) / 2
LIGHTEST_TINT, DARKEST_TINT = 0.7, 0.3


def category_colors(labels: Sequence[Hashable]) -> Floats:
    """A colour for each label, and grey for None.

    The largest groups take the palette, and the rest take tints of it.
    """
    groups = [label for label, _ in Counter(labels).most_common() if label is not None]
    laps, places = np.divmod(np.arange(len(groups)), len(CATEGORIES))
    tints = DARKEST_TINT + (LIGHTEST_TINT - DARKEST_TINT) * (laps * GOLDEN_RATIO % 1)
    colors = CATEGORIES[places] + (1 - CATEGORIES[places]) * np.where(laps, tints, 0)[:, None]
    ranks = {label: rank for rank, label in enumerate(groups)}
    return np.vstack([colors, MISSING])[[ranks.get(label, -1) for label in labels]]


def magnitudes(values: Floats) -> Floats:
    """The square root of each value's size relative to the largest finite one; 0 for NaN.

    On a linear scale, one hub's influence would wash out that of every other node.
    """
    sizes = np.abs(values)
    largest = sizes[np.isfinite(sizes)].max(initial=0) or 1.0
    shares: Floats = np.nan_to_num(sizes / largest).clip(0, 1)
    return np.sqrt(shares)


def diverging_colors(values: Floats) -> Floats:
    """Blue below zero and red above it, as strong as `magnitudes` says."""
    return _along(DIVERGING, (1 + np.sign(values) * magnitudes(values)) / 2)


def sequential_colors(values: Floats) -> Floats:
    """Yellow for the lowest value to purple for the highest."""
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    return _along(SEQUENTIAL, (values - low) / ((high - low) or 1))


def _along(scale: Floats, shares: Floats) -> Floats:
    stops = np.linspace(0, 1, len(scale))
    colors = np.column_stack([np.interp(shares, stops, channel) for channel in scale.T])
    return np.where(np.isnan(shares)[:, None], MISSING, colors)
