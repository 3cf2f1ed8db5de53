import igraph as ig
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robustgraph as rg


def assert_rewired(before, after, strength):
    old, new = before.adjacency.toarray(), after.adjacency.toarray()
    for axis in (0, 1):
        np.testing.assert_array_equal((new > 0).sum(axis), (old > 0).sum(axis))
    np.testing.assert_array_equal(new.diagonal(), old.diagonal())
    np.testing.assert_array_equal(np.sort(after.weights), np.sort(before.weights))
    kept = (old > 0) & (new > 0)
    np.testing.assert_array_equal(new[kept], old[kept])
    if before.directed:
        np.testing.assert_allclose(after.degrees, before.degrees)
    sources, targets, _ = before.edges()
    assert np.sum(new[sources, targets] == 0) - round(strength * len(sources)) in (0, 1)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(4, 25), st.floats(0.1, 0.95), st.booleans(), st.integers(0, 99))
def test_every_strength_that_is_admitted_is_reached(size, density, directed, seed):
    rng = np.random.default_rng(seed)
    matrix = (rng.random((size, size)) < density) * rng.uniform(1, 2, (size, size))
    matrix[0, 1] = 1
    if not directed:
        matrix = np.triu(matrix) + np.triu(matrix, 1).T
    network = rg.observe(matrix, directed=directed).network
    admitted = [share for share in np.linspace(0, 1, 41) if rg.Rewiring().admits(network, share)]
    for strength in (admitted[len(admitted) // 2], admitted[-1]):
        assert_rewired(network, rg.Rewiring().apply(network, strength, rng), strength)


@pytest.mark.parametrize("strength", [0, 0.05, 0.5, 1])
def test_a_sparse_graph_takes_any_strength(strength):
    graph = nx.barabasi_albert_graph(300, 3, seed=0)
    rewired = rg.Rewiring()(graph, strength, rng=0)
    assert_rewired(rg.observe(graph).network, rg.observe(rewired).network, strength)


def test_igraph_stays_simple():
    graph = ig.Graph.Famous("Zachary")
    rewired = rg.Rewiring()(graph, 0.5, rng=0)
    assert rewired.is_simple()
    assert rewired.degree() == graph.degree()
    assert graph.difference(rewired).ecount() in (39, 40)


@pytest.mark.parametrize(
    ("graph", "strength", "message"),
    [
        (nx.star_graph(9), 0.01, "star or a clique"),
        (nx.complete_graph(9), 0.3, "star or a clique"),
        (nx.complement(nx.cycle_graph(23)), 0.2, r"at most 23 of 230; .* at most 0\.1,"),
        (nx.cycle_graph(9), 20, "at most 1"),
    ],
)
def test_a_strength_out_of_reach_is_refused(graph, strength, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        rg.Rewiring()(graph, strength)
