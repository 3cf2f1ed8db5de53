"""A clustering's stability beside that on random graphs with the same degrees."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.assessment.null_graphs import NullGraphs
from robustgraph.assessment.null_result import NullResult
from robustgraph.communities.quality import cohesion, is_trivial
from robustgraph.errors import real_number, whole_number
from robustgraph.limits import check_draws
from robustgraph.measures import RobustnessMeasure, Study
from robustgraph.measures.sensitivity import optional_strengths
from robustgraph.measures.stability_draws import (
    NOTHING_LEFT,
    Labeller,
    Partitions,
    clustering_of,
    distances,
    draw_partitions,
)
from robustgraph.partitions import Partition
from robustgraph.perturbations import Batch, Draw, Perturbation
from robustgraph.properties import Clustering
from robustgraph.properties.base import ROUNDING
from robustgraph.properties.clustering import as_clustering
from robustgraph.seeding import resolve_seed, stream

# Keeps the null graphs' random numbers apart from those of the observed graph's draws.
NULL_STREAM = (0, 0, 1)


class NullPlan(NamedTuple):
    """How many null `graphs` get how many `draws` at the `tested` levels.

    The first `curves` of them also get one draw at each other level.
    """

    graphs: int
    draws: int
    tested: tuple[int, ...]
    curves: int


@attrs.frozen
class NullComparison(RobustnessMeasure[NullResult]):
    """A clustering's stability curve, tested against random graphs with the same degrees.

    With `Rewiring` this is the workflow of the R package robin.

    Parameters
    ----------
    property
        A `Clustering`, or just its method. Leiden by default.
    strengths
        As for `Sensitivity`. Strength 0 is added.
    draws
        The number of perturbed copies of the observed graph at each strength.
    nulls
        The number of null graphs, each perturbed once at each strength. The p-value compares the
        mean distances over all strengths, and is at least ``1 / (nulls + 1)``.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> measure = rg.NullComparison("louvain", strengths=[0.25, 0.5], draws=10)
    >>> measure(nx.gnm_random_graph(60, 180, seed=0), rng=0).p_value > 0.05
    True
    """

    property: Clustering = attrs.field(factory=Clustering, converter=as_clustering)
    perturbation: Perturbation | None = None
    strengths: tuple[float, ...] | None = attrs.field(
        default=None, converter=optional_strengths, kw_only=True
    )
    draws: int = attrs.field(default=20, kw_only=True)
    nulls: int = attrs.field(default=20, kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        whole_number("draws", self.draws, minimum=2)
        whole_number("nulls", self.nulls)
        real_number("the highest of strengths", max(self.strengths or [1]), strict=True)

    def measure(self, study: Study) -> NullResult:
        given = self.strengths or study.admitted(study.perturbation.default_strengths)
        strengths = sorted({0.0, *given})
        plan = NullPlan(self.nulls, 1, tuple(range(len(strengths))), self.nulls)
        nulls = draw_nulls(study, strengths, plan)
        return against_nulls(study, draw_partitions(study, strengths, self.draws), nulls)


class Nulls(NamedTuple):
    """The distances as ``[level, null graph]``, each graph's cohesion, and the levels tested."""

    values: Floats
    cohesion: Floats
    tested: tuple[int, ...]


def draw_nulls(study: Study, strengths: Sequence[float], plan: NullPlan) -> Nulls:
    """Cluster each null graph once, and follow that partition under the study's perturbation."""
    check_draws(study.graph.network, plan.graphs * plan.draws * len(strengths))
    observer = _NullObserver(clustering_of(study), study.perturbation, strengths, plan)
    seed = resolve_seed(stream(study.seed, *NULL_STREAM))
    shuffling = attrs.evolve(study, perturbation=NullGraphs(), seed=seed)
    with shuffling.simulation(observer, plan.graphs) as simulation:
        rows = np.vstack([chunk.outcome for chunk in simulation.run([1.0], range(plan.graphs))])
    return Nulls(rows[:, 1:].T, rows[:, 0], plan.tested)


def against_nulls(study: Study, drawn: Partitions, nulls: Nulls) -> NullResult:
    """Set the observed graph's draws beside those of the null graphs."""
    clustering, tested = clustering_of(study), list(nulls.tested)
    # A null graph's reference is any one run, so a better one must not help the observed graph.
    plain_runs = np.roll(drawn.labels[0], 1, axis=0)
    like_a_null = [distances(clustering, plain_runs, drawn.labels[level]) for level in tested]
    statistic = max(drawn.values[tested].mean(), np.mean(like_a_null))
    fit = clustering.fit
    if is_trivial(fit.reference.labels[fit.linked]):
        statistic = np.inf
    as_stable = np.count_nonzero(nulls.values[tested].mean(axis=0) <= statistic + ROUNDING)
    return NullResult(
        strengths=drawn.strengths,
        values=drawn.values,
        deleted=np.count_nonzero(drawn.labels < 0, axis=2),
        null_values=nulls.values,
        tested=nulls.tested,
        p_value=float((1 + as_stable) / (1 + len(nulls.cohesion))),
        cohesion=cohesion(fit.network, fit.reference.labels),
        null_cohesion=nulls.cohesion,
        **study.provenance(),
    )


@attrs.frozen
class _NullObserver:
    """Gives a row for each null graph: its cohesion, and then its distance at each strength."""

    clustering: Clustering
    perturbation: Perturbation
    strengths: Sequence[float]
    plan: NullPlan

    def __call__(self, batch: Batch) -> Floats:
        return np.array([self._row(draw) for draw in batch.draws])

    def _row(self, draw: Draw) -> list[float]:
        null, rng, fit = draw.network, draw.rng(), self.clustering.fit
        found = fit.detector(null, rng)
        if is_trivial(found[fit.linked]):
            return [0.0, *(NOTHING_LEFT for _ in self.strengths)]
        refit = attrs.evolve(fit, network=null, reference=Partition.of(found))
        labeller, seed = Labeller(attrs.evolve(self.clustering, fit=refit)), resolve_seed(rng)
        row = [cohesion(null, found)]
        for level, strength in enumerate(self.strengths):
            draws = int(draw.replicate < self.plan.curves)
            if level in self.plan.tested:
                draws = self.plan.draws
            batches = self.perturbation.batches(null, [strength], seed, range(draws))
            row.append(labeller(next(batches))[1].mean() if draws else np.nan)
        return row
