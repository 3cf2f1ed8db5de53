"""Gamma-distributed node weights."""

import math
from collections.abc import Sequence
from functools import lru_cache

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.distributions.base import SmoothDistribution
from robustgraph.errors import real_number

# Gamma quantiles cost a microsecond each, so they are tabulated against a normal variable. This
# grid gives weights to five digits up to sigma 2, and leaves out a probability of 1e-15.
FARTHEST_NORMAL = 8
STEPS_PER_UNIT = 256
# At a large sigma the lowest quantiles would underflow to 0, which deletes a node.
LEAST_WEIGHT = 1e-100


@attrs.frozen
class Gamma(SmoothDistribution):
    """Gamma weights of shape ``sigma**-2``, for any sigma.

    They come arbitrarily close to 0, so they suit only `Asymmetric`, and their Laplacian bias is
    infinite from ``sigma = sqrt(2)`` on.

    Examples
    --------
    >>> import robustgraph as rg
    >>> round(rg.Gamma().laplacian_bias(0.5), 3), rg.Gamma().laplacian_bias(1.5)
    (1.074, inf)
    """

    def noise(self, n: int, rngs: Sequence[np.random.Generator]) -> Floats:
        """Normal variables, as positions in the table of quantiles."""
        normals = np.stack([rng.standard_normal(n) for rng in rngs])
        normals = normals.clip(-FARTHEST_NORMAL, FARTHEST_NORMAL)
        return np.asarray((normals + FARTHEST_NORMAL) * STEPS_PER_UNIT)

    def transform(self, noise: Floats, sigma: float) -> Floats:
        intercepts, slopes = _log_quantile_lines(sigma)
        step = noise.astype(np.intp)
        weights = slopes.take(step)
        weights *= noise
        weights += intercepts.take(step)
        return np.asarray(np.exp(weights, out=weights))

    def stays_above(self, level: float, sigma: float) -> bool:
        return level <= 0

    def laplacian_bias(self, sigma: float) -> float:
        from scipy.special import poch

        if real_number("sigma", sigma) == 0:
            return 1.0
        shape = sigma**-2
        return float(poch(shape, 0.5) / poch(shape - 0.5, 0.5)) if shape > 0.5 else math.inf


@lru_cache(maxsize=128)
def _log_quantile_lines(sigma: float) -> tuple[Floats, Floats]:
    """Intercept and slope of the log weight on each step of the table."""
    from scipy.special import gammainccinv, gammaincinv, ndtr

    shape = sigma**-2
    tails = ndtr(np.linspace(-FARTHEST_NORMAL, 0, FARTHEST_NORMAL * STEPS_PER_UNIT + 1))
    quantiles = np.append(gammaincinv(shape, tails[:-1]), gammainccinv(shape, tails[::-1]))
    logs = np.log(np.maximum(quantiles / shape, LEAST_WEIGHT))
    slopes = np.diff(logs, append=logs[-1])
    return logs - slopes * np.arange(len(logs)), slopes
