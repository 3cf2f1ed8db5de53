"""How well a network's own edges bear out a partition."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints, Mask
from robustgraph.communities.detector import scale_free
from robustgraph.communities.overlap import heaviest
from robustgraph.network import Network

# A partition that agrees with a trivial one on this share of the nodes says nothing either.
TRIVIAL_SHARE = 0.95
# The relative variance that `Symmetric` at sigma 0.5 gives each edge.
EDGE_VARIANCE = 0.5


class Support(NamedTuple):
    """For each node, the chance that its edges favour its community, and the rival or -1."""

    chance: Floats
    rival: Ints


def linked_nodes(network: Network) -> Mask:
    """Which nodes have an edge to another. The rest say nothing about communities."""
    links = network.sources != network.targets
    linked = np.zeros(network.size, bool)
    linked[network.sources[links]] = linked[network.targets[links]] = True
    return linked


def is_trivial(labels: Ints) -> bool:
    """Whether nearly all nodes are in one community, or nearly all are alone."""
    sizes = np.bincount(labels)
    return bool(max(sizes.max(initial=0), (sizes == 1).sum()) >= TRIVIAL_SHARE * len(labels))


def cohesion(network: Network, labels: Ints) -> float:
    """The weight inside communities beyond chance: 0 at chance, 1 if no edge leaves them.

    This is Newman's assortativity: modularity over the most that communities of these sizes could
    reach. Modularity itself stays near 0 when one community holds most of the edges.
    """
    shares = scale_free(network.weights) / len(network.weights)
    tails, heads = labels[network.sources], labels[network.targets]
    count = int(labels.max()) + 1
    chance = float(np.bincount(tails, shares, count) @ np.bincount(heads, shares, count))
    if len(np.unique(np.append(tails, heads))) < 2 or chance >= 1:
        return 0.0
    return (float(shares[tails == heads].sum()) - chance) / (1 - chance)


def edge_support(network: Network, labels: Ints) -> Support:
    """The chance that a node's edges, each with its own noise, favour its community over its rival.

    The network is undirected. The rival is the other community with most of the node's weight, and
    the lead over it is taken as normal. A node without edges has no rival and a chance of 1.
    """
    from scipy.special import ndtr

    links = network.sources != network.targets
    weights = scale_free(network.weights[links])
    ends = network.sources[links], labels[network.targets[links]]
    shape = network.size, int(labels.max()) + 1
    pulls, squared = (
        sparse.csr_array((weights**power, ends), shape=shape).tocoo() for power in (1, 2)
    )
    own = pulls.col == labels[pulls.row]
    others = np.flatnonzero(~own)
    strongest = heaviest(pulls.row[others], pulls.data[others], network.size)
    rivals = others[strongest[strongest >= 0]]

    signs = own.astype(float)
    signs[rivals] = -1.0
    lead = np.bincount(pulls.row, signs * pulls.data, network.size)
    squares = np.bincount(pulls.row, np.abs(signs) * squared.data, network.size)
    spread = np.sqrt(EDGE_VARIANCE * squares)
    rival = np.full(network.size, -1)
    rival[pulls.row[rivals]] = pulls.col[rivals]
    scores = np.divide(lead, spread, out=np.full(network.size, np.inf), where=spread > 0)
    return Support(ndtr(scores), rival)
