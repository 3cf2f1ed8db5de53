from collections import Counter

import networkx as nx
import pytest
from scipy import stats

import robustgraph as rg

KARATE = nx.karate_club_graph()


@pytest.mark.parametrize("graph", [KARATE, KARATE.to_directed()])
def test_edge_removal_takes_its_share_and_a_larger_one_continues(graph):
    light, heavy = (rg.EdgeRemoval()(graph, share, rng=0) for share in (1 / 6, 0.5))
    assert list(heavy) == list(graph)
    assert 6 * light.size() == 10 * heavy.size() == 5 * graph.size()
    edges = [set(each.edges(data="weight")) for each in (heavy, light, graph)]
    assert edges[0] < edges[1] < edges[2]


def test_subsampling_gives_the_induced_subgraph_and_a_larger_share_continues():
    light, heavy = (rg.NodeSubsampling()(KARATE, share, rng=0) for share in (0.2, 0.5))
    assert (len(light), len(heavy)) == (27, 17)
    assert set(heavy) < set(light)
    assert nx.utils.graphs_equal(heavy, KARATE.subgraph(heavy))


def test_every_edge_is_equally_likely_to_stay():
    graph = nx.lollipop_graph(4, 4)
    stays = Counter(
        edge for seed in range(200) for edge in rg.EdgeRemoval()(graph, 0.8, rng=seed).edges
    )
    assert len(stays) == 10
    assert stats.chisquare(list(stays.values())).pvalue > 0.01


@pytest.mark.parametrize(
    ("perturbation", "strength", "message"),
    [
        (rg.EdgeRemoval(), 10, "share of edges removed"),
        (rg.NodeSubsampling(), -0.1, "share of nodes removed"),
        (rg.NodeSubsampling(), 1, "removed, not kept"),
    ],
)
def test_refusals(perturbation, strength, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        perturbation(KARATE, strength)
