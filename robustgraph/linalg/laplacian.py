"""The lowest eigenpairs of the normalised Laplacian, for any reweighting of one topology."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError
from robustgraph.linalg.accuracy import ROUNDING_ERROR, value_error
from robustgraph.linalg.dense import DenseSolver
from robustgraph.linalg.problem import NotConverged, Topology
from robustgraph.linalg.sizes import DENSE_SHARE, MOST_DENSE, MOST_NUMBERS, MOST_PAIRS, SMALL
from robustgraph.network import ArcFactors, Network

if TYPE_CHECKING:
    from robustgraph.linalg.sparse import SparseSolver

    Solver: TypeAlias = DenseSolver | SparseSolver

Answer = TypeVar("Answer")


class Eigenpairs(NamedTuple):
    """Ascending eigenvalues, their orthonormal vectors as columns, and the out-degrees."""

    values: Floats
    vectors: Floats
    degrees: Floats


class Laplacian:
    """``L = I - D^-1/2 (A + A^T)/2 D^-1/2`` of one network, with out-degrees D.

    Threads may share one instance. The same call gives the same bits.

    Attributes
    ----------
    components
        The number of weakly connected components. An undirected graph has as many eigenvalues of
        exactly zero; their vectors come largest component first.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> network = rg.observe(nx.complete_graph(3)).network
    >>> network.derived(Laplacian).eigenvalues(2).round(6).tolist()
    [0.0, 1.5]
    """

    def __init__(self, network: Network) -> None:
        if (sinks := network.sinks).any():
            raise RobustGraphError(
                f"node {network.nodes[int(sinks.argmax())]!r} has arcs in and none out, so the "
                "Laplacian is undefined; pass directed=False to add opposite arcs into edges"
            )
        self._topology = topology = Topology(network)
        self.components = topology.components
        self._dense = cache(partial(DenseSolver, topology))
        self._sparse = cache(partial(_sparse_solver, topology))

    def eigenvalues(self, k: int, factors: ArcFactors | None = None) -> Floats:
        """The `k` lowest eigenvalues, to within `error_bound`."""
        problem = self._topology.problem(factors)
        zeros = problem.null_space.dimension
        values = np.zeros(min(k, self._topology.size))
        if (count := len(values) - zeros) > 0:
            values[zeros:] = self._solve(count, zeros, lambda solver: solver.values(problem, count))
        return np.maximum(values, 0.0) if zeros else values

    def eigenpairs(
        self, k: int, factors: ArcFactors | None = None, *, exact: bool = False, spare: int = 0
    ) -> Eigenpairs:
        """The `k` lowest eigenpairs, and `spare` more that only show whether they tie.

        With `exact`, the vectors are good enough to take influence from.
        """
        size = self._topology.size
        total = min(k + spare, size)
        _check_memory(total, size)
        problem = self._topology.problem(factors)
        zeros, component, entries = problem.null_space
        values, vectors = np.zeros(total), np.zeros((size, total))
        nodes = np.flatnonzero(component < total)
        vectors[nodes, component[nodes]] = entries[nodes]
        if (count := total - zeros) > 0:
            wanted = min(max(k - zeros, 1), count)
            values[zeros:], vectors[:, zeros:] = self._solve(
                count,
                zeros,
                lambda solver: solver.pairs(problem, count, wanted=wanted, exact=exact),
            )
        degrees = np.where(self._topology.isolated, 0.0, problem.degrees)
        return Eigenpairs(np.maximum(values, 0.0) if zeros else values, vectors, degrees)

    def error_bound(self, largest: float) -> float:
        """How far `eigenvalues` can be off when the largest one in modulus is `largest`."""
        return ROUNDING_ERROR if self._topology.size <= SMALL else value_error(largest)

    def _solve(self, count: int, zeros: int, ask: "Callable[[Solver], Answer]") -> Answer:
        """Ask the solver that suits `count`. Where LAPACK is affordable, it is the last resort."""
        size = self._topology.size
        if size <= SMALL or (size <= MOST_DENSE and count > DENSE_SHARE * (size - zeros)):
            return ask(self._dense())
        _check_memory(count, size)
        if count > MOST_PAIRS:
            raise RobustGraphError(
                f"{count:,} eigenvalues that are not zero were asked for, and the limit on a "
                f"graph of over {MOST_DENSE:,} nodes is {MOST_PAIRS}; choose a smaller k"
            )
        try:
            return ask(self._sparse())
        except NotConverged:
            if size > MOST_DENSE:
                raise
        return ask(self._dense())


def _sparse_solver(topology: Topology) -> "SparseSolver":
    from robustgraph.linalg.sparse import SparseSolver

    return SparseSolver(topology)


def _check_memory(count: int, size: int) -> None:
    if count * size > MOST_NUMBERS:
        raise RobustGraphError(
            f"{count:,} eigenvectors of {size:,} nodes are more than the limit of "
            f"{MOST_NUMBERS:,} numbers; choose k of at most {MOST_NUMBERS // size - 1:,}"
        )
