"""The fates of nodes and communities, counted over draws."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.communities.consensus import most_common
from robustgraph.communities.fates import follow
from robustgraph.network import Network
from robustgraph.partitions import Partition

# What happens in more than this share of the draws counts as happening. It is halfway to a coin
# toss, which is all that a node between two communities ever comes to.
OFTEN = 0.25
# The usual bound for a stable cluster (Hennig 2007).
STABLE_JACCARD = 0.75


@attrs.frozen
class CommunityStability:
    """One community under perturbation. Shares are of the draws at the measure's strength.

    Attributes
    ----------
    label, name, size
        Its number in `labels`, its name in the user's partition, and its number of nodes.
    jaccard
        Its mean Jaccard index with its best match. From 0.75 it is stable; under 0.5, dissolved.
    breakdown
        The strength from which that index is under 0.75 in over a quarter of the draws, or inf.
    merges
        For each community that it merged with, the share of draws, the commonest first.
    split_share, pieces
        The share of draws in which it split, and the nodes of each piece in a typical one.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> community = rg.Stability(draws=20)(nx.barbell_graph(8, 0), rng=0).communities[0]
    >>> community.size, community.jaccard, community.merges
    (8, 1.0, {})
    """

    label: int
    name: Hashable
    size: int
    jaccard: float
    breakdown: float
    merges: dict[int, float]
    split_share: float
    pieces: tuple[tuple[Hashable, ...], ...] = attrs.field(repr=False)


class Tally(NamedTuple):
    """The draws at one strength.

    Attributes
    ----------
    retention, destination
        For each node, the share of draws in which it stays, and where it most often goes, or -1.
    jaccards, splits
        As ``[draw, community]``.
    merges
        How often each pair of communities merged, as the smaller and the larger.
    """

    retention: Floats
    destination: Ints
    jaccards: Floats
    splits: np.ndarray
    merges: Counter[tuple[int, int]]

    @classmethod
    def of(cls, network: Network, reference: Ints, partitions: Ints) -> Tally:
        """Follow `reference`, a partition of `network`, into each row of `partitions`."""
        fates = [follow(network, reference, labels) for labels in partitions]
        present, stays, joins, jaccards, hosts, splits = map(np.array, zip(*fates, strict=True))
        merged = hosts >= 0
        pairs = zip(np.nonzero(merged)[1].tolist(), hosts[merged].tolist(), strict=True)
        retention = _share(stays, present)
        return cls(retention, most_common(joins), jaccards, splits, Counter(pairs))

    @property
    def broken(self) -> Floats:
        """For each community, the share of draws in which it is not stable."""
        return _share(self.jaccards < STABLE_JACCARD, ~np.isnan(self.jaccards))


def _share(amounts: np.ndarray, counted: np.ndarray) -> Floats:
    """The mean of each column over the draws that count, and 0 if none does."""
    return np.asarray(np.nansum(amounts, axis=0) / np.maximum(counted.sum(axis=0), 1))


def first_crossing(strengths: Floats, shares: Floats) -> Floats:
    """Where each column of ``shares[level]`` first exceeds OFTEN, interpolated; inf if never."""
    over = shares > OFTEN
    after = over.argmax(axis=0)
    before = np.maximum(after - 1, 0)
    low, high = (np.take_along_axis(shares, level[None], 0)[0] for level in (before, after))
    way = np.divide(OFTEN - low, high - low, out=np.zeros(len(low)), where=after > 0)
    crossing = strengths[before] + way * (strengths[after] - strengths[before])
    return np.where(over.any(axis=0), crossing, np.inf)


def describe_communities(
    reference: Partition,
    nodes: Sequence[Hashable],
    partitions: Ints,
    tally: Tally,
    breakdowns: Floats,
) -> tuple[CommunityStability, ...]:
    """A record for each community, from the `partitions` that `tally` counts."""
    draws = len(partitions)
    merges: list[Counter[int]] = [Counter() for _ in reference.names]
    for (guest, host), count in tally.merges.items():
        merges[guest][host] += count
        merges[host][guest] += count
    sizes = np.bincount(reference.labels)
    members = np.split(np.argsort(reference.labels, kind="stable"), np.cumsum(sizes)[:-1])
    jaccards = _share(tally.jaccards, ~np.isnan(tally.jaccards))
    return tuple(
        CommunityStability(
            label=label,
            name=name,
            size=int(sizes[label]),
            jaccard=float(jaccards[label]),
            breakdown=float(breakdowns[label]),
            merges={other: count / draws for other, count in merges[label].most_common()},
            split_share=float(tally.splits[:, label].mean()),
            pieces=tuple(
                tuple(nodes[node] for node in piece.tolist())
                for piece in _typical_pieces(label, members[label], partitions, tally)
            ),
        )
        for label, name in enumerate(reference.names)
    )


def _typical_pieces(label: int, members: Ints, partitions: Ints, tally: Tally) -> list[Ints]:
    """The pieces, largest first, in the splitting draw that has the median Jaccard index."""
    splitting = np.flatnonzero(tally.splits[:, label])
    if not len(splitting):
        return []
    ranked = splitting[np.argsort(tally.jaccards[splitting, label], kind="stable")]
    labels = partitions[ranked[len(ranked) // 2], members]
    pieces = [members[labels == piece] for piece in np.unique(labels[labels >= 0])]
    return sorted(pieces, key=lambda piece: (-len(piece), piece[0]))
