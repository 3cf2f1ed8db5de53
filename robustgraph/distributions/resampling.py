"""Node weights from a bootstrap of the nodes."""

import math

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.distributions.base import WeightDistribution
from robustgraph.errors import real_number

# NumPy counts in 64 bits. This many picks bring sigma below 1e-5 for any graph in memory.
MOST_PICKS = 2**62


@attrs.frozen
class NodeResampling(WeightDistribution):
    """How often each of n nodes is picked in ``(n - 1) / sigma**2`` picks, scaled to mean 1.

    A node that is never picked has weight 0, which befalls a share of about ``exp(-sigma**-2)``:
    1.8% at sigma 0.5 and 37% at sigma 1. Spectral properties and clusterings delete those nodes,
    and results say how many. The Laplacian bias is therefore infinite.

    Examples
    --------
    >>> import numpy as np, robustgraph as rg
    >>> weights = rg.NodeResampling().sample(100_000, 1.0, np.random.default_rng(0))
    >>> print(f"{weights.mean():.2f} {weights.std():.2f} {np.mean(weights == 0):.2f}")
    1.00 1.00 0.37
    """

    smooth = False

    def max_sigma(self, n: int) -> float:
        return math.sqrt(n - 1)

    def sample(self, n: int, sigma: float, rng: np.random.Generator) -> Floats:
        self.check(n, sigma)
        if sigma == 0:
            return np.ones(n)
        picks = _picks(n, sigma)
        counts = np.random.default_rng(rng).multinomial(picks, np.full(n, 1 / n))
        return np.asarray(counts * (n / picks))

    def realised_sigma(self, n: int, sigma: float) -> float:
        """The standard deviation that `sample` has, given that picks come in whole numbers.

        Examples
        --------
        >>> import robustgraph as rg
        >>> rg.NodeResampling().realised_sigma(10, 1.4)
        1.341...
        """
        self.check(n, sigma)
        return math.sqrt((n - 1) / _picks(n, sigma)) if sigma else 0.0

    def stays_above(self, level: float, sigma: float) -> bool:
        return level < 0

    def laplacian_bias(self, sigma: float) -> float:
        return math.inf if real_number("sigma", sigma) else 1.0


def _picks(n: int, sigma: float) -> int:
    return round(min((n - 1) / sigma / sigma, MOST_PICKS))
