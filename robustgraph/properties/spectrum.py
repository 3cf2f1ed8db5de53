"""Eigenvalues, the gaps between them, and the number of communities that they show."""

from __future__ import annotations

import math
from typing import Self, cast

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError, one_of, whole_number
from robustgraph.graphs import ObservedGraph
from robustgraph.linalg import Laplacian
from robustgraph.linalg.accuracy import TIE
from robustgraph.network import Network
from robustgraph.properties.base import GraphProperty
from robustgraph.properties.spectral import (
    EigenvalueSum,
    SpectralProperty,
    check_k,
    check_undirected,
)


def _settled_k(name: str, k: int | None, by: str, observed: ObservedGraph) -> int:
    """The user's K, checked, or else the one that dominates on the observed graph."""
    network = observed.network
    check_undirected(name, network)
    if k is None:
        return int(DominantK(by=by).fitted(network).value(network))
    check_k(k, network.size - 1, network)
    return k


def _optional_k(k: int | None) -> int | None:
    return None if k is None else whole_number("k", k)


@attrs.frozen
class Eigenvalue(EigenvalueSum):
    """The k-th smallest eigenvalue of the normalised Laplacian, counted from 1.

    Its influence is equation 31 of Wan & Meila. A directed graph must have no sinks.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> round(rg.Eigenvalue(2)(nx.karate_club_graph(), weight=None), 6)
    0.132272
    """

    k: int | None = attrs.field(default=None, converter=_optional_k)

    @property
    def title(self) -> str:
        return f"Eigenvalue {self.k}"

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        if self.k is None:
            return attrs.evolve(self, k=_settled_k("The dominant K", None, "eigengap", observed))
        check_k(self.k, observed.network.size, observed.network)
        return self

    @property
    def _coefficients(self) -> Floats:
        return np.append(np.zeros(cast(int, self.k) - 1), 1.0)


@attrs.frozen
class Eigengap(EigenvalueSum):
    """``lambda_{K+1} - lambda_K``, which is large when the graph has K clear communities.

    This is f_e of Wan & Meila. With ``k=None``, K is where the observed graph's gap is largest.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> round(rg.Eigengap(2)(nx.karate_club_graph(), weight=None), 6)
    0.154777
    """

    k: int | None = attrs.field(default=None, converter=_optional_k)

    @property
    def title(self) -> str:
        return f"Eigengap (K = {self.k})"

    @property
    def higher_is_better(self) -> bool:
        return True

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        return attrs.evolve(self, k=_settled_k("Eigengap", self.k, "eigengap", observed))

    @property
    def _coefficients(self) -> Floats:
        return np.append(np.zeros(cast(int, self.k) - 1), [-1.0, 1.0])


def _statistic(statistic: str) -> str:
    return one_of("statistic", statistic, ("f_u", "f_l"))


@attrs.frozen
class WCC(EigenvalueSum):
    """How nearly the graph falls into K components that are only weakly joined.

    This is Wan & Meila's "weakly connected", and unrelated to NetworkX's components of a digraph.

    Parameters
    ----------
    k
        The number of components. None takes the K with the largest f_u on the observed graph.
    statistic
        "f_l" is ``lambda_1 + ... + lambda_K``, a lower bound on the WCut of any K communities.
        "f_u" is ``lambda_{K+1} - f_l``, which is positive when the K components are distinct.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> round(rg.WCC(3, statistic="f_l")(nx.karate_club_graph(), weight=None), 4)
    0.4193
    """

    k: int | None = attrs.field(default=None, converter=_optional_k)
    statistic: str = attrs.field(default="f_u", converter=_statistic)

    @property
    def key(self) -> str:
        return "wcc" if self.statistic == "f_u" else "wcc_f_l"

    @property
    def title(self) -> str:
        return f"WCC {self.statistic} (K = {self.k})"

    @property
    def higher_is_better(self) -> bool:
        return self.statistic == "f_u"

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        return attrs.evolve(self, k=_settled_k("WCC", self.k, "f_u", observed))

    @property
    def _coefficients(self) -> Floats:
        lowest = np.ones(cast(int, self.k))
        return lowest if self.statistic == "f_l" else np.append(-lowest, 1.0)


def _criterion(by: str) -> str:
    return one_of("by", by, ("eigengap", "f_u"))


@attrs.frozen
class DominantK(SpectralProperty):
    """The number of communities that the spectrum supports best. A tie goes to the smallest.

    Its breakdown point is the strength at which another K takes over.

    Parameters
    ----------
    max_k
        The largest K to consider.
    by
        What to maximise: "eigengap", or "f_u" as in `WCC`.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> rg.DominantK()(nx.ring_of_cliques(5, 8))
    5
    """

    max_k: int = 20
    by: str = attrs.field(default="eigengap", converter=_criterion)

    differentiable = False

    def __attrs_post_init__(self) -> None:
        whole_number("max_k", self.max_k)

    @property
    def title(self) -> str:
        return f"Dominant K (by {self.by}, up to {self.max_k})"

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        return self.fitted(observed.network)

    def fitted(self, network: Network) -> Self:
        """A copy whose `max_k` suits `network`."""
        check_undirected("DominantK", network)
        check_k(1, network.size - 1, network)
        components = network.derived(Laplacian).components
        if components > min(self.max_k, network.size - 1):
            raise RobustGraphError(
                f"the graph has {components} connected components, isolated nodes included, so no "
                f"K up to max_k = {self.max_k} dominates; measure its largest component, give k "
                f"yourself, or use DominantK with max_k above {components}"
            )
        return attrs.evolve(self, max_k=min(self.max_k, network.size - 1))

    def surrogate(self, network: Network) -> GraphProperty:
        k = int(self.value(network))
        return Eigengap(k) if self.by == "eigengap" else WCC(k)

    def default_epsilon(self, observed: float) -> float:
        return 0.0

    def rounding(self, network: Network, observed: float) -> float:
        return 0.0

    @property
    def _needed(self) -> int:
        return self.max_k + 1

    def _combine(self, eigenvalues: Floats) -> float:
        if not eigenvalues.any():
            return math.nan  # The draw has fallen into more than max_k components.
        below = eigenvalues[:-1] if self.by == "eigengap" else np.cumsum(eigenvalues[:-1])
        scores = eigenvalues[1:] - below
        return int(np.argmax(scores >= scores.max() - TIE * np.abs(eigenvalues).max())) + 1
