"""The two-community block model with geometric edges."""

from typing import Any

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import real_number
from robustgraph.generators.libraries import builder, node_count
from robustgraph.sampling import (
    Geometry,
    Kernel,
    check_edge_count,
    gaussian,
    sample_by_distance,
    sample_groups,
)
from robustgraph.seeding import Seed, resolve_seed, stream


def geometric_sbm(
    n: int,
    p: float,
    q: float,
    kappa: float,
    gamma: float,
    *,
    dim: int = 2,
    kernel: Kernel = gaussian,
    library: str = "networkx",
    rng: Seed = None,
) -> Any:
    """Two equal communities, blurred by edges between nodes that happen to lie close.

    Each node has a standard normal position X. Nodes i and j are linked with probability
    ``(p or q) + kappa * exp(-gamma * |X[i] - X[j]|**2)``, capped at 1 (Peche & Perchet).

    Parameters
    ----------
    n
        The number of nodes.
    p, q
        The probability of an edge inside a community, and between the two.
    kappa
        The strength of the geometric edges, from 0 to 1.
    gamma
        How fast they fade with distance. A larger value gives fewer.
    dim, kernel
        As for `GeometricEdges`.
    library
        ``"networkx"`` or ``"igraph"``.
    rng
        A seed or a NumPy generator.

    Returns
    -------
    graph
        With the node attributes ``community`` and ``position_0``, ``position_1``, ...

    Examples
    --------
    >>> import robustgraph as rg
    >>> G = rg.generators.geometric_sbm(200, p=0.2, q=0.05, kappa=1, gamma=20, rng=0)
    >>> list(G.nodes[0]), G.nodes[100]["community"]
    (['community', 'position_0', 'position_1'], 1)
    """
    build, n, geometry = builder(library), node_count(n), Geometry(gamma, dim, kernel)
    p, q = real_number("p", p, 0, 1), real_number("q", q, 0, 1)
    kappa = real_number("kappa", kappa, 0, 1)
    expected = n * n * (p + q) / 4 + kappa * geometry.expected_edges(n)
    check_edge_count(expected, "lower n, p, q or kappa, or raise gamma")
    rng = stream(resolve_seed(rng))

    positions = geometry.positions(n, rng)
    sizes = np.array([n // 2, n - n // 2])
    community = np.repeat([0, 1], sizes)
    between = np.array([[p, q], [q, p]])

    def planted(first: Ints, second: Ints) -> Floats:
        return np.asarray(between[community[first], community[second]])

    # A second, independent chance of kappa K / (1 - p) brings p to exactly p + kappa K. Pairs are
    # drawn at the larger of the two such chances, then thinned to their own.
    room = min((1 - chance for chance in (p, q) if chance < 1), default=1.0)

    def generous(squared_distances: Floats) -> Floats:
        return np.minimum(kappa * geometry.closeness(squared_distances) / room, 1)

    near = sample_by_distance(positions, generous, rng)
    squared = np.sum((positions[near[0]] - positions[near[1]]) ** 2, axis=1)
    tried = rng.random(len(squared)) * generous(squared) * (1 - planted(*near))
    near = near[:, tried < kappa * geometry.closeness(squared)]

    edges = np.hstack([near, sample_groups(sizes, between, planted, rng)])
    coordinates = {f"position_{axis}": positions[:, axis] for axis in range(dim)}
    return build(n, edges, {"community": community, **coordinates})
