"""The block solver, for large graphs. Importing this module imports Numba."""

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.accuracy import residuals_for_values, residuals_for_vectors
from robustgraph.linalg.iteration import block_width, iterate
from robustgraph.linalg.layout import Layout
from robustgraph.linalg.problem import Problem
from robustgraph.network import Network


class SparseSolver:
    """The lowest eigenpairs outside the null space."""

    def __init__(self, network: Network, component: Ints) -> None:
        self._layout = Layout(network, component)

    def values(self, problem: Problem, count: int) -> Floats:
        """The `count` lowest eigenvalues."""
        operator = self._layout.operator(problem)
        return iterate(operator, count, block_width(count), residuals_for_values)[0][:count]

    def pairs(
        self, problem: Problem, count: int, *, wanted: int, exact: bool
    ) -> tuple[Floats, Floats]:
        """The `count` lowest eigenvalues and their vectors, of which `wanted` are converged.

        A vector that ties with a wanted one has been amplified as much, so it is converged too.
        """
        operator = self._layout.operator(problem)
        goals = residuals_for_vectors if exact else residuals_for_values
        values, subspace = iterate(operator, wanted, block_width(count), goals)
        return values[:count], subspace.columns(count)[self._layout.rank]
