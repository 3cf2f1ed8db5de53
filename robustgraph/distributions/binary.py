"""Node weights that take one of two values."""

import math
from collections.abc import Sequence

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.distributions.base import SmoothDistribution
from robustgraph.errors import real_number

# Without a floor the low weight is 1 - sigma, and the Laplacian diverges as that nears 0.
LAST_UNFLOORED_SIGMA = 0.999


@attrs.frozen
class Binary(SmoothDistribution):
    """``1 - sigma`` or ``1 + sigma``, equally likely, for sigma below 1.

    Parameters
    ----------
    floor
        The least that the low weight may be. Beyond ``sigma = 1 - floor`` the high weight grows
        rarer and larger instead, so that any sigma is possible. A floor above 0.5, such as 0.51,
        suits `Symmetric` at every sigma.

    Examples
    --------
    >>> import numpy as np, robustgraph as rg
    >>> rng = np.random.default_rng(0)
    >>> np.unique(rg.Binary().sample(100, 0.75, rng)).tolist()
    [0.25, 1.75]
    >>> np.unique(rg.Binary(floor=0.75).sample(100, 0.75, rng)).tolist()
    [0.75, 3.25]
    """

    floor: float | None = None

    def __attrs_post_init__(self) -> None:
        if self.floor is not None:
            real_number("floor", self.floor, 0, 1, strict=True)

    def max_sigma(self, n: int) -> float:
        return LAST_UNFLOORED_SIGMA if self.floor is None else math.inf

    def noise(self, n: int, rngs: Sequence[np.random.Generator]) -> Floats:
        return np.stack([rng.random(n) for rng in rngs])

    def transform(self, noise: Floats, sigma: float) -> Floats:
        low, high, chance_of_low = self._outcomes(sigma)
        return np.array([high, low]).take(noise < chance_of_low)

    def stays_above(self, level: float, sigma: float) -> bool:
        return self._outcomes(sigma)[0] > level

    def laplacian_bias(self, sigma: float) -> float:
        self.check(1, sigma)
        low, high, chance = self._outcomes(sigma)
        ratio = math.sqrt(high / low)
        return 1 + chance * (1 - chance) * (ratio + 1 / ratio - 2)

    def _outcomes(self, sigma: float) -> tuple[float, float, float]:
        """The low weight, the high weight, and the chance of the low one."""
        if self.floor is None or 1 - sigma >= self.floor:
            return 1.0 - sigma, 1.0 + sigma, 0.5
        drop = 1 - self.floor
        return self.floor, 1 + sigma**2 / drop, sigma**2 / (sigma**2 + drop**2)
