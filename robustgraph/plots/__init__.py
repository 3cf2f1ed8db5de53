"""Matplotlib pictures of arrays. The `plot` method of each result chooses among them."""

# ruff: noqa: E402
from robustgraph.extras import require

require("matplotlib", "plot")

from robustgraph.plots.curves import band_curve, breakdown_curve, null_curve, spectrum_gaps
from robustgraph.plots.influence import influence_histogram, top_influences
from robustgraph.plots.networks import (
    community_network,
    edge_influence_network,
    influence_network,
    sketch,
)
from robustgraph.plots.overview import overview
from robustgraph.plots.rankings import CommunityRow, MethodRow, community_bars, method_scores

__all__ = [
    "CommunityRow",
    "MethodRow",
    "band_curve",
    "breakdown_curve",
    "community_bars",
    "community_network",
    "edge_influence_network",
    "influence_histogram",
    "influence_network",
    "method_scores",
    "null_curve",
    "overview",
    "sketch",
    "spectrum_gaps",
    "top_influences",
]
