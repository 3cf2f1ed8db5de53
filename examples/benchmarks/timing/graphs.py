"""The benchmark's graphs, as matrices, and their copies in each library."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import igraph as ig
import networkx as nx
import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.spatial import KDTree

import robustgraph as rg

QUICK_NODES = 600  # Just large enough for the block solver.
BLOCKS = 5


class Missing(Exception):
    """A real graph's file was not given."""


@dataclass(frozen=True)
class Setting:
    """What the command line chose."""

    seed: int
    data: Path | None
    quick: bool


@dataclass(frozen=True)
class Graph:
    """A graph, and what a user who knows it would know: whether a sparse factor is small."""

    name: str
    matrix: sparse.csr_array
    mesh: bool = False
    directed: bool = False

    @property
    def size(self):
        return self.matrix.shape[0]

    @property
    def labels(self):
        """The block model's own communities; on other graphs, an arbitrary partition."""
        return np.arange(self.size) % BLOCKS

    def copy_in(self, library):
        if library == "matrix":
            return self.matrix
        arcs = sparse.coo_array(self.matrix if self.directed else sparse.triu(self.matrix))
        edges = zip(arcs.row.tolist(), arcs.col.tolist(), strict=True)
        if library == "igraph":
            return ig.Graph(self.size, list(edges), directed=self.directed)
        copy = nx.empty_graph(self.size, nx.DiGraph if self.directed else nx.Graph)
        copy.add_edges_from(edges)
        return copy


def to_matrix(graph):
    """The library's own conversion, as a user would call it."""
    if isinstance(graph, nx.Graph):
        return nx.to_scipy_sparse_array(graph, dtype=float)
    if isinstance(graph, ig.Graph):
        return sparse.csr_array(graph.get_adjacency_sparse(), dtype=float)
    return graph


def _simple(size, sources, targets, directed=False):
    keep = sources != targets
    ends = sources[keep].astype(np.int32), targets[keep].astype(np.int32)
    matrix = sparse.csr_array((np.ones(keep.sum()), ends), shape=(size, size))
    matrix = matrix if directed else matrix + matrix.T
    matrix.data[:] = 1
    return matrix


def block_model(size, rng, directed=False):
    """Ten edges a node, of which four in five stay within one of five blocks."""
    sources = np.r_[np.arange(size), rng.integers(size, size=9 * size)]
    targets = rng.integers(size, size=len(sources))
    inside = targets - targets % BLOCKS + sources % BLOCKS
    targets = np.where(rng.random(len(sources)) < 0.75, inside, targets)
    return _simple(size, sources, targets, directed)


def mesh(size, rng):
    """Random points in a square, each joined to its eight nearest."""
    points = rng.random((size, 2))
    return _simple(size, np.arange(size).repeat(9), KDTree(points).query(points, 9)[1].ravel())


def degree_corrected(size, rng):
    graph = rg.generators.dc_sbm(size, (0.1, 0.2, 0.3, 0.2, 0.2), (0, 0.1, 0.2, 0.3, 0.4), rng=rng)
    return to_matrix(graph)


def heavy_tailed(size, rng):
    return to_matrix(nx.barabasi_albert_graph(size, 3, seed=int(rng.integers(2**31))))


def disconnected(size, rng):
    """Three block models, and no edge between them."""
    return sparse.block_diag([block_model(size // 3 // 5 * 5, rng) for _ in range(3)], format="csr")


def directed_blocks(size, rng):
    return block_model(size, rng, directed=True)


MODELS = {
    "block model": block_model,
    "mesh": mesh,
    "DC-SBM": degree_corrected,
    "heavy-tailed": heavy_tailed,
    "disconnected": disconnected,
    "directed": directed_blocks,
}
FILES = {
    "Facebook": "facebook_combined.txt",
    "CondMat": "CA-CondMat.txt",
    "power grid": "power.gml",
    "netscience": "netscience.gml",
    "football": "football.gml",
}


def _read(name, folder):
    if folder is None or not (path := folder / FILES[name]).exists():
        raise Missing(f"{name} needs --data, a folder with {FILES[name]}")
    if path.suffix == ".gml":
        graph = nx.read_gml(path, label="id")
    else:
        graph = nx.read_edgelist(path, nodetype=int)
    graph.remove_nodes_from(list(nx.isolates(graph)))  # No baseline allows for them.
    arcs = sparse.coo_array(to_matrix(graph))
    matrix = _simple(len(graph), arcs.row, arcs.col)
    if name == "CondMat":  # With its 567 components, the lowest eigenvalues need no solver.
        component = csgraph.connected_components(matrix)[1]
        largest = component == np.bincount(component).argmax()
        matrix = matrix[largest][:, largest]
    return matrix


@lru_cache(maxsize=4)
def load(name, size, setting):
    """A real graph if `size` is None, else a model drawn from the run's seed."""
    if name == "karate":
        return Graph(name, sparse.csr_array(to_matrix(nx.karate_club_graph()).sign()))
    if name in FILES:
        return Graph(name, _read(name, setting.data), mesh=name == "power grid")
    size = min(size, QUICK_NODES) if setting.quick else size
    matrix = sparse.csr_array(MODELS[name](size, np.random.default_rng(setting.seed)))
    return Graph(f"{name} {size:,}", matrix, mesh=name == "mesh", directed=name == "directed")
