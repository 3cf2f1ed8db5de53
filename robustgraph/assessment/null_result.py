"""A stability curve beside those of null graphs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.measures import SensitivityResult
from robustgraph.measures.curve_result import BAND

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@attrs.frozen(eq=False, repr=False, kw_only=True)
class NullResult(SensitivityResult):
    """A stability curve, and the same on degree-preserving null graphs.

    Attributes
    ----------
    strengths, values, deleted
        As for `SensitivityResult`: the distance from the reference on the observed graph.
    null_values
        The mean distance as ``[level, null graph]``, and NaN where it was not drawn. It is 1 where
        the method finds only a trivial partition, which has nothing that could stay.
    tested
        The levels that the p-value averages over.
    p_value
        The Monte Carlo chance that a null graph is at least as stable as the observed one.
    cohesion, null_cohesion
        The weight inside communities beyond chance, from 0 to 1, here and in each null graph.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.NullComparison(strengths=[0.5], draws=10)(nx.ring_of_cliques(4, 8), rng=0)
    >>> result.area, result.null_area > 0.2, round(result.p_value, 3)
    (0.0, True, 0.048)
    """

    null_values: Floats
    tested: tuple[int, ...]
    p_value: float
    cohesion: float
    null_cohesion: Floats

    def null_band(self) -> Floats:
        """The 5%, 50% and 95% quantiles over the null graphs, as ``[3, level]``."""
        return np.asarray(np.nanquantile(self.null_values, BAND, axis=1))

    @property
    def area(self) -> float:
        """The area under the mean curve, over the range of strengths: 0 if nothing moves."""
        return self._area(self.values)

    @property
    def null_area(self) -> float:
        """The same for the null graphs."""
        return self._area(self.null_values)

    def _area(self, values: Floats) -> float:
        return float(np.trapezoid(np.nanmean(values, axis=1), self.strengths) / self.strengths[-1])

    def curve_lines(self) -> list[str]:
        """Both curves as a table."""
        lines = [f"{self.perturbation.strength_name:>13} {'mean':>6} {'5% to 95%':>14} {'null':>6}"]
        lows, _, highs = self.band()
        for level, strength in enumerate(self.strengths):
            lines.append(
                f"{strength:>13.3g} {self.values[level].mean():6.3f} {lows[level]:.3f} to "
                f"{highs[level]:.3f} {np.nanmean(self.null_values[level]):6.3f}"
            )
        return [*lines, f"{'area':>13} {self.area:6.3f} {'':14} {self.null_area:6.3f}"]

    def summary(self) -> list[str]:
        return [
            f"{self.property.title} against {len(self.null_cohesion)} degree-preserving null "
            f"graphs: p = {self.p_value:.2g}",
            *(f"  {line}" for line in self.curve_lines()),
            self.origin(),
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw both curves with their bands on `ax` or a new figure, and return the axes.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> measure = rg.NullComparison(strengths=[0.5], draws=10)
        >>> measure(nx.ring_of_cliques(4, 8), rng=0).plot().get_title()
        'Against null graphs: p = 0.048'
        """
        from robustgraph import plots

        title = f"Against null graphs: p = {self.p_value:.2g}"
        titles = title, self.strength_title(), self.property.title
        return plots.null_curve(ax, self.strengths, self.band(), self.null_band(), titles)

    def columns(self) -> dict[str, Any]:
        (low, _, high), (null_low, _, null_high) = self.band(), self.null_band()
        return {
            "strength": self.strengths,
            "mean": self.values.mean(axis=1),
            "low": low,
            "high": high,
            "null_mean": np.nanmean(self.null_values, axis=1),
            "null_low": null_low,
            "null_high": null_high,
        }
