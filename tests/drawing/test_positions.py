import igraph as ig
import networkx as nx
import numpy as np
import pytest

from robustgraph import RobustGraphError
from robustgraph.drawing import choose_positions, stored_positions
from robustgraph.drawing.positions import LAYOUT_LIMITS
from robustgraph.graphs import adapter_for

POINTS = [[1.0, 2.0], [3.0, -4.5], [0.0, 0.0]]
PATH = "abc", np.array([0, 1]), np.array([1, 2])


def graph_with(rows):
    graph = nx.Graph()
    graph.add_nodes_from(enumerate(rows))
    return graph


@pytest.mark.parametrize("convert", [nx.Graph, ig.Graph.from_networkx])
@pytest.mark.parametrize(
    "spell",
    [
        lambda x, y: {"pos": (x, y)},
        lambda x, y: {"Position": np.array([x, y, 9])},
        lambda x, y: {"pos": f"{x},{y}!"},
        lambda x, y: {"x": x, "y": y},
        lambda x, y: {"X": str(x), "Y": f" {y}"},
        lambda x, y: {"Latitude": y, "Longitude": x},
        lambda x, y: {"graphics": {"x": x, "y": y}},
        lambda x, y: {"viz": {"position": {"x": x, "y": y, "z": 0}}, "lat": 1, "lon": x},
        lambda x, y: {"position": "goalkeeper", "viz": {"size": 1}, "x": x, "y": y},
    ],
)
def test_the_usual_spellings_are_found(spell, convert):
    graph = convert(graph_with(spell(*point) for point in POINTS))
    assert stored_positions(adapter_for(graph)).tolist() == POINTS


@pytest.mark.parametrize(
    "rows",
    [
        [{"pos": (0, 1)}, {}],
        [{"x": 0, "y": 0}, {"x": 0, "y": 0}],
        [{"x": 1}, {"x": 2}],
        [{"pos": 1}, {"pos": 2}],
        [{"x": 1, "y": np.nan}, {"x": 2, "y": 1}],
    ],
)
def test_attributes_that_do_not_place_every_node_are_passed_over(rows):
    assert stored_positions(adapter_for(graph_with(rows))) is None


@pytest.mark.parametrize(
    "layout",
    [POINTS, np.array(POINTS), ig.Layout(POINTS), dict(zip("cba", POINTS[::-1], strict=True))],
)
def test_given_positions_follow_the_nodes(layout):
    assert choose_positions(layout, *PATH).tolist() == POINTS


@pytest.mark.parametrize("name", LAYOUT_LIMITS)
def test_every_named_layout_repeats(name):
    positions = choose_positions(name.upper(), *PATH)
    assert len(np.unique(positions, axis=0)) == 3
    np.testing.assert_array_equal(choose_positions(name, *PATH), positions)


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"a": (0, 0), "c": (1, 1)}, "no finite .* for node 'b'"),
        (POINTS[:2], "2 positions, and the graph has 3 nodes"),
        (nx.spring_layout, "must be the name of a layout"),
    ],
)
def test_bad_layouts_are_refused(layout, message):
    with pytest.raises(RobustGraphError, match=message):
        choose_positions(layout, *PATH)


def test_a_quadratic_layout_of_a_large_graph_is_refused():
    with pytest.raises(RobustGraphError, match="at most 10,000 nodes"):
        choose_positions("kk", range(10**6), *PATH[1:])
