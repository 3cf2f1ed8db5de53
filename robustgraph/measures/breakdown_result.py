"""A breakdown point with its interval."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.measures.result import Annotation, Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Status: TypeAlias = Literal["found", "above", "below"]


@attrs.frozen(eq=False, repr=False, kw_only=True)
class BreakdownResult(Result):
    """The strength at which a property breaks.

    Attributes
    ----------
    estimate, interval
        The breakdown point and its 95% confidence interval.
    status
        "found"; "above" if it never broke in the range, when the estimate is infinite; or "below"
        if it was broken from the start, when the estimate is the lowest strength searched.
    epsilon, alpha
        The change that counted as broken, and the share of such draws that was tolerated.
    searched, range_limited
        The lowest and highest strength, and whether the perturbation's own range set the highest.
    strengths, values
        The strengths visited, and the property as ``[level, replicate]``, masked where the search
        had no need of it.
    broken, counted
        At each of those strengths, how many were broken among the first `counted` replicates.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.BreakdownPoint(rg.WCut([0, 0, 1, 1]))(nx.Graph([(0, 1), (2, 3)]), rng=0)
    >>> result.status, result.estimate, result.interval
    ('above', inf, (2.0, inf))
    """

    estimate: float
    interval: tuple[float, float]
    status: Status
    epsilon: float
    alpha: float
    searched: tuple[float, float]
    range_limited: bool
    strengths: Floats
    values: np.ma.MaskedArray[Any, np.dtype[np.float64]]
    broken: Ints
    counted: Ints

    def finding(self) -> str:
        """The estimate and its interval, in words."""
        unit, (lower, upper) = self.perturbation.strength_name, self.interval
        if self.status == "above":
            end = f", where the range of {self.perturbation!r} ends" if self.range_limited else ""
            doubt = f"; it may lie from {lower:.3g} on" if lower < self.searched[1] else ""
            return f"above {unit} {self.searched[1]:.3g}{end}{doubt}"
        if self.status == "below":
            return f"below {unit} {self.searched[0]:.3g}, the lowest searched"
        top = f"{upper:.3g}" if np.isfinite(upper) else f"above {self.searched[1]:.3g}"
        return f"{unit} {self.estimate:.3g} (95% interval {lower:.3g} to {top})"

    def summary(self) -> list[str]:
        change = f"move it by more than {self.epsilon:.3g}" if self.epsilon else "change it"
        lines = [
            f"Breakdown point of {self.property.title} = {self.observed:.6g}: {self.finding()}",
            f"  Broken means that over {self.alpha * 100:g}% of draws {change}.",
        ]
        if self.property.black_box and (self.values.compressed() == self.observed).all():
            lines.append("  No draw moved it at all. If it ignores weights, use EdgeRemoval.")
        return [*lines, self.origin()]

    def columns(self) -> dict[str, Any]:
        return {"strength": self.strengths, "broken": self.broken, "counted": self.counted}

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the share of broken draws, alpha and the interval on `ax` or a new figure.

        A point's size shows how many draws it rests on. Returns the axes.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> rg.BreakdownPoint(rg.WCut("club"))(nx.karate_club_graph(), rng=0).plot().get_xscale()
        'log'
        """
        from robustgraph import plots

        lowest, highest = self.searched
        outcome = {
            "found": f"breaks at {self.estimate:.2g}",
            "below": f"breaks below {lowest:.2g}",
            "above": f"holds up to {highest:.2g}",
        }
        titles = (
            f"{self.property.title} {outcome[self.status]}",
            self.strength_title(),
            f"Draws that move it by over {self.epsilon:.2g}",
        )
        estimate = self.estimate if self.status == "found" else np.nan
        bracket = self.interval[0], estimate, self.interval[1]
        tallies = self.broken, self.counted
        return plots.breakdown_curve(ax, self.strengths, tallies, self.alpha, bracket, titles)

    def annotations(self, attribute: str | None) -> list[Annotation]:
        """The attributes that the accessor writes."""
        name = attribute or f"robust_breakdown_{self.property.key}"
        lower, upper = self.interval
        values = {"": self.estimate, "_lower": lower, "_upper": upper, "_status": self.status}
        return [Annotation("graph", name + suffix, [value]) for suffix, value in values.items()]
