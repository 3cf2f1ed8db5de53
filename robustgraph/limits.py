"""Requests that would exhaust memory or run for days are refused before they start."""

from robustgraph.errors import RobustGraphError
from robustgraph.network import Network

# A run's results then stay under a gigabyte.
MOST_DRAWS = 10**7
# Draws x (nodes + arcs). Eigenvalues take about a day at this size.
MOST_DRAW_WORK = 2 * 10**12
# Evaluations x (nodes + arcs). Building that many NetworkX graphs takes hours.
MOST_DIFFERENCE_WORK = 2 * 10**10


def size_of(network: Network) -> int:
    """Nodes plus arcs, which is what the cost of one draw grows with."""
    return network.size + len(network.weights)


def check_draws(network: Network, draws: int) -> None:
    """Refuse a run of too many draws, counted over all strengths."""
    allowed = min(MOST_DRAWS, MOST_DRAW_WORK // size_of(network))
    if draws > allowed:
        raise RobustGraphError(
            f"{draws:,} draws in all are past the limit of {allowed:,} for a graph of this size; "
            "ask for fewer draws or strengths"
        )


def check_differences(network: Network, evaluations: int) -> None:
    """Refuse finite differences on a graph that is too large for them."""
    allowed = MOST_DIFFERENCE_WORK // size_of(network)
    if evaluations > allowed:
        raise RobustGraphError(
            f"finite differences would evaluate the property {evaluations:,} times, past the "
            f"limit of {allowed:,} for a graph of this size; choose some nodes with "
            "Symmetric(nodes=...), or use Sensitivity or a property with a closed form"
        )
