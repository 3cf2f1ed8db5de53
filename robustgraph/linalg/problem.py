"""What a solver is asked: one weighting of the topology that it was built for."""

from typing import NamedTuple

from robustgraph.arrays import Floats, Ints
from robustgraph.network import ArcFactors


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
        Out-degrees after it. An isolated node is given a loop, which makes its row of L zero.
    null_space
        One vector for each component, which solvers leave out. It is empty if opposite arcs differ.
    """

    factors: ArcFactors | None
    degrees: Floats
    null_space: NullSpace
