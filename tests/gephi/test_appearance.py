import networkx as nx
import pytest

from robustgraph import RobustGraphError
from tests.gephi.readers import assert_valid, export, read_in_gephi_lite

RESULTS = {
    "robust_community": [0, 0, 1, 1],
    "robust_confidence": [0.5, 1.0, 0.9, 1.0],
    "robust_influence_wcut": [-1.0, 0.0, 0.5, 2.0],
}


def graph_with(columns):
    graph = nx.path_graph(4)
    for name, values in columns.items():
        nx.set_node_attributes(graph, dict(enumerate(values)), name)
    return graph


def look(columns, folder, **options):
    back = nx.read_gexf(export(graph_with(columns), folder, **options))
    looks = [viz for _, viz in back.nodes(data="viz")]
    colors = [tuple(viz["color"][channel] for channel in "rgb") for viz in looks]
    return colors, [viz["size"] for viz in looks]


def test_communities_colour_and_influence_sizes(tmp_path):
    colors, sizes = look(RESULTS, tmp_path)
    assert colors[0] == colors[1] != colors[2] == colors[3]
    assert sizes[3] > sizes[0] > sizes[2] > sizes[1] > 0


def test_doubt_sizes_on_request_or_without_influence(tmp_path):
    _, sizes = look(RESULTS, tmp_path, size_by="doubt")
    assert sizes[0] > sizes[2] > sizes[1] == sizes[3]
    assert look({"robust_confidence": RESULTS["robust_confidence"]}, tmp_path)[1] == sizes


@pytest.mark.parametrize("name", ["influence", "influence_wcut", "Robust_Influence_WCut"])
def test_influence_diverges_from_grey_at_zero(name, tmp_path):
    (negative, zero, _, positive), _ = look(RESULTS, tmp_path, color_by=name)
    assert negative[2] > negative[0]
    assert positive[0] > positive[2]
    assert len(set(zero)) == 1


def test_the_influence_that_colours_also_sizes(tmp_path):
    columns = {"robust_influence_wcc": [3.0, 2.0, 1.0, 0.0], **RESULTS}
    _, sizes = look(columns, tmp_path, color_by="influence_wcc")
    assert sizes == sorted(sizes, reverse=True)


def test_a_measurement_is_coloured_in_order(tmp_path):
    colors, _ = look({"age": [1.5, 20, 40, 80]}, tmp_path, color_by="age")
    greens = [green for _, green, _ in colors]
    assert greens == sorted(set(greens), reverse=True)


def test_gaps_are_grey_and_small(tmp_path):
    columns = {"score": [None, float("nan"), 0.5, float("inf")]}
    colors, sizes = look(columns, tmp_path, color_by="score", size_by="score")
    assert colors[0] == colors[1] == (153, 153, 153)
    assert sizes[0] == sizes[1] < sizes[2]


def test_edge_influence_colours_the_edges(tmp_path):
    graph = nx.path_graph(3)
    nx.set_edge_attributes(graph, {(0, 1): -1.0, (1, 2): 1.0}, "robust_edge_influence_wcut")
    path = export(graph, tmp_path)
    assert_valid(path)
    colors = [edge["attributes"]["color"] for edge in read_in_gephi_lite(path)[0]["edges"]]
    assert colors == ["rgb(33,102,172)", "rgb(178,24,43)"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "holds no results.*assess"),
        ({"color_by": "clbu"}, "color_by='clbu' names no node attribute.*'club'"),
        ({"size_by": "doubt"}, "names no node attribute.*stability"),
        ({"size_by": "club"}, "does not hold numbers"),
        ({"color_by": {0: 1}}, "must name a node attribute"),
        ({"color_by": "club", "weight": "wieght"}, "no edge has the attribute"),
        ({"color_by": "club", "layout": "sprung"}, "layout must be one of"),
    ],
)
def test_refusals_write_nothing(options, message, tmp_path):
    with pytest.raises(RobustGraphError, match=message):
        export(nx.karate_club_graph(), tmp_path, **options)
    assert not list(tmp_path.iterdir())
