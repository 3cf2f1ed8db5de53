import os

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from lxml import etree

from robustgraph import RobustGraphError
from robustgraph.gephi import elements, write_gexf
from robustgraph.graphs import MatrixGraph, adapter_for
from tests.gephi.readers import annotated, assert_valid, export, read_in_gephi_lite, round_trip
from tests.real_graphs import shared_file

PARALLEL = [(0, 1, 2.0), (0, 1, 1 / 3), (1, 0, 5.0), (2, 2, 1.0), (1, 2, 0.0)]


def multigraph(directed):
    graph = ig.Graph([edge[:2] for edge in PARALLEL], directed=directed)
    graph.es["weight"] = [edge[2] for edge in PARALLEL]
    graph.vs["robust_community"] = [0, 0, 1]
    return graph


def as_set(edges, directed):
    return {(*((u, v) if directed else sorted((u, v))), w) for u, v, w in edges}


def positions(graph):
    points = [viz["position"] for _, viz in graph.nodes(data="viz")]
    return np.array([[point["x"], point["y"]] for point in points])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("convert", [ig.Graph.copy, ig.Graph.to_networkx])
class TestParallelEdges:
    def test_come_back_in_networkx(self, convert, directed, tmp_path):
        back = nx.read_gexf(export(convert(multigraph(directed)), tmp_path), node_type=int)
        assert back.is_directed() == directed
        assert as_set(back.edges(data="weight"), directed) == as_set(PARALLEL, directed)

    def test_come_back_in_gephi_lite(self, convert, directed, tmp_path):
        (graph,) = read_in_gephi_lite(export(convert(multigraph(directed)), tmp_path))
        assert graph["options"]["type"] == ("directed" if directed else "undirected")
        edges = [
            (int(edge["source"]), int(edge["target"]), edge["attributes"]["weight"])
            for edge in graph["edges"]
        ]
        assert as_set(edges, directed) == as_set(PARALLEL, directed)

    def test_differ_in_kind_so_that_gephi_does_not_add_them(self, convert, directed, tmp_path):
        path = export(convert(multigraph(directed)), tmp_path)
        edges = etree.parse(path).findall(".//{*}edge")
        kinds = [(edge.get("source"), edge.get("target"), edge.get("kind")) for edge in edges]
        assert len(as_set(kinds, directed)) == len(PARALLEL)
        assert_valid(path)


@pytest.mark.parametrize("scale", [1e-50, 1e50])
def test_weights_beyond_32_bits_are_rescaled_and_kept_in_a_column(scale, tmp_path):
    graph = nx.Graph([(0, 1, {"weight": scale}), (1, 2, {"weight": 4 * scale})])
    edges = round_trip(graph, tmp_path).edges.values()
    assert [(edge["weight"], edge["weight_2"]) for edge in edges] == [(0.25, scale), (1, 4 * scale)]


@pytest.mark.parametrize(
    ("weight", "expected"),
    [
        ("weight", {"weight": 2.0, "cost": "7"}),
        ("cost", {"weight": 7.0, "weight_2": 2, "cost": "7"}),
        (None, {"weight": 2, "cost": "7"}),
    ],
)
def test_the_choice_of_weight_loses_no_attribute(weight, expected, tmp_path):
    graph = nx.Graph([(0, 1, {"weight": 2, "cost": "7"})])
    assert round_trip(graph, tmp_path, weight=weight).edges["0", "1"] == expected


def test_rows_stay_aligned_across_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(elements, "CHUNK", 7)
    graph = nx.relabel_nodes(nx.karate_club_graph(), str)
    del graph.nodes["8"]["club"]
    back = round_trip(graph, tmp_path)
    assert dict(back.nodes(data="club")) == dict(graph.nodes(data="club"))
    assert nx.utils.edges_equal(back.edges(data=True), graph.edges(data=True))


def test_a_matrix_exports(tmp_path):
    graph = MatrixGraph(np.array([[0, 0.1], [3, 0]]))
    adapter_for(graph).write("node", "robust_community", [0, 1])
    back = nx.read_gexf(export(graph, tmp_path))
    assert list(back.edges(data="weight")) == [("0", "1", 0.1), ("1", "0", 3.0)]


