"""Node weights spread evenly about 1."""

import math
from collections.abc import Sequence

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.distributions.base import SmoothDistribution

HALF_WIDTH_PER_SIGMA = math.sqrt(3)
# The lower end is never drawn, so a range that is meant to end at a level may round past it.
ROUNDING = 1e-14


@attrs.frozen
class Uniform(SmoothDistribution):
    """Uniform on ``1 -/+ sqrt(3) sigma``, for sigma up to 0.577, or 0.289 under `Symmetric`.

    Examples
    --------
    >>> import numpy as np, robustgraph as rg
    >>> weights = rg.Uniform().sample(100_000, 0.1, np.random.default_rng(0))
    >>> print(f"{weights.min():.2f} {weights.max():.2f} {weights.std():.2f}")
    0.83 1.17 0.10
    """

    def max_sigma(self, n: int) -> float:
        return 1 / HALF_WIDTH_PER_SIGMA

    def noise(self, n: int, rngs: Sequence[np.random.Generator]) -> Floats:
        return 1 - 2 * np.stack([rng.random(n) for rng in rngs])

    def transform(self, noise: Floats, sigma: float) -> Floats:
        return 1 + HALF_WIDTH_PER_SIGMA * sigma * noise

    def stays_above(self, level: float, sigma: float) -> bool:
        return 1 - HALF_WIDTH_PER_SIGMA * sigma >= level - ROUNDING

    def laplacian_bias(self, sigma: float) -> float:
        self.check(1, sigma)
        geometric_mean = math.sqrt(max(1 - 3 * sigma**2, 0))
        return 2 * (2 + geometric_mean) / (3 * (1 + geometric_mean))
