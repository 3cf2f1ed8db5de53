"""Random changes to a graph, each with one knob: its strength."""

from robustgraph.perturbations.base import Perturbation
from robustgraph.perturbations.deletion import EdgeRemoval, NodeSubsampling
from robustgraph.perturbations.draws import Batch, Draw
from robustgraph.perturbations.geometric import GeometricEdges
from robustgraph.perturbations.node_weights import Asymmetric, NodeWeighting, Symmetric
from robustgraph.perturbations.rewiring import Rewiring

__all__ = [
    "Asymmetric",
    "Batch",
    "Draw",
    "EdgeRemoval",
    "GeometricEdges",
    "NodeSubsampling",
    "NodeWeighting",
    "Perturbation",
    "Rewiring",
    "Symmetric",
]
