import io
from decimal import Decimal

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import robustgraph as rg
from tests.real_graphs import shared_file
from tests.zoo import from_edges

both_libraries = pytest.mark.parametrize("library", ["networkx", "igraph"])


def adjacency(graph, **options):
    return rg.observe(graph, **options).network.adjacency.toarray().tolist()


def path(library, first, name="weight"):
    return from_edges(library, [("a", "b", {name: first}), ("b", "c", {name: 3})])


@both_libraries
@pytest.mark.parametrize("name", ["weight", "Weight", "WEIGHT", " weight "])
@pytest.mark.parametrize("two", [2, "2", " 2.0 ", Decimal(2), np.float32(2), np.uint8(2)])
def test_spellings_of_a_weight(library, name, two):
    assert adjacency(path(library, two, name)) == [[0, 2, 0], [2, 0, 3], [0, 3, 0]]


@both_libraries
def test_absent_weights_are_one_and_zero_is_no_edge(library):
    edges = [(0, 1), (1, 2, {"weight": None}), (0, 2, {"weight": 0}), (2, 2, {"weight": 4})]
    assert adjacency(from_edges(library, edges)) == [[0, 1, 0], [1, 0, 1], [0, 1, 4]]


@both_libraries
@pytest.mark.parametrize("bad", [np.nan, np.inf, -3, "-3", "0,5", "heavy", "", [1, 2], 1j, 1e200])
def test_a_bad_weight_names_its_edge(library, bad):
    with pytest.raises(rg.RobustGraphError, match=r"edge \('a', 'b'\) has weight"):
        rg.observe(path(library, bad))


@both_libraries
def test_a_mistyped_name_lists_the_attributes(library):
    with pytest.raises(rg.RobustGraphError, match=r"'wieght'.*'count'"):
        rg.observe(path(library, 2, "count"), weight="wieght")
    assert adjacency(path(library, 2, "count"), weight="Count")[0][1] == 2
    assert adjacency(path(library, -2), weight=None)[0][1] == 1


@both_libraries
def test_two_spellings_merge_unless_they_disagree(library):
    mixed = from_edges(library, [(0, 1, {"Weight": 2}), (1, 2, {"weight": 3})])
    assert adjacency(mixed) == [[0, 2, 0], [2, 0, 3], [0, 3, 0]]
    with pytest.raises(rg.RobustGraphError, match="different weights"):
        rg.observe(from_edges(library, [(0, 1, {"Weight": 2, "WEIGHT": 3})]))


@both_libraries
def test_opposite_arcs_add(library):
    graph = from_edges(library, [(0, 1, {"weight": 2}), (1, 0, {"weight": 5})], directed=True)
    assert adjacency(graph) == [[0, 2], [5, 0]]
    assert adjacency(graph, directed=False) == [[0, 7], [7, 0]]


@both_libraries
def test_position_is_not_identity(library):
    network = rg.observe(from_edges(library, [(2, 0), (0, 1)])).network
    assert dict(zip(network.nodes, network.degrees, strict=True)) == {2: 1, 0: 2, 1: 1}


@both_libraries
def test_any_hashable_is_a_distinct_node(library):
    nodes = (1, "1", (1,), frozenset([1]), (0, 1))
    assert rg.observe(from_edges(library, list(nx.utils.pairwise(nodes)))).network.nodes == nodes


def test_an_edit_between_calls_is_seen():
    graph = nx.path_graph(3)
    before = rg.WCut([0, 0, 1])(graph)
    graph[0][1]["weight"] = 9
    assert (before, rg.WCut([0, 0, 1])(graph)) == pytest.approx((4 / 3, 20 / 19))


@pytest.mark.parametrize(
    "convert",
    [
        np.array,
        np.asmatrix,
        sparse.coo_matrix,
        sparse.csc_array,
        sparse.lil_array,
        sparse.dok_array,
    ],
)
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_every_kind_of_matrix(convert):
    entries = [[0, 200, 0], [200, 0, 100], [0, 100, 7]]
    assert adjacency(convert(np.array(entries, np.uint8))) == entries
    assert not rg.observe(convert(np.array(entries))).network.directed
    assert rg.observe(convert(np.triu(entries))).network.directed


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.Graph(), "empty"),
        (nx.empty_graph(3), "no edge"),
        (np.ones((3, 2)), "square"),
        (np.array([[0, -1], [-1, 0]]), r"edge \(0, 1\) has weight -1"),
        (np.array([[0, np.nan], [np.nan, 0]]), r"edge \(0, 1\) has weight nan"),
        ("graph.gml", "not str"),
    ],
)
def test_what_is_no_graph_is_refused(graph, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        rg.observe(graph)


@pytest.fixture(scope="module")
def marvel():
    return shared_file("data/marvel_unimodal_edges.csv").read_text(encoding="utf-8").splitlines()


def from_csv(lines, **options):
    table = pytest.importorskip("pandas").read_csv(io.StringIO("\n".join(lines)), **options)
    return nx.from_pandas_edgelist(table, *table.columns[:2], edge_attr=True)


def respelled(lines, pattern):
    rows = (line.rpartition(",") for line in lines[1:])
    return [lines[0], *(f"{start},{pattern.format(weight)}" for start, _, weight in rows)]


@pytest.mark.parametrize("dtype", [None, str])
def test_spellings_of_a_real_table_give_the_clean_result(marvel, dtype):
    clean = rg.Eigenvalue(2)(from_csv(marvel))
    assert clean != pytest.approx(rg.Eigenvalue(2)(from_csv(marvel), weight=None))
    headers = [marvel[0].lower(), marvel[0].upper(), marvel[0].replace(",", ", ")]
    tables = [[header, *marvel[1:]] for header in headers]
    tables += [respelled(marvel, pattern) for pattern in (" {} ", '"{}"', '" {}"', "{}.0")]
    for lines in tables:
        assert rg.Eigenvalue(2)(from_csv(lines, dtype=dtype)) == clean


@pytest.mark.parametrize("options", [{}, {"keep_default_na": False}, {"dtype": "string"}])
def test_an_empty_cell_of_a_real_table_is_named(marvel, options):
    with pytest.raises(rg.RobustGraphError, match="empty cell"):
        rg.observe(from_csv([*respelled(marvel[:2], ""), *marvel[2:]], **options))


@pytest.mark.parametrize("dtype", [None, "string"])
def test_false_nodes_of_a_real_table_are_named(marvel, dtype):
    with pytest.raises(rg.RobustGraphError, match="empty cell"):
        rg.observe(from_csv([*marvel, "," + marvel[1].partition(",")[2]], dtype=dtype))
    with pytest.raises(rg.RobustGraphError, match="padding"):
        rg.observe(from_csv([*marvel, marvel[1].replace(",", ", ")], dtype=dtype))
