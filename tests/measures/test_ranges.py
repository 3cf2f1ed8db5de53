import networkx as nx
import numpy as np
import pytest

import robustgraph as rg

KARATE = nx.karate_club_graph()
STRUCTURAL = [rg.Rewiring(), rg.EdgeRemoval(), rg.NodeSubsampling(), rg.GeometricEdges(3)]


@pytest.mark.parametrize(
    ("graph", "perturbation", "end"),
    [
        (KARATE, rg.Asymmetric(rg.Binary()), 0.999),
        (KARATE, rg.Symmetric(rg.Binary()), 0.5),
        (KARATE, rg.Asymmetric(rg.Uniform()), 3**-0.5),
        (KARATE, rg.Symmetric(rg.Uniform()), 12**-0.5),
        (nx.cycle_graph(4), rg.Asymmetric(rg.NodeResampling()), 3**0.5),
        (nx.complement(nx.cycle_graph(23)), rg.Rewiring(), 23.5 / 230),
    ],
)
def test_a_breakdown_search_ends_with_the_range_and_says_so(graph, perturbation, end):
    halves = np.arange(len(graph)) % 2
    measure = rg.BreakdownPoint(rg.WCut(halves), perturbation, epsilon=5, draws=72)
    result = measure(graph, rng=0)
    assert result.status == "above"
    assert 0.97 * end < result.searched[1] <= end
    assert "where the range of" in repr(result)


def test_edge_removal_breaks_the_edge_count_where_it_must():
    count = rg.CustomProperty(nx.number_of_edges)
    measure = rg.BreakdownPoint(count, rg.EdgeRemoval(), epsilon=10.5, draws=72)
    low, high = measure(nx.cycle_graph(50), rng=0, n_jobs=1).interval
    assert low <= 10.5 / 50 <= high < 1.05 * low


@pytest.mark.parametrize("perturbation", STRUCTURAL, ids=repr)
def test_a_draw_of_a_measure_is_the_perturbed_graph(perturbation):
    result = rg.Sensitivity(rg.Modularity("club"), perturbation, strengths=[0.3], draws=2)(
        KARATE, rng=4
    )
    perturbed = perturbation(KARATE, 0.3, rng=4)
    clubs = nx.utils.groups(dict(perturbed.nodes(data="club"))).values()
    assert result.values[0, 0] == pytest.approx(nx.community.modularity(perturbed, clubs))


@pytest.mark.parametrize(
    "perturbation", [*STRUCTURAL, rg.Asymmetric(rg.NodeResampling())], ids=repr
)
def test_cliques_are_stable_under_a_light_change(perturbation):
    measure = rg.Stability(rg.Clustering("leiden"), perturbation, strength=0.1, draws=10)
    result = measure(nx.ring_of_cliques(3, 12), rng=0, n_jobs=1)
    np.testing.assert_array_equal(result.labels, np.arange(36) // 12)
    assert result.confidence.min() > 0.99
