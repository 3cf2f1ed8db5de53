"""Rows for the other measures, the generators and the export."""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import igraph as ig
import networkx as nx
import numpy as np
from robin_loop import REPETITIONS, robin_loop

import robustgraph as rg
from timing import baselines
from timing.clock import Outcome, Timing, fastest, per_draw, profiled, timed
from timing.graphs import BLOCKS, to_matrix

GRID_DRAWS = 1000  # Ten strengths by 100 draws: the usual search, a third as accurate.
QUIET = {"rng": 0, "progress": False}


def _outcome(graph, job, budget, loop, error_of=None, warm_up=None):
    seconds, result, megabytes = profiled(job, warm_up or job, budget)
    error = error_of and error_of(result)
    ours = Timing("robustgraph", seconds, error, error is None or error < 1e-6)
    return Outcome(graph.name, ours, megabytes, loop)


def _relative_error(expected):
    return lambda result: np.abs(result.values - expected).max() / np.abs(expected).max()


def _weights(graph, count=4):
    return [
        rg.ShiftedLognormal().sample(graph.size, 0.3, np.random.default_rng(seed))
        for seed in range(count)
    ]


def spectral_influence(graph, library, budget, k):
    copy = graph.copy_in(library)
    routine = baselines.shift_invert if graph.mesh else baselines.arpack
    seconds, expected = timed(
        lambda: baselines.eigengap_influence(to_matrix(copy), k, routine), budget
    )
    job = partial(rg.InfluenceFunction(rg.Eigengap(k)), copy)
    loop = Timing("eigsh and the formula", seconds)
    return _outcome(graph, job, budget, loop, _relative_error(expected))


def cut_influence(graph, library, budget, by_edge=False):
    copy, labels = graph.copy_in(library), graph.labels

    def formula():
        arcs = to_matrix(copy).tocoo()
        tails, inside = labels[arcs.row], labels[arcs.row] == labels[arcs.col]
        volume = np.bincount(tails, arcs.data)
        staying = np.bincount(tails, arcs.data * inside) / volume
        arcs.data = arcs.data * (staying[tails] - inside) / volume[tails]
        return (arcs + arcs.T).tocsr() if by_edge else arcs.sum(axis=1)

    def error_of(result):
        return _relative_error(expected[*result.ends.T] if by_edge else expected)(result)

    seconds, expected = timed(formula, budget)
    job = partial((rg.EdgeInfluence if by_edge else rg.InfluenceFunction)(rg.WCut(labels)), copy)
    return _outcome(graph, job, budget, Timing("the formula", seconds), error_of)


def _eigenvalue_loop(graph, k, budget, draws):
    builders = baselines.loops(graph, k + 1)
    rates = {
        name: per_draw(build, _weights(graph), budget / 4)[0] for name, build in builders.items()
    }
    return fastest([Timing(name, draws * rate) for name, rate in rates.items()])


def breakdown(graph, library, budget, k):
    job = partial(rg.BreakdownPoint(rg.Eigengap(k)), graph.copy_in(library), **QUIET)
    return _outcome(graph, job, budget, _eigenvalue_loop(graph, k, budget, GRID_DRAWS))


def probe(graph, library, budget, k):
    measure = rg.Probe(rg.Eigengap(k))
    loop = _eigenvalue_loop(graph, k, budget, len(measure.means) * measure.draws)
    return _outcome(graph, partial(measure, graph.copy_in(library), **QUIET), budget, loop)


def _leiden_rate(graph, budget, resolution=1.0):
    """One weighted Leiden run in igraph, and its distance from the observed partition."""
    copy = graph.copy_in("igraph")
    ends = np.array(copy.get_edgelist())
    leiden = partial(copy.community_leiden, "modularity", resolution=resolution)
    observed = leiden().membership

    def draw(weights):
        found = leiden(weights=(weights[ends].sum(axis=1) - 1).tolist())
        return baselines.misclassification(observed, found.membership)

    return per_draw(lambda: draw, _weights(graph), budget)[0]


def stability(graph, library, budget, draws):
    """The loop gets only the distances, at the same strengths, and no run without perturbation."""
    strengths = (0.25, 0.5, 1.0)
    measure = rg.Stability(rg.Clustering("leiden"), strengths=strengths, draws=draws)
    loop = Timing("igraph's Leiden", len(strengths) * draws * _leiden_rate(graph, budget))
    return _outcome(graph, partial(measure, graph.copy_in(library), **QUIET), budget, loop)


def compare(graph, library, budget, draws):
    """The loop gets only the distances, with no null graphs to rank them against."""
    resolutions = (0.5, 1.0, 2.0)
    clusterings = [rg.Clustering("leiden", resolution=value) for value in resolutions]
    job = partial(rg.robust(graph.copy_in(library)).compare, clusterings, draws=draws, **QUIET)
    seconds = draws * sum(_leiden_rate(graph, budget / 3, value) for value in resolutions)
    return _outcome(graph, job, budget, Timing("igraph's Leiden", seconds))


def assess(graph, library, budget):
    """robin's loop makes two of its ten repetitions, and is charged five times that."""
    job = partial(rg.robust(graph.copy_in(library)).assess, write=False, **QUIET)
    seconds = timed(partial(robin_loop, graph.copy_in("igraph"), 2), budget)[0] * REPETITIONS / 2
    return _outcome(graph, job, budget, Timing("robin's job in igraph", seconds))


def export(graph, library, budget):
    """Both write two results and a position for each node; robustgraph adds colours and sizes."""
    copy, plain = graph.copy_in(library), graph.copy_in("networkx")
    positions = np.random.default_rng(0).random((graph.size, 2))
    for one in copy, plain:
        rg.robust(one).influence(rg.WCut(graph.labels))
        rg.robust(one).influence(rg.Modularity(graph.labels))
    for node, (x, y) in enumerate(positions.tolist()):
        plain.nodes[node]["viz"] = {"position": {"x": x, "y": y, "z": 0.0}}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graph.gexf"
        loop = Timing("nx.write_gexf", timed(partial(nx.write_gexf, plain, path), budget)[0])
        job = partial(rg.robust(copy).to_gephi, path, layout=positions)
        return _outcome(graph, job, budget, loop)


def generator(graph, library, budget, geometric):
    """A graph with as many nodes as `graph`. The loop tosses a coin for each pair, row by row."""
    size, rng = graph.size, np.random.default_rng(0)
    inside, between, gamma = 30 / size, 10 / size, size / 40
    positions, propensity = rng.standard_normal((size, 2)), rng.uniform(0.5, 1, size)
    labels = np.arange(size) % (2 if geometric else BLOCKS)

    def chances(node):
        row = np.where(labels[:node] == labels[node], inside, between)
        if geometric:
            return row + np.exp(-gamma * ((positions[:node] - positions[node]) ** 2).sum(axis=1))
        return row * propensity[:node] * (2.5 * propensity[node])

    def loop():
        rows = (np.flatnonzero(rng.random(node) < chances(node)).tolist() for node in range(size))
        edges = [(node, other) for node, row in enumerate(rows) for other in row]
        return ig.Graph(size, edges) if library == "igraph" else nx.Graph(edges)

    if geometric:
        job = partial(rg.generators.geometric_sbm, size, inside, between, 1.0, gamma)
    else:
        job = partial(rg.generators.dc_sbm, size, [0.2] * 5, [0] + [5 / 7] * 4, mean_degree=20)
    timing = Timing("a coin for each pair", timed(loop, budget)[0])
    outcome = _outcome(graph, partial(job, library=library, rng=0), budget, timing)
    return replace(outcome, graph=f"{size:,} nodes")
