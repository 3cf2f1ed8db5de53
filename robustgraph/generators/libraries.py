"""A generated graph in the library that the user asked for."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from robustgraph.arrays import Ints
from robustgraph.errors import RobustGraphError, one_of, whole_number
from robustgraph.network import adjacency_from_edges

Columns: TypeAlias = Mapping[str, NDArray[Any]]

# NetworkX takes about 500 bytes for a node with two attributes.
MOST_NODES = 20_000_000


def node_count(n: int) -> int:
    """Return `n` as an int, or refuse it."""
    if whole_number("n", n, minimum=2) > MOST_NODES:
        raise RobustGraphError(f"n must be at most {MOST_NODES:,}, not {n:,}")
    return int(n)


def builder(library: str) -> Callable[[int, Ints, Columns], Any]:
    """The function that makes a graph from a size, edges as columns, and node attributes."""
    builders = {"networkx": _networkx, "igraph": _igraph}
    return builders[one_of("library", library, builders)]


def _networkx(size: int, edges: Ints, columns: Columns) -> Any:
    import networkx as nx

    graph = nx.empty_graph(size)
    for name, values in columns.items():
        nx.set_node_attributes(graph, dict(enumerate(values.tolist())), name)
    graph.add_edges_from(_listed(size, edges))
    return graph


def _igraph(size: int, edges: Ints, columns: Columns) -> Any:
    import igraph as ig

    attributes = {name: values.tolist() for name, values in columns.items()}
    return ig.Graph(n=size, edges=_listed(size, edges), vertex_attrs=attributes)


def _listed(size: int, edges: Ints) -> list[tuple[int, int]]:
    """Each edge once, in ascending order, which both libraries then keep."""
    sources, targets = adjacency_from_edges(
        size, edges[0], edges[1], np.ones(edges.shape[1]), directed=True
    ).nonzero()
    return list(zip(sources.tolist(), targets.tolist(), strict=True))
