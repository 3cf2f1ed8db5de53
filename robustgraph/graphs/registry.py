"""Which adapter serves which type of graph."""

from typing import Any

from robustgraph.errors import RobustGraphError
from robustgraph.graphs.adapter import Adapter
from robustgraph.graphs.matrix import MatrixAdapter, MatrixGraph, is_matrix

_adapters: dict[type, type[Adapter]] = {MatrixGraph: MatrixAdapter}


def register(graph_type: type, adapter: type[Adapter]) -> None:
    """Serve `graph_type` and its subclasses with `adapter`."""
    _adapters[graph_type] = adapter


def adapter_for(graph: Any) -> Adapter:
    """A fresh adapter around `graph`."""
    if is_matrix(graph):
        graph = MatrixGraph(graph)
    for graph_type in type(graph).__mro__:
        if graph_type in _adapters:
            return _adapters[graph_type](graph)
    raise RobustGraphError(
        "expected a NetworkX graph, an igraph graph, or a SciPy or NumPy adjacency matrix, "
        f"not {type(graph).__name__}; read files and tables with one of those libraries first"
    )
