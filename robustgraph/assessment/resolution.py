"""The resolution behind a partition that came without one."""

import attrs
import numpy as np

from robustgraph.graphs import ObservedGraph
from robustgraph.properties import Clustering
from robustgraph.properties.clustering import DEFAULT_EPSILON, OBSERVED_SEED
from robustgraph.seeding import stream

RESOLUTIONS = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1.2, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0)


def matched_resolution(clustering: Clustering, graph: ObservedGraph) -> tuple[Clustering, str]:
    """A bound clustering at a resolution that reproduces its reference, with a note to say so.

    It stays as it is if the user set a resolution, if the default serves, or if no other does.
    """
    mismatch = clustering.value(graph.network)
    adjustable = clustering.method in ("leiden", "louvain") and clustering.resolution is None
    if not adjustable or mismatch <= DEFAULT_EPSILON:
        return clustering, ""
    tried = [attrs.evolve(clustering, resolution=resolution) for resolution in RESOLUTIONS]
    runs = (one.choice.detector(graph)(graph.network, stream(OBSERVED_SEED)) for one in tried)
    apart = np.array([clustering.between(clustering.fit.reference.labels, run) for run in runs])
    closest = np.flatnonzero(apart == apart.min())
    # The middle of a plateau is furthest from the resolutions at which the partition changes.
    matched = tried[closest[len(closest) // 2]].bind(graph, stream(OBSERVED_SEED))
    if matched.value(graph.network) > DEFAULT_EPSILON:
        return clustering, ""
    return matched, (
        f"At its default resolution, {clustering.choice.title} does not reproduce your partition "
        f"even without perturbation: it places {mismatch:.0%} of the nodes differently. At "
        f"resolution {matched.resolution:g} it does, so that resolution was used throughout."
    )
