"""A polynomial in the inverse of ``L + shift``, for graphs whose lowest eigenvalues are tiny.

Meshes, paths and trees would need thousands of sparse products, and they factorise cheaply.
"""

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.interrupts import checkpoint
from robustgraph.linalg import cholesky
from robustgraph.linalg.blocks import combine, deflate, orthonormalise
from robustgraph.linalg.chebyshev import degree_needed
from robustgraph.linalg.fronts import Fronts
from robustgraph.linalg.layout import Operator
from robustgraph.linalg.subspace import Guess, Ritz, Subspace

LEAST_SHIFT = 1e-12  # Safely above the rounding error of a singular Laplacian.
FIRST_DEGREE = 3
MOST_DEGREE = 8
HIGHEST_CUT = 0.97  # Of the last wanted value, for when the whole block ties.
HIGHEST_GUESS = 0.7  # The same for a guess, which a draw should seldom overturn.
PRODUCTS_PER_SOLVE = 10
USUAL_SOLVES = 5


def cost_in_products(fronts: Fronts, operator: Operator) -> float:
    """About how many sparse products take as long as solving by this filter."""
    product = len(operator.rows.values) + 8 * operator.size
    solve = 4 * int(fronts.factor_starts[-1]) + 40 * operator.size
    factorisation = fronts.work[-1] / 3 + 3 * solve
    return float(factorisation + USUAL_SOLVES * solve) / product


class InverseFilter:
    """Factorises once, with a shift that clears the lowest eigenvalue.

    Attributes
    ----------
    products
        The work spent, as sparse products.
    """

    def __init__(self, operator: Operator, fronts: Fronts, lowest: float) -> None:
        self.products = 0
        self._fronts = fronts
        # A slight imbalance between opposite arcs lowers the spectrum by about its square.
        imbalance = min(operator.radius - 1, 1.0)
        self._shift = max(LEAST_SHIFT, -1.5 * lowest, imbalance**2 / 16)
        while (
            factor := cholesky.factorise(fronts, operator.rows, self._shift, operator.scratch)
        ) is None:
            self._shift *= 4
        self._factor = factor

    def start(self, subspace: Subspace, guess: Guess) -> float:
        """Filter a random block by a guess. Returns the eigenvalue of L where damping began."""
        limit = max(guess.beyond + self._shift, (guess.last + self._shift) / HIGHEST_GUESS)
        self._multiply(subspace, _roots(FIRST_DEGREE) / limit)
        return limit - self._shift

    def apply(self, subspace: Subspace, ritz: Ritz, goals: Floats) -> None:
        """Move the Ritz vectors towards residuals of `goals`."""
        inverses = 1 / np.maximum(1 - ritz.values + self._shift, LEAST_SHIFT)
        cut = min(inverses[-1], HIGHEST_CUT * inverses[len(goals) - 1])
        needed = degree_needed(Ritz(inverses, ritz.residuals), goals, 0.0, cut)
        degree = min(needed, MOST_DEGREE if self.products else FIRST_DEGREE)
        self._multiply(subspace, _roots(degree) * cut)

    def _multiply(self, subspace: Subspace, roots: Floats) -> None:
        """Multiply the block by the inverse less each of `roots`."""
        block, before = subspace.block, subspace.image
        deflate(block, subspace.operator.null_space)
        for step, root in enumerate(roots):
            if step:  # One solve can favour a vector by 1 / LEAST_SHIFT; two would drown the rest.
                orthonormalise(block, subspace.operator.null_space, subspace.rounding)
            if root:
                before[:] = block
            for panel in range(len(block)):
                checkpoint()
                cholesky.solve(self._fronts, self._factor, block, panel)
            if root:
                combine(block, 1.0, before, -root)
        self.products += PRODUCTS_PER_SOLVE * len(roots)


def _roots(degree: int) -> Floats:
    """Chebyshev's in [0, 1], moved so that one is 0: that one removes the rough components."""
    nodes = np.cos(np.pi * (np.arange(degree) + 0.5) / degree)
    return np.asarray((nodes[0] - nodes) / (nodes[0] + 1))[::-1]
