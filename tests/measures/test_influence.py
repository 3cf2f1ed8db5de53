import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import robustgraph as rg
from tests import dense
from tests.real_graphs import shared_file
from tests.zoo import LIBRARIES, MATRICES, as_networkx, is_directed, random_matrix

TOLERANCE = {"atol": 1e-7, "rtol": 0}


def smooth_properties(matrix):
    labels = [node % 3 for node in range(len(matrix))]
    yield rg.WCut(labels), dense.wcut(labels)
    yield rg.Modularity(labels), dense.modularity(labels, is_directed(matrix))
    for k in (1, 2, 3, 4):
        yield rg.Eigenvalue(k), dense.eigenvalue(k)
        if not is_directed(matrix):
            yield rg.Eigengap(k), dense.eigengap(k)
            yield rg.WCC(k), dense.f_u(k)
            yield rg.WCC(k, statistic="f_l"), dense.f_l(k)


@pytest.mark.parametrize("perturbation", [rg.Asymmetric(), rg.Symmetric()], ids=["asym", "sym"])
@pytest.mark.parametrize("name", MATRICES)
def test_node_influence_matches_finite_differences_in_every_library(name, perturbation):
    matrix, symmetric = MATRICES[name], isinstance(perturbation, rg.Symmetric)
    graphs = [convert(matrix) for convert in LIBRARIES.values()]
    for measured, value in smooth_properties(matrix):
        result, *others = map(rg.InfluenceFunction(measured, perturbation), graphs)
        right, left = (dense.node_slopes(value, matrix, symmetric, side) for side in (1, -1))
        assert result.observed == pytest.approx(value(matrix), abs=1e-12)
        assert_allclose(result.values, right, **TOLERANCE, err_msg=repr(measured))
        assert_allclose(result.left, left, **TOLERANCE, err_msg=repr(measured))
        assert result.smooth == np.allclose(right, left, **TOLERANCE)
        for other in others:
            assert_array_equal(other.values, result.values)


@pytest.mark.parametrize("name", MATRICES)
def test_edge_influence_matches_finite_differences(name):
    matrix = MATRICES[name]
    graph = as_networkx(matrix)
    for measured, value in smooth_properties(matrix):
        result = rg.EdgeInfluence(measured)(graph)
        assert result.edges == list(graph.edges)
        for side, values in ((1, result.values), (-1, result.left)):
            expected = [
                dense.edge_slope(value, matrix, *edge, is_directed(matrix), side)
                for edge in graph.edges(data="weight")
            ]
            assert_allclose(values, expected, **TOLERANCE, err_msg=repr(measured))


@pytest.mark.parametrize("directed", [None, True, False])
@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_each_parallel_edge_has_its_own_influence(kind, directed):
    graph = kind()
    edges = [(0, 1, 2), (0, 1, 3), (1, 0, 1), (1, 2, 1), (2, 3, 4), (3, 0, 0), (3, 3, 2), (3, 1, 1)]
    graph.add_weighted_edges_from(edges)
    measured = rg.WCut([0, 0, 1, 1])

    def scaled(edge, step):
        copy = graph.copy()
        copy.edges[edge]["weight"] *= 1 + step
        return measured(copy, directed=directed)

    result = graph.robust.edge_influence(measured, directed=directed)
    for edge in graph.edges:
        expected = dense.slope(lambda step, edge=edge: scaled(edge, step), 1)
        assert graph.edges[edge]["robust_edge_influence_wcut"] == pytest.approx(expected, abs=1e-7)
    assert sum(result.to_dict().values()) == pytest.approx(0, abs=1e-12)


def test_karate_has_the_known_influences():
    club = nx.karate_club_graph()
    for measured, perturbation, expected in [
        (rg.WCut("club"), None, [-0.014480, 0.032617, 0.006756]),
        (rg.WCut("club"), rg.Symmetric(), [-0.028250, 0.068069, 0.011385]),
        (rg.Eigenvalue(2), None, [0.043317, 0.022200, 0.001559]),
    ]:
        values = rg.InfluenceFunction(measured, perturbation)(club, weight=None).values
        assert_allclose(values[[0, 2, 33]], expected, atol=1e-6)


def test_facebook_has_seven_communities_and_node_107_matters_most():
    graph = nx.read_edgelist(shared_file("data/facebook_combined.txt"), nodetype=int)
    result = graph.robust.influence(rg.Eigengap())
    assert result.property.k == 7
    assert result.observed == pytest.approx(0.0207314, abs=1e-7)
    assert dict(result.top(3)) == pytest.approx(
        {107: 0.004770, 414: 0.003038, 136: -0.002982}, abs=1e-6
    )


