import networkx as nx
import numpy as np
import pytest

import robustgraph as rg
from robustgraph.communities.quality import cohesion, edge_support, is_trivial


@pytest.mark.parametrize("directed", [False, True])
def test_cohesion_is_the_assortativity_of_the_labels(directed):
    graph = nx.planted_partition_graph(3, 12, 0.5, 0.1, seed=0, directed=directed)
    found = cohesion(rg.observe(graph).network, np.arange(36) // 12)
    assert found == pytest.approx(nx.attribute_assortativity_coefficient(graph, "block"))


def test_edge_support_matches_noisy_edges():
    rng = np.random.default_rng(0)
    weights, labels = rng.uniform(1, 2, 25), np.repeat([0, 1, 2], [13, 10, 3])
    graph = nx.Graph((0, leaf + 1, {"weight": weight}) for leaf, weight in enumerate(weights))
    support = edge_support(rg.observe(graph).network, labels)
    noisy = rng.gamma(2, 0.5, (20_000, 25)) * weights
    chance = np.mean(noisy[:, :12].sum(1) > noisy[:, 12:22].sum(1))
    assert support.chance[0] == pytest.approx(chance, abs=0.015)
    assert support.rival[[0, 1, 25]].tolist() == [1, -1, 0]


@pytest.mark.parametrize(
    ("sizes", "trivial"),
    [([50], True), ([96, 4], True), ([1] * 50, True), ([2] + [1] * 60, True), ([90, 10], False)],
)
def test_trivial_partitions(sizes, trivial):
    assert is_trivial(np.repeat(range(len(sizes)), sizes)) is trivial
