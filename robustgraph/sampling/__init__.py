"""Independent random edges, at a cost that follows the edges drawn and not the pairs of nodes."""

from robustgraph.sampling.blocks import check_edge_count, sample_groups
from robustgraph.sampling.geometric import sample_by_distance
from robustgraph.sampling.kernels import Geometry, Kernel, gaussian

__all__ = [
    "Geometry",
    "Kernel",
    "check_edge_count",
    "gaussian",
    "sample_by_distance",
    "sample_groups",
]
