"""What becomes of each node and each community in one draw.

A one-to-one matching blames every node of a community that merges or splits. Here those events
are the community's, and a node leaves only when it parts from its fellows to join others.
"""

from typing import NamedTuple

import numpy as np

from robustgraph.arrays import Floats, Ints, Mask
from robustgraph.communities.overlap import Overlap, heaviest

# A community has split when its largest piece holds less than this share of it.
WHOLE = 0.75


class Fates(NamedTuple):
    """One draw against the reference partition.

    Attributes
    ----------
    present, stays
        Whether each node is in the draw, and whether it is still with its community.
    joins
        The reference community that each node left for, or -1.
    jaccard
        Each community's Jaccard index with its best match, or NaN if none of its nodes is present.
    host
        The larger community that each one merged into, or -1.
    split
        Whether each community fell into pieces.
    """

    present: Mask
    stays: Mask
    joins: Ints
    jaccard: Floats
    host: Ints
    split: Mask


def follow(reference: Ints, labels: Ints) -> Fates:
    """Follow the nodes and communities of `reference` into `labels`, where -1 is a deleted node."""
    count = int(reference.max()) + 1
    present = labels >= 0
    stays, joins = np.zeros(len(labels), bool), np.full(len(labels), -1)
    jaccard, host, split = np.full(count, np.nan), np.full(count, -1), np.zeros(count, bool)
    if not present.any():
        return Fates(present, stays, joins, jaccard, host, split)

    overlap = Overlap.of(reference[present], labels[present])
    rows, columns, counts, cells = overlap
    row_sizes, column_sizes = (np.bincount(side, counts)[side] for side in (rows, columns))
    is_main_piece = heaviest(rows, counts, count)[rows] == np.arange(len(rows))
    leading_cell = heaviest(columns, counts, overlap.shape[1])[columns]
    owner = rows[leading_cell]

    kept = is_main_piece | ((owner == rows) & (counts > 1))
    stays[present] = kept[cells]
    joins[present] = np.where(kept | (owner == rows), -1, owner)[cells]
    np.fmax.at(jaccard, rows, counts / (row_sizes + column_sizes - counts))

    majority = 2 * counts > row_sizes
    merged = majority & majority[leading_cell] & (owner != rows)
    host[rows[merged]] = owner[merged]
    split[rows[is_main_piece & (counts < WHOLE * row_sizes) & (row_sizes - counts > 1)]] = True
    return Fates(present, stays, joins, jaccard, host, split)