def test_both_libraries_give_the_same_picture_every_time(tmp_path):
    graph = annotated(nx.les_miserables_graph())
    paths = [export(graph, tmp_path, "a"), export(graph, tmp_path, "b")]
    assert paths[0].read_bytes() == paths[1].read_bytes()
    other = nx.read_gexf(export(ig.Graph.from_networkx(graph), tmp_path), relabel=True)
    assert dict(other.nodes(data="viz")) == dict(nx.read_gexf(paths[0]).nodes(data="viz"))


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("netscience.gml", ig.Graph.Read_GML),
        ("quakers-network.graphml", ig.Graph.Read_GraphML),
        ("quakers-network.graphml", nx.read_graphml),
        ("gephi_us_airports.gexf", nx.read_gexf),
    ],
)
@pytest.mark.filterwarnings("ignore:.*GML")
def test_real_graphs_pass_every_reader(name, read, tmp_path):
    adapter = adapter_for(read(str(shared_file(f"data/{name}"))))
    counts = len(adapter.nodes()), len(adapter.edges()[0])
    adapter.write("node", "robust_community", [node % 3 for node in range(counts[0])])
    path = write_gexf(adapter, tmp_path / "real.gexf")
    assert_valid(path)
    back = nx.read_gexf(path)
    assert (len(back), back.number_of_edges()) == counts
    assert [label for _, label in back.nodes(data="label")] == list(adapter.captions())
    (graph,) = read_in_gephi_lite(path)
    assert (len(graph["nodes"]), len(graph["edges"])) == counts


class TestLayout:
    def test_the_users_positions_are_kept_exactly(self, tmp_path):
        graph, points = nx.path_graph(3), [[0.1, 1 / 3], [2, -1], [1e-7, 5]]
        nx.set_node_attributes(graph, dict(enumerate(points)), "pos")
        assert positions(round_trip(graph, tmp_path)).tolist() == points
        assert positions(round_trip(graph, tmp_path, layout="auto")).tolist() != points

    def test_an_attribute_can_be_named(self, tmp_path):
        graph = nx.Graph([(0, 1)])
        nx.set_node_attributes(graph, {0: (1, 2), 1: (3, 4)}, "seat")
        assert positions(round_trip(graph, tmp_path, layout="seat")).tolist() == [[1, 2], [3, 4]]

    def test_nodes_of_a_small_graph_do_not_cover_each_other(self, tmp_path):
        back = round_trip(nx.karate_club_graph(), tmp_path)
        points = positions(back)
        radii = np.array([viz["size"] for _, viz in back.nodes(data="viz")])
        distances = np.linalg.norm(points[:, None] - points, axis=2) + np.diag(2 * radii)
        assert (distances > np.maximum.outer(radii, radii)).all()

    def test_a_single_node_is_visible(self, tmp_path):
        assert round_trip(nx.empty_graph(1), tmp_path).nodes["0"]["viz"]["size"] > 1


class TestReplacement:
    @pytest.fixture
    def graph(self):
        return annotated(nx.path_graph(3))

    def test_an_interrupt_leaves_the_old_file_and_no_litter(self, graph, tmp_path, monkeypatch):
        def interrupt(*_):
            raise KeyboardInterrupt

        (tmp_path / "graph.gexf").write_text("old")
        monkeypatch.setattr(elements.EdgeTable, "elements", interrupt)
        with pytest.raises(KeyboardInterrupt):
            export(graph, tmp_path)
        assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
            ("graph.gexf", "old")
        ]

    @pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
    def test_links_and_permissions_survive(self, graph, tmp_path):
        real = tmp_path / "real.gexf"
        real.touch(0o640)
        (tmp_path / "graph.gexf").symlink_to(real)
        assert export(graph, tmp_path).is_symlink()
        assert (len(nx.read_gexf(real)), real.stat().st_mode & 0o777) == (3, 0o640)

    @pytest.mark.parametrize(
        ("name", "cause"), [("missing/graph.gexf", "there is no folder"), (".", "it is a folder")]
    )
    def test_an_unwritable_path_is_refused(self, graph, tmp_path, name, cause):
        with pytest.raises(RobustGraphError, match=f"cannot write .*{cause}"):
            export(graph, tmp_path, name)

    def test_a_read_only_file_is_refused(self, graph, tmp_path, monkeypatch):
        (tmp_path / "graph.gexf").touch()
        monkeypatch.setattr(os, "access", lambda *_: False)  # Nothing is read-only for root.
        with pytest.raises(RobustGraphError, match="read-only"):
            export(graph, tmp_path)

    def test_a_path_must_be_a_name(self, graph):
        with pytest.raises(RobustGraphError, match="path must be a file name"):
            write_gexf(adapter_for(graph), None)
