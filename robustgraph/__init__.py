"""Can I trust what I measured on this network, and which nodes make it fragile?"""

from importlib.metadata import entry_points

from robustgraph import generators, recovery
from robustgraph.distributions import ShiftedLognormal, WeightDistribution
from robustgraph.errors import RobustGraphError
from robustgraph.graphs import Adapter, Blueprint, ObservedGraph, observe, register
from robustgraph.network import Network
from robustgraph.perturbations import Asymmetric, Perturbation, Symmetric
from robustgraph.properties import (
    WCC,
    CustomProperty,
    DominantK,
    Eigengap,
    Eigenvalue,
    GraphProperty,
    Modularity,
    WCut,
)

__all__ = [
    "WCC",
    "Adapter",
    "Asymmetric",
    "Blueprint",
    "CustomProperty",
    "DominantK",
    "Eigengap",
    "Eigenvalue",
    "GraphProperty",
    "Modularity",
    "Network",
    "ObservedGraph",
    "Perturbation",
    "RobustGraphError",
    "ShiftedLognormal",
    "Symmetric",
    "WCut",
    "WeightDistribution",
    "generators",
    "observe",
    "recovery",
    "register",
]

for _entry_point in entry_points(group="robustgraph.adapters"):
    _entry_point.load()
