import math
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.stats import entropy
from sklearn import metrics
from sklearn.metrics.cluster import contingency_matrix

from robustgraph.communities import DISTANCES, misclassification


def pair(seed, size=60, count=5):
    rng = np.random.default_rng(seed)
    first = rng.integers(count, size=size)
    return first, np.where(rng.random(size) < 0.5, first, rng.integers(count + 1, size=size))


@pytest.mark.parametrize("seed", range(5))
def test_each_distance_matches_its_definition(seed):
    first, second = pair(seed)
    table = contingency_matrix(first, second)
    best = max(table[range(5), order].sum() for order in permutations(range(6), 5))
    joint = 2 * entropy(table.ravel()) - entropy(table.sum(0)) - entropy(table.sum(1))
    expected = {
        "misclassification": 1 - best / 60,
        "vi": joint / math.log(60),
        "nmi": 1 - metrics.normalized_mutual_info_score(first, second),
        "adjusted_rand": 1 - metrics.adjusted_rand_score(first, second),
        "split_join": 1 - (table.max(0).sum() + table.max(1).sum()) / 120,
    }
    found = {name: distance(first, second) for name, distance in DISTANCES.items()}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("name", DISTANCES)
@pytest.mark.parametrize("labels", [[0], [0, 0, 0], [0, 1, 2], [0, 0, 1, 2, 2]])
def test_renaming_communities_is_no_distance(name, labels):
    assert DISTANCES[name](np.array(labels), 40 - 3 * np.array(labels)) == 0


@pytest.mark.parametrize("name", DISTANCES)
def test_the_two_trivial_partitions_are_far_apart(name):
    assert 0.4 < DISTANCES[name](np.zeros(9, int), np.arange(9)) <= 1 + 1e-12


def test_sparse_matching_agrees_with_the_full_table():
    first, second = pair(0, size=1500, count=400)
    table = contingency_matrix(first, second)
    best = table[linear_sum_assignment(table, maximize=True)].sum()
    assert misclassification(first, second) == pytest.approx(1 - best / 1500)
    assert misclassification(second, first) == pytest.approx(1 - best / 1500)


def test_misclassification_needs_no_full_table_for_many_communities():
    first = np.arange(150_000) // 3
    second = np.roll(first, 1)
    assert misclassification(first, second) == pytest.approx(1 / 3)
