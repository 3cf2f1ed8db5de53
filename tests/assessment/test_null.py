import networkx as nx
import numpy as np
import pytest

import robustgraph as rg


def test_p_values_on_random_graphs_are_not_too_small():
    measure = rg.NullComparison(strengths=[0.5], draws=4, nulls=4)
    graphs = (nx.gnm_random_graph(30, 70, seed=seed) for seed in range(50))
    p_values = np.array([measure(graph, rng=seed).p_value for seed, graph in enumerate(graphs)])
    # A valid p-value is 0.2 in at most a fifth of the graphs, and the bound is two deviations more.
    assert np.mean(p_values <= 0.2) < 0.32


def test_robins_workflow():
    clustering = rg.Clustering("louvain", distance="vi")
    measure = rg.NullComparison(clustering, rg.Rewiring(), strengths=[0.2, 0.6], draws=5, nulls=9)
    result = measure(nx.ring_of_cliques(5, 8), rng=0)
    start, middle, end = result.values.mean(axis=1)
    assert result.area == pytest.approx((0.2 * (start + middle) + 0.4 * (middle + end)) / 1.2)
    assert result.area < result.null_area
    assert result.p_value == 0.1
    assert result.null_band().shape == (3, 3)


def test_one_community_is_never_significant():
    measure = rg.NullComparison(rg.Clustering(resolution=0), strengths=[0.5], draws=3, nulls=3)
    assert measure(nx.karate_club_graph(), rng=0).p_value == 1
