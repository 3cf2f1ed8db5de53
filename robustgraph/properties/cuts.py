"""Properties of a given partition. Each is a function of a few sums of arc weights."""

from __future__ import annotations

from abc import abstractmethod
from typing import Self, cast

import attrs
import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import real_number
from robustgraph.graphs import ObservedGraph
from robustgraph.network import Network
from robustgraph.partitions import Communities, Partition, brief, kept, read_partition
from robustgraph.perturbations import Asymmetric, Batch, Perturbation
from robustgraph.perturbations.draws import arc_matrix
from robustgraph.properties.base import ROUNDING, GraphProperty
from robustgraph.properties.gradient import Gradient


@attrs.frozen
class PartitionProperty(GraphProperty):
    """A function of totals that are linear in the arc weights, one of each kind a community."""

    communities: Communities = attrs.field(converter=kept, repr=brief)

    black_box = False
    batched = True

    @abstractmethod
    def _sums(self, network: Network) -> sparse.csc_array:
        """What each arc adds to each total."""

    @abstractmethod
    def _combine(self, totals: Floats) -> Floats:
        """The value for each row of totals."""

    @abstractmethod
    def _derivative(self, totals: Floats) -> Floats:
        """The derivative of the value for each total."""

    @property
    def _count(self) -> int:
        return cast(Partition, self.communities).count

    def _ends(self, network: Network) -> tuple[Ints, Ints]:
        """The community at the tail and at the head of each arc."""
        labels = cast(Partition, self.communities).labels[network.index]
        return labels.repeat(np.diff(network.adjacency.indptr)), labels[network.targets]

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        return attrs.evolve(self, communities=read_partition(self.communities, observed.adapter))

    def value(self, network: Network) -> float:
        return float(self._combine(self._sums(network).sum(axis=1)))

    def values(self, batch: Batch) -> Floats:
        return self._combine(batch.totals(self._sums))

    def gradient(self, network: Network, *, by_node: bool) -> Gradient:
        sums = self._sums(network)
        arcs = self._derivative(sums.sum(axis=1)) @ sums
        rows = network.adjacency.indptr[:-1][network.degrees > 0]
        return Gradient(arcs, scale=np.add.reduceat(np.abs(arcs), rows).max())


@attrs.frozen
class WCut(PartitionProperty):
    """The weighted cut: the sum over communities of the share of their weight that leaves them.

    It is 0 when no edge crosses, and for two communities it is the normalised cut. A community
    with no outgoing weight adds 0. Its influence is equation 14 of Wan & Meila.

    Parameters
    ----------
    communities
        A node attribute's name, a dict from node to label, labels in node order, node sets, or an
        igraph `VertexClustering`.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> round(rg.WCut("club")(nx.karate_club_graph(), weight=None), 6)
    0.282469
    """

    def default_perturbation(self) -> Perturbation:
        return Asymmetric()

    def _sums(self, network: Network) -> sparse.csc_array:
        """The weight that stays in each community, and then the weight that leaves each."""
        tails, heads = self._ends(network)
        tails += (tails != heads) * np.int32(self._count)
        return arc_matrix([tails], network.weights, 2 * self._count)

    def _shares(self, totals: Floats) -> tuple[Floats, Floats, Floats]:
        inside, cut = totals[..., : self._count], totals[..., self._count :]
        volume = inside + cut
        volume[volume == 0] = 1.0
        return inside / volume, cut / volume, volume

    def _combine(self, totals: Floats) -> Floats:
        return np.asarray(self._shares(totals)[1].sum(axis=-1))

    def _derivative(self, totals: Floats) -> Floats:
        staying, leaving, volume = self._shares(totals)
        return np.concatenate([-leaving / volume, staying / volume])


@attrs.frozen
class Modularity(PartitionProperty):
    """The share of weight inside communities, less the share that their degrees predict.

    It equals NetworkX's and igraph's, for directed graphs too. So here alone, an undirected loop
    counts at both of its ends.

    Parameters
    ----------
    communities
        As for `WCut`.
    resolution
        The factor on the predicted share.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> round(rg.Modularity("club")(nx.karate_club_graph(), weight=None), 4)
    0.3582
    """

    resolution: float = 1.0
    # Settled on the observed graph, because Asymmetric makes draws of an undirected one directed.
    _loop_ends: int = attrs.field(default=1, kw_only=True, repr=False)

    def __attrs_post_init__(self) -> None:
        real_number("resolution", self.resolution)

    @property
    def higher_is_better(self) -> bool:
        return True

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        bound = super().bind(observed, rng)
        return attrs.evolve(bound, loop_ends=1 if observed.network.directed else 2)

    def rounding(self, network: Network, observed: float) -> float:
        return ROUNDING * max(1.0, self.resolution)

    def _sums(self, network: Network) -> sparse.csc_array:
        """The weight out of each community, into each, and then across and inside them all."""
        tails, heads = self._ends(network)
        rows = [tails, heads + self._count, (tails == heads).astype(tails.dtype) + 2 * self._count]
        ends = np.where(network.sources == network.targets, self._loop_ends, 1)
        return arc_matrix(rows, network.weights * ends, 2 * self._count + 2)

    def _shares(self, totals: Floats) -> tuple[Floats, Floats, Floats]:
        whole = totals[..., -2:].sum(axis=-1, keepdims=True)
        shares = totals / np.where(whole > 0, whole, np.nan)
        return shares[..., : self._count], shares[..., self._count : -2], shares[..., -1]

    def _combine(self, totals: Floats) -> Floats:
        outgoing, incoming, inside = self._shares(totals)
        return np.asarray(inside - self.resolution * (outgoing * incoming).sum(axis=-1))

    def _derivative(self, totals: Floats) -> Floats:
        outgoing, incoming, inside = self._shares(totals)
        dilution = 2 * self.resolution * outgoing @ incoming - inside
        degrees = -self.resolution * np.concatenate([incoming, outgoing])
        return np.asarray(np.append(degrees, [dilution, dilution + 1]) / totals[-2:].sum())
