"""From a network to an igraph graph, through one of igraph's methods, and back to labels."""

from functools import partial
from typing import Any, NamedTuple

import attrs
import igraph as ig
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.communities.detector import Detector, like_observed, same_arcs, scale_free
from robustgraph.communities.igraph_methods import IgraphMethod, Problem
from robustgraph.errors import RobustGraphError
from robustgraph.interrupts import shielded
from robustgraph.limits import size_of
from robustgraph.network import ArcFactors, Network
from robustgraph.seeding import global_seed, seeded_globals

# The leading eigenvector method fails from some of its random starts.
ATTEMPTS = 10
# Nodes and arcs on which a run of Leiden can take a second.
SLOW_SIZE = 500_000


class Topology(NamedTuple):
    """An igraph graph of a network's linked nodes, which serves for any weights on its arcs.

    Attributes
    ----------
    nodes, arcs
        The network's node behind each vertex, and its arc behind each edge.
    loop_factors
        A half for an undirected loop, which igraph counts twice, and 1 for any other edge.
    """

    graph: Any
    nodes: Ints
    arcs: Ints
    loop_factors: Floats
    has_loops: bool


@attrs.frozen
class TopologyBuilder:
    """Builds a `Topology`, with or without loops. It is hashable so that a network can cache it."""

    loops: bool

    def __call__(self, network: Network) -> Topology:
        sources, targets = network.sources, network.targets
        wanted = (sources <= targets) | network.directed
        arcs = np.flatnonzero(wanted if self.loops else wanted & (sources != targets))
        ends = np.stack([sources[arcs], targets[arcs]])
        linked = np.bincount(ends.ravel(), minlength=network.size) > 0
        pairs = zip(*(np.cumsum(linked) - 1)[ends].tolist(), strict=True)
        graph = ig.Graph(int(linked.sum()), pairs, directed=network.directed)
        loops = ends[0] == ends[1]
        factors = np.where(loops & (not network.directed), 0.5, 1.0)
        return Topology(graph, np.flatnonzero(linked), arcs, factors, bool(loops.any()))


@attrs.frozen(eq=False)
class IgraphDetector(Detector):
    """One of igraph's methods. A node without edges is a community of its own."""

    method: IgraphMethod
    observed: Network
    k: int | None
    resolution: float

    @property
    def cost(self) -> float:
        return self.method.cost

    def __call__(self, network: Network, rng: np.random.Generator) -> Ints:
        call = partial(self._labels, network, global_seed(rng))
        return shielded(call, slow=size_of(network) * self.cost > SLOW_SIZE)

    def _labels(self, network: Network, seed: int) -> Ints:
        network = like_observed(network, self.observed)
        if not self.method.directed:
            network = network.undirected()
        topology = self._topology(network)
        labels = np.full(network.size, -1)
        if len(topology.arcs):
            weights = scale_free(network.weights[topology.arcs]) * topology.loop_factors
            problem = Problem(
                topology.graph, weights.tolist(), topology.has_loops, self.k, self.resolution
            )
            with seeded_globals(seed):
                labels[topology.nodes] = self._solve(problem)
        alone = np.flatnonzero(labels < 0)
        labels[alone] = labels.max(initial=-1) + 1 + np.arange(len(alone))
        return labels

    def reweighted(self, network: Network, factors: ArcFactors, rng: np.random.Generator) -> Ints:
        return attrs.evolve(self, observed=network)(network.reweighted(factors), rng)

    def _topology(self, network: Network) -> Topology:
        """Building the igraph graph costs as much as a Leiden run, so reweightings share one."""
        reweighted = network.directed == self.observed.directed and same_arcs(
            network, self.observed
        )
        holder = self.observed if reweighted else network
        return holder.derived(TopologyBuilder(self.method.loops))

    def _solve(self, problem: Problem) -> Ints:
        run = self.method.run if self.method.disconnected else self._solve_components
        for _ in range(ATTEMPTS):
            try:
                return np.asarray(run(problem))
            except ig.InternalError as error:
                failure = error
        raise RobustGraphError(
            f"igraph's {self.method.title} method failed on this graph or on a perturbed copy "
            f"({failure}); use another method, such as 'leiden'"
        ) from failure

    def _solve_components(self, problem: Problem) -> Ints:
        """One run for each component, which gets its share of k."""
        graph = problem.graph.copy()
        graph.es["w"] = problem.weights
        labels = np.full(graph.vcount(), -1)
        for members in graph.connected_components("weak"):
            part = graph.induced_subgraph(members)
            k = self.k and max(1, round(self.k * len(members) / graph.vcount()))
            found = self.method.run(problem._replace(graph=part, weights=part.es["w"], k=k))
            labels[members] = labels.max() + 1 + np.asarray(found)
        return labels
