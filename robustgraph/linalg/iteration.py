"""Filtered subspace iteration: the lowest eigenpairs of a large sparse Laplacian."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.interrupts import checkpoint
from robustgraph.linalg.accuracy import allowed_error, residual_for_rival
from robustgraph.linalg.blocks import Block
from robustgraph.linalg.chebyshev import ChebyshevFilter
from robustgraph.linalg.fronts import Fronts
from robustgraph.linalg.inverse import InverseFilter, cost_in_products
from robustgraph.linalg.lanes import LANES
from robustgraph.linalg.layout import Operator
from robustgraph.linalg.problem import NotConverged
from robustgraph.linalg.sizes import MOST_DENSE, MOST_NUMBERS
from robustgraph.linalg.subspace import Guess, Ritz, Subspace

Goals: TypeAlias = Callable[[Floats, float, float], Floats]
Filter: TypeAlias = ChebyshevFilter | InverseFilter

LEAST_GUARDS = 6  # Columns beyond the wanted ones; the gap to the last of them sets the pace.
SINGLE_RESIDUAL = 3e-6  # What each precision can reach, relative to the spectral radius.
DOUBLE_RESIDUAL = 2e-14
SINGLE_VALUE_ERROR = 5e-7
SINGLE_RADIUS = 16.0  # Beyond this, single precision has nothing to offer.
STALLED_RESIDUAL = 1e-3  # Below this, rounding is blamed for a round that leaves over
STALL = 0.8  # this share of the residual.
NEAR_ZERO = 0.05  # The inverse separates only eigenvalues that are small beside the radius.
ORDERING_COST = 100  # In sparse products, about.
PATIENCE = 1500  # Products before the block is taken to end inside a cluster, and is widened.
WIDEST = 256
MOST_PRODUCTS = 60_000


def block_width(count: int) -> int:
    """Whole panels with room for `count` vectors and their guards."""
    return math.ceil((count + max(LEAST_GUARDS, count // 4)) / LANES) * LANES


class Solution(NamedTuple):
    """Ritz values of L outside its null space, their vectors, and a guess for similar graphs."""

    values: Floats
    subspace: Subspace
    guess: Guess


@attrs.frozen(eq=False)
class Iteration:
    """Filter a block, extract Ritz pairs, and repeat until `wanted` of them meet their goals.

    Attributes
    ----------
    goals
        The residuals to reach, as in `robustgraph.linalg.accuracy`.
    noise
        Gives a random block of any width.
    fronts
        Finds the shape of the Cholesky factor, which is None if it is too large.
    """

    operator: Operator
    wanted: int
    width: int
    goals: Goals
    noise: Callable[[int], Block]
    fronts: Callable[[], Fronts | None]

    def run(self, guess: Guess | None = None) -> Solution:
        """Solve, or raise. A `guess` only chooses the first filter; the vectors start random."""
        subspace, method = self._prepare(invert=guess is not None and guess.by_inverse)
        damped_from = math.inf if guess is None else method.start(subspace, guess)
        solution = self._converge(subspace, method, damped_from)
        if solution.guess.last >= damped_from:  # The guess may have damped a wanted vector.
            return self.run()
        return solution

    def _prepare(self, *, invert: bool) -> tuple[Subspace, Filter]:
        operator, noise = self.operator, self.noise(self.width)
        if invert and (fronts := self.fronts()):
            return Subspace(operator, noise, np.float64), InverseFilter(
                operator, fronts, lowest=0.0
            )
        precision = np.float32 if operator.radius < SINGLE_RADIUS else np.float64
        return Subspace(operator, noise, precision), ChebyshevFilter(operator)

    def _converge(self, subspace: Subspace, method: Filter, beyond: float) -> Solution:
        """The polynomial filter gives way to the inverse once that is cheaper.

        `beyond` is where the eigenvalues that the block leaves out are taken to begin, at most.
        """
        size, radius = self.operator.size, self.operator.radius
        can_widen = 2 * self.width <= min(WIDEST, size / 4, MOST_NUMBERS / size)
        worst = math.inf
        while method.products < (PATIENCE if can_widen or size <= MOST_DENSE else MOST_PRODUCTS):
            checkpoint()
            ritz = subspace.extract()
            if isinstance(method, ChebyshevFilter) and method.misjudged_floor(ritz):
                safe = attrs.evolve(self.operator, likely_floor=-radius)
                return attrs.evolve(self, operator=safe).run()
            values, residuals = 1 - ritz.values, ritz.residuals[: self.wanted]
            beyond = min(beyond, float(values[-1]))
            goals = np.maximum(self._goals(values, ritz, beyond), DOUBLE_RESIDUAL * radius)
            if (residuals <= goals).all() and self._resolves(subspace, values):
                last, by_inverse = float(values[self.wanted - 1]), isinstance(method, InverseFilter)
                return Solution(values, subspace, Guess(last, beyond, by_inverse))
            if isinstance(method, ChebyshevFilter) and (fronts := self._cheap(method, ritz, goals)):
                method = InverseFilter(self.operator, fronts, values[0])
                subspace.promote()
            elif subspace.single:
                goals = np.maximum(goals, SINGLE_RESIDUAL * radius)
                previous, worst = worst, residuals.max()
                if (residuals <= goals).all() or STALL * previous < worst < STALLED_RESIDUAL:
                    subspace.promote()
                    continue
            method.apply(subspace, ritz, goals)
        if can_widen:
            return attrs.evolve(self, width=2 * self.width).run()
        raise NotConverged(
            f"the eigensolver did not converge in {MOST_PRODUCTS:,} steps: too many eigenvalues "
            "nearly tie with the last one asked for, or in-degrees and out-degrees differ by many "
            "orders of magnitude; choose a smaller k or a lower strength, or pass directed=False"
        )

    def _goals(self, values: Floats, ritz: Ritz, beyond: float) -> Floats:
        """The last wanted vector goes on for as long as the next one might overtake it."""
        wanted = values[: self.wanted]
        goals = self.goals(wanted, beyond, self.width / self.operator.size)
        last, rival = ritz.residuals[self.wanted - 1 : self.wanted + 1]
        if rival > (enough := residual_for_rival(wanted, values[self.wanted], beyond)):
            goals[-1] = min(goals[-1], last * enough / rival)
        return goals

    def _resolves(self, subspace: Subspace, values: Floats) -> bool:
        """Whether the precision is enough for the error that the values are allowed."""
        error = allowed_error(values[: self.wanted])
        return not subspace.single or error >= SINGLE_VALUE_ERROR * self.operator.radius

    def _cheap(self, polynomial: ChebyshevFilter, ritz: Ritz, goals: Floats) -> Fronts | None:
        """The fronts, if factorising costs less than the polynomial has spent and will spend."""
        if max(ritz.values[0] - 1, 1 - ritz.values[self.wanted - 1]) > NEAR_ZERO:
            return None
        products = polynomial.products + polynomial.products_needed(ritz, goals)
        if products > ORDERING_COST and (fronts := self.fronts()):
            return fronts if cost_in_products(fronts, self.operator) < products else None
        return None
