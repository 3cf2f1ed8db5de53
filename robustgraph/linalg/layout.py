"""``S = I - L`` as a sparse matrix: one layout for each topology, new values for each draw."""

import math

import attrs
import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.problem import NullSpace, Problem, Topology
from robustgraph.linalg.product import Rows, normalise
from robustgraph.linalg.scratch import Scratch

WINDOW = 1024  # Rows are sorted by length within windows, so that the loop's end is predictable.
BOUND_STEPS = 4  # Power steps that tighten the bound on the spectral radius.


@attrs.frozen(eq=False)
class Operator:
    """One weighting of a `Layout`, in the layout's node order.

    Attributes
    ----------
    null_space
        The known eigenvectors of eigenvalue 1. A directed graph has none.
    radius
        A bound on the modulus of every eigenvalue.
    likely_floor
        A guess at the lowest eigenvalue: twice the largest norm of a row, outside the null space.
        That bounds it on a tree and on a random graph, but not on a dense bipartite one.
    scratch
        Holds the values, and all else that a solve needs, until its next use on this thread.
    """

    rows: Rows
    null_space: NullSpace
    radius: float
    likely_floor: float
    scratch: Scratch

    @property
    def size(self) -> int:
        return len(self.rows.starts) - 1


class Layout:
    """The arcs of a network and their reverses, with neighbours close together in memory."""

    def __init__(self, topology: Topology) -> None:
        weights = topology.weights
        if topology.directed:
            weights = weights + 1j * weights.T
        self.order = _local_order(weights, topology.component)
        self.rank = np.empty(topology.size, weights.indices.dtype)
        self.rank[self.order] = np.arange(topology.size)
        weights = weights[self.order]
        self._outgoing = sparse.csr_array(
            (np.ascontiguousarray(weights.data.real), self.rank[weights.indices], weights.indptr),
            shape=weights.shape,
        )
        self._incoming = weights.data.imag.copy() if topology.directed else self._outgoing.data
        self.starts = weights.indptr.astype(np.uint64)
        self.columns = self._outgoing.indices.astype(np.int32, copy=False).view(np.uint32)

    def operator(self, problem: Problem, scratch: Scratch) -> Operator:
        """S for one weighting."""
        order, degrees = self.order, problem.degrees[self.order]
        if problem.factors is None:
            tail = head = np.full(len(order), 0.5)
        else:
            tail, head = (np.asarray(side, float)[order] for side in problem.factors)
        weights = Rows(self.starts, self.columns, self._outgoing.data)
        values, squares = scratch.array("values", self.columns.shape), np.empty(len(order))
        normalise(weights, self._incoming, tail, head, 1 / np.sqrt(degrees), values, squares)
        null_space = problem.null_space
        if null_space.dimension:
            dimension, component, entries = null_space
            null_space = NullSpace(dimension, component[order], entries[order])
            squares -= null_space.entries**2
        radius = 1.0 if null_space.dimension else self._radius(values, degrees)
        floor = -min(radius, 2 * math.sqrt(abs(squares.max())))
        return Operator(Rows(self.starts, self.columns, values), null_space, radius, floor, scratch)

    def _radius(self, values: Floats, degrees: Floats) -> float:
        """The Collatz-Wielandt bound, ``max(S x / x)`` for a positive x."""
        pattern = self._outgoing
        matrix = sparse.csr_array((values, pattern.indices, pattern.indptr), shape=pattern.shape)
        vector = np.sqrt(degrees)
        for _ in range(BOUND_STEPS):
            ratios = matrix @ vector / vector
            vector *= np.sqrt(ratios)
        return float(ratios.max())


def _local_order(weights: sparse.csr_array, component: Ints) -> Ints:
    """The largest component breadth first, then each of the others."""
    root = np.argmax(component == np.bincount(component).argmax())
    reached = csgraph.breadth_first_order(weights.real, root, return_predecessors=False)
    others = np.flatnonzero(component != component[root])
    order = np.concatenate([reached, others[np.argsort(component[others], kind="stable")]])
    lengths = np.diff(weights.indptr)[order]
    return order[np.lexsort((lengths, np.arange(len(order)) // WINDOW))]
