"""Two communities from an eigenvector of the adjacency matrix, and how right they are."""

from collections.abc import Hashable, Iterable
from typing import Any

import attrs
import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError, real_number
from robustgraph.graphs import adapter_for, observe
from robustgraph.partitions import Communities, read_partition

# Entries of a unit eigenvector below this are rounding error, as on another component.
ROUNDING = 1e-12


@attrs.frozen(eq=False)
class Recovery:
    """An estimate of two communities.

    Attributes
    ----------
    nodes
        The graph's nodes, in its own order.
    vector
        The unit eigenvector whose signs tell the communities apart.
    eigenvalue
        Its eigenvalue.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> rg.recovery.two_communities(nx.barbell_graph(3, 0)).labels.tolist()
    [0, 0, 0, 1, 1, 1]
    """

    nodes: tuple[Hashable, ...] = attrs.field(repr=False)
    vector: Floats = attrs.field(repr=False)
    eigenvalue: float
    _graph: Any = attrs.field(repr=False)

    @property
    def labels(self) -> Ints:
        """Each node's community: 0 for the first node's, and 1 for the other."""
        positive = self.vector > 0
        return np.asarray(positive != positive[0], dtype=np.int64)

    def overlap(self, communities: Communities = "community") -> "Overlap":
        """How well the estimate matches the true communities, in any form that `WCut` takes.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> rg.recovery.two_communities(nx.karate_club_graph()).overlap("club").weak
        0.94...
        """
        return overlap(self.vector, read_partition(communities, adapter_for(self._graph)).labels)


@attrs.frozen
class Overlap:
    """The agreement of an estimate v with the true vector y of signs, ``|<v, y>|`` at unit length.

    Attributes
    ----------
    exact
        Whether the sign of every node is right, up to swapping the two communities.
    weak
        The overlap of the signs of v: 1 when all are right, and near 0 for a guess.
    soft
        The overlap of v itself.

    Examples
    --------
    >>> import robustgraph as rg
    >>> rg.recovery.overlap([1, 1, 1, -1], "aabb")
    Overlap(exact=False, weak=0.5, soft=0.5)
    """

    exact: bool
    weak: float
    soft: float


def two_communities(
    graph: Any,
    top_eigenvalue: float | None = None,
    *,
    weight: Hashable | None = "weight",
    directed: bool | None = None,
) -> Recovery:
    """Recover two communities of equal size as Peche & Perchet do, knowing nothing of geometry.

    Parameters
    ----------
    graph
        An undirected graph with adjacency matrix A.
    top_eigenvalue
        The block model's ``n (p + q) / 2``, if known. The estimate is then the top eigenvector of
        ``A - top_eigenvalue / n``. Otherwise it is the second eigenvector of A.
    weight, directed
        As for `observe`.

    See Also
    --------
    Clustering : Its spectral method divides by degrees, and suits uneven degrees better.

    Examples
    --------
    >>> import robustgraph as rg
    >>> G = rg.generators.geometric_sbm(400, p=0.3, q=0.05, kappa=1, gamma=50, rng=0)
    >>> rg.recovery.two_communities(G).overlap("community").exact
    True
    """
    network = observe(graph, weight=weight, directed=directed).network
    if network.directed:
        raise RobustGraphError(
            "recovery needs an undirected graph; pass directed=False to add opposite arcs"
        )
    if network.size < 2:
        raise RobustGraphError("two communities need at least two nodes")
    unit = network.weights.max()
    adjacency = network.adjacency / unit
    if top_eigenvalue is None:
        top, direction = _top_eigenpair(adjacency, 0.0, np.zeros(network.size), seed=0)
        # Where components tie, this picks the eigenvector that treats them alike.
        direction = np.abs(direction)
    else:
        top = real_number("top_eigenvalue", top_eigenvalue, strict=True) / unit
        direction = np.full(network.size, network.size**-0.5)
    eigenvalue, vector = _top_eigenpair(adjacency, top, direction, seed=1)
    return Recovery(network.nodes, vector, float(eigenvalue * unit), graph)


def overlap(vector: ArrayLike, labels: Iterable[Hashable]) -> Overlap:
    """How well the signs of any `vector` match two true communities, given in the same order.

    Examples
    --------
    >>> import robustgraph as rg
    >>> rg.recovery.overlap([-1, -1, 7, 7], [0, 0, 1, 1])
    Overlap(exact=True, weak=1.0, soft=0.8)
    """
    vector, labels = np.asarray(vector, dtype=float), list(labels)
    if vector.shape != (len(labels),) or not np.isfinite(vector).all() or not vector.any():
        raise RobustGraphError(
            f"vector must hold one finite number for each of the {len(labels)} labels, not all 0"
        )
    if (count := len(set(labels))) != 2:
        raise RobustGraphError(
            f"the overlap is defined for two communities, not {count}; "
            "compare other partitions with Clustering(reference=...)"
        )
    truth = np.array([1 if label == labels[0] else -1 for label in labels])
    agreement = abs(int(np.where(vector > 0, 1, -1) @ truth))
    soft = abs(vector @ truth) / np.sqrt(len(truth) * (vector @ vector))
    return Overlap(agreement == len(truth), agreement / len(truth), float(soft))


def _top_eigenpair(
    adjacency: sparse.csr_array, top: float, direction: Floats, *, seed: int
) -> tuple[float, Floats]:
    """The top eigenpair of ``adjacency - top * outer(direction, direction)``."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    def product(vector: Floats) -> Floats:
        return np.asarray(adjacency @ vector - top * (direction @ vector) * direction)

    start = np.random.default_rng(seed).standard_normal(len(direction))
    operator = LinearOperator(adjacency.shape, product, dtype=float)
    values, vectors = eigsh(operator, 1, which="LA", v0=start)
    vector = vectors[:, 0] * np.sign(vectors[np.abs(vectors).argmax(), 0])
    return float(values[0]), np.where(np.abs(vector) > ROUNDING, vector, 0.0)
