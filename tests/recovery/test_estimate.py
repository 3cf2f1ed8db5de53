import networkx as nx
import numpy as np
import pytest

import robustgraph as rg
from robustgraph.recovery import overlap, two_communities


@pytest.mark.parametrize("known", [None, 35])
@pytest.mark.parametrize(("gamma", "low", "high"), [(100, 0.85, 1), (30, 0, 0.15)])
def test_recovery_at_the_slides_parameters(gamma, low, high, known):
    graph = rg.generators.geometric_sbm(2000, 0.025, 0.01, 0.97, gamma, library="igraph", rng=0)
    assert low < two_communities(graph, known).overlap().weak < high


@pytest.mark.parametrize("scale", [1, 1e-50, 1e50])
@pytest.mark.parametrize("known", [None, 14.0])
def test_the_vector_matches_dense_linear_algebra(known, scale):
    matrix = nx.to_numpy_array(nx.karate_club_graph())
    values, vectors = np.linalg.eigh(matrix - (known or 0) / 34)
    rank = -1 if known else -2
    found = two_communities(scale * matrix, known and scale * known)
    assert found.eigenvalue / scale == pytest.approx(values[rank])
    assert abs(found.vector @ vectors[:, rank]) == pytest.approx(1)


@pytest.mark.parametrize("sizes", [(2, 2), (30, 30), (30, 31)])
def test_separate_communities_are_recovered_even_when_their_eigenvalues_tie(sizes):
    graph = nx.disjoint_union(*map(nx.complete_graph, sizes))
    np.testing.assert_array_equal(two_communities(graph).labels, np.repeat([0, 1], sizes))


def test_overlaps_by_hand():
    assert overlap([3, -4, 0, 0], "abab") == rg.recovery.Overlap(False, 0.5, 0.7)
    assert overlap([-1, 1, -1, 1], "abab") == rg.recovery.Overlap(True, 1, 1)
    assert overlap([1, 1, 1, 1], "abab") == rg.recovery.Overlap(False, 0, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: two_communities(nx.DiGraph([(0, 1)])), "directed=False"),
        (lambda: two_communities(nx.Graph([(0, 0)])), "two nodes"),
        (lambda: two_communities(nx.path_graph(4), -1), "top_eigenvalue"),
        (lambda: overlap([1, 1, -1], "abc"), "two communities"),
        (lambda: overlap([1, -1], "abb"), "each of the 3"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        call()
