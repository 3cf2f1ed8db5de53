"""The passes of k-means over many points, sixteen points at a time."""

from typing import Any

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.blocks import Block
from robustgraph.linalg.jit import allocating_kernel, kernel
from robustgraph.linalg.lanes import LANES, choose, load, store, zeros

SCALE = 1e14  # Centres the squares of numbers below 1 in the range of single precision.


class LargeCloud:
    """A `robustgraph.linalg.kmeans.Cloud` in single precision.

    Its sums follow only the points that change label, which after the first pass are few.
    """

    def __init__(self, points: Floats, starts: int, k: int) -> None:
        size, dimensions = points.shape
        padded = -(-size // LANES) * LANES
        self._coordinates = np.zeros((dimensions, padded), np.float32)
        self._coordinates[:, :size] = SCALE * points.T
        self._nearest = np.zeros((starts, padded), np.float32)
        self.nearest: Any = self._nearest[:, :size]
        self.nearest[:] = np.finfo(np.float32).max
        self.labels: Ints = np.full((starts, size), -1, np.int32)
        self._sums = np.zeros((starts, k, dimensions + 1))

    def add_best(self, trials: Floats) -> Ints:
        best = np.zeros(len(trials), np.intp)
        _add_best(self._coordinates, SCALE * trials, self._nearest, best)
        return best

    def assign(self, starts: Ints, centres: Floats) -> Floats:
        costs = np.empty(len(starts))
        _assign(self._coordinates, starts, centres, self.labels, self._sums, costs)
        return costs


@allocating_kernel
def _add_best(coordinates: Block, trials: Floats, nearest: Block, best: Ints) -> None:
    starts, count, dimensions = trials.shape
    outcomes = np.empty((count, nearest.shape[1]), nearest.dtype)
    for start in range(starts):
        least = np.inf
        for trial in range(count):
            for run in range(nearest.shape[1] // LANES):
                distance = zeros(coordinates)
                for axis in range(dimensions):
                    offset = trials[start, trial, axis] - load(coordinates, axis, run)
                    distance += offset * offset
                before = load(nearest, start, run)
                store(outcomes, trial, run, choose(distance, before, distance, before))
            cost = 0.0
            for point in range(nearest.shape[1]):
                cost += outcomes[trial, point]
            if cost < least:
                least, best[start] = cost, trial
        for run in range(nearest.shape[1] // LANES):
            store(nearest, start, run, load(outcomes, best[start], run))


@allocating_kernel
def _assign(
    coordinates: Block, starts: Ints, centres: Floats, labels: Ints, sums: Floats, costs: Floats
) -> None:
    scaled = np.empty(centres.shape[1:], coordinates.dtype)
    found = np.empty((2, coordinates.shape[1]), coordinates.dtype)
    for position, start in enumerate(starts):
        for centre in range(len(scaled)):
            for axis in range(len(coordinates)):
                scaled[centre, axis] = SCALE * centres[start, centre, axis]
        _find_nearest(coordinates, scaled, found)
        cost = 0.0
        for point in range(labels.shape[1]):
            cost += found[0, point]
        costs[position] = cost
        _move(coordinates, found[1], labels[start], sums[start], centres[start])


@kernel
def _find_nearest(coordinates: Block, centres: Block, found: Block) -> None:
    """Write each point's least squared distance, and that centre's number, as rows of `found`."""
    nothing = zeros(coordinates)
    for run in range(coordinates.shape[1] // LANES):
        least, label = np.inf + nothing, nothing
        for centre in range(len(centres)):
            distance = nothing
            for axis in range(len(coordinates)):
                offset = centres[centre, axis] - load(coordinates, axis, run)
                distance += offset * offset
            label = choose(distance, least, float(centre) + nothing, label)
            least = choose(distance, least, distance, least)
        store(found, 0, run, least)
        store(found, 1, run, label)


@kernel
def _move(coordinates: Block, found: Block, labels: Ints, sums: Floats, centres: Floats) -> None:
    """Adopt the labels in `found`. The last column of `sums` counts the members."""
    for point in range(len(labels)):
        new, old = int(found[point]), labels[point]
        if new != old:
            labels[point] = new
            sums[new, -1] += 1
            for axis in range(len(coordinates)):
                sums[new, axis] += coordinates[axis, point]
            if old >= 0:
                sums[old, -1] -= 1
                for axis in range(len(coordinates)):
                    sums[old, axis] -= coordinates[axis, point]
    for centre in range(len(centres)):
        if sums[centre, -1]:
            for axis in range(len(coordinates)):
                centres[centre, axis] = sums[centre, axis] / (SCALE * sums[centre, -1])
