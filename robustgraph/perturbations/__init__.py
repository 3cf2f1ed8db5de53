"""Random changes to a graph, each with one knob: its strength."""

from robustgraph.perturbations.base import Perturbation
from robustgraph.perturbations.draws import Batch, Draw
from robustgraph.perturbations.node_weights import Asymmetric, NodeWeighting, Symmetric

__all__ = ["Asymmetric", "Batch", "Draw", "NodeWeighting", "Perturbation", "Symmetric"]
