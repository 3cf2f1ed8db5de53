"""What becomes of each node and each community in one draw.

A one-to-one matching blames every node of a community that merges or splits. Here those events
are the community's. A node leaves when it joins another community, ends up alone, or goes off in a
piece that had little to do with the rest.
"""

from typing import NamedTuple

import numpy as np

from robustgraph.arrays import Floats, Ints, Mask
from robustgraph.communities.overlap import Overlap, heaviest
from robustgraph.network import Network

# A community has split when its largest piece holds less than this share of it.
WHOLE = 0.75
# A piece is loose if, of its weight within the community, less than this share leads to the rest.
LOOSE = 0.25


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


def follow(network: Network, reference: Ints, labels: Ints) -> Fates:
    """Follow `reference`, a partition of `network`, into `labels`, where -1 is a deleted node."""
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

    splits_off = ~is_main_piece & (owner == rows) & (counts > 1)
    pieces = np.full(len(labels), -1)
    pieces[present] = np.where(splits_off[cells], cells, -1)
    kept = is_main_piece | (splits_off & _well_tied(network, reference, pieces, len(rows)))
    stays[present] = kept[cells]
    joins[present] = np.where(kept | (owner == rows), -1, owner)[cells]
    np.fmax.at(jaccard, rows, counts / (row_sizes + column_sizes - counts))

    majority = 2 * counts > row_sizes
    merged = majority & majority[leading_cell] & (owner != rows)
    host[rows[merged]] = owner[merged]
    split[rows[is_main_piece & (counts < WHOLE * row_sizes) & (row_sizes - counts > 1)]] = True
    return Fates(present, stays, joins, jaccard, host, split)


def _well_tied(network: Network, reference: Ints, pieces: Ints, count: int) -> Mask:
    """Which of `count` pieces are not loose. A node outside them all has piece -1."""
    members = np.flatnonzero(pieces >= 0)
    if not len(members):
        return np.zeros(count, bool)
    arcs = network.adjacency[members].tocoo()
    tails, heads = members[arcs.row], arcs.col
    within = arcs.data * (reference[tails] == reference[heads])
    to_rest = np.bincount(pieces[tails], within * (pieces[tails] != pieces[heads]), count)
    # The margin keeps an exact tie on one side at every scale of the weights.
    return np.asarray(to_rest > (LOOSE - 1e-9) * np.bincount(pieces[tails], within, count))
