"""Real graphs, each loaded as its library's users would, from a verdict to a Gephi file."""

import igraph as ig
import networkx as nx
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.gephi.readers import assert_valid
from tests.real_graphs import shared_file


def gml(path):
    return nx.read_gml(path, label="id"), ig.load(path)


def ncol(path):
    return nx.read_edgelist(path), ig.Graph.Read_Ncol(path, directed=False)


def by_networkx(graph):
    return graph, ig.Graph.from_networkx(graph)


def by_igraph(graph):
    return graph.to_networkx(), graph


def table(path):
    rows = pd.read_csv(path)[["Source", "Target", "Weight"]]
    return (
        nx.from_pandas_edgelist(rows, "Source", "Target", True),
        ig.Graph.TupleList(rows.itertuples(index=False), edge_attrs="Weight"),
    )


LOADERS = {
    "dolphins.gml": gml,
    "football.gml": gml,
    "polbooks.gml": gml,
    "netscience.gml": gml,
    "power.gml": gml,
    "polblogs.gml": lambda path: by_igraph(ig.load(path)),
    "facebook_combined.txt": ncol,
    "email-Eu-core.txt": lambda path: by_networkx(nx.read_edgelist(path, create_using=nx.DiGraph)),
    "CA-CondMat.txt": lambda path: by_networkx(nx.read_edgelist(path)),
    "gephi_us_airports.gexf": lambda path: by_networkx(nx.read_gexf(path)),
    "quakers-network.graphml": lambda path: (nx.read_graphml(path), ig.load(path)),
    "marvel_unimodal_edges.csv": table,
}


@pytest.mark.parametrize("name", LOADERS)
@pytest.mark.filterwarnings("ignore:.*GML", "ignore:Could not add vertex ids")
def test_both_libraries_agree(name, tmp_path):
    results = []
    for graph in LOADERS[name](str(shared_file(f"data/{name}"))):
        assessment = graph.robust.assess(rng=0, draws=13, nulls=19)
        results.append((assessment, graph.robust.influence()))
        assert_valid(graph.robust.to_gephi(tmp_path / "graph.gexf"))
    (first, first_influence), (second, second_influence) = results
    assert first.reasons == second.reasons
    assert_array_equal(first.stability.labels, second.stability.labels)
    assert_allclose(first.stability.confidence, second.stability.confidence)
    assert_allclose(first_influence.values, second_influence.values)
