"""Distances between two partitions of the same nodes. Each is 0 for equal partitions."""

import math
from collections.abc import Callable

import igraph as ig
import numpy as np

from robustgraph.arrays import Ints
from robustgraph.communities.overlap import Overlap


def misclassification(first: Ints, second: Ints) -> float:
    """The share of nodes that move, under the best one-to-one matching of communities."""
    overlap = Overlap.of(first, second)
    return float(np.mean(overlap.partners()[second] != first))


def variation_of_information(first: Ints, second: Ints) -> float:
    """Meila's distance over its largest value, the logarithm of the number of nodes."""
    return _compared(first, second, "vi", equal=0.0) / math.log(max(len(first), 2))


def nmi_distance(first: Ints, second: Ints) -> float:
    """One minus the mutual information over the mean of the two entropies."""
    return 1.0 - _compared(first, second, "nmi", equal=1.0)


def adjusted_rand_distance(first: Ints, second: Ints) -> float:
    """One minus the adjusted Rand index: about 1 for unrelated partitions, and at most 1.5."""
    return 1.0 - _compared(first, second, "adjusted_rand", equal=1.0)


def split_join(first: Ints, second: Ints) -> float:
    """Van Dongen's count of moves over twice the number of nodes."""
    return _compared(first, second, "split_join", equal=0.0) / (2 * len(first))


DISTANCES: dict[str, Callable[[Ints, Ints], float]] = {
    "misclassification": misclassification,
    "vi": variation_of_information,
    "nmi": nmi_distance,
    "adjusted_rand": adjusted_rand_distance,
    "split_join": split_join,
}
TITLES = {
    "misclassification": "Misclassification",
    "vi": "Variation of information",
    "nmi": "1 - NMI",
    "adjusted_rand": "1 - adjusted Rand index",
    "split_join": "Split-join distance",
}


def _compared(first: Ints, second: Ints, method: str, *, equal: float) -> float:
    first, second = (np.unique(labels, return_inverse=True)[1] for labels in (first, second))
    overlap = Overlap.of(first, second)
    # For equal partitions igraph returns rounding error, or NaN if they are trivial.
    if len(overlap.counts) == min(overlap.shape):
        return equal
    return float(ig.compare_communities(first.tolist(), second.tolist(), method))
