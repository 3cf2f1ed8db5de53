import networkx as nx
import pytest

from robustgraph.assessment.null_graphs import NullGraphs


@pytest.mark.parametrize(
    "graph",
    [
        nx.barabasi_albert_graph(200, 1, seed=0),
        nx.cycle_graph(50),
        nx.gn_graph(100, seed=0),
        nx.path_graph(30).to_directed(),
        nx.disjoint_union_all([nx.star_graph(9), nx.path_graph(40), nx.cycle_graph(1)] * 2),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_degrees_stay_and_no_component_is_added(graph, seed):
    null = NullGraphs()(graph, 1, rng=seed)
    assert dict(null.degree) == dict(graph.degree)
    assert [len(null[node]) for node in graph] == [len(graph[node]) for node in graph]
    counts = [nx.number_connected_components(one.to_undirected()) for one in (null, graph)]
    assert counts[0] <= counts[1]
    assert len(set(null.edges) & set(graph.edges)) < graph.number_of_edges() / 2
