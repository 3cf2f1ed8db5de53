import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import robustgraph as rg
from tests import dense
from tests.zoo import MATRICES, is_directed, matrix_of

CLUB = nx.karate_club_graph()


class Zeros(rg.WeightDistribution):
    def sample(self, n, sigma, rng):
        return (rng.random(n) > sigma**2 / (1 + sigma**2)) * (1 + sigma**2)


@pytest.mark.parametrize("perturbation", [rg.Asymmetric(), rg.Symmetric()], ids=["asym", "sym"])
@pytest.mark.parametrize("name", ["looped", "pieces", "petersen", "directed looped"])
def test_draws_match_the_definition_on_their_regenerated_weights(name, perturbation):
    matrix, symmetric = MATRICES[name], isinstance(perturbation, rg.Symmetric)
    labels, alone = [node % 3 for node in range(len(matrix))], list(range(len(matrix)))
    for measured, value in [
        (rg.WCut(labels), dense.wcut(labels)),
        (rg.WCut(alone), dense.wcut(alone)),
        (rg.Modularity(labels), dense.modularity(labels, is_directed(matrix))),
        (rg.Eigenvalue(4), dense.eigenvalue(4)),
    ]:
        result = rg.Sensitivity(measured, perturbation, strengths=[0, 0.2, 1.5], draws=4)(matrix)
        for level, draw in np.ndindex(3, 4):
            perturbed = dense.weighted(matrix, result.weights(level, draw), symmetric)
            assert result.values[level, draw] == pytest.approx(value(perturbed), abs=1e-11)


def test_many_communities_take_the_sparse_product():
    graph, labels = nx.cycle_graph(300), [node // 2 for node in range(300)]
    result = rg.Sensitivity(rg.WCut(labels), strengths=0.5, draws=3)(graph, rng=0)
    perturbed = dense.weighted(matrix_of(graph), result.weights(0, 2), False)
    assert result.values[0, 2] == pytest.approx(dense.wcut(labels)(perturbed))


def test_zero_weights_delete_nodes_from_a_spectrum_and_not_from_a_cut():
    matrix, labels = matrix_of(CLUB), [node % 2 for node in CLUB]
    cut, second = (
        rg.Sensitivity(each, rg.Asymmetric(Zeros()), strengths=0.7, draws=20)(matrix, rng=0)
        for each in (rg.WCut(labels), rg.Eigenvalue(2))
    )
    for draw in range(20):
        weights = cut.weights(0, draw)
        perturbed = dense.weighted(matrix, weights, False)
        assert cut.values[0, draw] == pytest.approx(dense.wcut(labels)(perturbed))
        assert cut.deleted[0, draw] == np.count_nonzero(weights == 0)
        while not (alive := perturbed.any(axis=1)).all():
            perturbed = perturbed[alive][:, alive]
        assert second.values[0, draw] == pytest.approx(dense.eigenvalue(2)(perturbed), abs=1e-10)
        assert second.deleted[0, draw] == 34 - len(perturbed)
    assert (second.deleted > cut.deleted).any()
    assert "nodes deleted" in repr(second)


def test_a_draw_with_too_few_nodes_has_no_value():
    measure = rg.Sensitivity(rg.Eigengap(3), rg.Asymmetric(Zeros()), strengths=30, draws=5)
    result = measure(nx.path_graph(5), rng=0)
    assert np.isnan(result.values).all()
    assert "5 draws without a value" in repr(result)


def test_an_unseeded_run_repeats_from_its_seed():
    measure = rg.Sensitivity(rg.WCut("club"), draws=5)
    first = measure(CLUB)
    assert_array_equal(measure(CLUB, rng=first.seed).values, first.values)
    assert not np.array_equal(measure(CLUB).values, first.values)


def test_the_perturbed_copy_is_draw_zero():
    result = rg.Sensitivity(rg.Eigengap(2), strengths=0.4, draws=2)(CLUB, rng=5)
    copy = rg.Symmetric()(CLUB, 0.4, rng=5)
    assert rg.Eigengap(2)(copy) == pytest.approx(result.values[0, 0], abs=1e-12)


def test_results_are_frozen():
    result = rg.Sensitivity(rg.WCut("club"), draws=2)(CLUB)
    with pytest.raises(ValueError, match="read-only"):
        result.values[0, 0] = 0
    with pytest.raises(AttributeError):
        result.seed = 1


@pytest.mark.parametrize("kind", [rg.Asymmetric, rg.Symmetric])
def test_a_probe_without_spread_sets_the_weights_to_each_mean(kind):
    matrix, nodes = matrix_of(CLUB), [2, 8, 33]
    measure = rg.Probe(rg.Eigengap(2), kind(), means=[0.6, 1, 3], nodes=nodes, strength=0, draws=1)
    expected = [
        dense.eigengap(2)(
            dense.weighted(matrix, np.where(np.isin(CLUB, nodes), mean, 1), kind is rg.Symmetric)
        )
        for mean in measure.means
    ]
    assert_allclose(measure(matrix).values[:, 0], expected, atol=1e-12)


def test_more_weight_on_harmful_nodes_does_harm():
    cut, gap = (rg.Probe(each)(CLUB, rng=0) for each in (rg.WCut("club"), rg.Eigengap(2)))
    assert (np.diff(cut.values.mean(axis=1)) > 0).all()
    assert (np.diff(gap.values.mean(axis=1)) < 0).all()
    dominant = rg.Probe(rg.DominantK(), draws=2)(CLUB, rng=0)
    assert list(dominant.probed) == rg.InfluenceFunction(rg.Eigengap())(CLUB).harmful


def test_a_probe_needs_nodes():
    with pytest.raises(rg.RobustGraphError, match="nodes="):
        rg.Probe(rg.Eigengap(2), rg.Asymmetric())(CLUB)
