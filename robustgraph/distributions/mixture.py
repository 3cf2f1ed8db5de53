"""Node weights that are either low, from a fixed distribution, or high enough to balance that."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.distributions.base import SmoothDistribution
from robustgraph.errors import RobustGraphError, real_number

# The low weight in section 7.4: just enough to keep every edge positive under Symmetric.
JUST_ABOVE_HALF = 0.51


@attrs.frozen(repr=False)
class Constant:
    """A single value, with the methods of a frozen SciPy distribution."""

    value: float

    def __repr__(self) -> str:
        return repr(self.value)

    def support(self) -> tuple[float, float]:
        return self.value, self.value

    def mean(self) -> float:
        return self.value

    def var(self) -> float:
        return 0.0

    def cdf(self, level: float) -> float:
        return float(level >= self.value)

    def expect(self, function: Callable[[float], float]) -> float:
        return function(self.value)

    def rvs(self, size: int, random_state: np.random.Generator) -> Floats:
        return np.full(size, self.value)


def _component(part: Any) -> Any:
    if isinstance(part, Real):
        return Constant(float(part))
    if not (isinstance(part, Constant) or hasattr(part, "dist")):
        raise RobustGraphError(
            "low and high must each be a number or a frozen SciPy distribution, such as "
            f"scipy.stats.beta(2, 2), not {part!r}"
        )
    return part


def _spelled(part: Any) -> str:
    if isinstance(part, Constant):
        return repr(part)
    keywords = (f"{name}={value:g}" for name, value in part.kwds.items())
    return f"{part.dist.name}({', '.join([*(f'{value:g}' for value in part.args), *keywords])})"


@attrs.frozen
class Mixture(SmoothDistribution):
    """With some chance a weight from `low`, and otherwise 1 plus a multiple of one from `high`.

    These are the mixtures of Wan & Meila's section 2.1. The chance and the multiple follow from
    the mean of 1 and from sigma, which may be any. A small sigma therefore means rare large
    changes, not small ones.

    Parameters
    ----------
    low
        A number between 0 and 1, or a frozen SciPy distribution on that interval.
    high
        A positive number, or a frozen SciPy distribution of positive numbers with a finite
        variance. Only its shape matters.

    Examples
    --------
    >>> import numpy as np, robustgraph as rg
    >>> from scipy import stats
    >>> mixture = rg.Mixture(low=stats.beta(4, 2), high=stats.gamma(3))
    >>> weights = mixture.sample(100_000, 0.4, np.random.default_rng(0))
    >>> print(f"{mixture}: {weights.mean():.2f} {weights.std():.2f}")
    Mixture(low=beta(4, 2), high=gamma(3)): 1.00 0.40
    """

    low: Any = attrs.field(converter=_component, repr=_spelled)
    high: Any = attrs.field(converter=_component, repr=_spelled)
    # SciPy takes longer over a moment than over thousands of weights.
    _moments: tuple[float, ...] = attrs.field(init=False, repr=False, eq=False)

    @_moments.default
    def _measure(self) -> tuple[float, ...]:
        return self.low.mean(), self.low.var(), self.high.mean(), self.high.var()

    def __attrs_post_init__(self) -> None:
        low_mean, _, high_mean, high_variance = self._moments
        if not (self.low.cdf(0) == 0 and self.low.support()[1] <= 1 and low_mean < 1):
            raise RobustGraphError(
                f"low must lie between 0 and 1, as 0.6 or scipy.stats.uniform() does; "
                f"{_spelled(self.low)} does not"
            )
        if not (self.high.support()[0] >= 0 and 0 < high_mean < math.inf > high_variance):
            raise RobustGraphError(
                "high must be positive with a finite variance, as scipy.stats.expon() is; "
                f"{_spelled(self.high)} is not"
            )

    @classmethod
    def gamma_uniform(cls) -> Mixture:
        """Uniform below 1, and exponential (a gamma of shape 1) above.

        Examples
        --------
        >>> import robustgraph as rg
        >>> round(rg.Mixture.gamma_uniform().laplacian_bias(0.5), 2)
        1.26
        """
        from scipy import stats

        return cls(stats.uniform(), stats.expon())

    @classmethod
    def lognormal_uniform(cls) -> Mixture:
        """Uniform below 1, and above it a lognormal whose standard deviation equals its mean.

        Examples
        --------
        >>> import robustgraph as rg
        >>> round(rg.Mixture.lognormal_uniform().laplacian_bias(0.9), 2)
        1.42
        """
        from scipy import stats

        return cls(stats.uniform(), stats.lognorm(math.sqrt(math.log(2))))

    @classmethod
    def gamma_point(cls) -> Mixture:
        """Exactly 0.51, or exponential above 1: the form of section 7.4, for `Symmetric`.

        Examples
        --------
        >>> import robustgraph as rg
        >>> rg.Symmetric(rg.Mixture.gamma_point()).distribution
        Mixture(low=0.51, high=expon())
        """
        from scipy import stats

        return cls(JUST_ABOVE_HALF, stats.expon())

    def noise(self, n: int, rngs: Sequence[np.random.Generator]) -> Floats:
        """For each node: what decides between the parts, its low weight, and its high one."""
        return np.stack([self._one_noise(n, rng) for rng in rngs])

    def _one_noise(self, n: int, rng: np.random.Generator) -> Floats:
        parts = (part.rvs(size=n, random_state=rng) for part in (self.low, self.high))
        return np.column_stack([rng.random(n), *parts])

    def transform(self, noise: Floats, sigma: float) -> Floats:
        chance_of_low, multiple = self._balance(sigma)
        choice, low, high = np.moveaxis(noise, -1, 0)
        return np.asarray(np.where(choice < chance_of_low, low, 1 + multiple * high))

    def stays_above(self, level: float, sigma: float) -> bool:
        return bool(self.low.cdf(level) == 0)

    def laplacian_bias(self, sigma: float) -> float:
        chance, multiple = self._balance(real_number("sigma", sigma))

        def moment(power: float) -> float:
            low = self.low.expect(lambda weight: weight**power)
            high = self.high.expect(lambda excess: (1 + multiple * excess) ** power)
            return float(chance * low + (1 - chance) * high)

        return moment(0.5) * moment(-0.5)

    def _balance(self, sigma: float) -> tuple[float, float]:
        """The chance p of a low weight, and the multiple of `high`.

        With ``c = (1 - E[low])^2``, ``v = Var[low]`` and ``r = Var[high] / E[high]^2``, the
        variance is ``p (c + v) + c (1 + r) p^2 / (1 - p)``: a quadratic in the odds of p. The
        paper's formula lacks the variance between the two parts.
        """
        low_mean, low_variance, high_mean, high_variance = self._moments
        drop = 1 - low_mean
        square = drop**2 * (1 + high_variance / high_mean**2)
        linear = drop**2 + low_variance - sigma**2
        root = math.sqrt(linear**2 + 4 * square * sigma**2)
        odds = (root - linear) / (2 * square) if linear < 0 else 2 * sigma**2 / (root + linear)
        return odds / (1 + odds), drop * odds / high_mean
