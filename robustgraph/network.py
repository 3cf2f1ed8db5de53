"""The graph as the mathematics sees it: arcs and their weights, free of any host library."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from threading import RLock
from typing import Any, NamedTuple, TypeVar, cast

import attrs
import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints, Mask
from robustgraph.errors import RobustGraphError

T = TypeVar("T")


class ArcFactors(NamedTuple):
    """A reweighting that multiplies the arc i -> j by ``tail[i] + head[j]``."""

    tail: Floats
    head: Floats


def adjacency_from_edges(
    size: int, sources: Ints, targets: Ints, weights: Floats, *, directed: bool
) -> sparse.csr_array:
    """The canonical matrix of some edges: parallel edges add, and a loop counts once."""
    position = sparse.get_index_dtype(maxval=max(size, 2 * len(sources)))
    ends = sources.astype(position, copy=False), targets.astype(position, copy=False)
    if not directed:
        ends = np.minimum(*ends), np.maximum(*ends)
    adjacency = sparse.coo_array((weights, ends), shape=(size, size)).tocsr()
    adjacency.eliminate_zeros()
    return adjacency if directed else adjacency.maximum(adjacency.T)


@attrs.frozen(eq=False, repr=False)
class Network:
    """A weighted graph that does not change. Properties and perturbations work on it.

    Attributes
    ----------
    adjacency
        ``adjacency[i, j] > 0`` is the weight of the arc i -> j, as a SciPy CSR array with sorted
        rows and no stored zeros. An undirected edge is two arcs, and a loop is one.
    directed
        Whether opposite arcs may differ.
    observed_nodes
        The node ids of the observed graph, which perturbed networks share.
    index
        Each node's position in `observed_nodes`, ascending, so that labels survive subsampling.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> network = rg.observe(nx.path_graph("abc")).network
    >>> network.nodes, network.degrees.tolist()
    (('a', 'b', 'c'), [1.0, 2.0, 1.0])
    """

    adjacency: sparse.csr_array
    directed: bool
    observed_nodes: Sequence[Hashable]
    index: Ints
    _derived: dict[Hashable, Any] = attrs.field(factory=dict, init=False)
    _lock: RLock = attrs.field(factory=RLock, init=False)

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"Network({self.size} nodes, {self.adjacency.nnz} arcs, {kind})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.adjacency, self.directed, self.observed_nodes, self.index)

    def derived(self, build: Callable[[Network], T]) -> T:
        """``build(self)``, computed once for each hashable `build` and shared between threads."""
        with self._lock:
            if build not in self._derived:
                self._derived[build] = build(self)
            return cast(T, self._derived[build])

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.index)

    @property
    def nodes(self) -> tuple[Hashable, ...]:
        """The user's id of each node."""
        return self.derived(_nodes)

    @property
    def sources(self) -> Ints:
        """The node that each arc leaves."""
        return self.derived(_sources)

    @property
    def targets(self) -> Ints:
        """The node that each arc enters."""
        return cast(Ints, self.adjacency.indices)

    @property
    def weights(self) -> Floats:
        """The weight of each arc."""
        return cast(Floats, self.adjacency.data)

    @property
    def degrees(self) -> Floats:
        """The weight that leaves each node."""
        return self.derived(_degrees)

    @property
    def sinks(self) -> Mask:
        """Which nodes have arcs in and none out."""
        entered = np.zeros(self.size, bool)
        if self.directed:
            entered[self.targets] = True
        return cast(Mask, entered & (self.degrees == 0))

    def edges(self) -> tuple[Ints, Ints, Floats]:
        """Sources, targets and weights, with an undirected edge listed once."""
        once = slice(None) if self.directed else self.sources <= self.targets
        return self.sources[once], self.targets[once], self.weights[once]

    def find_arcs(self, sources: Ints, targets: Ints) -> Ints:
        """The position of each arc in `weights`, or -1 where there is no such arc."""
        if self.adjacency.nnz == 0:
            return np.full(len(sources), -1)
        keys = self.derived(_arc_keys)
        wanted = sources.astype(np.int64) * self.size + targets
        found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, found, -1)

    def with_edges(self, sources: Ints, targets: Ints, weights: Floats) -> Network:
        """The same nodes with other edges, listed as `edges` lists them. Weight 0 is no edge."""
        sources, targets = np.asarray(sources), np.asarray(targets)
        weights = np.asarray(weights, dtype=float)
        if not sources.shape == targets.shape == weights.shape:
            raise RobustGraphError(
                f"{sources.size} sources, {targets.size} targets and {weights.size} weights do not "
                "match; give one of each for every edge, as edges() does"
            )
        if not 0 <= weights.min(initial=0) <= weights.max(initial=0) < np.inf:
            raise RobustGraphError(
                "a perturbed edge weight is negative or not finite; lower the strength, or "
                "multiply the weights by positive noise"
            )
        adjacency = adjacency_from_edges(
            self.size, sources, targets, weights, directed=self.directed
        )
        return attrs.evolve(self, adjacency=adjacency)

    def with_weights(self, weights: Floats) -> Network:
        """The same edges with other weights, one for each that `edges` lists."""
        return self.with_edges(*self.edges()[:2], weights)

    def with_arc_weights(self, weights: Floats, *, directed: bool | None = None) -> Network:
        """The same arcs with other weights, unchecked. Undirected, opposite ones must agree."""
        arcs = (weights, self.targets, self.adjacency.indptr)
        vanishing = not weights.all()
        adjacency = sparse.csr_array(arcs, shape=self.adjacency.shape, copy=vanishing)
        if vanishing:
            adjacency.eliminate_zeros()
        directed = self.directed if directed is None else directed
        return attrs.evolve(self, adjacency=adjacency, directed=directed)

    def reweighted(self, factors: ArcFactors) -> Network:
        """The network after `factors`. It is directed unless tails and heads weigh the same."""
        scale = np.repeat(factors.tail, np.diff(self.adjacency.indptr))
        scale += factors.head[self.targets]
        lopsided = not np.array_equal(factors.tail, factors.head)
        return self.with_arc_weights(scale * self.weights, directed=self.directed or lopsided)

    def subgraph(self, keep: Mask) -> Network:
        """The network among the nodes that `keep` marks."""
        adjacency = self.adjacency[keep][:, keep]
        adjacency.sort_indices()
        return attrs.evolve(self, adjacency=adjacency, index=self.index[keep])

    def undirected(self) -> Network:
        """The network with opposite arcs added into one edge."""
        if not self.directed:
            return self
        adjacency = adjacency_from_edges(self.size, *self.edges(), directed=False)
        return attrs.evolve(self, adjacency=adjacency, directed=False)


def _nodes(network: Network) -> tuple[Hashable, ...]:
    if network.size == len(network.observed_nodes):
        return tuple(network.observed_nodes)
    return tuple(map(network.observed_nodes.__getitem__, network.index.tolist()))


def _sources(network: Network) -> Ints:
    rows = np.arange(network.size, dtype=network.targets.dtype)
    return np.repeat(rows, np.diff(network.adjacency.indptr))


def _degrees(network: Network) -> Floats:
    return cast(Floats, network.adjacency @ np.ones(network.size))


def _arc_keys(network: Network) -> Ints:
    return network.sources.astype(np.int64) * network.size + network.targets
