"""Peche & Perchet's perturbation: new edges between nodes that happen to lie close."""

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import real_number
from robustgraph.network import Network
from robustgraph.perturbations.base import Perturbation
from robustgraph.sampling import Geometry, Kernel, check_edge_count, gaussian, sample_by_distance


def _name(kernel: Kernel) -> str:
    return getattr(kernel, "__name__", repr(kernel))


@attrs.frozen
class GeometricEdges(Perturbation):
    """Give each node a hidden position, and link nodes that lie close.

    Positions X are standard normal, and new in each draw. A pair without an edge gets one with
    probability ``kappa * kernel(gamma * |X[i] - X[j]|**2)``, where kappa is the strength, from 0
    to 1. A new edge has the graph's median weight. In a directed graph the two arcs of a pair
    are drawn independently.

    Parameters
    ----------
    gamma
        How fast the probability fades. With the default kernel, each of n nodes gains about
        ``kappa * n * (1 + 4 * gamma) ** (-dim / 2)`` edges.
    dim
        The dimension of the positions.
    kernel
        A function from an array of ``gamma * squared distance`` to probabilities, which never
        rises. The default is ``exp(-t)``.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> G = nx.cycle_graph(1000)
    >>> round(rg.GeometricEdges(gamma=25)(G, 1.0, rng=0).number_of_edges(), -3)
    6000
    >>> rg.GeometricEdges(gamma=25, dim=3, kernel=lambda t: t < 1)
    GeometricEdges(gamma=25, dim=3, kernel=<lambda>)
    """

    gamma: float
    dim: int = 2
    kernel: Kernel = attrs.field(default=gaussian, repr=_name)
    _geometry: Geometry = attrs.field(init=False, repr=False, eq=False)

    strength_name = "kappa"
    default_strengths = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0)

    @_geometry.default
    def _checked_geometry(self) -> Geometry:
        return Geometry(self.gamma, self.dim, self.kernel)

    @property
    def smooth(self) -> bool:
        """A seed keeps its positions at every kappa, but not its edges."""
        return False

    def check(self, network: Network, strength: float) -> None:
        kappa = real_number("strength, which is kappa,", strength, 0, 1)
        expected = kappa * self._geometry.expected_edges(network.size) * (1 + network.directed)
        check_edge_count(expected, "raise gamma or lower the strength")

    def apply(self, network: Network, strength: float, rng: np.random.Generator) -> Network:
        positions = self._geometry.positions(network.size, rng)

        def probability(squared_distances: Floats) -> Floats:
            return strength * self._geometry.closeness(squared_distances)

        drawn: Ints = sample_by_distance(positions, probability, rng)
        if network.directed:
            drawn = np.hstack([drawn, sample_by_distance(positions, probability, rng)[::-1]])
        drawn = drawn[:, network.find_arcs(*drawn) < 0]
        sources, targets, weights = network.edges()
        return network.with_edges(
            np.append(sources, drawn[0]),
            np.append(targets, drawn[1]),
            np.append(weights, np.full(drawn.shape[1], np.median(weights))),
        )
