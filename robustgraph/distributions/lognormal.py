"""The default distribution of node weights."""

import math
from collections.abc import Sequence

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.distributions.base import SmoothDistribution
from robustgraph.errors import RobustGraphError, real_number

# Gauss-Hermite points. The integrands are smooth, so these give the bias to eight decimals.
QUADRATURE_POINTS = 96


@attrs.frozen
class ShiftedLognormal(SmoothDistribution):
    """``w = floor + (1 - floor) exp(s z - s^2 / 2)`` for a standard normal z.

    With ``s^2 = log(1 + (sigma / (1 - floor))^2)`` the mean is 1 and the standard deviation is
    sigma, for any sigma. The default floor keeps every edge positive under `Symmetric`.

    Examples
    --------
    >>> import numpy as np, robustgraph as rg
    >>> weights = rg.ShiftedLognormal().sample(100_000, 0.3, np.random.default_rng(0))
    >>> print(f"{weights.mean():.2f} {weights.std():.2f} {weights.min() > 0.5}")
    1.00 0.30 True
    """

    floor: float = 0.5

    def __attrs_post_init__(self) -> None:
        if real_number("floor", self.floor) >= 1:
            raise RobustGraphError(f"floor must be below the mean of 1, not {self.floor!r}")

    def noise(self, n: int, rngs: Sequence[np.random.Generator]) -> Floats:
        """Standard normals by Box and Muller's method, in single precision.

        NumPy vectorises every step of it, so it is several times faster than `standard_normal`,
        which would take most of a cut's time. No normal exceeds 5.8, as one in 1e8 should.
        """
        pairs = (n + 1) // 2
        normals = np.empty((len(rngs), 2, pairs), np.float32)
        for row, rng in zip(normals, rngs, strict=True):
            rng.random(out=row, dtype=np.float32)
        radii = np.sqrt(-2 * np.log(1 - normals[:, 0]))
        angles = math.tau * normals[:, 1]
        np.multiply(radii, np.cos(angles), out=normals[:, 0])
        np.multiply(radii, np.sin(angles), out=normals[:, 1])
        return normals.reshape(len(rngs), -1)[:, :n].astype(float)

    def transform(self, noise: Floats, sigma: float) -> Floats:
        log_variance = math.log1p((sigma / (1 - self.floor)) ** 2)
        weights = noise * math.sqrt(log_variance)
        weights += math.log(1 - self.floor) - log_variance / 2
        np.exp(weights, out=weights)
        weights += self.floor
        return weights

    def stays_above(self, level: float, sigma: float) -> bool:
        return self.floor >= level

    def laplacian_bias(self, sigma: float) -> float:
        normals, masses = np.polynomial.hermite_e.hermegauss(QUADRATURE_POINTS)
        roots = np.sqrt(self.transform(normals, real_number("sigma", sigma)))
        return float(np.average(roots, weights=masses) * np.average(1 / roots, weights=masses))
