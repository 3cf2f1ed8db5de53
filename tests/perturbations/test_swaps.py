from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import robustgraph as rg
from robustgraph.perturbations.swaps import shuffled


def weighted(graph):
    for number, (_, _, data) in enumerate(graph.edges(data=True)):
        data["weight"] = 1.0 + number
    return graph


def looped(graph):
    graph.add_edges_from([(0, 0), (5, 5)])
    return graph


GRAPHS = {
    "karate": nx.karate_club_graph(),
    "loops": looped(nx.karate_club_graph()),
    "directed": looped(nx.gnp_random_graph(40, 0.1, seed=0, directed=True)),
    "dense": nx.gnp_random_graph(30, 0.9, seed=0),
    "dense directed": nx.gnp_random_graph(30, 0.8, seed=0, directed=True),
    "clique": nx.complete_graph(8),
    "star": nx.star_graph(8),
    "one edge": nx.path_graph(2),
    "only a loop": nx.Graph([(0, 0)]),
}


@pytest.mark.parametrize("name", GRAPHS)
def test_neighbour_counts_loops_and_weights_are_kept(name):
    network = rg.observe(weighted(GRAPHS[name].copy())).network
    null = shuffled(network, np.random.default_rng(0))
    before, after = network.adjacency.toarray(), null.adjacency.toarray()
    for axis in (0, 1):
        np.testing.assert_array_equal((after > 0).sum(axis), (before > 0).sum(axis))
    np.testing.assert_array_equal(after.diagonal(), before.diagonal())
    np.testing.assert_array_equal(np.sort(null.weights), np.sort(network.weights))
    if network.directed:
        np.testing.assert_array_equal(null.degrees, network.degrees)


@pytest.mark.parametrize("complement", [False, True])
def test_every_graph_with_the_degrees_is_equally_likely(complement):
    graph = nx.Graph([(0, 1), (0, 2), (0, 3), (1, 2), (3, 4), (4, 5)])
    graph = nx.complement(graph) if complement else graph
    degrees = Counter(dict(graph.degree))
    choices = combinations(combinations(range(6), 2), graph.number_of_edges())
    possible = sum(Counter(np.ravel(edges).tolist()) == degrees for edges in choices)
    network, rng = rg.observe(graph).network, np.random.default_rng(0)
    seen = Counter(shuffled(network, rng).targets.tobytes() for _ in range(15 * possible))
    assert len(seen) == possible
    assert stats.chisquare(list(seen.values())).pvalue > 0.01


@pytest.mark.parametrize(("inside", "between"), [(0.2, 0.0), (0.95, 0.05), (1.0, 0.6)])
def test_planted_groups_are_forgotten(inside, between):
    network = rg.observe(nx.planted_partition_graph(2, 100, inside, between, seed=0)).network
    null = shuffled(network, np.random.default_rng(0))
    assert np.mean(null.sources // 100 == null.targets // 100) == pytest.approx(0.5, abs=0.03)


def test_a_weighted_clique_loses_its_structure():
    groups = np.arange(40) // 20
    weights = np.where(groups[:, None] == groups, 9.0, 1.0) - 9 * np.eye(40)
    null = shuffled(rg.observe(weights).network, np.random.default_rng(0))
    inside = groups[null.sources] == groups[null.targets]
    assert null.weights[inside].mean() == pytest.approx(null.weights[~inside].mean(), rel=0.2)
