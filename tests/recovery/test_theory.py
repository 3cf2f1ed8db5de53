import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import robustgraph as rg
from robustgraph.recovery import kernel_radius, predict


@pytest.mark.parametrize(("gamma", "dim"), [(0.05, 2), (2, 2), (20, 1), (0.5, 4)])
def test_kernel_radius_matches_a_sample(gamma, dim):
    points = np.random.default_rng(0).standard_normal((800, dim))
    kernel = np.exp(-gamma * squareform(pdist(points, "sqeuclidean")))
    assert kernel_radius(800, gamma, dim) == pytest.approx(np.linalg.eigvalsh(kernel)[-1], rel=0.08)


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_the_slides_radius_is_the_limit(dim):
    limit = kernel_radius(10**6, 1e6, dim, asymptotic=True)
    assert limit == pytest.approx(kernel_radius(10**6, 1e6, dim), rel=0.01)


def test_predicted_eigenvalues_match_a_sample():
    parameters = (600, 0.3, 0.05, 0.5, 200)
    found = np.linalg.eigvalsh(nx.to_numpy_array(rg.generators.geometric_sbm(*parameters, rng=0)))
    prediction = predict(*parameters)
    expected = [2 * prediction.noise, prediction.community, prediction.top]
    np.testing.assert_allclose(found[-2:], expected[1:], rtol=0.03)
    assert found[-3] == pytest.approx(expected[0], rel=0.2)


def test_the_slides_numbers():
    found = predict(2000, 0.025, 0.01, 0.97, 49)
    assert (found.top, found.community) == pytest.approx((35, 15))
    thresholds = found.soft_gamma, found.crossing_gamma, found.weak_gamma
    assert thresholds == pytest.approx((48.5, 64.67, 258.67), abs=0.01)


@pytest.mark.parametrize(
    ("p", "gamma", "regime"),
    [
        (0.015, 100, "undetectable"),
        (0.2, 100, "trivial"),
        (0.025, 1000, "easy"),
        (0.025, 65, "interesting"),
        (0.025, 10, "overwhelmed"),
    ],
)
def test_regimes(p, gamma, regime):
    assert predict(2000, p, 0.01, 0.97, gamma).regime == regime


def test_communities_must_be_denser_inside():
    with pytest.raises(rg.RobustGraphError, match="make p the larger"):
        predict(2000, 0.01, 0.025, 0.97, 100)
