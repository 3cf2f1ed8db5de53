import networkx as nx
import numpy as np
import pytest
from scipy import stats

import robustgraph as rg


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("perturbation", "mean_kernel"),
    [
        (rg.GeometricEdges(10), 1 / 41),
        (rg.GeometricEdges(1, dim=5), 5**-2.5),
        (rg.GeometricEdges(4, dim=3, kernel=lambda t: t < 1), stats.chi2(3).cdf(1 / 8)),
    ],
)
def test_edges_are_added_at_the_kernels_rate_and_none_changes(perturbation, mean_kernel, directed):
    graph = nx.gnp_random_graph(200, 0.3, seed=0, directed=directed)
    nx.set_edge_attributes(graph, 7.0, "weight")
    network, rng = rg.observe(graph).network, np.random.default_rng(0)
    before = network.adjacency.toarray()
    after = np.array([perturbation.apply(network, 0.6, rng).adjacency.toarray() for _ in range(60)])
    assert set(np.unique(after)) == {0, 7}
    assert after[:, before > 0].all()
    assert not after.diagonal(axis1=1, axis2=2).any()
    for half in (np.triu, np.tril):
        gaps = half(before + np.eye(200) == 0)
        assert np.mean(after[:, gaps] > 0) == pytest.approx(0.6 * mean_kernel, rel=0.06)


def test_new_edges_close_triangles_as_random_ones_would_not():
    perturbed = rg.GeometricEdges(50)(nx.path_graph(1000), 1, rng=0)
    assert nx.transitivity(perturbed) > 20 * nx.density(perturbed)


def test_strength_zero_changes_nothing():
    graph = nx.karate_club_graph()
    assert nx.utils.graphs_equal(rg.GeometricEdges(1)(graph, 0), graph)


def test_refusals():
    with pytest.raises(rg.RobustGraphError, match="gamma"):
        rg.GeometricEdges(0)
    with pytest.raises(rg.RobustGraphError, match="kappa"):
        rg.GeometricEdges(1)(nx.path_graph(3), 1.5)
    with pytest.raises(rg.RobustGraphError, match="raise gamma"):
        rg.GeometricEdges(0.1)(nx.path_graph(20_000), 1)
