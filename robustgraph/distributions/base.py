"""What a distribution of node weights provides."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError, real_number
from robustgraph.seeding import stream

# The sample that stands in for a formula. It gives the Laplacian bias to about three decimals.
TRIAL_SIZE = 2**17


class WeightDistribution(ABC):
    """Random node weights with mean 1 and standard deviation sigma. A subclass writes `sample`.

    Attributes
    ----------
    smooth
        Whether, for one seed, the weights move gradually with sigma. Only then may a breakdown
        search assume that a draw which is broken at one sigma is broken at a higher one.

    Examples
    --------
    >>> import numpy as np, robustgraph as rg
    >>> class Coin(rg.WeightDistribution):
    ...     def sample(self, n, sigma, rng):
    ...         return 1 + sigma * rng.choice([-1, 1], n)
    >>> Coin().stays_above(0.5, sigma=0.3), round(Coin().laplacian_bias(0.5), 2)
    (True, 1.08)
    """

    __slots__ = ()

    smooth: ClassVar[bool] = True

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    @abstractmethod
    def sample(self, n: int, sigma: float, rng: np.random.Generator) -> Floats:
        """`n` weights, none negative, drawn from `rng` alone."""

    def max_sigma(self, n: int) -> float:
        """The upper end of the range of sigma, for `n` nodes."""
        return math.inf

    def check(self, n: int, sigma: float) -> None:
        """Refuse a sigma outside the range."""
        if real_number("sigma", sigma) > self.max_sigma(n):
            raise RobustGraphError(
                f"sigma {sigma:g} is outside the range of {self!r}, which ends at "
                f"{self.max_sigma(n):.3g}; lower it, or use ShiftedLognormal(), which has no limit"
            )

    def stays_above(self, level: float, sigma: float) -> bool:
        """Whether every weight exceeds `level`. Without a formula, a large sample decides."""
        return bool(self._trial(sigma).min() > level)

    def laplacian_bias(self, sigma: float) -> float:
        """``E[sqrt w] E[1/sqrt w]``, by which `Asymmetric` inflates the Laplacian on edges.

        This is Proposition 1 of Wan & Meila. Without a formula, a large sample estimates it.
        """
        roots = np.sqrt(self._trial(sigma))
        return float(roots.mean() * (1 / roots).mean()) if roots.all() else math.inf

    def sample_paths(
        self, n: int, sigmas: Sequence[float], rngs: Sequence[np.random.Generator]
    ) -> Iterator[Floats]:
        """For each sigma, a new array with a row of `sample` for each generator, rewound."""
        states = [rng.bit_generator.state for rng in rngs]
        for sigma in sigmas:
            rows = np.ones((len(rngs), n))
            for row, rng, state in zip(rows, rngs, states, strict=True) if sigma else ():
                rng.bit_generator.state = state
                weights = self.sample(n, sigma, rng)
                if np.shape(weights) != (n,):
                    raise RobustGraphError(
                        f"{self!r} must sample {n} weights, not shape {np.shape(weights)}"
                    )
                row[:] = weights
            yield rows

    def _trial(self, sigma: float) -> Floats:
        return np.asarray(next(self.sample_paths(TRIAL_SIZE, [sigma], [stream(0)]))[0])


class SmoothDistribution(WeightDistribution):
    """A distribution whose randomness is free of sigma, and so is drawn once for all sigmas."""

    __slots__ = ()

    @abstractmethod
    def noise(self, n: int, rngs: Sequence[np.random.Generator]) -> Floats:
        """The random numbers behind `n` weights, with a row for each generator."""

    @abstractmethod
    def transform(self, noise: Floats, sigma: float) -> Floats:
        """A new array of the weights for `noise`, at a sigma above 0."""

    def sample(self, n: int, sigma: float, rng: np.random.Generator) -> Floats:
        """`n` weights with mean 1 and standard deviation `sigma`."""
        self.check(n, sigma)
        return np.asarray(next(self.sample_paths(n, [sigma], [np.random.default_rng(rng)]))[0])

    def sample_paths(
        self, n: int, sigmas: Sequence[float], rngs: Sequence[np.random.Generator]
    ) -> Iterator[Floats]:
        noise = self.noise(n, rngs)
        for sigma in sigmas:
            yield self.transform(noise, sigma) if sigma else np.ones((len(rngs), n))
