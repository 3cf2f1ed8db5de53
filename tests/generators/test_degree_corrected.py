import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robustgraph as rg
from robustgraph.generators.degree_corrected import block_affinities

PROPORTIONS = (0.1, 0.2, 0.3, 0.2, 0.2)
SPECTRUM = (0, 0.1, 0.2, 0.3, 0.4)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 9), st.floats(0, 1)), min_size=1, max_size=7))
def test_the_probabilities_have_exactly_the_spectrum(communities):
    sizes, values = zip(*communities, strict=True)
    spectrum = np.sort([0, *values[1:]])
    community = np.repeat(np.arange(len(sizes)), sizes)
    theta = np.random.default_rng(0).uniform(0.4, 1, len(community))
    affinity = block_affinities(np.bincount(community, theta) / theta.sum(), spectrum)
    matrix = np.outer(theta, theta) * affinity[community][:, community]
    found = np.sort(nx.normalized_laplacian_spectrum(nx.from_numpy_array(matrix)))
    np.testing.assert_allclose(found[: len(sizes)], spectrum, atol=1e-10)
    np.testing.assert_allclose(found[len(sizes) :], 1, atol=1e-10)


def test_a_sample_has_the_spectrum_and_the_sizes():
    graph = rg.generators.dc_sbm(800, PROPORTIONS, SPECTRUM, rng=0)
    found = nx.normalized_laplacian_spectrum(graph)
    np.testing.assert_allclose(found[:5], SPECTRUM, atol=0.025)
    assert found[5] > 0.7
    labels = [label for _, label in graph.nodes(data="community")]
    assert np.bincount(labels).tolist() == [80, 160, 240, 160, 160]


def test_a_large_sparse_graph_has_the_mean_degree_and_degrees_follow_propensity():
    graph = rg.generators.dc_sbm(
        50_000, PROPORTIONS, SPECTRUM, mean_degree=6, min_propensity=0, library="igraph", rng=0
    )
    degrees, propensity = np.array(graph.degree()), np.array(graph.vs["propensity"])
    assert graph.is_simple()
    assert degrees.mean() == pytest.approx(6, rel=0.01)
    assert degrees[propensity < 0.5].mean() == pytest.approx(3, rel=0.02)


def test_a_seed_gives_one_graph_in_both_libraries():
    first = rg.generators.dc_sbm(60, [1, 2], [0, 0.3], rng=3)
    second = rg.generators.dc_sbm(60, [1, 2], [0, 0.3], rng=3, library="igraph")
    assert list(first.edges) == second.get_edgelist()
    assert [label for _, label in first.nodes(data="community")] == second.vs["community"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"n": 1}, "n must"),
        ({"n": 10**10}, "at most"),
        ({"n": 4}, "none of the 4 nodes"),
        ({"n": 10**5}, "mean_degree="),
        ({"proportions": 5}, "one number for each"),
        ({"proportions": [1, 0, 1, 1, 1]}, "positive"),
        ({"spectrum": [0, 0.1]}, "each of the 5"),
        ({"spectrum": [1, 0.8, 0.6, 0.4, 0.2]}, "ascend from 0"),
        ({"spectrum": [0, 0.1, 0.2, 0.3, np.nan]}, "spectrum"),
        ({"mean_degree": 90}, "at most"),
        ({"min_propensity": 2}, "min_propensity"),
        ({"library": "graph-tool"}, "igraph"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        rg.generators.dc_sbm(
            **{"n": 100, "proportions": PROPORTIONS, "spectrum": SPECTRUM} | changes
        )
