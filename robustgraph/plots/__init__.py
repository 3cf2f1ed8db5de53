"""Matplotlib pictures of arrays. The `plot` method of each result chooses among them."""

# ruff: noqa: E402
from robustgraph.extras import require

require("matplotlib", "plot")

from robustgraph.plots.curves import band_curve, breakdown_curve
from robustgraph.plots.influence import influence_histogram, top_influences
from robustgraph.plots.networks import (
    community_network,
    edge_influence_network,
    influence_network,
    sketch,
)

__all__ = [
    "band_curve",
    "breakdown_curve",
    "community_network",
    "edge_influence_network",
    "influence_histogram",
    "influence_network",
    "sketch",
    "top_influences",
]
