import igraph as ig
import networkx as nx
import pytest

import robustgraph as rg
from tests.zoo import MATRICES, as_igraph, as_networkx, from_edges

both_libraries = pytest.mark.parametrize("library", ["networkx", "igraph"])
PATHS = [(30 * path + node, 30 * path + node + 1) for path in range(6) for node in range(29)]
LEGS = [((leg, node - 1) if node else 0, (leg, node)) for leg in range(8) for node in range(10)]


@both_libraries
@pytest.mark.parametrize(
    ("edges", "isolated", "expected"),
    [
        (PATHS, (), dict.fromkeys(range(1, 7), 0)),
        (list(nx.hypercube_graph(7).edges), (), {1: 0} | dict.fromkeys(range(2, 9), 2 / 7)),
        (LEGS, (), {1: 0} | dict.fromkeys(range(2, 9), 0.012312)),
        ([(0, 1), (2, 3), (3, 4), (4, 5)], (), {1: 0, 2: 0, 3: 0.5}),
        (list(nx.star_graph(16).edges), (), {16: 1, 17: 2}),
        ([(0, 1), (0, 0)], (), {2: 1.5}),
        ([(0, 1), (0, 1), (1, 2), (2, 0)], (), {1: 0, 2: 4 / 3, 3: 5 / 3}),
        ([(0, 1)], [2], {1: 0, 2: 0, 3: 2}),
    ],
    ids=["paths", "cube", "legs", "two pieces", "star", "loop", "doubled", "isolated"],
)
def test_spectra_that_other_libraries_get_wrong(library, edges, isolated, expected):
    graph = from_edges(library, edges, isolated=isolated)
    assert {k: rg.Eigenvalue(k)(graph) for k in expected} == pytest.approx(expected, abs=5e-7)


@both_libraries
def test_a_community_without_weight_adds_nothing(library):
    assert rg.WCut([0, 1, 2])(from_edges(library, [(0, 1)], isolated=[2])) == 2


@pytest.mark.parametrize("name", ["plain", "weighted", "petersen"])
def test_two_communities_give_the_normalised_cut(name):
    graph = as_networkx(MATRICES[name])
    expected = nx.normalized_cut_size(graph, range(4), weight="weight")
    assert rg.WCut([node < 4 for node in graph])(graph) == pytest.approx(expected)


@pytest.mark.parametrize("resolution", [1, 0.4])
@pytest.mark.parametrize("name", MATRICES)
def test_modularity_is_that_of_both_libraries(name, resolution):
    graph, size = as_networkx(MATRICES[name]), len(MATRICES[name])
    labels, groups = [node % 3 for node in graph], [range(start, size, 3) for start in range(3)]
    found = rg.Modularity(labels, resolution)(graph)
    assert found == pytest.approx(nx.community.modularity(graph, groups, resolution=resolution))
    assert found == pytest.approx(
        as_igraph(MATRICES[name]).modularity(labels, "weight", resolution)
    )


def test_k_is_chosen_once_on_the_observed_graph():
    ring = nx.ring_of_cliques(5, 8)
    assert rg.DominantK()(ring) == rg.DominantK(by="F_U")(ring) == 5
    assert rg.DominantK(max_k=4)(ring) < 5
    assert rg.Eigengap()(ring) == pytest.approx(rg.Eigengap(5)(ring))
    assert rg.Sensitivity(rg.WCC(), draws=1)(ring).property == rg.WCC(5)


def test_a_tie_for_the_dominant_k_goes_to_the_smallest():
    assert rg.DominantK()(nx.hypercube_graph(4)) == 1


@pytest.mark.parametrize("measured", [rg.DominantK(), rg.Eigengap(), rg.WCC()])
def test_more_components_than_max_k_are_counted(measured):
    with pytest.raises(rg.RobustGraphError, match=r"25 connected components.*max_k"):
        measured(nx.caveman_graph(25, 3))
    assert rg.DominantK(max_k=30)(nx.caveman_graph(25, 3)) == 25


@pytest.mark.parametrize("measured", [rg.WCC(2), rg.Eigengap(2), rg.DominantK(), rg.Eigenvalue(2)])
def test_a_directed_graph_with_a_sink_is_offered_directed_false(measured):
    graph = nx.path_graph(5, nx.DiGraph)
    with pytest.raises(rg.RobustGraphError, match="directed=False"):
        measured(graph)
    assert measured(graph, directed=False) == measured(nx.path_graph(5))


@pytest.mark.parametrize(
    "measured", [rg.WCC(5), rg.WCC(5, "f_l"), rg.Eigengap(5), rg.Eigenvalue(6)]
)
def test_k_must_fit_the_graph(measured):
    with pytest.raises(rg.RobustGraphError, match="too large for a graph of 5 nodes"):
        measured(nx.path_graph(5))


def test_a_function_gets_the_users_own_graph():
    assert rg.CustomProperty(lambda graph: graph.degree["a"])(nx.star_graph("abc")) == 2
    assert rg.CustomProperty(ig.Graph.diameter)(ig.Graph.Ring(6)) == 3


def test_a_function_must_give_one_finite_number():
    with pytest.raises(rg.RobustGraphError, match="one real number, not dict"):
        rg.CustomProperty(nx.pagerank)(nx.path_graph(3))
    with pytest.raises(rg.RobustGraphError, match="nan on the observed graph"):
        rg.Sensitivity(rg.CustomProperty(lambda graph: float("nan")))(nx.path_graph(3))
