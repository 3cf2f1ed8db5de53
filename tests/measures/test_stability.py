import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import robustgraph as rg
from robustgraph.measures.stability_tally import first_crossing


def torn_graph():
    """Three cliques, and a node with equal ties to the first two."""
    graph = nx.ring_of_cliques(3, 8)
    graph.add_edges_from(("torn", node) for node in (2, 3, 4, 10, 11, 12))
    return graph


def test_only_the_torn_node_is_doubtful():
    result = rg.Stability(draws=40)(torn_graph(), rng=0)
    assert result.doubtful == ["torn"]
    assert 0.3 < result.confidence[-1] <= 0.5
    assert result.confidence[:-1].min() > 0.9
    assert {result.labels[-1], result.runner_up[-1]} == {result.labels[2], result.labels[10]}
    assert result.leaves_at[-1] < 0.25
    assert result.leaves_at[:-1].min() > 0.5
    assert result.runner_up[20] == -1
    assert "torn: confidence" in repr(result)


def test_distances_are_those_of_sensitivity_with_the_same_seed():
    clustering, graph = rg.Clustering("louvain", distance="vi"), nx.karate_club_graph()
    result = rg.Stability(clustering, strength=0.4, draws=10)(graph, rng=3)
    curve = rg.Sensitivity(clustering, strengths=result.strengths, draws=10)(graph, rng=3)
    assert result.strengths.tolist() == [0, 0.1, 0.2, 0.4, 0.8, 1.6]
    np.testing.assert_array_equal(result.values, curve.values)


def test_retention_matches_a_count_over_perturbed_copies():
    graph, rng = torn_graph(), np.random.default_rng(0)
    result = rg.Stability(strengths=[0.5], draws=300)(graph, rng=0)
    fellow = 2 if result.labels[2] == result.labels[-1] else 10
    copies = (rg.Symmetric()(graph, 0.5, rng=rng) for _ in range(300))
    found = (nx.community.louvain_communities(copy, seed=0) for copy in copies)
    together = [any({"torn", fellow} <= group for group in groups) for groups in found]
    assert result.retention[result.level, -1] == pytest.approx(np.mean(together), abs=0.12)


def test_the_methods_own_randomness_is_shown_apart():
    ring = rg.Stability("leiden", draws=20)(nx.cycle_graph(60), rng=0)
    exact = rg.Stability("fastgreedy", draws=20)(nx.karate_club_graph(), rng=0)
    assert ring.seed_distance > 0.1
    assert exact.seed_distance == 0 < exact.distance


def test_merges_and_splits_are_named():
    graph = nx.ring_of_cliques(3, 8)
    reference = ["pair"] * 16 + ["big"] * 5 + ["small"] * 3
    result = rg.Stability(rg.Clustering(reference=reference), draws=20)(graph, rng=0)
    pair, big, small = result.communities
    assert (pair.name, pair.split_share, pair.jaccard) == ("pair", 1, 0.5)
    assert pair.pieces == (tuple(range(8)), tuple(range(8, 16)))
    assert (big.merges, small.merges, pair.merges) == ({2: 1.0}, {1: 1.0}, {})
    assert (small.jaccard, small.breakdown) == (3 / 8, 0)
    assert result.consensus.tolist() == (np.arange(24) // 8).tolist()
    assert result.count_distribution() == {3: 1.0}
    assert "merges with big in 100% of draws" in repr(result)


def test_crossings_are_interpolated():
    shares = np.array([[0, 0.5, 0], [0.1, 0.5, 0.25], [0.4, 0, 0.25]])
    assert first_crossing(np.array([0, 1, 3.0]), shares) == pytest.approx([2, 0, math.inf])


@pytest.mark.parametrize("perturbation", [rg.NodeSubsampling(), rg.Asymmetric(rg.NodeResampling())])
def test_a_deleted_node_is_not_one_that_left(perturbation):
    measure = rg.Stability("leiden", perturbation, strength=0.3, strengths=[0.7], draws=20)
    result = measure(nx.caveman_graph(3, 20), rng=0)
    assert result.deleted[-1].mean() > 3
    assert (result.retention[result.level] == 1).all()


def test_too_many_labels_are_refused():
    with pytest.raises(rg.RobustGraphError, match="every partition is kept"):
        rg.Stability(draws=10**6)(nx.path_graph(1000))


def test_a_property_that_is_no_clustering_is_refused():
    with pytest.raises(rg.RobustGraphError, match="pass a Clustering"):
        rg.Stability(rg.Eigengap(2))


def test_the_users_own_numbers_are_written_back():
    graph, reference = torn_graph(), [7] * 8 + [3] * 8 + [5] * 8 + [7]
    graph.robust.stability(rg.Clustering(reference=reference), draws=10, rng=0, attribute="mine")
    assert [label for _, label in graph.nodes(data="mine_community")] == reference
    assert graph.nodes["torn"]["mine_runner_up"] == 3


@pytest.mark.filterwarnings("ignore:Infinite value in numeric vertex attribute")
@pytest.mark.parametrize("suffix", ["graphml", "gml"])
def test_attributes_survive_both_libraries_writers(suffix, tmp_path):
    path = str(tmp_path / f"graph.{suffix}")
    graph = nx.relabel_nodes(torn_graph(), str)
    graph.add_node("alone")
    copy = ig.Graph.from_networkx(graph, vertex_attr_hashable="name")
    result = graph.robust.assess(draws=15, nulls=19, rng=0)
    copy.robust.assess(draws=15, nulls=19, rng=0)
    assert np.isinf(result.stability.leaves_at).any()

    getattr(nx, f"write_{suffix}")(graph, path)
    from_networkx = getattr(nx, f"read_{suffix}")(path)
    copy.write(path)
    from_igraph = ig.load(path)
    assert from_networkx.graph["robust_verdict"] == result.verdict
    for name in graph.nodes["torn"]:
        values = [value for _, value in graph.nodes(data=name)]
        assert [value for _, value in from_networkx.nodes(data=name)] == values
        stored = name if name in from_igraph.vs.attributes() else name.replace("_", "")
        assert from_igraph.vs[stored] == pytest.approx(values)
