"""The block solver, for large graphs. Importing this module imports Numba."""

from functools import cache, partial

from robustgraph.arrays import Floats
from robustgraph.linalg.accuracy import residuals_for_values, residuals_for_vectors
from robustgraph.linalg.fronts import analyse
from robustgraph.linalg.iteration import Goals, Iteration, Solution, block_width
from robustgraph.linalg.layout import Layout
from robustgraph.linalg.problem import Problem, Topology
from robustgraph.linalg.subspace import noise


class SparseSolver:
    """The lowest eigenpairs outside the null space."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._layout = layout = Layout(topology)
        self._noise = cache(partial(noise, topology.size))
        self._fronts = cache(partial(analyse, layout.starts, layout.columns))
        self._observed: dict[int, tuple[Floats, bool]] = {}

    def values(self, problem: Problem, count: int) -> Floats:
        """The `count` lowest eigenvalues."""
        if problem.factors is None:
            return self._observe(count)[0]
        return self._solve(problem, count, count, residuals_for_values).values[:count]

    def pairs(
        self, problem: Problem, count: int, *, wanted: int, exact: bool
    ) -> tuple[Floats, Floats]:
        """The `count` lowest eigenvalues and their vectors, of which `wanted` are converged.

        A vector that ties with a wanted one has been amplified as much, so it is converged too.
        """
        goals = residuals_for_vectors if exact else residuals_for_values
        solution = self._solve(problem, count, wanted, goals)
        return solution.values[:count], solution.subspace.columns(count)[self._layout.rank]

    def _solve(self, problem: Problem, count: int, wanted: int, goals: Goals) -> Solution:
        """An undirected draw starts with the filter that the observed graph ended with."""
        alike = problem.factors is not None and problem.null_space.dimension > 0
        invert = alike and self._observe(wanted)[1]
        operator = self._layout.operator(problem)
        iteration = Iteration(
            operator, wanted, block_width(count), goals, self._noise, self._fronts
        )
        return iteration.run(invert_at_once=invert)

    def _observe(self, count: int) -> tuple[Floats, bool]:
        if count not in self._observed:
            solution = self._solve(self._topology.problem(None), count, count, residuals_for_values)
            self._observed[count] = solution.values[:count], solution.by_inverse
        return self._observed[count]
