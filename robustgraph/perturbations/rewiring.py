"""Moving edges while every node keeps its number of neighbours."""

import attrs
import numpy as np

from robustgraph.errors import RobustGraphError, real_number
from robustgraph.network import Network
from robustgraph.perturbations.base import Perturbation
from robustgraph.perturbations.swaps import Swapper, departures
from robustgraph.seeding import stream

# A trial run finds how many edges can change. It gives up after this many fruitless rounds in a
# row, and a draw much later, so that draws get as far as the trial did.
TRIAL_PATIENCE = 50
DRAW_PATIENCE = 500
# Rarely, a draw corners itself where no single swap helps. It then starts again.
ATTEMPTS = 20
# Trials aim for half of the edges first, which is quick, and for all only if that is needed.
TRIAL_SHARES = (0.5, 1.0)


@attrs.frozen
class Rewiring(Perturbation):
    """Swap the ends of edges until a share of them has really changed.

    The strength is the share of the observed edges that the perturbed graph lacks, to within one
    edge. Each node keeps its number of neighbours, in and out. No loop or parallel edge is made;
    existing loops stay, and parallel edges move as one. The new edges take over the weights of
    those that left, and in a directed graph a weight stays with its source.

    Degrees limit what can change: a star or a clique cannot be rewired at all. A strength beyond
    the graph's limit is refused, and a breakdown search ends there.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> G = nx.cycle_graph(100)
    >>> H = rg.Rewiring()(G, 0.2, rng=0)
    >>> len(nx.difference(G, H).edges), dict(H.degree) == dict(G.degree)
    (20, True)
    """

    strength_name = "share of edges rewired"

    def check(self, network: Network, strength: float) -> None:
        if real_number(f"strength, the {self.strength_name},", strength, 0, 1) == 0:
            return
        trial = _Trial(next(share for share in TRIAL_SHARES if share >= strength))
        reached = network.derived(trial)
        if reached < max(_edges_in(network, strength), 1):
            raise _out_of_reach(network, strength, reached)

    def apply(self, network: Network, strength: float, rng: np.random.Generator) -> Network:
        swapper, wanted = network.derived(Swapper.of), _edges_in(network, strength)
        for _ in range(ATTEMPTS):
            keys, reached = departures(swapper, wanted, DRAW_PATIENCE, rng)
            if reached >= wanted:
                return swapper.finish(keys, rng, deal_all=False)
        raise _out_of_reach(network, strength, reached)


@attrs.frozen
class _Trial:
    """How many edges a run with a fixed seed changes, when it aims for a share of them."""

    share: float

    def __call__(self, network: Network) -> int:
        wanted = max(_edges_in(network, self.share), 1)
        return departures(network.derived(Swapper.of), wanted, TRIAL_PATIENCE, stream(0))[1]


def _edge_count(network: Network) -> int:
    return len(network.edges()[2])


def _edges_in(network: Network, share: float) -> int:
    return round(share * network.derived(_edge_count))


def _out_of_reach(network: Network, strength: float, reached: int) -> RobustGraphError:
    if reached == 0:
        return RobustGraphError(
            "no swap of edges was found that keeps this graph's degrees, as in a star or a "
            "clique; use EdgeRemoval() or Symmetric() instead of Rewiring()"
        )
    edges = network.derived(_edge_count)
    return RobustGraphError(
        f"Rewiring cannot change a share of {strength:g} of this graph's edges: with its degrees "
        f"kept, swaps changed at most {reached} of {edges}; use a strength of at most "
        f"{1000 * reached // edges / 1000:g}, or EdgeRemoval()"
    )
