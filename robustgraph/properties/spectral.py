"""What the properties of the normalised Laplacian's lowest eigenvalues share."""

from __future__ import annotations

import math
from abc import abstractmethod

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError
from robustgraph.linalg import Laplacian
from robustgraph.network import Network
from robustgraph.perturbations import Draw
from robustgraph.properties.base import ROUNDING, GraphProperty
from robustgraph.properties.eigenvalue_gradient import (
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


def check_undirected(name: str, network: Network) -> None:
    if network.directed:
        raise RobustGraphError(
            f"{name} has no meaning for a directed graph, whose Laplacian has negative "
            "eigenvalues; pass directed=False to add opposite arcs into edges"
        )


def check_k(k: int, most: int, network: Network) -> None:
    if k > most:
        raise RobustGraphError(
            f"k = {k} is too large for a graph of {network.size} nodes; use at most {most}"
        )
