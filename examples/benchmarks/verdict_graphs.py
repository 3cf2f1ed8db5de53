"""The graphs whose right verdict is known. Each family yields a name and a NetworkX graph."""

from itertools import cycle, product

import igraph as ig
import networkx as nx
import numpy as np

SIZES = (25, 40, 70, 120, 250, 500, 1000, 2000)
# Sparse to dense. A graph of 25 nodes with degree 12 has half of all possible edges.
DEGREES = (2, 4, 8, 12, 30)


def without_communities(count, seed):
    """Uniform random graphs, preferential attachment, and power-law degree sequences."""
    rng = np.random.default_rng(seed)
    settings = list(product((_uniform, _attachment, _degree_sequence), SIZES, DEGREES))
    settings = [(make, size, degree) for make, size, degree in settings if degree < size / 2]
    for position in rng.permutation(len(settings))[:count]:
        make, size, degree = settings[position]
        name = f"{make.__name__.strip('_')}, {size} nodes, degree {degree}"
        yield name, make(size, degree, int(rng.integers(2**31)))


def _uniform(size, degree, seed):
    return nx.gnm_random_graph(size, size * degree // 2, seed=seed)


def _attachment(size, degree, seed):
    return nx.barabasi_albert_graph(size, degree // 2, seed=seed)


def _degree_sequence(size, degree, seed):
    degrees = 1 + np.random.default_rng(seed).pareto(2.0, size)
    degrees = np.clip(np.round(degrees * degree / degrees.mean()), 1, size // 2).astype(int)
    degrees[0] += degrees.sum() % 2
    return _without_loops(nx.Graph(nx.configuration_model(degrees.tolist(), seed=seed)))


def _without_loops(graph):
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    return graph


def regular():
    """Rings, lattices and cliques."""
    for size, neighbours in product((12, 30, 100, 500), (2, 4, 8)):
        yield f"ring {size}, degree {neighbours}", nx.watts_strogatz_graph(size, neighbours, 0)
    for shape in ((4, 4), (5, 5), (6, 6), (3, 12), (10, 10), (8, 30), (30, 30), (5, 5, 5)):
        yield f"grid {shape}", nx.grid_graph(shape)
        yield f"torus {shape}", nx.grid_graph(shape, periodic=True)
    for side in (4, 8, 16):
        yield f"triangular {side}", nx.triangular_lattice_graph(side, 2 * side)
        yield f"hexagonal {side}", nx.hexagonal_lattice_graph(side, side)
    for size in (3, 5, 10, 30, 100):
        yield f"clique {size}", nx.complete_graph(size)


SHAPES = (
    (15, 15),
    (20,) * 3,
    (32,) * 4,
    (200, 200),
    (25,) * 10,
    (50,) * 20,
    (60, 30, 15),
    (100, 50, 20),
    (120, 60, 40, 20),
    (200, 100, 50, 25, 25),
)
LOPSIDED = ((80, 20), (120, 30), (150, 50, 25), (200, 50, 50), (300, 100, 30))


def planted(count, seed):
    """Block models, and LFR graphs of mixing 0.1, with the node attribute "truth".

    A node expects 10 or 14 edges inside its block, and about a tenth or a fifth of that outside.
    """
    rng = np.random.default_rng(seed)
    settings = cycle(product((10, 14), (0.1, 0.2), (*SHAPES, None)))
    for _, (inside, ratio, sizes) in zip(range(count), settings, strict=False):
        graph_seed = int(rng.integers(2**31))
        if sizes is None:
            yield "LFR 0.1", lfr(0.1, graph_seed)
            continue
        chances = np.full((len(sizes),) * 2, ratio * inside / (sum(sizes) - np.mean(sizes)))
        np.fill_diagonal(chances, inside / (np.array(sizes) - 1))
        yield f"blocks {sizes}, {inside} in, ratio {ratio}", _blocks(sizes, chances, graph_seed)


def lopsided(seed):
    """Blocks of one density and unequal sizes, so that the largest holds most of the edges."""
    for sizes, inside in product(LOPSIDED, (0.3, 0.5)):
        chances = np.where(np.eye(len(sizes)), inside, 0.01)
        yield f"blocks {sizes}, density {inside}", _blocks(sizes, chances, seed)


def _blocks(sizes, chances, seed):
    graph = nx.stochastic_block_model(sizes, chances, seed=seed)
    nx.set_node_attributes(graph, nx.get_node_attributes(graph, "block"), "truth")
    return graph


def cliques(count):
    """A ring of 5-cliques. From about 20 on, modularity at resolution 1 joins them in pairs."""
    graph = nx.ring_of_cliques(count, 5)
    nx.set_node_attributes(graph, {node: node // 5 for node in graph}, "truth")
    return graph


def lfr(mixing, seed, degree=20):
    """1,000 nodes in communities of 20 to 100, with degrees up to 50."""
    graph = nx.LFR_benchmark_graph(
        1000,
        2.5,
        1.5,
        mixing,
        average_degree=degree,
        max_degree=50,
        min_community=20,
        max_community=100,
        seed=seed,
    )
    for _, attributes in graph.nodes(data=True):
        attributes["truth"] = min(attributes["community"])
    return _without_loops(graph)


def facebook(folder):
    return nx.read_edgelist(folder / "facebook_combined.txt", nodetype=int)


def labelled(folder, name):
    """The largest component of one of Newman's GML files, undirected and without repeated edges."""
    graph = ig.load(folder / f"{name}.gml").as_undirected().simplify()
    graph = graph.connected_components().giant()
    copy = nx.Graph()
    copy.add_nodes_from((vertex.index, {"truth": vertex["value"]}) for vertex in graph.vs)
    copy.add_edges_from(graph.get_edgelist())
    return copy
