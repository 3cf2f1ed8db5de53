import networkx as nx
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree

from robustgraph.gephi.text import distinct
from tests.gephi.readers import annotated, assert_valid, export, read_in_gephi_lite, round_trip

seeded = settings(derandomize=True, max_examples=60, deadline=None)
XML_TEXT = st.text(
    st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufffe\uffff")
    | st.sampled_from("<>&\"'\t\n\r\x85\u2028 ;#"),
    min_size=1,
)
AWKWARD = ['"/><node id="x', "a&amp;b", "]]>", "two\nlines\r\n\t", " padded ", "\x85\u2028", "😀名"]


def graph_of(texts):
    graph = nx.path_graph(texts)
    for text in texts:
        graph.nodes[text]["note"] = graph.nodes[text][f"about {text}"] = text
    nx.set_edge_attributes(graph, texts[0], "note")
    graph.graph[texts[0]] = texts[-1]
    return annotated(graph)


@seeded
@given(st.lists(XML_TEXT, min_size=2, max_size=4, unique=True))
@example(AWKWARD)
def test_text_comes_back_unchanged(tmp_path_factory, texts):
    back = round_trip(graph_of(texts), tmp_path_factory.getbasetemp())
    assert list(back) == texts
    for text, data in back.nodes.items():
        assert data["label"] == data["note"] == data[f"about {text}"] == text
    assert back.edges[texts[0], texts[1]]["note"] == texts[0]


@seeded
@given(st.lists(st.text(st.characters(codec=None)), min_size=2, max_size=4, unique=True))
@example(["\x00", "\\x00", "\ud800", "", "\uffff"])
def test_any_text_gives_a_well_formed_file_with_every_node(tmp_path_factory, texts):
    path = export(graph_of(texts), tmp_path_factory.getbasetemp())
    assert not {"<", "&"} & set(etree.parse(path).find(".//{*}description").text)
    assert nx.is_isomorphic(nx.read_gexf(path), nx.path_graph(len(texts)))


def test_awkward_text_passes_the_schema(tmp_path):
    assert_valid(export(graph_of([*AWKWARD, "\x00", ""]), tmp_path))


def test_awkward_text_comes_back_in_gephi_lite(tmp_path):
    (graph,) = read_in_gephi_lite(export(graph_of(AWKWARD), tmp_path))
    assert [node["key"] for node in graph["nodes"]] == AWKWARD
    assert [node["attributes"]["note"] for node in graph["nodes"]] == AWKWARD


def test_control_characters_are_spelt_out(tmp_path):
    assert list(round_trip(nx.path_graph(["bell\x07", "b"]), tmp_path)) == ["bell\\x07", "b"]


def test_nodes_that_print_alike_stay_distinct(tmp_path):
    nodes = [1, "1", "1_2", (1, 2), "(1, 2)", frozenset({3})]
    back = round_trip(nx.path_graph(nodes), tmp_path)
    assert list(back) == ["1", "1_3", "1_2", "(1, 2)", "(1, 2)_2", "frozenset({3})"]
    assert [label for _, label in back.nodes(data="label")] == [str(node) for node in nodes]


@seeded
@given(st.lists(st.sampled_from(["a", "a_2", "a_3", "a_2_2", "b", "b_2"])))
def test_distinct_names_never_clash(names):
    assert len({"b", *distinct(names, reserved={"b"})}) == len(names) + 1
