"""Degree-preserving edge swaps, a whole round of them at a time.

A swap turns a -> b and c -> d into a -> d and c -> b. An edge is held as one integer, its key.
"""

import attrs
import numpy as np

from robustgraph.arrays import Ints, Mask
from robustgraph.network import Network

# A shuffle counts the rounds that move the average edge this often, then runs as many again:
# to stop on a count of swaps would favour the graphs that admit many.
MOVES_PER_EDGE = 5
# Half-full graphs mix slowest, at one move per edge in 30 rounds. Stars never move.
MOST_COUNTED_ROUNDS = 100


@attrs.frozen(eq=False)
class Swapper:
    """The swaps of one network. Loops stay, since swapping one would change a degree.

    Where most pairs are linked, nearly every swap would hit an edge that exists. The gaps are then
    swapped instead of the edges, which reaches the same graphs.

    Attributes
    ----------
    edges
        The sorted keys of the network's edges, loops aside.
    pairs
        The keys of all pairs of nodes if gaps are swapped, and otherwise None.
    """

    network: Network
    edges: Ints
    pairs: Ints | None

    @classmethod
    def of(cls, network: Network) -> "Swapper":
        """Prepare `network` for swaps."""
        sources, targets, _ = network.edges()
        links = sources != targets
        sources, targets = sources[links].astype(np.int64), targets[links]
        edges = sources * network.size + targets
        linked = np.flatnonzero(np.bincount(np.append(sources, targets)))
        arcs = len(edges) if network.directed else 2 * len(edges)
        if 2 * arcs <= len(linked) * (len(linked) - 1):
            return cls(network, edges, None)
        tails, heads = np.meshgrid(linked, linked, indexing="ij")
        distinct = tails != heads if network.directed else tails < heads
        return cls(network, edges, (tails * network.size + heads)[distinct])

    def start(self) -> Ints:
        """A fresh, sorted array of the keys to swap."""
        return self._exchanged(self.edges)

    def propose(self, keys: Ints, rng: np.random.Generator) -> tuple[Ints, Ints, Mask, Mask]:
        """Shuffle `keys` in place and pair them off, one swap to a column.

        Returns
        -------
        old, new
            The two keys of each swap, before and after. `old` is a view of `keys`.
        possible
            Which swaps make no loop, no edge that exists and no edge that another swap makes.
        reversible
            Which swaps remove no edge that another swap makes.
        """
        size, count = self.network.size, len(keys) // 2
        rng.shuffle(keys)
        old = keys[: 2 * count].reshape(2, count)
        tails = old // size
        heads = old - tails * size
        if not self.network.directed:
            turn = (heads[0] - tails[0]) * rng.integers(2, size=count, dtype=bool)
            tails[0] += turn
            heads[0] -= turn
        heads = heads[::-1]
        if not self.network.directed:
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        new = tails * size + heads
        alone = _occurs_once(np.concatenate([new.ravel(), keys]))[: 4 * count].reshape(4, count)
        return old, new, alone[0] & alone[1] & (tails != heads).all(axis=0), alone[2] & alone[3]

    def finish(self, keys: Ints, rng: np.random.Generator, *, deal_all: bool) -> Network:
        """The network that `keys` stand for.

        The weights of the edges that left, or of all edges, are dealt at random to those that
        took their place. An arc's weight stays with its source.
        """
        size = self.network.size
        before, after = self.edges, np.sort(self._exchanged(keys))
        left = deal_all | ~np.isin(before, after, assume_unique=True)
        came = deal_all | ~np.isin(after, before, assume_unique=True)
        order = rng.permutation(np.flatnonzero(left))
        if self.network.directed:
            order = order[np.argsort(before[order] // size, kind="stable")]

        sources, targets, weights = self.network.edges()
        sources, targets = sources.copy(), targets.copy()
        links = np.flatnonzero(sources != targets)
        sources[links[order]], targets[links[order]] = np.divmod(after[came], size)
        return self.network.with_edges(sources, targets, weights)

    def _exchanged(self, keys: Ints) -> Ints:
        """Gaps for edges and edges for gaps, where gaps are what is swapped."""
        if self.pairs is None:
            return keys.copy()
        return np.setdiff1d(self.pairs, keys, assume_unique=True)


def shuffled(network: Network, rng: np.random.Generator) -> Network:
    """A null graph: a random one among those in which each node has as many neighbours.

    The weights are dealt out at random, so a weighted clique or star, which admits no swap,
    still loses its structure. In a directed network each node keeps its own outgoing weights.

    Examples
    --------
    >>> import networkx as nx, numpy as np, robustgraph as rg
    >>> network = rg.observe(nx.karate_club_graph(), weight=None).network
    >>> null = shuffled(network, np.random.default_rng(0))
    >>> np.array_equal(null.degrees, network.degrees)
    True
    """
    swapper = network.derived(Swapper.of)
    keys = swapper.start()
    moves = rounds = 0
    while moves < MOVES_PER_EDGE * len(keys) and rounds < MOST_COUNTED_ROUNDS:
        moves += _mix(swapper, keys, rng)
        rounds += 1
    for _ in range(rounds):
        _mix(swapper, keys, rng)
    return swapper.finish(keys, rng, deal_all=True)


def departures(
    swapper: Swapper, wanted: int, patience: int, rng: np.random.Generator
) -> tuple[Ints, int]:
    """The keys after swapping until `wanted` edges have changed, or one more, and how many have.

    That is fewer if `patience` rounds in a row changed no further edge.
    """
    original, keys = swapper.start(), swapper.start()
    gone = idle_rounds = 0
    while gone < wanted and idle_rounds < patience:
        old, new, possible, _ = swapper.propose(keys, rng)
        swaps = np.flatnonzero(possible)
        gains = _count_in(original, old[:, swaps]) - _count_in(original, new[:, swaps])
        # Swaps that gain nothing are made too, because they open the way to others.
        swaps, gains = swaps[gains >= 0], gains[gains >= 0]
        needed = np.searchsorted(np.cumsum(gains), wanted - gone) + 1
        old[:, swaps[:needed]] = new[:, swaps[:needed]]
        gain = int(gains[:needed].sum())
        gone += gain
        idle_rounds = 0 if gain else idle_rounds + 1
    return keys, gone


def _mix(swapper: Swapper, keys: Ints, rng: np.random.Generator) -> int:
    """One round that is its own inverse, so all graphs are equally likely. Counts moved edges."""
    old, new, possible, reversible = swapper.propose(keys, rng)
    accepted = possible & reversible
    np.copyto(old, new, where=accepted)
    return 2 * int(accepted.sum())


def _occurs_once(keys: Ints) -> Mask:
    """Each key is sorted with its position in its low bits, which is faster than `argsort`.

    On a huge graph that drops high bits, and two keys may look alike: it only costs their swaps.
    """
    bits = len(keys).bit_length()
    packed = keys << bits
    packed |= np.arange(len(keys))
    packed.sort()
    ordered = packed >> bits
    repeats = np.flatnonzero(ordered[1:] == ordered[:-1])
    once = np.full(len(keys), True)
    once[packed[np.append(repeats, repeats + 1)] & (2**bits - 1)] = False
    return once


def _count_in(ordered: Ints, keys: Ints) -> Ints:
    """How many keys of each column are in the sorted array `ordered`."""
    found = ordered.take(np.searchsorted(ordered, keys), mode="clip") == keys
    return np.asarray(found.sum(axis=0))
