"""Properties of the lowest eigenvalues of the normalised Laplacian."""

from __future__ import annotations

import math
from abc import abstractmethod
from typing import Self, cast

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError, one_of, whole_number
from robustgraph.graphs import ObservedGraph
from robustgraph.linalg import Laplacian
from robustgraph.network import Network
from robustgraph.perturbations import Draw
from robustgraph.properties.base import ROUNDING, GraphProperty
from robustgraph.properties.eigenvalue_gradient import (
    TIE,
    eigenvalue_gradient,
    observed_eigenpairs,
)
from robustgraph.properties.gradient import Gradient


class SpectralProperty(GraphProperty):
    """A function of the lowest eigenvalues."""

    __slots__ = ()

    black_box = False
    prunes = True

    @property
    @abstractmethod
    def _needed(self) -> int:
        """How many eigenvalues it takes."""

    @abstractmethod
    def _combine(self, eigenvalues: Floats) -> float:
        """The value, given that many."""

    def value(self, network: Network) -> float:
        return self._combine(observed_eigenpairs(network, self._needed).values[: self._needed])

    def evaluate(self, draw: Draw) -> float:
        draw = draw.pruned
        if draw.topology.size < self._needed:
            return math.nan
        laplacian = draw.topology.derived(Laplacian)
        return self._combine(laplacian.eigenvalues(self._needed, draw.factors))


class EigenvalueSum(SpectralProperty):
    """``sum_k coefficient_k lambda_k``."""

    __slots__ = ()

    @property
    @abstractmethod
    def _coefficients(self) -> Floats:
        """The coefficient of each eigenvalue, up to the last that has one."""

    @property
    def _needed(self) -> int:
        return len(self._coefficients)

    def _combine(self, eigenvalues: Floats) -> float:
        return float(self._coefficients @ eigenvalues)

    def gradient(self, network: Network, *, by_node: bool) -> Gradient:
        return eigenvalue_gradient(network, self._coefficients, by_node=by_node)

    def rounding(self, network: Network, observed: float) -> float:
        largest = np.abs(observed_eigenpairs(network, self._needed).values[: self._needed]).max()
        error = max(network.derived(Laplacian).error_bound(float(largest)), ROUNDING)
        return float(np.abs(self._coefficients).sum() * error)


def _check_undirected(name: str, network: Network) -> None:
    if network.directed:
        raise RobustGraphError(
            f"{name} has no meaning for a directed graph, whose Laplacian has negative "
            "eigenvalues; pass directed=False to add opposite arcs into edges"
        )


def _check_k(k: int, most: int, network: Network) -> None:
    if k > most:
        raise RobustGraphError(
            f"k = {k} is too large for a graph of {network.size} nodes; use at most {most}"
        )


def _settled_k(name: str, k: int | None, by: str, observed: ObservedGraph) -> int:
    """The user's K, checked, or else the one that dominates on the observed graph."""
    network = observed.network
    _check_undirected(name, network)
    if k is None:
        return int(DominantK(by=by).fitted(network).value(network))
    _check_k(k, network.size - 1, network)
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
        _check_k(self.k, observed.network.size, observed.network)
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
        _check_undirected("DominantK", network)
        _check_k(1, network.size - 1, network)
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
