import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

import robustgraph as rg
from tests.frequencies import assert_total


@pytest.mark.parametrize(
    ("p", "q", "kappa", "dim"),
    [(0.5, 0.1, 0.4, 2), (0.2, 0.6, 1, 3), (1, 0.3, 0.5, 1), (0, 0, 1, 2), (0.1, 0.02, 0, 2)],
)
def test_the_two_probabilities_add(p, q, kappa, dim):
    graph = rg.generators.geometric_sbm(501, p, q, kappa, 1.5, dim=dim, rng=0)
    table = np.array([list(data.values()) for _, data in graph.nodes(data=True)])
    inside = pdist(table[:, :1]) == 0
    closeness = np.exp(-1.5 * pdist(table[:, 1:], "sqeuclidean"))
    chance = np.minimum(np.where(inside, p, q) + kappa * closeness, 1)
    linked = nx.to_numpy_array(graph)[np.triu_indices(501, 1)]
    band = np.digitize(closeness, [0.01, 0.2, 0.5, 0.8]) + 5 * inside
    for pairs in band == np.arange(10)[:, None]:
        assert_total(linked[pairs].sum(), chance[pairs])


def test_a_large_sparse_graph_is_simple():
    n = 50_000
    graph = rg.generators.geometric_sbm(n, 4 / n, 2 / n, 1, n / 8, library="igraph", rng=0)
    assert graph.is_simple()
    assert 2 * graph.ecount() / n == pytest.approx(3 + 2, rel=0.02)


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"p": 2.5}, "p must"), ({"kappa": -1}, "kappa"), ({"n": 10**6}, "above the limit")],
)
def test_refusals(changes, message):
    arguments = {"n": 100, "p": 0.1, "q": 0.01, "kappa": 1, "gamma": 10}
    with pytest.raises(rg.RobustGraphError, match=message):
        rg.generators.geometric_sbm(**arguments | changes)
