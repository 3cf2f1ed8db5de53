"""Random graphs with the observed degrees, and no more components than the observed graph.

Swaps alone break a very sparse graph into a dense core and fragments. Beside that, any tree would
seem to have communities.
"""

import numpy as np
from scipy import sparse

from robustgraph.arrays import Ints
from robustgraph.network import Network
from robustgraph.perturbations import Perturbation
from robustgraph.perturbations.swaps import shuffled


class NullGraphs(Perturbation):
    """Draws a null graph, whatever the strength."""

    def apply(self, network: Network, strength: float, rng: np.random.Generator) -> Network:
        allowed, _ = network.derived(_components)
        null = shuffled(network, rng)
        while (excess := null.derived(_components)[0] - allowed) > 0:
            null = _joined(null, excess, rng)
        return null


def _components(network: Network) -> tuple[int, Ints]:
    count, labels = sparse.csgraph.connected_components(network.adjacency, directed=False)
    return count, labels


def _joined(network: Network, most: int, rng: np.random.Generator) -> Network:
    """Join up to `most` components to the one with most spare edges, by one swap each."""
    sources, targets, weights = network.edges()
    links = rng.permutation(np.flatnonzero(sources != targets))
    component = network.derived(_components)[1][sources]
    spare = links[_outside_forest(network.size, sources[links], targets[links])]
    hub = np.bincount(component[spare]).argmax()
    spare = spare[component[spare] == hub]
    others = links[component[links] != hub]
    one_each = rng.permutation(others[np.unique(component[others], return_index=True)[1]])
    count = min(most, len(spare), len(one_each))
    swapped = targets.copy()
    swapped[spare[:count]] = targets[one_each[:count]]
    swapped[one_each[:count]] = targets[spare[:count]]
    return network.with_edges(sources, swapped, weights)


def _outside_forest(size: int, sources: Ints, targets: Ints) -> Ints:
    """The positions of edges that can all be taken out without splitting a component."""
    numbers = np.arange(len(sources))
    numbered = sparse.csr_array((numbers + 1.0, (sources, targets)), shape=(size, size))
    forest = sparse.csgraph.minimum_spanning_tree(numbered)
    return np.delete(numbers, forest.data.astype(int) - 1)
