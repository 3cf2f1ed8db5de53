"""k-means from fresh k-means++ starts."""

import numpy as np

from robustgraph.arrays import Floats, Ints

STARTS = 10
MOST_ITERATIONS = 300


def kmeans(points: Floats, k: int, rng: np.random.Generator) -> Ints:
    """The labels of the best of ten runs of Lloyd's method on the rows of `points`."""
    points = points - points.mean(axis=0)
    points = points / (np.abs(points).max() or 1.0)
    runs = [_lloyd(points, _seed(points, k, rng)) for _ in range(STARTS)]
    return min(runs, key=lambda run: run[0])[1]


def _distances(points: Floats, centres: Floats) -> Floats:
    return np.asarray(((points - centres[:, None]) ** 2).sum(axis=2))


def _seed(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    chosen = [int(rng.integers(len(points)))]
    nearest = _distances(points, points[chosen])[0]
    for _ in range(1, k):
        running = np.cumsum(nearest)
        trials = np.searchsorted(running, rng.random(2 + int(np.log(k))) * running[-1])
        outcomes = np.minimum(nearest, _distances(points, points[trials]))
        best = outcomes.sum(axis=1).argmin()
        chosen.append(int(trials[best]))
        nearest = outcomes[best]
    return points[chosen]


def _lloyd(points: Floats, centres: Floats) -> tuple[float, Ints]:
    cost = np.inf
    for _ in range(MOST_ITERATIONS):
        distances = _distances(points, centres)
        labels = distances.argmin(axis=0)
        cost, previous = distances.min(axis=0).sum(), cost
        if cost >= previous:
            break
        members = labels == np.arange(len(centres))[:, None]
        counts = members.sum(axis=1, keepdims=True)
        np.divide(members @ points, counts, out=centres, where=counts > 0)
    return cost, labels
