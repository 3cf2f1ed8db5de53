"""igraph's community methods behind one signature, and what each of them can take."""

import math
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import attrs
import igraph as ig
import numpy as np

# igraph's default. Iterating until nothing changes costs several times as much.
LEIDEN_ITERATIONS = 2
VORONOI_RADII = 30


class Problem(NamedTuple):
    """An igraph graph without isolated nodes, its weights, and the user's settings."""

    graph: Any
    weights: list[float]
    has_loops: bool
    k: int | None
    resolution: float


@attrs.frozen
class IgraphMethod:
    """One method of igraph.

    Attributes
    ----------
    title
        Its name in a sentence.
    run
        Gives each vertex's community.
    settings
        Which of "k" and "resolution" it takes.
    directed, weighted, loops, disconnected
        Whether it can use directions, weights and loops, and take several components at once.
    cost
        Roughly how many Leiden runs one run is worth.
    most_edges
        Beyond this size one run takes minutes, and a measure needs hundreds.
    """

    title: str
    run: Callable[[Problem], Sequence[int]]
    settings: tuple[str, ...] = ()
    directed: bool = False
    weighted: bool = True
    loops: bool = True
    disconnected: bool = True
    cost: float = 1.0
    most_edges: float = math.inf


def _leiden(problem: Problem) -> Any:
    graph, weights = problem.graph, problem.weights
    degrees = {}
    # igraph's own degrees leave out loops and in-degrees, and then it does not maximise modularity.
    if problem.has_loops or graph.is_directed():
        degrees["node_weights"] = graph.strength(mode="out", weights=weights)
    if graph.is_directed():
        degrees["node_in_weights"] = graph.strength(mode="in", weights=weights)
    return graph.community_leiden(
        "modularity", weights, problem.resolution, n_iterations=LEIDEN_ITERATIONS, **degrees
    ).membership


def _louvain(problem: Problem) -> Any:
    return problem.graph.community_multilevel(
        problem.weights, resolution=problem.resolution
    ).membership


def _infomap(problem: Problem) -> Any:
    return problem.graph.community_infomap(problem.weights).membership


def _label_propagation(problem: Problem) -> Any:
    return problem.graph.community_label_propagation(problem.weights).membership


def _fastgreedy(problem: Problem) -> Any:
    return _cut(problem.graph.community_fastgreedy(problem.weights), problem)


def _walktrap(problem: Problem) -> Any:
    return _cut(problem.graph.community_walktrap(problem.weights), problem)


def _edge_betweenness(problem: Problem) -> Any:
    return _cut(problem.graph.community_edge_betweenness(weights=problem.weights), problem)


def _leading_eigenvector(problem: Problem) -> Any:
    # ARPACK warns just before it raises, and the caller then tries another start.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return problem.graph.community_leading_eigenvector(problem.k, problem.weights).membership


def _spinglass(problem: Problem) -> Any:
    return problem.graph.community_spinglass(problem.weights, gamma=problem.resolution).membership


def _optimal_modularity(problem: Problem) -> Any:
    return problem.graph.community_optimal_modularity(problem.weights).membership


def _voronoi(problem: Problem) -> Any:
    lengths = [1 / weight for weight in problem.weights]
    cells = partial(problem.graph.community_voronoi, lengths, problem.weights)
    try:
        return cells().membership
    except ig.InternalError:  # Its search for the radius of highest modularity often fails.
        radii = np.geomspace(min(lengths), sum(lengths), VORONOI_RADII)
        found = (cells(radius=radius).membership for radius in radii)
        return max(found, key=lambda labels: problem.graph.modularity(labels, problem.weights))


def _fluid_communities(problem: Problem) -> Any:
    return problem.graph.community_fluid_communities(_reachable_k(problem)).membership


def _cut(dendrogram: Any, problem: Problem) -> Any:
    """The level with k communities, or else the one of highest modularity."""
    return dendrogram.as_clustering(_reachable_k(problem) if problem.k else None).membership


def _reachable_k(problem: Problem) -> int:
    """A perturbed graph may have more than k components, or fewer than k nodes."""
    components = len(problem.graph.connected_components("weak"))
    return int(min(max(problem.k or 1, components), problem.graph.vcount()))


IGRAPH_METHODS = {
    "leiden": IgraphMethod("Leiden", _leiden, ("resolution",), directed=True),
    "louvain": IgraphMethod("Louvain", _louvain, ("resolution",), cost=2),
    "infomap": IgraphMethod("Infomap", _infomap, directed=True, cost=30),
    "label_propagation": IgraphMethod("label propagation", _label_propagation),
    "fastgreedy": IgraphMethod("greedy modularity", _fastgreedy, ("k",), cost=5),
    "walktrap": IgraphMethod("Walktrap", _walktrap, ("k",), cost=10),
    "leading_eigenvector": IgraphMethod(
        "leading eigenvector", _leading_eigenvector, ("k",), cost=20
    ),
    "edge_betweenness": IgraphMethod(
        "edge betweenness", _edge_betweenness, ("k",), directed=True, cost=500, most_edges=5000
    ),
    "spinglass": IgraphMethod(
        "spin glass", _spinglass, ("resolution",), disconnected=False, cost=500, most_edges=200_000
    ),
    "optimal_modularity": IgraphMethod(
        "optimal modularity", _optimal_modularity, directed=True, cost=1000, most_edges=500
    ),
    "voronoi": IgraphMethod("Voronoi", _voronoi, loops=False, cost=10),
    "fluid_communities": IgraphMethod(
        "fluid communities",
        _fluid_communities,
        ("k",),
        weighted=False,
        loops=False,
        disconnected=False,
    ),
}
