"""One partition that sums up many."""

import numpy as np
from scipy import sparse

from robustgraph.arrays import Ints
from robustgraph.communities.overlap import Overlap, by_size, heaviest

# The vote nearly always settles in two rounds, and each costs one matching for every draw.
MOST_ROUNDS = 4


def consensus(partitions: Ints, start: Ints) -> Ints:
    """Match each row of `partitions` to the consensus, let every node vote, and repeat.

    A label of -1 is a deleted node, which does not vote. A community without a match counts as a
    new piece of the one that it mostly comes from, so a split that most draws make is adopted.
    """
    current = by_size(start)
    for _ in range(MOST_ROUNDS):
        votes = np.array([_aligned(current, labels) for labels in partitions])
        winners = most_common(votes)
        previous, current = current, by_size(np.where(winners >= 0, winners, current))
        if np.array_equal(previous, current):
            break
    return current


def most_common(votes: Ints) -> Ints:
    """The commonest label in each column, not counting -1, which a column without votes gets."""
    cast = votes >= 0
    if not cast.any():
        return np.full(votes.shape[1], -1)
    ballots = (np.ones(cast.sum(), np.int32), (np.nonzero(cast)[1], votes[cast]))
    tally = sparse.csr_array(ballots).tocoo()
    winners = heaviest(tally.row, tally.data, votes.shape[1])
    return np.where(winners >= 0, tally.col[winners], -1)


def _aligned(target: Ints, labels: Ints) -> Ints:
    present = labels >= 0
    aligned = np.full(len(labels), -1)
    if present.any():
        overlap = Overlap.of(target[present], labels[present])
        partners = overlap.partners()
        origins = overlap.rows[heaviest(overlap.columns, overlap.counts, len(partners))]
        names = np.where(partners >= 0, partners, target.max() + 1 + origins)
        aligned[present] = names[labels[present]]
    return aligned
