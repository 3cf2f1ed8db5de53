import numpy as np

from robustgraph.communities import misclassification
from robustgraph.communities.consensus import consensus

TRUTH = np.repeat([0, 1, 2], [30, 20, 10])


def noisy_copies(labels, count=25):
    rng = np.random.default_rng(0)
    wrong = rng.random((count, len(labels))) < 0.2
    copies = np.where(wrong, rng.integers(-1, 3, size=wrong.shape), labels)
    return np.array([np.append(rng.permutation(3), -1)[copy] for copy in copies])


def test_noise_and_names_cancel():
    copies = noisy_copies(TRUTH)
    start = np.maximum(copies[0], 0)
    assert misclassification(TRUTH, start) > 0
    assert consensus(copies, start).tolist() == TRUTH.tolist()


def test_a_split_or_merge_in_most_draws_is_adopted():
    merged = np.minimum(TRUTH, 1)
    assert consensus(np.array([TRUTH, TRUTH, merged]), merged).tolist() == TRUTH.tolist()
    assert consensus(np.array([TRUTH, merged, merged]), TRUTH).tolist() == merged.tolist()
