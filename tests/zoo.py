"""Small graphs as dense matrices, and the same graph in each library."""

import igraph as ig
import networkx as nx
import numpy as np
from scipy import sparse


def matrix_of(graph):
    return nx.to_numpy_array(graph, weight=None)


def random_matrix(seed, size=12, *, directed=False, weighted=True, loops=False):
    """A ring, so that no node is a sink, with random chords."""
    rng = np.random.default_rng(seed)
    present = (rng.random((size, size)) < 0.3) | np.roll(np.eye(size, dtype=bool), 1, axis=1)
    np.fill_diagonal(present, loops & (rng.random(size) < 0.5))
    matrix = present * (rng.uniform(0.2, 5, (size, size)) if weighted else 1.0)
    return matrix if directed else np.maximum(matrix, matrix.T)


UNDIRECTED = {
    "plain": random_matrix(1, weighted=False),
    "weighted": random_matrix(2),
    "looped": random_matrix(3, loops=True),
    "cycle": matrix_of(nx.cycle_graph(8)),
    "star": matrix_of(nx.star_graph(7)),
    "complete": matrix_of(nx.complete_graph(6)),
    "petersen": matrix_of(nx.petersen_graph()),
    "ring of cliques": matrix_of(nx.ring_of_cliques(4, 4)),
    "windmill": matrix_of(nx.windmill_graph(9, 3)),
    "pieces": matrix_of(
        nx.disjoint_union_all([nx.path_graph(4), nx.path_graph(4), nx.empty_graph(1)])
    ),
}
DIRECTED = {
    "directed": random_matrix(4, directed=True),
    "directed looped": random_matrix(5, directed=True, loops=True),
    "directed cycle": matrix_of(nx.cycle_graph(7, nx.DiGraph)),
}
MATRICES = UNDIRECTED | DIRECTED


def is_directed(matrix):
    return not np.array_equal(matrix, matrix.T)


def as_networkx(matrix):
    return nx.from_numpy_array(matrix, create_using=nx.DiGraph if is_directed(matrix) else nx.Graph)


def as_igraph(matrix):
    kept = matrix if is_directed(matrix) else np.triu(matrix)
    edges = np.argwhere(kept).tolist()
    weights = {"weight": kept[kept > 0].tolist()}
    return ig.Graph(len(matrix), edges, directed=is_directed(matrix), edge_attrs=weights)


LIBRARIES = {
    "networkx": as_networkx,
    "igraph": as_igraph,
    "scipy": sparse.csr_array,
    "numpy": np.array,
}


def from_edges(library, edges, *, directed=False, isolated=()):
    """A multigraph from ``(source, target)`` or ``(source, target, attributes)``."""
    graph = (nx.MultiDiGraph if directed else nx.MultiGraph)(edges)
    graph.add_nodes_from(isolated)
    if library == "networkx":
        return graph
    copy = ig.Graph.from_networkx(graph, vertex_attr_hashable="name")
    if "_nx_multiedge_key" in copy.es.attributes():
        del copy.es["_nx_multiedge_key"]
    return copy
