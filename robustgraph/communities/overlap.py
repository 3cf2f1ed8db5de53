"""How many nodes the communities of two partitions share."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from robustgraph.arrays import Ints

# Up to this many pairs of communities, a full table is faster than a sparse one.
DENSE_CELLS = 40_000


def by_size(labels: Ints) -> Ints:
    """The same partition with community 0 the largest. Equal sizes go by their first node."""
    _, first, inverse, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((first, -sizes))).astype(np.int32)[inverse]


def heaviest(groups: Ints, weights: np.ndarray, size: int) -> Ints:
    """The position of the largest weight in each group, the first of equals; -1 for no member."""
    order = np.lexsort((-weights, groups))
    leaders = order[np.diff(groups[order], prepend=-1) != 0]
    positions = np.full(size, -1)
    positions[groups[leaders]] = leaders
    return positions


class Overlap(NamedTuple):
    """The cells of a contingency table that are not empty, in order of row and column.

    Attributes
    ----------
    rows, columns
        Each cell's community in the first and in the second partition.
    counts
        The number of nodes in each cell.
    cells
        The cell of each node.
    """

    rows: Ints
    columns: Ints
    counts: Ints
    cells: Ints

    @classmethod
    def of(cls, first: Ints, second: Ints) -> "Overlap":
        """The table of two labellings of the same nodes, with labels from 0 up."""
        width = int(second.max(initial=0)) + 1
        keys, cells, counts = np.unique(
            first.astype(np.int64) * width + second, return_inverse=True, return_counts=True
        )
        return cls(keys // width, keys % width, counts, cells)

    @property
    def shape(self) -> tuple[int, int]:
        """One more than the highest label on each side."""
        return int(self.rows.max(initial=0)) + 1, int(self.columns.max(initial=0)) + 1

    def partners(self) -> Ints:
        """The row of each column in the one-to-one matching that keeps most nodes, or -1."""
        height, width = self.shape
        if height * width <= DENSE_CELLS:
            from scipy.optimize import linear_sum_assignment

            table = np.zeros(self.shape)
            table[self.rows, self.columns] = self.counts
            rows, columns = linear_sum_assignment(table, maximize=True)
            real = table[rows, columns] > 0
        else:
            # Each row gets a spare column, so that it can always go unmatched.
            table = sparse.csr_array((self.counts + 1.0, (self.rows, self.columns)))
            rows, columns = sparse.csgraph.min_weight_full_bipartite_matching(
                sparse.hstack([table, sparse.eye_array(height)], format="csr"), maximize=True
            )
            real = columns < width
        partners = np.full(width, -1)
        partners[columns[real]] = rows[real]
        return partners
