"""Filtered subspace iteration: the lowest eigenpairs of a large sparse Laplacian."""

import math
from collections.abc import Callable
from typing import TypeAlias

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError
from robustgraph.interrupts import checkpoint
from robustgraph.linalg.accuracy import value_error
from robustgraph.linalg.chebyshev import ChebyshevFilter
from robustgraph.linalg.lanes import LANES
from robustgraph.linalg.layout import Operator
from robustgraph.linalg.sizes import MOST_NUMBERS
from robustgraph.linalg.subspace import Subspace

Goals: TypeAlias = Callable[[Floats, float, float], Floats]

LEAST_GUARDS = 6  # Columns beyond the wanted ones; the gap to the last of them sets the pace.
SINGLE_RESIDUAL = 3e-6  # What each precision can reach, relative to the spectral radius.
DOUBLE_RESIDUAL = 2e-14
SINGLE_VALUE_ERROR = 5e-7
SINGLE_RADIUS = 16.0  # Beyond this, single precision has nothing to offer.
PATIENCE = 1500  # Products before the block is taken to end inside a cluster, and is widened.
WIDEST = 256
MOST_PRODUCTS = 60_000


def block_width(count: int) -> int:
    """Whole panels with room for `count` vectors and their guards."""
    return math.ceil((count + max(LEAST_GUARDS, count // 4)) / LANES) * LANES


def iterate(
    operator: Operator, wanted: int, width: int, goals_for: Goals
) -> tuple[Floats, Subspace]:
    """Ritz values of L outside its null space, of which `wanted` have met their goals."""
    radius = operator.radius
    subspace = Subspace(operator, width, np.float32 if radius < SINGLE_RADIUS else np.float64)
    polynomial = ChebyshevFilter(operator)
    can_widen = 2 * width <= min(WIDEST, operator.size / 4, MOST_NUMBERS / operator.size)
    beyond = worst = math.inf
    while polynomial.products < (PATIENCE if can_widen else MOST_PRODUCTS):
        checkpoint()
        ritz = subspace.extract()
        if polynomial.misjudged_floor(ritz):
            return iterate(attrs.evolve(operator, likely_floor=-radius), wanted, width, goals_for)
        values, residuals = 1 - ritz.values, ritz.residuals[:wanted]
        beyond = min(beyond, values[-1])
        goals = goals_for(values[:wanted], beyond, width / operator.size)
        reachable = np.maximum(
            goals, radius * (SINGLE_RESIDUAL if subspace.single else DOUBLE_RESIDUAL)
        )
        done = (residuals <= reachable).all()
        if subspace.single:
            error = value_error(max(-values[0], values[wanted - 1]))
            enough = (residuals <= goals).all() and error >= SINGLE_VALUE_ERROR * radius
            previous, worst = worst, residuals.max()
            stalled = 0.8 * previous < worst < 1e-3
            if (done or stalled) and not enough:
                subspace.promote()
                continue
        if done:
            return values, subspace
        polynomial.apply(subspace, ritz, reachable)
    if can_widen:
        return iterate(operator, wanted, 2 * width, goals_for)
    raise RobustGraphError(
        f"the eigensolver did not converge in {MOST_PRODUCTS:,} steps: too many eigenvalues lie "
        f"close to {values[wanted - 1]:.6g}; ask for fewer eigenvalues"
    )
