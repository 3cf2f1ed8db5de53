"""A community method made ready for one observed graph and its perturbed copies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.communities.distances import misclassification
from robustgraph.communities.overlap import by_size
from robustgraph.errors import RobustGraphError
from robustgraph.graphs import ObservedGraph, adapter_for
from robustgraph.network import ArcFactors, Network
from robustgraph.partitions import read_partition
from robustgraph.seeding import seeded_globals

# The observed partition is the most typical of this many runs. One run may be an outlier.
TYPICAL_OF = 7
# Scaling all weights changes their last bits, and with them how a method breaks ties.
WEIGHT_BITS = 24
# A method written in Python, with the graph built for it, is worth about this many Leiden runs.
CALLABLE_COST = 30.0


class Detector(ABC):
    """Finds communities in any perturbed copy of one network."""

    @abstractmethod
    def __call__(self, network: Network, rng: np.random.Generator) -> Ints:
        """Each node's community, numbered from 0."""

    @property
    @abstractmethod
    def cost(self) -> float:
        """Roughly how many Leiden runs one run is worth."""

    def reweighted(self, network: Network, factors: ArcFactors, rng: np.random.Generator) -> Ints:
        """The communities of `network` after `factors`."""
        return self(network.reweighted(factors), rng)

    def typical(self, network: Network, rng: np.random.Generator) -> Ints:
        """Of several runs, the one that lies closest to the others."""
        runs = [by_size(self(network, rng)) for _ in range(TYPICAL_OF)]
        apart = np.zeros(TYPICAL_OF)
        for first, second in combinations(range(TYPICAL_OF), 2):
            apart[[first, second]] += misclassification(runs[first], runs[second])
        return runs[int(apart.argmin())]


@attrs.frozen(eq=False)
class CallableDetector(Detector):
    """A user's function of a graph in their own library."""

    function: Callable[[Any], Any]
    observed: ObservedGraph

    @property
    def cost(self) -> float:
        return CALLABLE_COST

    def __call__(self, network: Network, rng: np.random.Generator) -> Ints:
        graph = self.observed.build(like_observed(network, self.observed.network))
        with seeded_globals(rng):
            # A generator does its work, and draws its random numbers, only as it is read.
            found = self.function(graph)
            found = list(found) if isinstance(found, Iterator) else found
        try:
            return read_partition(_flat(found), adapter_for(graph)).labels
        except RobustGraphError as error:
            raise RobustGraphError(
                f"the function given as method did not return a partition of its graph: {error}"
            ) from error


def _flat(found: Any) -> Any:
    """An igraph dendrogram at its best level, and cdlib's result as its node lists."""
    if hasattr(found, "as_clustering"):
        return found.as_clustering()
    return getattr(found, "communities", found)


def same_arcs(first: Network, second: Network) -> bool:
    """Whether two networks differ in their weights at most."""
    return np.array_equal(first.adjacency.indptr, second.adjacency.indptr) and np.array_equal(
        first.targets, second.targets
    )


def like_observed(network: Network, observed: Network) -> Network:
    """A draw of an undirected graph, with the mean of opposite arcs if they have come to differ.

    A method that suits the observed graph need not take directions, and one that does may change
    its objective with them, which would pass for an effect of the perturbation.
    """
    if observed.directed or not network.directed:
        return network
    both_ways = (network.adjacency + network.adjacency.T) / 2
    return attrs.evolve(network, adjacency=both_ways.tocsr(), directed=False)


def scale_free(weights: Floats) -> Floats:
    """The weights over their mean, rounded so that their original scale leaves no trace."""
    if not len(weights):
        return weights
    mantissas, exponents = np.frexp(weights / weights.mean())
    return np.asarray(np.ldexp(np.round(mantissas * 2**WEIGHT_BITS), exponents - WEIGHT_BITS))
