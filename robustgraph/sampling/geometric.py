"""Independent edges whose probability falls with distance, without visiting every pair.

The points are halved again and again, as in a k-d tree. The gap between two cells bounds the
probability of every pair between them. A pair of cells is sampled at that bound once this is
cheap, and is split otherwise. Nothing is cut off, so every probability is exact.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.sampling.blocks import Blocks, sample_blocks

# Splitting a pair of cells costs about as much as trying this many pairs of points.
CHEAP_CANDIDATES = 16
# The finest cells hold at most this many points, so that any two of them are cheap.
LEAF_POINTS = math.isqrt(CHEAP_CANDIDATES)
# Coordinates of cells compared in one step, which bounds memory in any dimension.
COORDINATES_AT_ONCE = 2**17


class Cells(NamedTuple):
    """One level of the tree: cell c is the points ``bounds[c]:bounds[c + 1]``, in a box."""

    bounds: Ints
    low: Floats
    high: Floats

    def squared_gaps(self, rows: Ints, columns: Ints) -> Floats:
        """The least squared distance between the boxes of two cells."""
        gaps = np.maximum(
            self.low.take(rows, axis=0) - self.high.take(columns, axis=0),
            self.low.take(columns, axis=0) - self.high.take(rows, axis=0),
        )
        return _squared_lengths(np.maximum(gaps, 0))


def sample_by_distance(
    positions: Floats, probability: Callable[[Floats], Floats], rng: np.random.Generator
) -> Ints:
    """Link each pair i < j with ``probability(squared distance)``, which must not rise.

    Returns the edges as columns.
    """
    from scipy.spatial import KDTree

    order = KDTree(positions, leafsize=1).indices
    points = positions[order]
    levels = _levels(points)

    def pair_probability(first: Ints, second: Ints) -> Floats:
        offsets = points.take(first, axis=0) - points.take(second, axis=0)
        return probability(_squared_lengths(offsets))

    edges = []
    pending: list[tuple[int, Ints]] = [(0, np.zeros((2, 1), np.int64))]
    while pending:
        depth, pairs = pending.pop()
        cells = levels[depth]
        ceiling = np.minimum(probability(cells.squared_gaps(*pairs)), 1)
        blocks = Blocks.between(cells.bounds, pairs[0], pairs[1], ceiling)
        cheap = blocks.candidates <= CHEAP_CANDIDATES
        edges.append(sample_blocks(blocks.take(np.flatnonzero(cheap)), pair_probability, rng))
        if not cheap.all():
            halves = _halves(pairs[:, ~cheap])
            steps = 1 + halves.size * points.shape[1] // COORDINATES_AT_ONCE
            pending += [(depth + 1, part) for part in np.array_split(halves, steps, axis=1)]
    return np.sort(order[np.hstack(edges)], axis=0)


def _levels(points: Floats) -> list[Cells]:
    """The cells at each depth, for points in the order of a tree that splits at medians."""
    levels = []
    bounds = np.array([0, len(points)])
    while True:
        low, high = (side.reduceat(points, bounds[:-1]) for side in (np.minimum, np.maximum))
        levels.append(Cells(bounds, low, high))
        sizes = np.diff(bounds)
        if sizes.max() <= LEAF_POINTS:
            return levels
        bounds = np.sort(np.append(bounds, bounds[:-1] + sizes // 2))


def _halves(pairs: Ints) -> Ints:
    """The pairs of half cells within some pairs of cells, the lower cell first."""
    quadrants = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
    halves = (2 * pairs[:, :, None] + quadrants[:, None, :]).reshape(2, -1)
    return np.asarray(halves[:, halves[0] <= halves[1]])


def _squared_lengths(vectors: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", vectors, vectors))
