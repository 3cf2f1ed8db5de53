import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import robustgraph as rg


def leiden(*resolutions):
    return [rg.Clustering("leiden", resolution=resolution) for resolution in resolutions]


@pytest.mark.parametrize(
    ("graph", "count"),
    [
        (nx.ring_of_cliques(30, 5), 30),
        (nx.random_partition_graph([80, 15], 0.5, 0.01, seed=0), 2),
        (nx.disjoint_union(nx.ring_of_cliques(3, 8), nx.ring_of_cliques(3, 8)), 6),
    ],
)
def test_the_planted_partition_wins(graph, count):
    result = graph.robust.compare(leiden(0.01, 0.4, 1, 3, 500), draws=15, rng=0)
    assert {one.count for one in result.winners} == {count}


def test_trivial_partitions_come_last_even_behind_noise():
    tried = {"one": lambda graph: [set(graph)], "all": lambda graph: list(graph), "real": "leiden"}
    result = nx.gnm_random_graph(60, 400, seed=0).robust.compare(tried, draws=5, rng=0)
    assert [(one.name, one.rank) for one in result.ranking] == [("real", 1), ("one", 2), ("all", 2)]
    assert result.perturbation == rg.Symmetric()


def test_nothing_wins_if_every_partition_is_trivial():
    result = nx.complete_graph(6).robust.compare(["leiden", "louvain"], draws=3, rng=0)
    assert result.best is None
    assert "no winner" in repr(result)


def test_all_candidates_see_the_same_draws():
    graph = nx.karate_club_graph()
    first, second = graph.robust.compare(["leiden", "leiden"], draws=20, rng=0).ranking
    alone = rg.Stability(draws=20)(graph, rng=0)
    agreement = [adjusted_rand_score(alone.labels, draw) for draw in alone.partitions[alone.level]]
    groups = [np.flatnonzero(alone.labels == label) for label in range(first.count)]
    assert first.scores == pytest.approx(
        nx.community.modularity(graph, groups) * np.array(agreement)
    )
    assert first.interval[0] < first.score == second.score < first.interval[1]
    assert (first.rank, second.rank, second.name) == (1, 1, "Leiden #2")


def test_one_method_that_ignores_weights_has_edges_removed_for_all():
    tried = ["leiden", nx.community.greedy_modularity_communities]
    result = nx.karate_club_graph().robust.compare(tried, draws=5, rng=0)
    assert result.perturbation == rg.EdgeRemoval()
    assert len(result.to_pandas()) == 2


@pytest.mark.parametrize("clusterings", [[], "leiden", rg.Clustering()])
def test_compare_needs_a_list(clusterings):
    with pytest.raises(rg.RobustGraphError, match="needs a list"):
        nx.karate_club_graph().robust.compare(clusterings)
