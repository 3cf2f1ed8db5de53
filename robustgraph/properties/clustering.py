"""How far a method's communities lie from a reference partition."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any, Self, cast

import attrs
import numpy as np

from robustgraph.arrays import Ints, Mask
from robustgraph.communities import DISTANCES, Choice, Detector, Method
from robustgraph.communities.choice import known_method, spelled
from robustgraph.communities.detector import same_arcs
from robustgraph.communities.distances import TITLES
from robustgraph.communities.quality import is_trivial, linked_nodes
from robustgraph.errors import RobustGraphError, one_of
from robustgraph.graphs import ObservedGraph, observe
from robustgraph.network import Network
from robustgraph.partitions import Communities, Partition, brief, kept, read_partition
from robustgraph.perturbations import Draw
from robustgraph.properties.base import GraphProperty
from robustgraph.properties.cuts import WCut
from robustgraph.properties.spectrum import DominantK
from robustgraph.seeding import Seed, resolve_seed, stream

DEFAULT_EPSILON = 0.05
# Every measure, whatever its own seed, then speaks of the same observed communities.
OBSERVED_SEED = 0


def _method(method: Method) -> Method:
    if isinstance(method, GraphProperty):
        raise RobustGraphError(f"method must be a name or a function of a graph, not {method!r}")
    return known_method(method)


def _distance(distance: str) -> str:
    return one_of("distance", spelled(distance), DISTANCES)


def _reference(reference: Communities | None) -> Any:
    return None if reference is None else kept(reference)


def _in_order(partition: Partition) -> Partition:
    """Communities with whole numbers for names in that order, so that 0, 1, ... keep theirs."""
    if not all(isinstance(name, int) for name in partition.names):
        return partition
    order = np.argsort(np.array(partition.names))
    names = tuple(partition.names[position] for position in order.tolist())
    return Partition(np.argsort(order).astype(np.int32)[partition.labels], names, partition.nodes)


@attrs.frozen(eq=False)
class Fit:
    """A clustering on the observed graph.

    Attributes
    ----------
    found
        The method's own communities.
    reference
        The user's communities, or else those.
    linked
        The nodes that distances count: those with an edge to another node.
    blind
        Whether the method finds communities without reading edge weights.
    """

    network: Network
    detector: Detector
    found: Ints
    reference: Partition
    linked: Mask
    blind: bool


@attrs.frozen
class Clustering(GraphProperty):
    """The distance from the communities that a method finds to a reference partition.

    Isolated nodes of the observed graph, and nodes that a draw deletes, do not count.

    Parameters
    ----------
    method
        "leiden" or "louvain", which maximise modularity; "spectral"; another of igraph's methods:
        "infomap", "label_propagation", "fastgreedy", "walktrap", "leading_eigenvector",
        "edge_betweenness", "spinglass", "optimal_modularity", "voronoi" or "fluid_communities";
        or a function. A function gets a graph in the user's own library with the perturbed
        weights under "weight", and returns communities in any form that `reference` takes.
    k
        The number of communities, for the methods that take one. For "spectral", None takes the
        dominant K of the observed graph.
    resolution
        For "leiden", "louvain" and "spinglass". Above 1, communities get smaller.
    reference
        A node attribute's name, a dict from node to label, labels in node order, node sets, or an
        igraph `VertexClustering`. By default, what the method finds in the observed graph.
    distance
        "misclassification": the share of nodes that move. "vi": the variation of information over
        log n. "nmi" and "adjusted_rand": one minus the index. "split_join": its count over 2n.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> rg.Clustering("leiden").partition(nx.barbell_graph(4, 0)).tolist()
    [0, 0, 0, 0, 1, 1, 1, 1]
    >>> round(34 * rg.Clustering("spectral", k=2, reference="club")(nx.karate_club_graph()))
    1
    """

    method: Method = attrs.field(default="leiden", converter=_method)
    k: int | None = None
    resolution: float | None = None
    reference: Communities | None = attrs.field(default=None, converter=_reference, repr=brief)
    distance: str = attrs.field(default="misclassification", converter=_distance)
    _fit: Fit | None = attrs.field(default=None, kw_only=True, repr=False)

    differentiable = False
    black_box = False

    def __attrs_post_init__(self) -> None:
        self.choice.check()

    @property
    def choice(self) -> Choice:
        """The method with its settings."""
        return Choice(self.method, self.k, self.resolution)

    @property
    def distance_title(self) -> str:
        """What to call the distance in printouts and on axes."""
        return TITLES[self.distance]

    @property
    def title(self) -> str:
        return f"{self.distance_title} of {self.choice.name}"

    @property
    def releases_gil(self) -> bool:
        return self.method == "spectral"

    @property
    def prunes(self) -> bool:  # type: ignore[override]
        """Sinks are ordinary nodes to every method but the spectral one."""
        return self.method == "spectral" or not self.fit.network.directed

    @property
    def fit(self) -> Fit:
        """What `bind` settled."""
        return cast(Fit, self._fit)

    def partition(
        self,
        graph: Any,
        *,
        weight: Hashable | None = "weight",
        directed: bool | None = None,
        rng: Seed = OBSERVED_SEED,
    ) -> Ints:
        """The method's community for each node, in node order, with 0 the largest.

        It is the most typical of seven runs. With the default `rng` it is the partition that
        measures take as their reference.
        """
        observed = observe(graph, weight=weight, directed=directed)
        detector = self._settled(observed.network).choice.detector(observed)
        return detector.typical(observed.network, stream(resolve_seed(rng)))

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        network = observed.network
        given = None if self.reference is None else read_partition(self.reference, observed.adapter)
        settled = self._settled(network)
        detector = settled.choice.detector(observed)
        found = detector.typical(network, stream(OBSERVED_SEED))
        linked = linked_nodes(network)
        blind = not is_trivial(found[linked]) and not self.choice.reads_weights(observed)
        reference = _in_order(given or attrs.evolve(Partition.of(found), nodes=network.nodes))
        return attrs.evolve(settled, fit=Fit(network, detector, found, reference, linked, blind))

    def _settled(self, network: Network) -> Self:
        if self.method != "spectral" or self.k is not None:
            return self
        return attrs.evolve(self, k=int(DominantK().fitted(network).value(network)))

    def labels(self, draw: Draw) -> Ints:
        """The community in one draw of each observed node, or -1 if the draw has deleted it."""
        self._check_visible(draw)
        draw = draw.pruned if self.prunes else draw
        network, detector = draw.topology, self.fit.detector
        labels = np.full(len(network.observed_nodes), -1, np.int32)
        if draw.factors is not None:
            labels[network.index] = detector.reweighted(network, draw.factors, draw.rng())
        elif network.size:
            labels[network.index] = detector(network, draw.rng())
        return labels

    def _check_visible(self, draw: Draw) -> None:
        observed = self.fit.network
        if self.fit.blind and (
            draw.factors is not None
            or (
                same_arcs(draw.topology, observed)
                and not np.array_equal(draw.topology.weights, observed.weights)
            )
        ):
            raise RobustGraphError(
                f"{self.choice.title} does not read edge weights, so it would look perfectly "
                "stable under a perturbation of the weights; perturb the edges with "
                "rg.EdgeRemoval() or rg.Rewiring(), or give a function that passes the edge "
                "attribute 'weight' on, as in g.community_multilevel(weights='weight')"
            )

    def between(self, first: Ints, second: Ints) -> float:
        """The distance between two labellings of the observed nodes. NaN if no node counts."""
        counted = self.fit.linked & (first >= 0) & (second >= 0)
        if not counted.any():
            return math.nan if self.fit.linked.any() else 0.0
        return DISTANCES[self.distance](first[counted], second[counted])

    def value(self, network: Network) -> float:
        if network is self.fit.network:
            return self.between(self.fit.reference.labels, self.fit.found)
        return self.evaluate(Draw(network, None, OBSERVED_SEED, 0))

    def evaluate(self, draw: Draw) -> float:
        return self.between(self.fit.reference.labels, self.labels(draw))

    def surrogate(self, network: Network) -> GraphProperty:
        return WCut(self.fit.reference)

    def default_epsilon(self, observed: float) -> float:
        return DEFAULT_EPSILON


def as_clustering(method: Clustering | Method) -> Clustering:
    """A `Clustering` as it is, and a method's name or a function as one."""
    if isinstance(method, GraphProperty) and not isinstance(method, Clustering):
        raise RobustGraphError(
            f"this needs communities that can change, and {type(method).__name__} is one number; "
            "pass a Clustering, such as rg.Clustering('leiden', reference=communities)"
        )
    return method if isinstance(method, Clustering) else Clustering(method)
