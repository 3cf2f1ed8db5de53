"""The resolution, where the user gave none and the default of 1 does not serve."""

from itertools import groupby, pairwise

import attrs
import numpy as np

from robustgraph.arrays import Ints
from robustgraph.assessment.null_graphs import NullGraphs
from robustgraph.communities.quality import is_trivial
from robustgraph.graphs import ObservedGraph
from robustgraph.network import Network
from robustgraph.partitions import Partition
from robustgraph.properties import Clustering, Modularity
from robustgraph.properties.clustering import DEFAULT_EPSILON, OBSERVED_SEED
from robustgraph.seeding import stream

COARSER = (0.85, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1)
FINER = (10.0, 6.0, 4.0, 3.0, 2.0, 1.5, 1.2)
# Neighbouring resolutions give one partition if at most this share of the nodes differs.
SAME = 0.01
# The modularity inside a random block exceeds that of its shuffles by about 0.01, either way.
NO_STRUCTURE = 0.03
SHUFFLES = 3
MOST_EXAMINED = 20


def _adjustable(clustering: Clustering) -> bool:
    return clustering.method in ("leiden", "louvain") and clustering.resolution is None


def _run(clustering: Clustering, graph: ObservedGraph, resolution: float) -> Ints:
    detector = attrs.evolve(clustering, resolution=resolution).choice.detector(graph)
    return detector(graph.network, stream(OBSERVED_SEED))


def _bound(clustering: Clustering, graph: ObservedGraph, plateau: list[float]) -> Clustering:
    """The middle of a plateau is furthest from the resolutions at which the partition changes."""
    middle = attrs.evolve(clustering, resolution=plateau[len(plateau) // 2])
    return middle.bind(graph, stream(OBSERVED_SEED))


def matched_resolution(clustering: Clustering, graph: ObservedGraph) -> tuple[Clustering, str]:
    """A bound clustering at a resolution that reproduces its reference, with a note to say so.

    It stays as it is if the user set a resolution, if the default serves, or if no other does.
    """
    mismatch = clustering.value(graph.network)
    if not _adjustable(clustering) or mismatch <= DEFAULT_EPSILON:
        return clustering, ""
    reference = clustering.fit.reference.labels
    apart = {
        at: clustering.between(reference, _run(clustering, graph, at)) for at in FINER + COARSER
    }
    matched = _bound(clustering, graph, [at for at in apart if apart[at] == min(apart.values())])
    if matched.value(graph.network) > DEFAULT_EPSILON:
        return clustering, ""
    return matched, (
        f"At its default resolution, {clustering.choice.title} does not reproduce the partition "
        f"even without perturbation: it places {mismatch:.0%} of the nodes differently. At "
        f"resolution {matched.resolution:g} it does, so that resolution was used throughout."
    )


def uncut(clustering: Clustering, graph: ObservedGraph) -> Clustering | None:
    """The bound clustering at a lower resolution, if the default only cuts up random blocks.

    Modularity cuts up any large or sparse community, differently in every run. The blocks are the
    finest partition that lasts over a range of resolutions and has no structure inside. If the
    user gave a partition, they must be that one.
    """
    if not _adjustable(clustering):
        return None
    runs = {at: _run(clustering, graph, at) for at in COARSER}
    for lasts, steps in groupby(
        pairwise(COARSER), lambda step: clustering.between(*map(runs.__getitem__, step)) <= SAME
    ):
        plateau = sorted({at for step in steps for at in step}, reverse=True)
        blocks = runs[plateau[len(plateau) // 2]]
        informative = lasts and not is_trivial(blocks[clustering.fit.linked])
        fitting = clustering.reference is None or (
            clustering.between(clustering.fit.reference.labels, blocks) <= DEFAULT_EPSILON
        )
        if informative and fitting and _structure_inside(clustering, blocks) <= NO_STRUCTURE:
            return _bound(clustering, graph, plateau)
    return None


def _structure_inside(clustering: Clustering, blocks: Ints) -> float:
    """The modularity found inside the largest blocks beyond that of their shuffles, per node."""
    rng, sizes = stream(OBSERVED_SEED), np.bincount(blocks)
    largest = np.argsort(-sizes, kind="stable")[:MOST_EXAMINED]
    excess = np.zeros(len(largest))
    for position, block in enumerate(largest):
        inside = clustering.fit.network.subgraph(blocks == block)
        if len(inside.weights):
            shuffles = [NullGraphs().apply(inside, 1.0, rng) for _ in range(SHUFFLES)]
            own, *random = (_modularity(clustering, one, rng) for one in (inside, *shuffles))
            excess[position] = own - np.mean(random)
    return float(np.average(excess, weights=sizes[largest]))


def _modularity(clustering: Clustering, network: Network, rng: np.random.Generator) -> float:
    labels = np.zeros(len(network.observed_nodes), int)
    labels[network.index] = clustering.fit.detector(network, rng)
    return Modularity(Partition.of(labels)).value(network)
