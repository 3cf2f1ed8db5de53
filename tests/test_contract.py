"""Every distribution x perturbation x property x measure gives a checked answer or a refusal."""

from itertools import product

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linear_sum_assignment

import robustgraph as rg
from tests import dense
from tests.zoo import as_networkx, matrix_of, random_matrix

MATRIX = matrix_of(nx.barbell_graph(6, 0)) * 3 + random_matrix(0) / 4
GRAPH, LABELS = as_networkx(MATRIX), [0] * 6 + [1] * 6
STRENGTH, SEED = 0.2, 4


class Coin(rg.WeightDistribution):
    def sample(self, n, sigma, rng):
        return 1 + sigma * rng.choice([-1, 1], n)


class Jitter(rg.Perturbation):
    def apply(self, network, strength, rng):
        sources, targets, weights = network.edges()
        return network.with_edges(
            sources, targets, weights * rng.lognormal(0, strength, len(weights))
        )


class Concentration(rg.GraphProperty):
    def value(self, network):
        return ((network.degrees / network.degrees.sum()) ** 2).sum()


class FirstDraw(rg.RobustnessMeasure):
    def measure(self, study):
        return study.sample([STRENGTH], draws=1).values[0, 0]


def concentration(matrix):
    return ((matrix.sum(axis=1) / matrix.sum()) ** 2).sum()


def dominant_k(matrix):
    return np.diff(dense.spectrum(matrix)[:4]).argmax() + 1


ABOVE_HALF = {
    "lognormal": rg.ShiftedLognormal(),
    "binary": rg.Binary(),
    "floored binary": rg.Binary(floor=0.51),
    "uniform": rg.Uniform(),
    "gamma-point": rg.Mixture.gamma_point(),
    "user's": Coin(),
}
DOWN_TO_ZERO = {
    "resampling": rg.NodeResampling(),
    "gamma": rg.Gamma(),
    "gamma-uniform": rg.Mixture.gamma_uniform(),
    "lognormal-uniform": rg.Mixture.lognormal_uniform(),
}
WEIGHTINGS = {
    **{f"symmetric {name}": rg.Symmetric(each) for name, each in ABOVE_HALF.items()},
    **{
        f"asymmetric {name}": rg.Asymmetric(each)
        for name, each in (ABOVE_HALF | DOWN_TO_ZERO).items()
    },
}
PERTURBATIONS = WEIGHTINGS | {
    "rewiring": rg.Rewiring(),
    "edge removal": rg.EdgeRemoval(),
    "subsampling": rg.NodeSubsampling(),
    "geometric": rg.GeometricEdges(gamma=1),
    "user's": Jitter(),
}
# Each property with its definition. The clusterings are repeatable, and are run on the copy.
PROPERTIES = {
    "wcut": (rg.WCut(LABELS), lambda matrix, kept: dense.wcut(kept)(matrix)),
    "modularity": (
        rg.Modularity(LABELS),
        lambda matrix, kept: dense.modularity(kept, True)(matrix),
    ),
    "f_u": (rg.WCC(2), lambda matrix, _: dense.f_u(2)(matrix)),
    "f_l": (rg.WCC(2, "f_l"), lambda matrix, _: dense.f_l(2)(matrix)),
    "eigengap": (rg.Eigengap(2), lambda matrix, _: dense.eigengap(2)(matrix)),
    "eigenvalue": (rg.Eigenvalue(3), lambda matrix, _: dense.eigenvalue(3)(matrix)),
    "dominant k": (rg.DominantK(3), lambda matrix, _: dominant_k(matrix)),
    "spectral": (rg.Clustering("spectral", k=2), None),
    "greedy": (rg.Clustering("fastgreedy"), None),
    "custom": (
        rg.CustomProperty(lambda graph: concentration(nx.to_numpy_array(graph))),
        lambda matrix, _: concentration(matrix),
    ),
    "user's": (Concentration(), lambda matrix, _: concentration(matrix)),
}
JUMPING = {"dominant k", "spectral", "greedy"}
everything = pytest.mark.parametrize(("name", "noise"), list(product(PROPERTIES, PERTURBATIONS)))


def on_copy(name, perturbation, strength=STRENGTH):
    """The property of draw 0, from the perturbed copy and the definition."""
    measured, definition = PROPERTIES[name]
    copy = perturbation(GRAPH, strength, rng=SEED)
    kept = np.array(LABELS)[list(copy)]
    if definition is not None:
        return definition(nx.to_numpy_array(copy), kept)
    found = measured.partition(copy)
    table = np.zeros((2, found.max() + 1))
    np.add.at(table, (kept, found), 1)
    return 1 - table[linear_sum_assignment(table, maximize=True)].sum() / len(kept)


