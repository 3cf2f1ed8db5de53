"""Graphs with awkward spectra, and the Laplacian straight from its definition."""

from functools import cache

import networkx as nx
import numpy as np
from scipy import sparse

import robustgraph as rg
from robustgraph.linalg.sizes import SMALL
from robustgraph.network import ArcFactors


def network_of(graph):
    return rg.observe(graph).network


def dense_laplacian(network, factors=None):
    weights = network.adjacency.toarray()
    if factors is not None:
        weights = weights * (factors.tail[:, None] + factors.head)
    degrees = weights.sum(axis=1)
    roots = np.sqrt(np.where(degrees > 0, degrees, 1))
    return np.diag(degrees > 0) - (weights + weights.T) / 2 / roots / roots[:, None]


def symmetric(size, sigma, seed=0):
    half = np.random.default_rng(seed).lognormal(0, sigma, size) / 2
    return ArcFactors(half, half)


def asymmetric(size, sigma, seed=0):
    return ArcFactors(np.random.default_rng(seed).lognormal(0, sigma, size), np.zeros(size))


def blocks(sizes=(100, 200, 300), inside=0.15, between=0.02, seed=0):
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    chances = np.where(labels[:, None] == labels, inside, between)
    upper = np.triu(rng.random(chances.shape) < chances, 1)
    return nx.from_scipy_sparse_array(sparse.csr_array(upper | upper.T, dtype=float))


def spider(legs, length):
    graph = nx.Graph()
    for leg in range(legs):
        nx.add_path(graph, ["hub", *((leg, step) for step in range(length))])
    return graph


def islands():
    """The modes of the small paths reach the bottom of the spectrum only under perturbation."""
    return nx.disjoint_union_all([blocks(), nx.path_graph(4), nx.path_graph(4), nx.empty_graph(2)])


def tails():
    graph = blocks()
    for tail in range(20):
        nx.add_path(graph, [30 * tail, (tail, 0), (tail, 1)])
    return graph


def looped():
    graph = blocks()
    graph.add_weighted_edges_from((node, node, 1 + node % 40) for node in range(0, 600, 7))
    return graph


def weighted(graph, decades, seed=0):
    weights = 10 ** np.random.default_rng(seed).uniform(0, decades, graph.number_of_edges())
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights, strict=True)), "weight")
    return graph


def weak_links():
    graph = nx.disjoint_union_all([blocks((200,), seed=seed) for seed in range(3)])
    graph.add_weighted_edges_from([(0, 200, 1e-30), (201, 400, 1e-4)])
    return graph


def directed():
    graph = nx.gnm_random_graph(600, 3000, seed=0, directed=True)
    nx.add_cycle(graph, range(600))
    graph.add_edge(5, 5)
    graph.add_node("alone")
    return weighted(graph, 1)


def directed_grid():
    return weighted(nx.grid_2d_graph(25, 24).to_directed(), 0.01)


# All are above the size at which the block solver takes over.
LARGE = {
    "blocks": blocks,
    "islands": islands,
    "tails": tails,
    "looped": looped,
    "twin components": lambda: nx.disjoint_union_all([blocks((50, 50))] * 6),
    "six paths": lambda: nx.disjoint_union_all([nx.path_graph(100)] * 6),
    "cube": lambda: nx.hypercube_graph(9),
    "spider": lambda: spider(8, 70),
    "many legs": lambda: spider(60, 9),
    "star": lambda: nx.star_graph(600),
    "wheel": lambda: nx.wheel_graph(600),
    "windmill": lambda: nx.windmill_graph(200, 4),
    "complete": lambda: np.ones((510, 510)) - np.eye(510),
    "bipartite": lambda: nx.bipartite.random_graph(300, 280, 0.1, seed=0),
    "ring of cliques": lambda: nx.ring_of_cliques(40, 15),
    "cycle": lambda: nx.cycle_graph(600),
    "grid": lambda: nx.grid_2d_graph(25, 25),
    "tree": lambda: nx.barabasi_albert_graph(600, 1, seed=0),
    "weights over 12 decades": lambda: weighted(nx.barabasi_albert_graph(600, 3, seed=0), 12),
    "weak links": weak_links,
    "directed": directed,
    "directed grid": directed_grid,
}


@cache
def large(name):
    network = network_of(LARGE[name]())
    assert network.size > SMALL
    return network
