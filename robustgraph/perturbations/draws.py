"""Perturbed networks, singly and in batches, in the forms that are cheapest to measure."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import attrs
import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints, Mask
from robustgraph.network import ArcFactors, Network
from robustgraph.seeding import stream

# Gives a matrix with a column for each arc, whose row sums are the totals that a property needs.
ArcSums: TypeAlias = Callable[[Network], sparse.csc_array]

# A dense product handles this many entries in the time that a sparse one takes for one.
DENSE_ADVANTAGE = 16


def arc_matrix(rows: Sequence[Ints], amounts: Floats, height: int) -> sparse.csc_array:
    """The matrix whose column a adds ``amounts[a]`` to row ``r[a]`` for each r in `rows`.

    It may share their memory.
    """
    entries = len(rows) * len(amounts)
    starts = np.arange(0, entries + 1, len(rows), dtype=sparse.get_index_dtype(maxval=entries))
    shape = height, len(amounts)
    if len(rows) == 1:
        return sparse.csc_array((amounts, rows[0], starts), shape)
    columns = amounts.repeat(len(rows)), np.stack(rows, axis=1).ravel(), starts
    return sparse.csc_array(columns, shape)


def incidence(network: Network, *, both_ends: bool) -> sparse.csc_array:
    """Nodes by arcs: how often each node's weight enters each arc's factor."""
    ends = [network.sources, network.targets] if both_ends else [network.sources]
    return arc_matrix(ends, np.ones(len(network.weights)), network.size)


@attrs.frozen(eq=False, slots=False)
class Draw:
    """One perturbed network, as a topology that draws may share and its own reweighting."""

    topology: Network
    factors: ArcFactors | None
    seed: int
    replicate: int

    @cached_property
    def network(self) -> Network:
        """The perturbed network as drawn."""
        return self.topology if self.factors is None else self.topology.reweighted(self.factors)

    def rng(self) -> np.random.Generator:
        """The stream for a random property. A replicate has the same one at every strength."""
        return stream(self.seed, self.replicate, 1)

    @cached_property
    def pruned(self) -> Draw:
        """The draw without what a Laplacian cannot have: nodes of weight 0, and sinks."""
        if self.factors is None:
            doomed = self.topology.sinks
        else:
            doomed = self.factors.tail + self.factors.head == 0
        if not doomed.any():
            return self
        return Draw(_without(self.network, doomed), None, self.seed, self.replicate)


def _without(network: Network, doomed: Mask) -> Network:
    """Delete nodes, and then any that the deletion leaves with no arc out."""
    had_arcs = network.degrees > 0
    while (stranded := had_arcs & ~doomed & (network.adjacency @ ~doomed == 0)).any():
        doomed = doomed | stranded
    return network.subgraph(~doomed)


class Batch:
    """Draws at one strength."""

    def __init__(self, draws: list[Draw]) -> None:
        self.draws = draws

    def totals(self, sums: ArcSums) -> Floats:
        """Linear sums of arc weights, a row for each draw."""
        return np.array([sums(draw.network).sum(axis=1) for draw in self.draws])

    def deleted(self, *, pruned: bool) -> Ints:
        """How many nodes each draw has lost, before or after pruning."""
        networks = [(draw.pruned if pruned else draw).topology for draw in self.draws]
        return np.array([len(network.observed_nodes) - network.size for network in networks])


class WeightedBatch(Batch):
    """One topology under many node weightings, for which a linear sum costs O(n) a draw.

    Arc i -> j is multiplied by ``shares[draw, i]``, plus ``shares[draw, j]`` if `both_ends`.
    """

    def __init__(
        self,
        network: Network,
        shares: Floats,
        seed: int,
        replicates: Sequence[int],
        *,
        both_ends: bool,
    ) -> None:
        self._network, self._shares, self._both_ends = network, shares, both_ends
        self._seed, self._replicates = seed, replicates

    @cached_property
    def draws(self) -> list[Draw]:  # type: ignore[override]
        return [
            Draw(self._network, arc_factors(row, both_ends=self._both_ends), self._seed, replicate)
            for row, replicate in zip(self._shares, self._replicates, strict=True)
        ]

    def totals(self, sums: ArcSums) -> Floats:
        by_node = self._network.derived(_ByNode(sums, self._both_ends))
        # Unlike `@`, `dot` lets other threads run even when its result is small.
        return np.asarray(by_node.dot(self._shares.T).T)

    def deleted(self, *, pruned: bool) -> Ints:
        if self._shares.min() > 0:
            return np.zeros(len(self._shares), int)
        if pruned:
            return super().deleted(pruned=True)
        return np.asarray(np.count_nonzero(self._shares == 0, axis=1))


def arc_factors(shares: Floats, *, both_ends: bool) -> ArcFactors:
    """The reweighting in which a node's share counts at its arcs' tails, or at both ends."""
    return ArcFactors(shares, shares if both_ends else np.zeros_like(shares))


@attrs.frozen
class _ByNode:
    """What a unit of each node's share adds to each sum."""

    sums: ArcSums
    both_ends: bool

    def __call__(self, network: Network) -> Any:
        by_node = (incidence(network, both_ends=self.both_ends) @ self.sums(network).T).T
        rows, columns = by_node.shape
        return by_node.toarray("C") if rows * columns <= DENSE_ADVANTAGE * by_node.nnz else by_node
