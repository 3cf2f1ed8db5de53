"""A polynomial in S that damps every eigenvalue below the wanted ones."""

import math

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.interrupts import checkpoint
from robustgraph.linalg.blocks import combine
from robustgraph.linalg.layout import Operator
from robustgraph.linalg.product import multiply, recur
from robustgraph.linalg.sizes import WORK_PER_CALL
from robustgraph.linalg.subspace import Guess, Ritz, Subspace

FIRST_DEGREE = 6  # Early Ritz values place the cut badly, so the degree starts low and doubles.
MOST_DEGREE = 1536
LEAD = 0.7  # How far the cut may run ahead of the last Ritz value, towards the wanted ones.
SAFE_GROWTH = 9.0  # The log of how far one vector may outgrow another in single precision.
NARROWEST = 1e-3  # Of the spectral radius. A narrower interval only adds rounding error.


class ChebyshevFilter:
    """Chooses, round by round, the interval to damp and the degree.

    Attributes
    ----------
    products
        How many sparse products it has spent.
    """

    def __init__(self, operator: Operator) -> None:
        self.products = 0
        self._radius = operator.radius
        self._floor = operator.likely_floor
        self._degree = FIRST_DEGREE
        self._least_degree = 1
        self._cut = -math.inf

    def misjudged_floor(self, ritz: Ritz) -> bool:
        """Whether eigenvalues below the guessed floor have grown into the block."""
        return bool(-self._radius < self._floor and ritz.values[-1] < self._floor)

    def start(self, subspace: Subspace, guess: Guess) -> float:
        """Filter a random block by a guess. Returns the eigenvalue of L where damping began."""
        self._degree *= 2
        floor, cut = self._clear_of(1 - guess.last, 1 - guess.beyond)
        multiply(subspace.rows, subspace.block, subspace.image, 1.0, 0.0, 0.0)
        self._filter(subspace, floor, cut, self._degree)
        return 1 - cut

    def apply(self, subspace: Subspace, ritz: Ritz, goals: Floats) -> None:
        """Move the Ritz vectors towards residuals of `goals`."""
        floor, cut = self._interval(ritz, len(goals))
        needed = max(self._least_degree, degree_needed(ritz, goals, floor, cut))
        self._filter(subspace, floor, cut, min(self._degree, needed))

    def _filter(self, subspace: Subspace, floor: float, cut: float, degree: int) -> None:
        """Apply the polynomial of the first kind, given the first product in `subspace.image`."""
        scale, shift = 4 / (cut - floor), -2 * (cut + floor) / (cut - floor)
        period = max(1, int(SAFE_GROWTH / math.acosh((scale * self._radius + shift) / 2)))
        combine(subspace.image, scale / 2, subspace.block, shift / 2)
        work = subspace.width * (len(subspace.rows.values) + subspace.block.size)
        stride = 2 * math.ceil(WORK_PER_CALL / work / 2)
        operands = subspace.rows, subspace.operator.null_space, subspace.block, subspace.image
        for first in range(1, degree, stride):
            checkpoint()
            steps = first, min(degree, first + stride)
            recur(*operands, (scale, shift), steps, period, subspace.rounding)
        if degree % 2:
            subspace.block, subspace.image = subspace.image, subspace.block
        self.products += degree
        self._cut = cut
        if degree == self._degree:
            self._degree = min(2 * degree, MOST_DEGREE)
        else:  # This round should finish. Within a cluster, such forecasts keep falling short.
            self._least_degree *= 2

    def products_needed(self, ritz: Ritz, goals: Floats) -> int:
        """A forecast of the products that would bring every residual down to its goal."""
        return degree_needed(ritz, goals, *self._interval(ritz, len(goals)))

    def _interval(self, ritz: Ritz, wanted: int) -> tuple[float, float]:
        """What to damp: about as far as the last Ritz value will rise."""
        lowest_wanted, cut = float(ritz.values[wanted - 1]), float(ritz.values[-1])
        if self.products:
            cut += min(float(ritz.residuals[-1]), LEAD * (lowest_wanted - cut))
        if cut < self._cut < lowest_wanted:
            cut = self._cut
        return self._clear_of(lowest_wanted, cut)

    def _clear_of(self, lowest_wanted: float, cut: float) -> tuple[float, float]:
        """An interval that ends below the last wanted value, even if the whole block ties."""
        cut = min(cut, lowest_wanted - (self._radius - self._floor) / self._degree**2)
        return min(self._floor, cut - NARROWEST * self._radius), cut


def degree_needed(ritz: Ritz, goals: Floats, floor: float, cut: float) -> int:
    """Each value grows as ``cosh(degree * rate)`` against the interval."""
    values, residuals = ritz.values[: len(goals)], ritz.residuals[: len(goals)]
    rates = np.arccosh((values - (cut + floor) / 2) * (2 / (cut - floor)))
    return 1 + int((np.arccosh(np.maximum(1.2 * residuals / goals, 1)) / rates).max())
