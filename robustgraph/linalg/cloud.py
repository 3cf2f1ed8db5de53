"""The passes of k-means over many points, sixteen points at a time."""

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.blocks import Block
from robustgraph.linalg.jit import allocating_kernel, kernel
from robustgraph.linalg.lanes import LANES, choose, load, store, zeros

CHUNK = 256  # Points whose distances are summed at once, so that a draw can skip them.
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
        self._nearest[:, :size] = 4 * dimensions * SCALE**2  # The widest span.
        self.labels: Ints = np.full((starts, size), -1, np.int32)
        self._sums = np.zeros((starts, k, dimensions + 1))

    def add_seed(self, uniforms: Floats) -> Ints:
        seeds = np.zeros(len(uniforms), np.intp)
        _add_seed(self._coordinates, uniforms, self._nearest, seeds)
        return seeds

    def assign(self, starts: Ints, centres: Floats) -> Floats:
        costs = np.empty(len(starts))
        _assign(self._coordinates, starts, centres, self.labels, self._sums, costs)
        return costs


@allocating_kernel
def _add_seed(coordinates: Block, uniforms: Floats, nearest: Block, seeds: Ints) -> None:
    outcomes = np.empty((uniforms.shape[1], nearest.shape[1]), nearest.dtype)
    masses = np.empty(-(-nearest.shape[1] // CHUNK))
    for start in range(len(uniforms)):
        for chunk in range(len(masses)):
            masses[chunk] = _total(nearest[start, chunk * CHUNK : (chunk + 1) * CHUNK])
        least, best = np.inf, 0
        for trial in range(len(outcomes)):
            point = _draw(nearest[start], masses, uniforms[start, trial])
            for run in range(nearest.shape[1] // LANES):
                distance = zeros(coordinates)
                for axis in range(len(coordinates)):
                    offset = coordinates[axis, point] - load(coordinates, axis, run)
                    distance += offset * offset
                before = load(nearest, start, run)
                store(outcomes, trial, run, choose(distance, before, distance, before))
            cost = _total(outcomes[trial])
            if cost < least:
                least, best = cost, trial
                seeds[start] = point
        for run in range(nearest.shape[1] // LANES):
            store(nearest, start, run, load(outcomes, best, run))


@kernel
def _total(numbers: Block) -> float:
    total = 0.0
    for place in range(len(numbers)):
        total += numbers[place]
    return total


@kernel
def _draw(weights: Block, masses: Floats, uniform: float) -> int:
    """A place, with a chance in proportion to `weights`, whose chunks add up to `masses`."""
    chunk, rest = _find(masses, uniform * _total(masses))
    return chunk * CHUNK + _find(weights[chunk * CHUNK : (chunk + 1) * CHUNK], rest)[0]


@kernel
def _find(masses: Block, level: float) -> tuple[int, float]:
    """Where the running sum passes `level`, and how far into that mass. It skips empty ones."""
    found = 0
    for place in range(len(masses)):
        if masses[place] > 0:
            found = place
            if level < masses[place]:
                break
            level -= masses[place]
    return found, level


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
        costs[position] = _total(found[0, : labels.shape[1]])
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
