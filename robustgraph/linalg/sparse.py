"""The block solver, for large graphs. Importing this module imports Numba."""

from functools import cache, partial

from robustgraph.arrays import Floats
from robustgraph.linalg.accuracy import residuals_for_values, residuals_for_vectors
from robustgraph.linalg.fronts import analyse
from robustgraph.linalg.iteration import Goals, Iteration, Solution, block_width
from robustgraph.linalg.layout import Layout
from robustgraph.linalg.problem import Problem, Topology
from robustgraph.linalg.scratch import Scratch
from robustgraph.linalg.subspace import Guess, noise


class SparseSolver:
    """The lowest eigenpairs outside the null space."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._layout = layout = Layout(topology)
        self._noise = cache(partial(noise, topology.size))
        self._fronts = cache(partial(analyse, layout.starts, layout.columns))
        self._observed: dict[int, tuple[Floats, Guess]] = {}
        self._scratch = Scratch()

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
        """A draw reuses memory, and starts from what the observed graph's spectrum suggests."""
        guess, scratch = None, Scratch()
        if problem.factors is not None:
            guess, scratch = self._observe(wanted)[1], self._scratch
            if guess.by_inverse and not problem.null_space.dimension:
                guess = None  # Negative eigenvalues will take the place of the tiny ones.
        operator = self._layout.operator(problem, scratch)
        width = block_width(count)
        return Iteration(operator, wanted, width, goals, self._noise, self._fronts).run(guess)

    def _observe(self, count: int) -> tuple[Floats, Guess]:
        if count not in self._observed:
            problem = self._topology.problem(None)
            values, _, guess = self._solve(problem, count, count, residuals_for_values)
            self._observed[count] = values[:count], guess
        return self._observed[count]
