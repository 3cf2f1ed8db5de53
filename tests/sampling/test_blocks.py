import numpy as np
import pytest

from robustgraph.sampling import blocks, sample_groups
from tests.frequencies import assert_edge_frequencies

SIZES = np.array([7, 1, 12])
CEILINGS = np.array([[1.0, 0.0, 0.05], [0.0, 0.3, 0.7], [0.05, 0.7, 0.45]])


@pytest.mark.parametrize("at_once", [2**20, 25])
def test_each_pair_has_its_own_probability(monkeypatch, at_once):
    monkeypatch.setattr(blocks, "CANDIDATES_AT_ONCE", at_once)
    rng = np.random.default_rng(0)
    group = np.repeat(np.arange(3), SIZES)
    expected = CEILINGS[group][:, group] * rng.choice([0.3, 1.0], (20, 20))
    samples = [sample_groups(SIZES, CEILINGS, lambda i, j: expected[i, j], rng) for _ in range(600)]
    assert_edge_frequencies(samples, expected)


def test_a_sparse_graph_of_a_billion_nodes_tries_only_its_edges():
    tried = []

    def probability(first, second):
        tried.append(len(first))
        return np.full(len(first), 1e-14)

    edges = sample_groups(
        np.array([10**9]), np.array([[1e-14]]), probability, np.random.default_rng(0)
    )
    assert sum(tried) == edges.shape[1] == pytest.approx(5000, rel=0.05)
