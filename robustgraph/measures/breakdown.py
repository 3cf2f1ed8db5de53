"""The strength of perturbation that a property can take."""

import math
from collections.abc import Sequence

import attrs
import numpy as np

from robustgraph.arrays import Floats, Mask
from robustgraph.errors import real_number, whole_number
from robustgraph.limits import check_draws
from robustgraph.measures.base import RobustnessMeasure
from robustgraph.measures.breakdown_result import BreakdownResult, Status
from robustgraph.measures.breakdown_search import Ranks, Search, binomial_ranks, lattice
from robustgraph.measures.study import Study
from robustgraph.simulation import Simulation

# A search that may infer nothing evaluates each replicate about this often.
EVALUATIONS_PER_REPLICATE = 15


@attrs.frozen
class BreakdownPoint(RobustnessMeasure[BreakdownResult]):
    """The least strength at which over a share alpha of draws move the property by over epsilon.

    This is equation 36 of Wan & Meila, searched from below, with a 95% confidence interval.

    Parameters
    ----------
    epsilon
        The change that counts as broken. By default 0.05 for a `Clustering`, 0 for `DominantK`,
        and otherwise a tenth of the observed value. Numerical error never counts.
    alpha
        The share of broken draws that is tolerated.
    draws
        The number of replicates. More give a narrower interval, and alpha = 0.05 needs 72.
    min_strength, max_strength
        The range to search. By default it ends at sigma 2 for node weights, and in any case
        where the perturbation's own range does.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> measure = rg.BreakdownPoint(rg.WCut("club"), epsilon=0.03)
    >>> result = measure(nx.karate_club_graph(), weight=None, rng=0)
    >>> result.status, result.interval[0] < 0.273 < result.interval[1]
    ('found', True)
    """

    epsilon: float | None = attrs.field(default=None, kw_only=True)
    alpha: float = attrs.field(default=0.05, kw_only=True)
    draws: int = attrs.field(default=200, kw_only=True)
    min_strength: float = attrs.field(default=0.01, kw_only=True)
    max_strength: float | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.epsilon is not None:
            real_number("epsilon", self.epsilon)
        real_number("alpha", self.alpha, 0, 1, strict=True)
        whole_number("draws", self.draws)
        real_number("min_strength", self.min_strength, strict=True)

    def measure(self, study: Study) -> BreakdownResult:
        network, measured = study.graph.network, study.property
        check_draws(network, EVALUATIONS_PER_REPLICATE * self.draws)
        ranks = binomial_ranks(self.draws, self.alpha)
        highest = (
            study.perturbation.max_strength if self.max_strength is None else self.max_strength
        )
        real_number("max_strength", highest, self.min_strength, strict=True)
        strengths = study.admitted(lattice(self.min_strength, highest))
        epsilon = measured.default_epsilon(study.observed) if self.epsilon is None else self.epsilon
        epsilon = max(epsilon, measured.rounding(network, study.observed))

        with study.simulation(measured.values) as simulation:
            trials = _Trials(simulation, strengths, study.observed, epsilon)
            search = Search(trials, len(strengths), self.draws, smooth=study.perturbation.smooth)
            found = search.run(ranks)

        visited = sorted(trials.values)
        values = np.ma.MaskedArray(np.full((len(visited), self.draws), np.nan), mask=True)
        for row, point in enumerate(visited):
            values[row, list(trials.values[point])] = list(trials.values[point].values())
        broken, counted = np.array([search.tally(point) for point in visited]).T
        ends = [0.0, *strengths, math.inf]
        return BreakdownResult(
            estimate=ends[found.middle + 1],
            interval=(ends[found.lower], ends[found.upper + 1]),
            status=_status(found, len(strengths)),
            epsilon=epsilon,
            alpha=self.alpha,
            searched=(strengths[0], strengths[-1]),
            range_limited=strengths[-1] < highest,
            strengths=np.array(strengths)[visited],
            values=values,
            broken=broken,
            counted=counted,
            **study.provenance(),
        )


def _status(found: Ranks, points: int) -> Status:
    return "above" if found.middle == points else "below" if found.middle == 0 else "found"


@attrs.frozen(eq=False)
class _Trials:
    """Draws what the search asks for, and keeps the values by lattice point and replicate."""

    simulation: Simulation[Floats]
    strengths: Sequence[float]
    observed: float
    epsilon: float
    values: dict[int, dict[int, float]] = attrs.field(factory=dict)

    def __call__(self, point: int, replicates: Sequence[int]) -> Mask:
        chunks = self.simulation.run([self.strengths[point]], replicates)
        values = np.concatenate([chunk.outcome for chunk in chunks])
        self.values.setdefault(point, {}).update(zip(replicates, values.tolist(), strict=True))
        # Written so that a draw without a value counts as broken.
        return np.logical_not(np.abs(values - self.observed) <= self.epsilon)
