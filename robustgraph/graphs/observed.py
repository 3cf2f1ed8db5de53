"""One reading of a user's graph, and the way back from a perturbed network to their library."""

from collections.abc import Hashable
from typing import Any

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError
from robustgraph.graphs.adapter import Adapter, Blueprint
from robustgraph.graphs.lookup import check_ids
from robustgraph.graphs.registry import adapter_for
from robustgraph.graphs.weights import DEFAULT_WEIGHT, EdgeWeights, read_weights
from robustgraph.network import Network


@attrs.frozen(eq=False)
class ObservedGraph:
    """A user's graph as it was read for one call.

    Attributes
    ----------
    network
        Its arcs and weights.
    adapter
        The way to its attributes.
    edge_weights
        The weight of each of its own edges, and the attribute that held them.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> observed = rg.observe(nx.karate_club_graph())
    >>> observed.network, observed.edge_weights.attribute
    (Network(34 nodes, 156 arcs, undirected), 'weight')
    """

    network: Network
    adapter: Adapter
    edge_weights: EdgeWeights

    def undirected(self) -> "ObservedGraph":
        """The reading that ``directed=False`` would have given."""
        return attrs.evolve(self, network=self.network.undirected())

    def edge_arcs(self, *, both_ways: bool) -> tuple[Ints, Ints, Ints]:
        """Edge number, source and target of the arcs that the user's edges stand for."""
        edges = np.flatnonzero(self.edge_weights.values)
        sources, targets = (ends[edges] for ends in self.adapter.edges())
        if not both_ways:
            return edges, sources, targets
        back = sources != targets
        return (
            np.concatenate([edges, edges[back]]),
            np.concatenate([sources, targets[back]]),
            np.concatenate([targets, sources[back]]),
        )

    def shares(self, edges: Ints, arcs: Ints) -> Floats:
        """The part of each arc's weight that an edge supplies: 1 unless it has parallel edges."""
        return self.edge_weights.values[edges] / self.network.weights[arcs]

    def build(self, network: Network) -> Any:
        """A perturbed `network` as a graph in the user's library, with their attributes."""
        return self.adapter.build(self.blueprint(network))

    def blueprint(self, network: Network) -> Blueprint:
        """The user's edges that survive in `network`, reweighted, and then its new edges."""
        edges, sources, targets = self.edge_arcs(
            both_ways=network.directed and not self.adapter.is_directed()
        )
        shares = self.shares(edges, self.network.find_arcs(sources, targets))
        position = np.full(self.network.size, -1)
        position[network.index] = np.arange(network.size)
        sources, targets = position[sources], position[targets]
        arcs = network.find_arcs(sources, targets)
        # Opposite arcs that were added into one edge have no single origin.
        merged = self.adapter.is_directed() and not self.network.directed
        survives = (sources >= 0) & (targets >= 0) & (arcs >= 0) & (not merged)
        edges, sources, targets = edges[survives], sources[survives], targets[survives]
        weights = shares[survives] * network.weights[arcs[survives]]

        new = np.full(len(network.weights), True)
        new[arcs[survives]] = False
        if not network.directed:
            new[network.find_arcs(targets, sources)] = False
            new &= network.sources <= network.targets
        # Library functions read "weight" by default, and must not miss the perturbation.
        names = {self.edge_weights.attribute or DEFAULT_WEIGHT: None, DEFAULT_WEIGHT: None}
        return Blueprint(
            kept=network.index,
            sources=np.concatenate([sources, network.sources[new]]),
            targets=np.concatenate([targets, network.targets[new]]),
            origins=np.concatenate([edges, np.full(new.sum(), -1)]),
            weights=np.concatenate([weights, network.weights[new]]),
            weight_names=tuple(names),
            directed=network.directed,
        )


def observe(
    graph: Any, *, weight: Hashable | None = DEFAULT_WEIGHT, directed: bool | None = None
) -> ObservedGraph:
    """Read a graph as every property and measure reads it.

    Parameters
    ----------
    graph
        A NetworkX or igraph graph, or a SciPy or NumPy adjacency matrix.
    weight
        The edge attribute with the weights, in any letter case. None ignores weights. Any name
        but "weight" must exist.
    directed
        None follows the graph. False adds opposite arcs into one edge. True reads an undirected
        edge as two arcs.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> G = nx.DiGraph([(0, 1, {"Weight": 2}), (1, 0, {"Weight": "5"})])
    >>> rg.observe(G, directed=False).network.weights.tolist()
    [7.0, 7.0]
    """
    if directed not in (None, True, False):
        raise RobustGraphError(f"directed must be None, True or False, not {directed!r}")
    adapter = adapter_for(graph)
    nodes = adapter.nodes()
    if not nodes:
        raise RobustGraphError("the graph is empty; add nodes and edges before measuring it")
    check_ids(nodes)
    weights = read_weights(adapter, weight)
    if not weights.values.any():
        raise RobustGraphError(
            "the graph has no edge of positive weight, so there is nothing to measure; "
            "add edges, or pass weight=None if every weight is 0"
        )
    read_directed = adapter.is_directed() if directed is None else bool(directed)
    adjacency = adapter.adjacency(weights.values, directed=read_directed and adapter.is_directed())
    network = Network(adjacency, read_directed, nodes, np.arange(len(nodes)))
    return ObservedGraph(network, adapter, weights)
