"""Can I trust what I measured on this network, and which nodes make it fragile?"""

from importlib.metadata import entry_points

from robustgraph import generators, recovery
from robustgraph.errors import RobustGraphError
from robustgraph.graphs import Adapter, Blueprint, ObservedGraph, observe, register
from robustgraph.network import Network

__all__ = [
    "Adapter",
    "Blueprint",
    "Network",
    "ObservedGraph",
    "RobustGraphError",
    "generators",
    "observe",
    "recovery",
    "register",
]

for _entry_point in entry_points(group="robustgraph.adapters"):
    _entry_point.load()
