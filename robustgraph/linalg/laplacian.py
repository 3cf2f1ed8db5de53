"""The lowest eigenpairs of the normalised Laplacian, for any reweighting of one topology."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError
from robustgraph.network import ArcFactors, Network

LAPACK_ERROR = 1e-13


class Eigenpairs(NamedTuple):
    """Ascending eigenvalues, their orthonormal vectors as columns, and the out-degrees."""

    values: Floats
    vectors: Floats
    degrees: Floats


class Laplacian:
    """``L = I - D^-1/2 (A + A^T)/2 D^-1/2`` of one network, with out-degrees D."""

    def __init__(self, network: Network) -> None:
        if network.sinks.any():
            sink = network.nodes[int(network.sinks.argmax())]
            raise RobustGraphError(
                f"node {sink!r} has arcs in and none out, so the Laplacian is undefined; "
                "pass directed=False to add opposite arcs into edges"
            )
        self._network = network
        self.components = int(sparse.csgraph.connected_components(network.adjacency, False)[0])

    def eigenvalues(self, k: int, factors: ArcFactors | None = None) -> Floats:
        """The `k` lowest eigenvalues, to within `error_bound`."""
        return self.eigenpairs(k, factors).values

    def eigenpairs(
        self, k: int, factors: ArcFactors | None = None, *, exact: bool = False, spare: int = 0
    ) -> Eigenpairs:
        """The `k` lowest eigenpairs, and `spare` more that only show whether they tie."""
        network = self._network if factors is None else self._network.reweighted(factors)
        degrees = network.degrees
        scale = np.where(degrees > 0, degrees, 1.0) ** -0.5
        scaled = scale[:, None] * network.adjacency.toarray() * scale
        values, vectors = np.linalg.eigh(np.diag(degrees > 0) - (scaled + scaled.T) / 2)
        if not network.directed:
            values[: self.components] = 0.0
            values = np.maximum(values, 0.0)
        return Eigenpairs(values[: k + spare], vectors[:, : k + spare], degrees)

    def error_bound(self, largest: float) -> float:
        """How far `eigenvalues` can be off when the largest one asked for is `largest`."""
        return LAPACK_ERROR