@pytest.mark.parametrize(
    "graph",
    [nx.ring_of_cliques(40, 20), nx.cycle_graph(700), nx.hypercube_graph(9)],
    ids=["ring of cliques", "cycle", "cube"],
)
def test_ties_in_a_large_graph(graph):
    matrix = nx.to_numpy_array(graph)
    result = rg.InfluenceFunction(rg.Eigengap(2))(matrix)
    unit = np.eye(len(matrix))[0]
    for side, values in ((1, result.values), (-1, result.left)):
        expected = dense.slope(
            lambda t: dense.eigengap(2)(dense.weighted(matrix, 1 + t * unit, True)), side, 1e-4
        )
        assert values[0] == pytest.approx(expected, abs=1e-7)
    assert not result.smooth


def test_a_huge_star_needs_none_of_its_repeated_eigenvalue():
    result = rg.InfluenceFunction(rg.Eigenvalue(2))(nx.star_graph(20_000))
    assert result.observed == pytest.approx(1)
    assert result.smooth
    assert not result.values.any()


def test_asymmetric_influence_on_an_undirected_spectrum_is_exactly_zero():
    result = rg.InfluenceFunction(rg.Eigengap(2), rg.Asymmetric())(nx.karate_club_graph())
    assert not result.values.any()
    assert result.harmful == []
    assert "0 everywhere" in repr(result)


def test_harmful_nodes_make_the_property_worse():
    club = nx.karate_club_graph()
    cut, gap = (rg.InfluenceFunction(each)(club) for each in (rg.WCut("club"), rg.Eigengap(2)))
    assert cut.harmful == sorted(np.flatnonzero(cut.values > 0), key=lambda node: -cut.values[node])
    assert set(gap.harmful) == set(np.flatnonzero(gap.values < 0))


def test_only_the_chosen_nodes_have_influence():
    club = nx.karate_club_graph()
    everyone = rg.InfluenceFunction(rg.Eigengap(2))(club).values
    some = rg.InfluenceFunction(rg.Eigengap(2), rg.Symmetric(nodes=[33, 2]))(club).values
    assert_array_equal(some, np.where(np.isin(range(34), [2, 33]), everyone, 0))


@pytest.mark.parametrize("perturbation", [rg.Asymmetric(), rg.Symmetric()], ids=["asym", "sym"])
@pytest.mark.parametrize("name", ["looped", "cycle", "directed"])
def test_a_custom_property_gets_the_closed_form_from_differences(name, perturbation):
    graph = as_networkx(MATRICES[name])
    custom = rg.CustomProperty(lambda each: dense.eigenvalue(2)(nx.to_numpy_array(each)))
    for measure in (rg.InfluenceFunction, rg.EdgeInfluence):
        found, exact = (measure(each, perturbation)(graph) for each in (custom, rg.Eigenvalue(2)))
        assert_allclose([found.values, found.left], [exact.values, exact.left], **TOLERANCE)
        assert found.smooth == exact.smooth


def test_a_function_that_counts_directed_edges_twice_is_compared_with_itself():
    total = rg.CustomProperty(lambda graph: graph.size(weight="weight"))
    result = rg.InfluenceFunction(total, rg.Asymmetric())(nx.star_graph(3))
    assert result.observed == 6
    assert_allclose(result.values, [3, 1, 1, 1], **TOLERANCE)


def test_a_function_that_jumps_is_refused():
    heavy = rg.CustomProperty(lambda graph: sum(w > 1 for _, _, w in graph.edges(data="weight")))
    with pytest.raises(rg.RobustGraphError, match=r"jumps.*Sensitivity"):
        rg.InfluenceFunction(heavy)(nx.path_graph(4))


def test_the_delta_method_is_close_for_small_changes():
    graph, measured = as_networkx(random_matrix(0, 60)), rg.WCut([0, 1] * 30)
    guess = rg.InfluenceFunction(measured)(graph).approximate_breakdown(epsilon=0.002)
    found = rg.BreakdownPoint(measured, epsilon=0.002, draws=5000)(graph, rng=0)
    assert guess.estimate == pytest.approx(found.estimate, rel=0.1)
    assert "Approximate" in repr(guess)


def test_the_delta_method_refuses_a_kink():
    with pytest.raises(rg.RobustGraphError, match="kink"):
        rg.InfluenceFunction(rg.Eigenvalue(2))(nx.cycle_graph(8)).approximate_breakdown()
