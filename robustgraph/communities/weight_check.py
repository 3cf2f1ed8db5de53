"""Whether a function of the user's reads edge weights.

One that does not would look perfectly stable under any perturbation of the weights, and most
functions of NetworkX and igraph ignore them unless they are told otherwise.
"""

import numpy as np

from robustgraph.arrays import Ints
from robustgraph.communities.detector import Detector
from robustgraph.communities.overlap import by_size
from robustgraph.communities.quality import cohesion
from robustgraph.network import Network

# A function that cannot be seeded passes by luck once in PROBES ** PROBES times.
PROBES = 5
# Probe weights span this many powers of ten, so that they outweigh any structure in the edges.
DECADES = 4.5


def reads_weights(detector: Detector, network: Network) -> bool:
    """Try the detector on very uneven weights, with added edges if the graph's own do not tell.

    On separate cliques, for one, a method that reads weights may still never change its answer.
    """
    rng = np.random.default_rng(0)
    return _responds(detector, network, rng) or _responds(detector, _tangled(network, rng), rng)


def _responds(detector: Detector, network: Network, rng: np.random.Generator) -> bool:
    probes = [_uneven(network, rng) for _ in range(PROBES)]
    found = [_seeded_run(detector, probe) for probe in probes]
    if all(np.array_equal(found[0], labels) for labels in found):
        return False
    if all(
        np.array_equal(labels, _seeded_run(detector, probe))
        for labels, probe in zip(found, probes, strict=True)
    ):
        return True
    # It has randomness of its own, so the test is whether each answer suits its own weights best.
    fits = np.array([[cohesion(probe, labels) for labels in found] for probe in probes])
    return bool((fits.argmax(axis=1) == np.arange(PROBES)).all())


def _seeded_run(detector: Detector, network: Network) -> Ints:
    return by_size(detector(network, np.random.default_rng(0)))


def _uneven(network: Network, rng: np.random.Generator) -> Network:
    """Weights about the network's own, with the heaviest inside two random halves of the nodes."""
    sources, targets, weights = network.edges()
    half = rng.integers(2, size=network.size)
    powers = (rng.random(len(sources)) + 2 * (half[sources] == half[targets])) / 3
    return network.with_edges(
        sources, targets, np.median(weights) * 10 ** (DECADES * (powers - 0.5))
    )


def _tangled(network: Network, rng: np.random.Generator) -> Network:
    """The network with a ring through all its nodes, in random order."""
    sources, targets, weights = network.edges()
    ring = rng.permutation(network.size)
    return network.with_edges(
        np.append(sources, ring),
        np.append(targets, np.roll(ring, 1)),
        np.append(weights, np.full(network.size, np.median(weights))),
    )
