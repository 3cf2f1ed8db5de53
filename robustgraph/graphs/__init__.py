"""Between a user's graph, in whatever library, and the `Network` that the mathematics sees."""

from robustgraph.graphs.adapter import Adapter, Blueprint, Element
from robustgraph.graphs.matrix import MatrixGraph, is_matrix
from robustgraph.graphs.observed import ObservedGraph, observe
from robustgraph.graphs.registry import adapter_for, register
from robustgraph.graphs.weights import EdgeWeights, read_weights

__all__ = [
    "Adapter",
    "Blueprint",
    "EdgeWeights",
    "Element",
    "MatrixGraph",
    "ObservedGraph",
    "adapter_for",
    "is_matrix",
    "observe",
    "read_weights",
    "register",
]
