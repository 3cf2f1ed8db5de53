"""Perturbations that delete edges or nodes."""

import attrs
import numpy as np

from robustgraph.arrays import Mask
from robustgraph.errors import RobustGraphError, real_number
from robustgraph.network import Network
from robustgraph.perturbations.base import Perturbation

# Beyond this share, what is left says little about the observed graph.
LAST_SEARCHED_SHARE = 0.9


@attrs.frozen
class EdgeRemoval(Perturbation):
    """Delete a share of the edges at random (Gfeller, Chappelier & De Los Rios 2005).

    Every node stays. Parallel edges count as one, and go together.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> rg.EdgeRemoval()(nx.cycle_graph(20), 0.25, rng=0).number_of_edges()
    15
    """

    strength_name = "share of edges removed"
    max_strength = LAST_SEARCHED_SHARE

    def check(self, network: Network, strength: float) -> None:
        real_number(f"strength, the {self.strength_name},", strength, 0, 1)

    def apply(self, network: Network, strength: float, rng: np.random.Generator) -> Network:
        sources, targets, weights = network.edges()
        kept = _survivors(len(weights), strength, rng)
        return network.with_edges(sources[kept], targets[kept], weights[kept])


@attrs.frozen
class NodeSubsampling(Perturbation):
    """Delete a share of the nodes at random, with their edges (Bhattacharyya & Bickel 2015).

    The strength is the share that is deleted. Partitions are compared on the nodes that remain.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> len(rg.NodeSubsampling()(nx.cycle_graph(20), 0.25, rng=0))
    15
    """

    strength_name = "share of nodes removed"
    max_strength = LAST_SEARCHED_SHARE

    def check(self, network: Network, strength: float) -> None:
        share = real_number(f"strength, the {self.strength_name},", strength, 0, 1)
        if round(share * network.size) >= network.size:
            raise RobustGraphError(
                f"strength {share:g} would remove all {network.size} nodes; it is the share that "
                "is removed, not kept, so lower it"
            )

    def apply(self, network: Network, strength: float, rng: np.random.Generator) -> Network:
        return network.subgraph(_survivors(network.size, strength, rng))


def _survivors(count: int, share_lost: float, rng: np.random.Generator) -> Mask:
    """For one seed, a larger share loses the same items and more."""
    return rng.permutation(count) >= round(share_lost * count)
