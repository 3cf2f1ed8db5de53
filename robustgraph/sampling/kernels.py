"""Hidden positions, and the chance that two of them link."""

from collections.abc import Callable
from typing import TypeAlias

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError, real_number, whole_number

Kernel: TypeAlias = Callable[[Floats], Floats]

# Squared distances between standard normal points, per dimension, from touching to the farthest.
SQUARED_DISTANCES = np.append(0.0, np.geomspace(1e-18, 200.0, 4000))
# Positions take 8 bytes a node and dimension, and distances all look alike long before this.
MOST_DIMENSIONS = 1000
ROUNDING = 1e-12


def gaussian(scaled: Floats) -> Floats:
    """The kernel ``exp(-t)``, where t is gamma times the squared distance."""
    return np.exp(-scaled)


@attrs.frozen
class Geometry:
    """Standard normal positions in `dim` dimensions, and ``kernel(gamma * |x - y|**2)``."""

    gamma: float
    dim: int
    kernel: Kernel

    def __attrs_post_init__(self) -> None:
        real_number("gamma", self.gamma, strict=True)
        real_number("dim", whole_number("dim", self.dim), 1, MOST_DIMENSIONS)
        if not callable(self.kernel):
            raise RobustGraphError(
                f"kernel must be a function such as lambda t: np.exp(-t), not {self.kernel!r}"
            )
        values = self.closeness(self.dim * SQUARED_DISTANCES)
        if values.shape != SQUARED_DISTANCES.shape or not np.all((values >= 0) & (values <= 1)):
            raise RobustGraphError(
                "kernel must turn an array of gamma * squared distance into an array of "
                "probabilities from 0 to 1, as lambda t: np.exp(-t) does"
            )
        if np.diff(values).max() > ROUNDING:
            raise RobustGraphError(
                "kernel must not rise with distance, because far pairs are skipped on that "
                "promise; use one that falls, such as lambda t: 1 / (1 + t) ** 2"
            )

    def positions(self, size: int, rng: np.random.Generator) -> Floats:
        """One row of coordinates for each node."""
        return rng.standard_normal((size, self.dim))

    def closeness(self, squared_distances: Floats) -> Floats:
        """The kernel at some squared distances."""
        return np.asarray(self.kernel(self.gamma * squared_distances), dtype=float)

    def expected_edges(self, size: int) -> float:
        """The kernel's expected sum over all pairs. Half a squared distance is chi-squared."""
        from scipy.special import chdtr

        grid = self.dim * SQUARED_DISTANCES
        mass = np.diff(chdtr(self.dim, grid / 2))
        return float(mass @ self.closeness((grid[1:] + grid[:-1]) / 2)) * size * (size - 1) / 2
