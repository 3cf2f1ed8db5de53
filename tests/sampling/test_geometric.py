import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import robustgraph as rg
from robustgraph.sampling import Geometry, gaussian, sample_by_distance
from tests.frequencies import assert_edge_frequencies

KERNELS = {
    "gaussian": gaussian,
    "heavy tail": lambda t: 0.8 / (1 + t),
    "disc": lambda t: t < 1,
}


@pytest.mark.parametrize("dim", [1, 2, 5])
@pytest.mark.parametrize("kernel", KERNELS)
def test_each_pair_has_the_kernels_probability(dim, kernel):
    rng = np.random.default_rng(dim)
    geometry = Geometry(8 / dim**2, dim, KERNELS[kernel])
    positions = geometry.positions(61, rng)
    positions[:6] = positions[0]
    samples = [sample_by_distance(positions, geometry.closeness, rng) for _ in range(150)]
    expected = KERNELS[kernel](geometry.gamma * squareform(pdist(positions, "sqeuclidean")))
    assert_edge_frequencies(samples, expected.astype(float))


@pytest.mark.parametrize("kernel", [gaussian, lambda t: 1 / (1 + t) ** 2])
def test_work_follows_the_edges_and_not_the_pairs(kernel):
    rng, work = np.random.default_rng(0), []
    geometry = Geometry(2000, 2, kernel)

    def probability(squared_distances):
        work.append(len(squared_distances))
        return geometry.closeness(squared_distances)

    edges = sample_by_distance(geometry.positions(50_000, rng), probability, rng)
    assert edges.shape[1] == pytest.approx(geometry.expected_edges(50_000), rel=0.02)
    assert sum(work) < 20 * edges.shape[1]


@pytest.mark.parametrize(("gamma", "dim"), [(0.01, 1), (100, 2), (1e6, 3), (0.1, 40)])
def test_expected_edges_match_the_gaussian_integral(gamma, dim):
    mean = (1 + 4 * gamma) ** (-dim / 2)
    assert Geometry(gamma, dim, gaussian).expected_edges(10) == pytest.approx(45 * mean, rel=0.01)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, 2, gaussian), "gamma"),
        ((1, 0, gaussian), "dim"),
        ((1, 10**6, gaussian), "dim"),
        ((1, 2, "gaussian"), "function"),
        ((1, 2, lambda t: 2 * np.exp(-t)), "probabilities"),
        ((1, 2, lambda t: 0.5), "array"),
        ((1, 2, lambda t: t / (1 + t)), "must not rise"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        Geometry(*arguments)
