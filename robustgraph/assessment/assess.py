"""Can I trust my communities? Every measure that bears on it, in one call."""

import math
from functools import partial
from typing import NamedTuple

import attrs
import numpy as np

from robustgraph.assessment.assessment import Assessment
from robustgraph.assessment.breakdown import breakdown_from
from robustgraph.assessment.noise import chosen_noise
from robustgraph.assessment.null import NullPlan, against_nulls, draw_nulls
from robustgraph.assessment.resolution import matched_resolution, uncut
from robustgraph.assessment.spectrum import take_spectrum
from robustgraph.assessment.verdict import SIGNIFICANCE, TOLERANCE, Evidence
from robustgraph.communities import Method
from robustgraph.communities.quality import linked_nodes
from robustgraph.errors import RobustGraphError, whole_number
from robustgraph.graphs import ObservedGraph
from robustgraph.measures import (
    InfluenceFunction,
    Stability,
    Study,
)
from robustgraph.measures.stability import strengths_around
from robustgraph.measures.stability_draws import Partitions
from robustgraph.network import Network
from robustgraph.partitions import Communities, read_partition
from robustgraph.perturbations import Perturbation
from robustgraph.properties import Clustering, Modularity
from robustgraph.properties.clustering import as_clustering
from robustgraph.seeding import stream
from robustgraph.simulation import Settings

# Fewer could not bound the breakdown point, or reach significance.
FEWEST_DRAWS = 13
FEWEST_NULLS = round(1 / SIGNIFICANCE) - 1
# In a run of Leiden, a node takes about as long as this many edges.
EDGES_PER_NODE = 3


class Effort(NamedTuple):
    """How much to draw, up to some size. A large graph varies less from draw to draw."""

    size: float
    multiples: tuple[float, ...]
    draws: int
    nulls: int
    null_draws: int
    null_curves: int
    spectra: int


EFFORTS = (
    Effort(6_000, (1 / 8, 1 / 4, 1 / 2, 2, 4), 100, 99, 8, 20, 40),
    Effort(50_000, (1 / 4, 1 / 2, 2, 4), 60, 39, 2, 8, 20),
    Effort(math.inf, (1 / 2, 2), 24, 20, 1, 3, 10),
)


@attrs.frozen
class Assess:
    """The arguments of ``G.robust.assess``, which `on` applies to a graph."""

    communities: Communities | None
    method: Clustering | Method
    resolution: float | None
    perturbation: Perturbation | None
    strength: float | None
    draws: int | None
    nulls: int | None

    def on(self, graph: ObservedGraph, seed: int, settings: Settings) -> Assessment:
        """Assess a graph that has been read already."""
        if not linked_nodes(graph.network).any():
            raise RobustGraphError("every edge of the graph is a loop, so it has no communities")
        clustering, read = self._clustering(graph), graph
        if clustering.method == "spectral":
            graph = graph.undirected()
        clustering, rematch = matched_resolution(clustering.bind(graph, stream(seed)), graph)
        measured = partial(self._measure, graph, read.network, seed, settings)
        result = measured(clustering)
        if result.verdict == "fragile" and (coarser := uncut(clustering, graph)):
            # Having been picked from several, it must hold within half the usual tolerance.
            second = measured(coarser)
            if second.verdict == "robust" and second.stability.distance <= TOLERANCE / 2:
                return _opened(second, _cut_up(result, coarser))
        return _opened(result, rematch)

    def _measure(
        self,
        graph: ObservedGraph,
        network: Network,
        seed: int,
        settings: Settings,
        clustering: Clustering,
    ) -> Assessment:
        """`network` is the graph as it was read, which may have directions that `graph` lacks."""
        dropped = network.directed and not graph.network.directed
        notes = ["Directions were dropped for spectral clustering."] if dropped else []
        effort = self._effort(clustering)
        perturbation, strength, note = chosen_noise([clustering], self.perturbation, self.strength)
        perturbation.check(graph.network, strength)
        study = Study(graph, clustering, perturbation, seed, settings)

        strengths = sorted([0.0, strength, *strengths_around(study, strength, effort.multiples)])
        tested = (strengths.index(strength),)
        plan = NullPlan(effort.nulls, effort.null_draws, tested, effort.null_curves)
        nulls = draw_nulls(study, strengths, plan)
        measure = Stability(clustering, strength=strength, strengths=strengths, draws=effort.draws)
        stability = measure.measure(study)
        drawn = Partitions(stability.strengths, stability.partitions, stability.values)
        null = against_nulls(study, drawn, nulls)
        verdict, reasons = Evidence(stability, null).judge()
        return Assessment(
            verdict=verdict,
            reasons=reasons,
            notes=tuple(filter(None, [*notes, note, _isolated_note(clustering)])),
            stability=stability,
            null=null,
            breakdown=breakdown_from(study, stability),
            influence=InfluenceFunction(Modularity(clustering.fit.reference)).on(
                graph, seed, settings
            ),
            spectrum=take_spectrum(network, stability.labels, effort.spectra, seed, settings),
            **study.provenance(),
        )

    def _clustering(self, graph: ObservedGraph) -> Clustering:
        clustering = as_clustering(self.method)
        if clustering.distance != "misclassification":
            raise RobustGraphError(
                "a verdict counts the nodes that move, so it needs the default distance; "
                f"for {clustering.distance!r}, use NullComparison or Stability"
            )
        if self.resolution is not None:
            clustering = attrs.evolve(clustering, resolution=self.resolution)
        given = clustering.reference if self.communities is None else self.communities
        if given is None:
            return clustering
        reference = read_partition(given, graph.adapter)
        if clustering.method == "spectral" and clustering.k is None:
            clustering = attrs.evolve(clustering, k=reference.count)
        return attrs.evolve(clustering, reference=reference)

    def _effort(self, clustering: Clustering) -> Effort:
        network = clustering.fit.network
        size = len(network.edges()[2]) + EDGES_PER_NODE * network.size
        effort = next(one for one in EFFORTS if size * clustering.fit.detector.cost <= one.size)
        if self.draws is not None:
            effort = effort._replace(draws=whole_number("draws", self.draws, FEWEST_DRAWS))
        if self.nulls is not None:
            effort = effort._replace(nulls=whole_number("nulls", self.nulls, FEWEST_NULLS))
        return effort


def _opened(result: Assessment, choice: str) -> Assessment:
    """The result with the reason for its resolution first, if one was chosen."""
    if not choice:
        return result
    return attrs.evolve(result, reasons=(choice, *result.reasons), resolution_note=choice)


def _cut_up(first: Assessment, coarser: Clustering) -> str:
    return (
        f"At its default resolution, {coarser.choice.title} gives a fragile partition: "
        f"{first.stability.distance:.0%} of the nodes move, because it cuts up communities that "
        f"look random inside. Resolution {coarser.resolution:g} leaves them whole, and was used "
        "throughout."
    )


def _isolated_note(clustering: Clustering) -> str:
    isolated = np.count_nonzero(~clustering.fit.linked)
    return f"Isolated nodes ({isolated:,}) count in none of the shares." if isolated else ""
