"""Draws of a property at several levels: strengths, or mean weights."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.measures.base import node_weighting
from robustgraph.measures.result import Result
from robustgraph.seeding import stream

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BAND = (0.05, 0.5, 0.95)


@attrs.frozen(eq=False, repr=False, kw_only=True)
class CurveResult(Result):
    """What the results of `Sensitivity` and `Probe` have in common."""

    values: Floats
    deleted: Ints

    @abstractmethod
    def axis(self) -> tuple[str, Floats]:
        """What the levels are, and their values."""

    def band(self) -> Floats:
        """The 5%, 50% and 95% quantiles of the draws that have a value, as ``[3, level]``."""
        rows = [row[np.isfinite(row)] for row in self.values]
        return np.array(
            [np.quantile(row, BAND) if len(row) else np.full(len(BAND), np.nan) for row in rows]
        ).T

    def columns(self) -> dict[str, Any]:
        name, levels = self.axis()
        draws = self.values.shape[1]
        return {
            name: levels.repeat(draws),
            "draw": np.tile(np.arange(draws), len(levels)),
            "value": self.values.ravel(),
            "deleted": self.deleted.ravel(),
        }

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the median and the `band` of the draws on `ax` or a new figure; return the axes.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> rg.Sensitivity(rg.WCut("club"))(nx.karate_club_graph(), rng=0).plot().get_xlabel()
        'Perturbation strength (sigma)'
        """
        from robustgraph import plots

        titles = (*self._titles(), self.property.title)
        return plots.band_curve(ax, self.axis()[1], self.band(), self.observed, titles)

    @abstractmethod
    def _titles(self) -> tuple[str, str]:
        """What to call the plot, and its levels."""

    def _table(self) -> list[str]:
        name, levels = self.axis()
        lines = [f"  {name:>8} {'5%':>11} {'median':>11} {'95%':>11}"]
        for level, band, values, deleted in zip(
            levels, self.band().T, self.values, self.deleted, strict=True
        ):
            line = f"  {level:>8.3g} " + " ".join(f"{quantile:>11.4g}" for quantile in band)
            if deleted.any():
                line += f"  ({deleted.mean():.3g} nodes deleted on average)"
            if undefined := np.count_nonzero(~np.isfinite(values)):
                line += f"  ({undefined} draws without a value)"
            lines.append(line)
        return [*lines, self.origin()]


@attrs.frozen(eq=False, repr=False, kw_only=True)
class SensitivityResult(CurveResult):
    """A property on perturbed graphs.

    Attributes
    ----------
    strengths
        The strength at each level.
    values
        The property as ``[level, draw]``. It is NaN where a draw has too few nodes left for one.
    deleted
        How many nodes each draw lost.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.Sensitivity(rg.WCut("club"))(nx.karate_club_graph(), rng=0)
    >>> worst = result.values[-1].argmax()
    >>> result.weights(-1, worst).shape
    (34,)
    """

    strengths: Floats

    def axis(self) -> tuple[str, Floats]:
        return "strength", self.strengths

    def _titles(self) -> tuple[str, str]:
        return f"Sensitivity to {type(self.perturbation).__name__}", self.strength_title()

    def weights(self, level: int, draw: int) -> Floats:
        """The node weights behind ``values[level, draw]``, drawn again from the seed."""
        weighting = node_weighting(self.perturbation, "weights()")
        rng = stream(self.seed, range(self.values.shape[1])[draw])
        return weighting.weights(self.network, float(self.strengths[level]), rng)

    def summary(self) -> list[str]:
        heading = f"Sensitivity of {self.property.title} = {self.observed:.6g}"
        return [f"{heading}, from {self.values.shape[1]:,} draws at each strength", *self._table()]


@attrs.frozen(eq=False, repr=False, kw_only=True)
class ProbeResult(CurveResult):
    """A property as some nodes gain or lose weight.

    Attributes
    ----------
    probed
        Those nodes.
    means, strength
        Their mean weight at each level, and its standard deviation.
    values, deleted
        As for `SensitivityResult`.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> rg.Probe(rg.WCut("club"))(nx.karate_club_graph(), rng=0).probed[:2]
    (8, 30)
    """

    probed: tuple[Hashable, ...]
    means: Floats
    strength: float

    def axis(self) -> tuple[str, Floats]:
        return "mean", self.means

    def _titles(self) -> tuple[str, str]:
        probed = f"{len(self.probed):,} of {self.network.size:,}"
        return f"Probe of {probed} nodes", "Mean weight of the probed nodes"

    def summary(self) -> list[str]:
        return [
            f"Probe of {self.property.title} = {self.observed:.6g}, weighting "
            f"{len(self.probed):,} nodes with sigma {self.strength:g}",
            *self._table(),
        ]
