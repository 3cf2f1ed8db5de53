import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from robustgraph.linalg import kmeans

SIZES = [90, 1003]  # NumPy, and compiled.


def blobs(size, k, spread, seed=0):
    rng = np.random.default_rng(seed)
    labels = rng.choice(k, size, p=rng.dirichlet(np.full(k, 10)))
    return np.eye(k)[labels] + spread * rng.standard_normal((size, k)), labels


def means(points, labels):
    return np.array([points[labels == label].mean(axis=0) for label in range(labels.max() + 1)])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scale", [1e-50, 1, 1e50])
def test_finds_separate_blobs(size, scale):
    points, truth = blobs(size, 7, 0.05)
    assert adjusted_rand_score(truth, kmeans(scale * points, 7, np.random.default_rng(0))) == 1


@pytest.mark.parametrize("size", SIZES)
def test_ends_at_a_fixed_point_as_good_as_scikit_learns(size):
    ratios = []
    for seed in range(30):  # One ratio varies by 0.008.
        points, _ = blobs(size, 5, 0.5, seed)
        labels = kmeans(points, 5, np.random.default_rng(seed))
        distances = ((points[:, None] - means(points, labels)) ** 2).sum(axis=2)
        assert_array_equal(distances.argmin(axis=1), labels)
        peer = KMeans(5, n_init=10, random_state=seed).fit(points)
        ratios.append(distances.min(axis=1).sum() / peer.inertia_)
    assert np.mean(ratios) < 1.005


@pytest.mark.parametrize("size", SIZES)
def test_a_far_outlier_does_not_blur_the_rest(size):
    points, truth = blobs(size, 3, 0.05)
    points[0], truth[0] = 1e15, 3
    assert adjusted_rand_score(truth, kmeans(points, 4, np.random.default_rng(0))) == 1


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("distinct", [1, 2])
def test_fewer_distinct_points_than_clusters(size, distinct):
    truth = np.arange(size) % distinct
    labels = kmeans(truth[:, None] * 1.0, 4, np.random.default_rng(0))
    assert adjusted_rand_score(truth, labels) == 1


@pytest.mark.parametrize("size", SIZES)
def test_a_seed_repeats(size):
    points, _ = blobs(size, 4, 1.0)
    assert_array_equal(*(kmeans(points, 6, np.random.default_rng(3)) for _ in range(2)))
