import igraph as ig
import networkx as nx
import numpy as np
import pytest

import robustgraph as rg
from tests.zoo import from_edges

LEFT, RIGHT = "dcba", "hgfe"
NAMED = nx.relabel_nodes(nx.barbell_graph(4, 0), dict(enumerate(LEFT + RIGHT)))
LABELS = [0, 0, 0, 0, 1, 1, 1, 1]
BY_NODE = dict(sorted(zip(LEFT + RIGHT, LABELS, strict=True)))


@pytest.fixture(params=["networkx", "igraph"])
def barbell(request):
    graph = from_edges(request.param, list(NAMED.edges))
    rg.observe(graph).adapter.write("node", "Side", ["left"] * 4 + ["right"] * 4)
    return graph


@pytest.mark.parametrize(
    "communities",
    [
        "Side",
        "side",
        BY_NODE,
        LABELS,
        np.array(LABELS, float),
        [set(LEFT), set(RIGHT)],
        [list(RIGHT), (), tuple(LEFT)],
        {"x": list(LEFT), "y": set(RIGHT)},
        [(label, "x") for label in LABELS],
        list(BY_NODE.items()),
        np.array(list(BY_NODE.items())),
        np.array(LABELS)[:, None],
        [0, "0", 0.0, " 0", "1", 1, 1, 1],
        ["a", "a ", " a", "a", "b", "b", "b", "b"],
        {node: set(LEFT if node in LEFT else RIGHT) for node in BY_NODE},
    ],
)
def test_every_form_gives_the_same_cut(barbell, communities):
    assert rg.WCut(communities)(barbell) == pytest.approx(2 / 13)


def test_a_generator_serves_more_than_once(barbell):
    measured = rg.WCut(set(side) for side in (LEFT, RIGHT))
    assert measured(barbell) == measured(barbell) == pytest.approx(2 / 13)


def test_a_series_goes_by_its_index(barbell):
    series = pytest.importorskip("pandas").Series
    assert rg.WCut(series(BY_NODE))(barbell) == pytest.approx(2 / 13)
    assert rg.WCut(series(LABELS))(barbell) == pytest.approx(2 / 13)
    with pytest.raises(rg.RobustGraphError, match="more than once"):
        rg.WCut(series([0, 1], index=["a", "a"]))


def test_a_vertex_clustering_of_another_copy_goes_by_name(barbell):
    other = ig.Graph.TupleList(sorted(map(sorted, NAMED.edges), key=lambda edge: edge[0] != "a"))
    other = other.permute_vertices([0, 4, 1, 5, 2, 6, 3, 7])
    clustering = ig.VertexClustering(other, [BY_NODE[name] for name in other.vs["name"]])
    assert rg.WCut(clustering)(barbell) == pytest.approx(2 / 13)


def test_igraph_takes_indices_unless_they_could_be_names():
    graph = from_edges("igraph", list(NAMED.edges))
    assert rg.WCut([range(4), range(4, 8)])(graph) == pytest.approx(2 / 13)
    graph.vs["name"] = list("70615243")
    with pytest.raises(rg.RobustGraphError, match="names or their positions"):
        rg.WCut([range(4), range(4, 8)])(graph)


@pytest.mark.parametrize(
    ("communities", "message"),
    [
        ([set("abc"), set(RIGHT)], "node 'd' has no community"),
        ([set("abcde"), set(RIGHT)], "node 'e' more than once"),
        ([set("abcdz"), set(RIGHT)], "node 'z', which the graph lacks"),
        ({**BY_NODE, "z": 1}, "node 'z'"),
        ({**BY_NODE, "b": None}, "node 'b' has no community"),
        ({**BY_NODE, "b": np.nan}, "node 'b' has no community"),
        ({**BY_NODE, "b": " "}, "node 'b' has no community"),
        (LABELS[1:], "7 labels for 8 nodes"),
        (["x", "X"] * 4, "letter case"),
        ("team", "'team'.*'Side'"),
        ({node: {"side": 0} for node in BY_NODE}, "cannot be a dict"),
        (3, "communities must be"),
    ],
)
def test_a_partition_that_does_not_fit_is_refused(barbell, communities, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        rg.WCut(communities)(barbell)


SHUFFLED = nx.Graph()
SHUFFLED.add_nodes_from([3, 7, 0, 1, 6, 2, 5, 4])
SHUFFLED.add_edges_from(nx.barbell_graph(4, 0).edges)
SIDES = {node: node // 4 for node in SHUFFLED}


@pytest.mark.parametrize("attribute", ["name", "_nx_name"])
def test_numbers_that_could_be_names_or_indices_are_refused(attribute):
    graph = ig.Graph.from_networkx(SHUFFLED, vertex_attr_hashable=attribute)
    clustering = ig.VertexClustering(graph, list(SIDES.values()))
    for ambiguous in (list(clustering), [range(4), range(4, 8)], dict(sorted(SIDES.items()))):
        with pytest.raises(rg.RobustGraphError, match="names or their positions"):
            rg.WCut(ambiguous)(graph)
    for clear in (clustering, clustering.membership, SIDES):
        assert rg.WCut(clear)(graph) == pytest.approx(2 / 13)


def test_a_series_that_could_count_rows_or_name_nodes_is_refused():
    series = pytest.importorskip("pandas").Series
    assert rg.WCut(series(SIDES))(SHUFFLED) == pytest.approx(2 / 13)
    with pytest.raises(rg.RobustGraphError, match="to_list"):
        rg.WCut(series(list(SIDES.values())))(SHUFFLED)


def test_a_converted_graph_takes_its_original_names():
    assert rg.WCut(BY_NODE)(ig.Graph.from_networkx(NAMED)) == pytest.approx(2 / 13)


def test_a_results_property_follows_its_nodes_into_another_graph():
    bound = rg.InfluenceFunction(rg.WCut(SIDES))(SHUFFLED).property
    assert bound(nx.barbell_graph(4, 0)) == pytest.approx(2 / 13)
