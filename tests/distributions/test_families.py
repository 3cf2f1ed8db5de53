import math
import pickle

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import robustgraph as rg

FAMILIES = {
    "binary": rg.Binary(),
    "floored binary": rg.Binary(floor=0.51),
    "gamma": rg.Gamma(),
    "uniform": rg.Uniform(),
    "resampling": rg.NodeResampling(),
    "gamma-uniform": rg.Mixture.gamma_uniform(),
    "lognormal-uniform": rg.Mixture.lognormal_uniform(),
    "gamma-point": rg.Mixture.gamma_point(),
    "beta-gamma": rg.Mixture(stats.beta(5, 2), stats.gamma(3, scale=7)),
    "two points": rg.Mixture(0.6, 1),
}
SIZE = 200_000
CASES = [
    (name, sigma)
    for name, family in FAMILIES.items()
    for sigma in (0.05, 0.3, 0.55, 0.9, 2.0)
    if sigma <= family.max_sigma(SIZE)
]


def sample(family, sigma, n=SIZE):
    return family.sample(n, sigma, np.random.default_rng(0))


@pytest.mark.parametrize(("name", "sigma"), CASES)
def test_mean_and_standard_deviation(name, sigma):
    weights = sample(FAMILIES[name], sigma)
    assert weights.min() >= 0
    assert weights.mean() == pytest.approx(1, abs=4 * sigma / SIZE**0.5)
    squares = (weights - 1) ** 2
    assert squares.mean() == pytest.approx(sigma**2, abs=4 * squares.std() / SIZE**0.5 + 1e-12)


@pytest.mark.parametrize("name", FAMILIES)
def test_weights_tend_to_one_with_sigma(name):
    np.testing.assert_array_equal(sample(FAMILIES[name], 0, 50), 1)
    np.testing.assert_allclose(sample(FAMILIES[name], 1e-9, 50), 1, atol=1e-7)
    assert FAMILIES[name].laplacian_bias(0) == pytest.approx(1)


@pytest.mark.parametrize("name", [name for name, family in FAMILIES.items() if family.smooth])
def test_a_seed_gives_nearly_the_same_weights_at_a_nearby_sigma(name):
    moves = np.abs(sample(FAMILIES[name], 0.552) - sample(FAMILIES[name], 0.55))
    assert 0 < moves.mean() < 0.005


@pytest.mark.parametrize("name", [name for name in FAMILIES if name != "resampling"])
@pytest.mark.parametrize("sigma", [0.3, 0.5])
def test_laplacian_bias_matches_a_sample(name, sigma):
    roots = np.sqrt(sample(FAMILIES[name], sigma))
    estimate = roots.mean() * (1 / roots).mean()
    assert FAMILIES[name].laplacian_bias(sigma) - 1 == pytest.approx(estimate - 1, rel=0.05)


@pytest.mark.parametrize("sigma", [0.01, 0.3, 1, 2])
def test_gamma_weights_are_scipys_quantiles(sigma):
    normals = np.random.default_rng(0).standard_normal(5000)
    expected = stats.gamma(sigma**-2, scale=sigma**2).ppf(stats.norm.cdf(normals))
    np.testing.assert_allclose(sample(rg.Gamma(), sigma, 5000), expected, rtol=1e-5)


def test_gamma_never_deletes_a_node():
    assert sample(rg.Gamma(), 50).min() > 0


def test_resampling_counts_picks():
    family = rg.NodeResampling()
    rng = np.random.default_rng(0)
    weights = np.array([family.sample(10, 1.4, rng) for _ in range(4000)])
    assert set(weights.ravel()) <= {0, 2, 4, 6, 8, 10}
    np.testing.assert_allclose(weights.sum(axis=1), 10)
    assert weights.std() == pytest.approx(family.realised_sigma(10, 1.4), rel=0.01)
    assert np.mean(sample(family, 0.5) == 0) == pytest.approx(math.exp(-4), rel=0.05)
    assert family.laplacian_bias(0.3) == math.inf


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [("binary", 0.99, 1.0), ("uniform", 0.577, 0.578), ("resampling", 7.0, 7.01)],
)
def test_a_sigma_beyond_the_range_is_refused(name, inside, outside):
    assert sample(FAMILIES[name], inside, 50).min() >= 0
    with pytest.raises(rg.RobustGraphError, match="outside the range"):
        sample(FAMILIES[name], outside, 50)


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("binary", 0.49, 0.5),
        ("uniform", 0.5 / 3**0.5, 0.29),
        ("floored binary", 9, None),
        ("gamma-point", 9, None),
        ("gamma", None, 0.01),
        ("resampling", None, 0.01),
        ("gamma-uniform", None, 0.01),
    ],
)
def test_symmetric_takes_only_weights_above_a_half(name, inside, outside):
    graph = nx.karate_club_graph()
    if inside:
        assert rg.Symmetric(FAMILIES[name])(graph, inside, rng=0).number_of_edges() == 78
    if outside:
        with pytest.raises(rg.RobustGraphError, match="negative"):
            rg.Symmetric(FAMILIES[name])(graph, outside, rng=0)


@pytest.mark.parametrize("name", FAMILIES)
def test_a_pickled_family_draws_the_same_weights(name):
    copy = pickle.loads(pickle.dumps(FAMILIES[name]))
    np.testing.assert_array_equal(sample(copy, 0.3, 50), sample(FAMILIES[name], 0.3, 50))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rg.Binary(floor=1), "floor"),
        (lambda: rg.Mixture(0, 1), "low must"),
        (lambda: rg.Mixture(1, 1), "low must"),
        (lambda: rg.Mixture(stats.expon(scale=0.1), 1), "low must"),
        (lambda: rg.Mixture(0.5, stats.norm(5)), "high must"),
        (lambda: rg.Mixture(0.5, stats.pareto(1.5)), "finite variance"),
        (lambda: rg.Mixture(0.5, stats.expon), "frozen"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        make()