def refuses(remedy, make):
    with pytest.raises(rg.RobustGraphError, match=remedy):
        make()(GRAPH, rng=SEED)


@pytest.mark.parametrize("name", DOWN_TO_ZERO)
def test_symmetric_refuses_weights_that_reach_a_half(name):
    with pytest.raises(rg.RobustGraphError, match=r"negative.*ShiftedLognormal.*Asymmetric"):
        rg.Symmetric(DOWN_TO_ZERO[name])


@everything
def test_sensitivity_and_a_users_measure(name, noise):
    measured, perturbation = PROPERTIES[name][0], PERTURBATIONS[noise]
    result = rg.Sensitivity(measured, perturbation, strengths=[0, STRENGTH], draws=2)(
        GRAPH, rng=SEED
    )
    assert_allclose(result.values[0], result.observed, atol=1e-12)
    assert result.values[1, 0] == pytest.approx(on_copy(name, perturbation), abs=1e-10)
    assert FirstDraw(measured, perturbation)(GRAPH, rng=SEED) == pytest.approx(result.values[1, 0])
    assert len(result.to_pandas()) == 4


@everything
def test_breakdown_point(name, noise):
    measured, perturbation = PROPERTIES[name][0], PERTURBATIONS[noise]
    options = {"alpha": 0.5, "draws": 6, "min_strength": 0.15, "max_strength": 0.28}
    result = rg.BreakdownPoint(measured, perturbation, **options)(GRAPH, rng=SEED)
    lower, upper = result.interval
    assert lower <= result.estimate <= upper
    assert (result.status == "above") == np.isinf(result.estimate)

    def broken(strength):
        drawn = rg.Sensitivity(measured, perturbation, strengths=strength, draws=6)(GRAPH, rng=SEED)
        return ~(np.abs(drawn.values - result.observed) <= result.epsilon)

    # With six draws and alpha a half, none is broken at the lower end and all are at the upper.
    assert lower == 0 or not broken(lower).any()
    assert np.isinf(upper) or broken(upper).all()


@everything
def test_influence_of_nodes_and_edges(name, noise):
    (measured, definition), perturbation = PROPERTIES[name], PERTURBATIONS[noise]
    if name in JUMPING or noise not in WEIGHTINGS:
        for measure in (rg.InfluenceFunction, rg.EdgeInfluence):
            refuses("BreakdownPoint", lambda measure=measure: measure(measured, perturbation))
        return

    def value(matrix):
        return definition(matrix, LABELS)

    expected = dense.node_slopes(value, MATRIX, isinstance(perturbation, rg.Symmetric))
    assert_allclose(rg.InfluenceFunction(measured, perturbation)(GRAPH).values, expected, atol=1e-7)
    bridge = rg.EdgeInfluence(measured, perturbation)(GRAPH).to_dict()[5, 6]
    assert bridge == pytest.approx(
        dense.edge_slope(value, MATRIX, 5, 6, MATRIX[5, 6], False), abs=1e-7
    )


@everything
def test_probe(name, noise):
    measured, perturbation = PROPERTIES[name][0], PERTURBATIONS[noise]
    measure = rg.Probe(measured, perturbation, means=[1.5], nodes=[0, 5, 6], draws=1)
    if noise not in WEIGHTINGS:
        refuses("Symmetric or Asymmetric", lambda: measure)
        return
    raised = type(perturbation)(perturbation.distribution, nodes=[0, 5, 6], mean=1.5)
    expected = on_copy(name, raised, measure.strength)
    assert measure(GRAPH, rng=SEED).values[0, 0] == pytest.approx(expected, abs=1e-10)


@everything
def test_stability_and_null_comparison(name, noise):
    (measured, definition), perturbation = PROPERTIES[name], PERTURBATIONS[noise]
    if definition is not None:
        for measure in (rg.Stability, rg.NullComparison):
            refuses("pass a Clustering", lambda measure=measure: measure(measured, perturbation))
        return
    options = {"strengths": [STRENGTH], "draws": 3}
    stability = rg.Stability(measured, perturbation, strength=STRENGTH, **options)(GRAPH, rng=SEED)
    null = rg.NullComparison(measured, perturbation, nulls=3, **options)(GRAPH, rng=SEED)
    assert stability.labels.tolist() == LABELS
    assert ((stability.confidence >= 0) & (stability.confidence <= 1)).all()
    for result in (stability, null):
        assert result.values[-1, 0] == pytest.approx(on_copy(name, perturbation))
