"""Wan & Meila's perturbations: a random weight for each node scales its arcs."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import ClassVar

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.distributions import ShiftedLognormal, WeightDistribution
from robustgraph.errors import RobustGraphError, check_instance, listed, real_number
from robustgraph.graphs.lookup import find_nodes
from robustgraph.network import Network
from robustgraph.perturbations.base import Perturbation
from robustgraph.perturbations.draws import Batch, WeightedBatch, arc_factors
from robustgraph.seeding import stream

# A family whose weights can reach a level even at this sigma can reach it at any.
TINY_SIGMA = 1e-3


def node_ids(nodes: Iterable[Hashable] | None) -> tuple[Hashable, ...] | None:
    """The argument `nodes` as a tuple, or None for all nodes."""
    if nodes is None:
        return None
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise RobustGraphError(f"nodes must be a collection of nodes, such as [{nodes!r}]")
    ids = tuple(nodes)
    if not ids:
        raise RobustGraphError("nodes is empty; name some nodes, or pass None for all")
    if all(isinstance(node, bool | np.bool_) for node in ids):
        raise RobustGraphError("nodes must list the nodes themselves, not a mask of True and False")
    return ids


@attrs.frozen(repr=False)
class NodeWeighting(Perturbation):
    """What `Asymmetric` and `Symmetric` share: all but which ends of an arc count.

    An arc is multiplied by the sum, over the ends that count, of the weight's excess over `floor`.
    """

    distribution: WeightDistribution = attrs.field(factory=ShiftedLognormal)
    nodes: tuple[Hashable, ...] | None = attrs.field(default=None, converter=node_ids)
    mean: float = 1

    both_ends: ClassVar[bool]
    floor: ClassVar[float]
    strength_name = "sigma"
    default_strengths = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)
    max_strength = 2.0

    def __attrs_post_init__(self) -> None:
        check_instance("distribution", self.distribution, WeightDistribution, "rg.Gamma()")
        if real_number("mean", self.mean, strict=True) <= self.floor:
            raise self._negative_edges(f"a mean of {self.mean:g} gives", "a mean above 0.5")
        self._check_floor(TINY_SIGMA)

    def __repr__(self) -> str:
        nodes = "" if self.nodes is None else f", nodes=[{listed(self.nodes, most=3)}]"
        mean = "" if self.mean == 1 else f", mean={self.mean:g}"
        return f"{type(self).__name__}({self.distribution!r}{nodes}{mean})"

    @property
    def smooth(self) -> bool:
        return self.distribution.smooth

    @property
    def _stretch(self) -> float:
        """Weights are stretched about the floor to reach their mean, so that none crosses it."""
        return (self.mean - self.floor) / (1 - self.floor)

    def chosen(self, network: Network) -> Ints:
        """The positions of the nodes that get a random weight."""
        if self.nodes is None:
            return np.arange(network.size)
        return network.derived(_Positions(self.nodes))

    def check(self, network: Network, strength: float) -> None:
        sigma = real_number("strength", strength) / self._stretch
        self.distribution.check(len(self.chosen(network)), sigma)
        self._check_floor(sigma)

    def weights(self, network: Network, strength: float, rng: np.random.Generator) -> Floats:
        """The weight of each node in one draw."""
        return np.asarray(next(self._shares(network, [strength], [rng]))[0] + self.floor)

    def apply(self, network: Network, strength: float, rng: np.random.Generator) -> Network:
        shares = next(self._shares(network, [strength], [rng]))[0]
        return network.reweighted(arc_factors(shares, both_ends=self.both_ends))

    def batches(
        self, network: Network, strengths: Sequence[float], seed: int, replicates: Sequence[int]
    ) -> Iterator[Batch]:
        rngs = [stream(seed, replicate) for replicate in replicates]
        for shares in self._shares(network, strengths, rngs):
            yield WeightedBatch(network, shares, seed, replicates, both_ends=self.both_ends)

    def _shares(
        self, network: Network, strengths: Sequence[float], rngs: Sequence[np.random.Generator]
    ) -> Iterator[Floats]:
        """For each strength, the weights' excess over the floor, with a row for each generator."""
        chosen = self.chosen(network)
        sigmas = [strength / self._stretch for strength in strengths]
        for shares in self.distribution.sample_paths(len(chosen), sigmas, rngs):
            self._check_sample(shares)
            if self.floor:
                shares -= self.floor
            if self.mean != 1:
                shares *= self._stretch
            if len(chosen) == network.size:
                yield shares
            else:
                everyone = np.full((len(rngs), network.size), 1 - self.floor)
                everyone[:, chosen] = shares
                yield everyone

    def _check_sample(self, weights: Floats) -> None:
        least = weights.min()
        if not 0 <= least <= weights.max() < np.inf:
            raise RobustGraphError(
                f"{self.distribution!r} drew a weight that is negative or not finite; "
                "lower the strength, or give it a max_sigma so that searches stay in its range"
            )
        if self.floor and least <= self.floor:
            raise self._negative_edges(f"{self.distribution!r} drew", "ShiftedLognormal()")

    def _check_floor(self, sigma: float) -> None:
        if self.floor and sigma and not self.distribution.stays_above(self.floor, sigma):
            cause = f"{self.distribution!r} can give"
            if sigma == TINY_SIGMA:
                raise self._negative_edges(cause, "ShiftedLognormal()")
            raise self._negative_edges(
                f"at sigma {sigma:.3g}, {cause}", "a lower strength or ShiftedLognormal()"
            )

    def _negative_edges(self, cause: str, remedy: str) -> RobustGraphError:
        return RobustGraphError(
            f"{cause} weights of {self.floor:g} or less, with which Symmetric would turn edges "
            f"negative; use {remedy}, or Asymmetric"
        )


@attrs.frozen
class _Positions:
    nodes: tuple[Hashable, ...]

    def __call__(self, network: Network) -> Ints:
        return np.unique(find_nodes(network.nodes, self.nodes, "nodes"))


@attrs.frozen(repr=False)
class Asymmetric(NodeWeighting):
    """Each node's weight scales the arcs that leave it: ``A_ij -> w_i A_ij``.

    The strength is the standard deviation of the weights. The perturbed graph is directed.

    Parameters
    ----------
    distribution
        Of the weights. `ShiftedLognormal` by default.
    nodes
        The nodes that get a random weight; the others keep weight 1. All by default.
    mean
        The mean of those weights.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> doubled = rg.Asymmetric(nodes=["a"], mean=2)(nx.path_graph("ab"), 0)
    >>> list(doubled.edges(data="weight"))
    [('a', 'b', 2.0), ('b', 'a', 1.0)]
    """

    both_ends = False
    floor = 0.0


@attrs.frozen(repr=False)
class Symmetric(NodeWeighting):
    """The weights at both ends scale an edge: ``A_ij -> (w_i + w_j - 1) A_ij``.

    The strength is the standard deviation of the weights. They must stay above 0.5, or edges
    would turn negative.

    Parameters
    ----------
    distribution
        Of the weights. `ShiftedLognormal` by default.
    nodes
        The nodes that get a random weight; the others keep weight 1. All by default.
    mean
        The mean of those weights, above 0.5.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> raised = rg.Symmetric(nodes=["a"], mean=2)(nx.path_graph("abc"), 0)
    >>> list(raised.edges(data="weight"))
    [('a', 'b', 2.0), ('b', 'c', 1.0)]
    """

    both_ends = True
    floor = 0.5
