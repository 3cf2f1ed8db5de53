"""Independent edges from rectangles of the adjacency matrix, each with a known ceiling."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError

PairProbability: TypeAlias = Callable[[Ints, Ints], Floats]

# Fifty million edges take about 5 GB as igraph's input, and four times that in NetworkX.
MOST_EDGES = 50_000_000
# Above this ceiling it is cheaper to try every pair of a block than to pick some.
CROWDED = 0.5
# Candidates are drawn this many at a time, so memory follows the edges that are kept.
CANDIDATES_AT_ONCE = 2**20


class Blocks(NamedTuple):
    """Rectangles of node pairs, and for each a probability that none of its pairs exceeds."""

    top: Ints
    left: Ints
    height: Ints
    width: Ints
    ceiling: Floats

    @classmethod
    def between(cls, bounds: Ints, rows: Ints, columns: Ints, ceiling: Floats) -> "Blocks":
        """The rectangles between groups, where group g is nodes ``bounds[g]:bounds[g + 1]``."""
        top, left = bounds[rows], bounds[columns]
        return cls(top, left, bounds[rows + 1] - top, bounds[columns + 1] - left, ceiling)

    @property
    def candidates(self) -> Floats:
        """How many pairs each rectangle is expected to try."""
        return self.ceiling * self.height * self.width

    def take(self, index: Ints) -> "Blocks":
        """The rectangles at `index`."""
        return Blocks._make(field[index] for field in self)


def check_edge_count(expected: float, remedy: str) -> None:
    """Refuse a graph that would not fit in memory."""
    if expected > MOST_EDGES:
        raise RobustGraphError(
            f"this would draw about {expected:.2g} edges, above the limit of {MOST_EDGES:,}; "
            f"{remedy}"
        )


def sample_groups(
    sizes: Ints, ceilings: Floats, probability: PairProbability, rng: np.random.Generator
) -> Ints:
    """`sample_blocks` for consecutive groups of nodes, with a matrix of ceilings between them."""
    rows, columns = np.triu_indices(len(sizes))
    bounds = np.append(0, np.cumsum(sizes))
    blocks = Blocks.between(bounds, rows, columns, ceilings[rows, columns])
    return sample_blocks(blocks, probability, rng)


def sample_blocks(blocks: Blocks, probability: PairProbability, rng: np.random.Generator) -> Ints:
    """Link each pair i < j in `blocks` with ``probability(i, j)``. An edge is a column."""
    strips = _strips(blocks)
    batch = np.cumsum(strips.candidates) // CANDIDATES_AT_ONCE
    batches = np.split(np.arange(len(batch)), np.flatnonzero(np.diff(batch)) + 1)
    return np.hstack([_thin(strips.take(index), probability, rng) for index in batches])


def _strips(blocks: Blocks) -> Blocks:
    """The same pairs, with large rectangles cut into strips of rows."""
    rows = np.ceil(blocks.height / np.maximum(blocks.candidates / CANDIDATES_AT_ONCE, 1))
    rows = np.maximum(rows, 1).astype(np.int64)
    block, strip = _enumerate(-(-blocks.height // rows))
    strips, skipped = blocks.take(block), strip * rows[block]
    height = np.minimum(rows[block], strips.height - skipped)
    return strips._replace(top=strips.top + skipped, height=height)


def _thin(blocks: Blocks, probability: PairProbability, rng: np.random.Generator) -> Ints:
    """Try pairs at their block's ceiling, and keep each with what is left of its probability."""
    chance = np.where(blocks.ceiling > CROWDED, 1.0, blocks.ceiling)
    block, cell = _pick_cells(blocks.height * blocks.width, chance, rng)
    row, column = np.divmod(cell, blocks.width[block])
    pairs = np.stack([blocks.top[block] + row, blocks.left[block] + column])
    upper = pairs[0] < pairs[1]
    pairs, block = pairs[:, upper], block[upper]
    return pairs[:, rng.random(len(block)) * chance[block] < probability(*pairs)]


def _pick_cells(areas: Ints, chance: Floats, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Block and position of cells that are each picked, independently, with their `chance`.

    A cell hit by a Poisson number of darts of mean ``-log(1 - chance)`` is hit with that chance.
    """
    whole = chance == 1
    darts = rng.poisson(-np.log1p(-np.where(whole, 0, chance)) * areas)
    block, cell = _enumerate(np.where(whole, areas, darts))
    thrown = ~whole[block]
    cell[thrown] = rng.integers(areas[block[thrown]])
    offset = (np.cumsum(areas) - areas)[block]
    hits = np.sort(offset + cell)
    first = np.diff(hits, prepend=-1) > 0
    return block[first], (hits - offset)[first]


def _enumerate(counts: Ints) -> tuple[Ints, Ints]:
    """Each (g, i) with i below ``counts[g]``."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]
