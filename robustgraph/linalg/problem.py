"""What a solver is built for, and what it is then asked."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError
from robustgraph.network import ArcFactors, Network


class NotConverged(RobustGraphError):
    """The block solver has no answer that it can vouch for."""


class NullSpace(NamedTuple):
    """Orthonormal vectors with disjoint supports: `entries`, cut up by `component`."""

    dimension: int
    component: Ints
    entries: Floats


class Problem(NamedTuple):
    """A weighting, and what is known of its spectrum before any solving.

    Attributes
    ----------
    factors
        The reweighting, or None for the observed weights.
    degrees
        Out-degrees after it.
    null_space
        One vector for each component, which solvers leave out. It is empty if opposite arcs differ.
    """

    factors: ArcFactors | None
    degrees: Floats
    null_space: NullSpace


class Topology:
    """A network's arcs and components. An isolated node gets a loop, so its row of L is zero.

    It does not refer back to the network, whose cache holds it: the memory of a structural draw
    is then freed at once, and does not wait for the garbage collector.

    Attributes
    ----------
    component
        Each node's weakly connected component, numbered from the largest down.
    """

    def __init__(self, network: Network) -> None:
        self.size, self.directed = network.size, network.directed
        self.weights, self.degrees = network.adjacency, network.degrees
        self.isolated = self.degrees == 0
        if self.isolated.any():
            self.weights = self.weights + sparse.diags_array(self.isolated, dtype=float)
            self.degrees = self.degrees + self.isolated
        # On a symmetric matrix the two agree, and "strong" needs no transpose.
        connection = "weak" if self.directed else "strong"
        count, labels = csgraph.connected_components(self.weights, connection=connection)
        by_size = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))
        self.components, self.component = int(count), by_size.astype(np.uint32)[labels]

    def problem(self, factors: ArcFactors | None) -> Problem:
        """The weighting by `factors`."""
        degrees, directed, component = self.degrees, self.directed, self.component
        if factors is not None:
            directed = directed or not np.array_equal(factors.tail, factors.head)
            degrees = factors.tail * degrees + self.weights @ factors.head
        if directed:
            return Problem(factors, degrees, NullSpace(0, component[:0], np.empty(0)))
        entries = np.sqrt(degrees / np.bincount(component, degrees)[component])
        return Problem(factors, degrees, NullSpace(self.components, component, entries))
