"""k-means from fresh k-means++ starts, all advancing together.

A start from the observed partition would be faster, and would hide most breakdowns.
"""

import math
from typing import Protocol

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.interrupts import checkpoint
from robustgraph.linalg.sizes import SMALL, WORK_PER_CALL

STARTS = 10
MOST_ITERATIONS = 300
SETTLED = 1e-3  # A start rests once a step gains less than this share. The best one then goes on.


class Cloud(Protocol):
    """The two passes over the points. Centres have the shape (starts, centres, dimensions).

    Attributes
    ----------
    labels
        For each start, the last assignment.
    """

    labels: Ints

    def add_seed(self, uniforms: Floats) -> Ints:
        """Give each start one more seed by greedy k-means++, and say which point it is.

        Each of a start's `uniforms` draws a point, by its squared distance from the seeds so far.
        The one that lowers the sum of those distances most is kept.
        """

    def assign(self, starts: Ints, centres: Floats) -> Floats:
        """For `starts`, label the points, move the centres to their means, and return costs."""


def kmeans(points: Floats, k: int, rng: np.random.Generator) -> Ints:
    """The labels of the best of ten runs of Lloyd's method on the rows of `points`.

    Examples
    --------
    >>> labels = kmeans(np.array([[0.0], [9.0], [1.0]]), 2, np.random.default_rng(0))
    >>> (labels == labels[0]).tolist()
    [True, False, True]
    """
    points = points / (np.abs(points).max() or 1.0)
    cloud = _cloud(points, k)
    centres = np.ascontiguousarray(points[_seeds(cloud, k, rng)])
    groups = min(STARTS, math.ceil(STARTS * k * points.size / WORK_PER_CALL))
    costs = np.full(STARTS, np.inf)
    for starts in np.array_split(np.arange(STARTS), groups):
        _lloyd(cloud, starts, centres, costs, SETTLED)
    best = costs.argmin()
    _lloyd(cloud, np.array([best]), centres, costs, 0.0)
    return np.array(cloud.labels[best], np.intp)


def _cloud(points: Floats, k: int) -> Cloud:
    if len(points) <= SMALL:
        return _SmallCloud(points)
    from robustgraph.linalg.cloud import LargeCloud

    return LargeCloud(points, STARTS, k)


def _seeds(cloud: Cloud, k: int, rng: np.random.Generator) -> Ints:
    seeds = []
    for seed in range(k):
        checkpoint()
        seeds.append(cloud.add_seed(rng.random((STARTS, 2 + int(math.log(k)) if seed else 1))))
    return np.transpose(seeds)


def _lloyd(cloud: Cloud, starts: Ints, centres: Floats, costs: Floats, settled: float) -> None:
    for _ in range(MOST_ITERATIONS):
        checkpoint()
        previous = costs[starts]
        costs[starts] = current = cloud.assign(starts, centres)
        starts = starts[current < previous * (1 - settled)]
        if not len(starts):
            break


class _SmallCloud:
    """A `Cloud` in NumPy, which needs no compilation."""

    def __init__(self, points: Floats) -> None:
        self._points = points
        self._nearest = np.full((STARTS, len(points)), 4.0 * points.shape[1])  # The widest span.
        self.labels: Ints = np.zeros((STARTS, len(points)), np.intp)

    def add_seed(self, uniforms: Floats) -> Ints:
        running = self._nearest.cumsum(axis=1)
        trials = np.array(list(map(np.searchsorted, running, uniforms * running[:, -1:])))
        outcomes = np.minimum(self._distances(self._points[trials]), self._nearest[:, None])
        best = np.arange(STARTS), outcomes.sum(axis=2).argmin(axis=1)
        self._nearest = outcomes[best]
        return np.asarray(trials[best])

    def assign(self, starts: Ints, centres: Floats) -> Floats:
        moving = centres[starts]
        distances = self._distances(moving)
        self.labels[starts] = labels = distances.argmin(axis=1)
        members = (labels[:, None] == np.arange(centres.shape[1])[:, None]).astype(float)
        counts = members.sum(axis=2, keepdims=True)
        centres[starts] = np.divide(members @ self._points, counts, out=moving, where=counts > 0)
        return np.asarray(distances.min(axis=1).sum(axis=1))

    def _distances(self, centres: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        flat = cdist(centres.reshape(-1, centres.shape[2]), self._points, "sqeuclidean")
        return np.asarray(flat).reshape(*centres.shape[:2], -1)
