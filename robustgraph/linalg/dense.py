"""LAPACK on the whole matrix, for small graphs. It needs no compilation."""

import numpy as np
from scipy.linalg import lapack

from robustgraph.arrays import Floats
from robustgraph.linalg.problem import Problem, Topology

ABOVE_SPECTRUM = 3.0  # An undirected Laplacian has no eigenvalue above 2.
SUBSET_SHARE = 0.05  # For more of the spectrum than this, computing all of it is faster.


class DenseSolver:
    """The lowest eigenpairs outside the null space."""

    def __init__(self, topology: Topology) -> None:
        self._weights = topology.weights.toarray()

    def values(self, problem: Problem, count: int) -> Floats:
        """The `count` lowest eigenvalues."""
        matrix = self._laplacian(problem)
        return _eigh(matrix, problem.null_space.dimension, count, vectors=False)[0]

    def pairs(
        self, problem: Problem, count: int, *, wanted: int, exact: bool
    ) -> tuple[Floats, Floats]:
        """The `count` lowest eigenvalues and their vectors, all to full precision."""
        matrix = self._laplacian(problem)
        dimension, component, entries = problem.null_space
        if dimension:
            # Moved away, the null vectors cannot mix with the vector of a very weak link.
            together = component[:, None] == component
            matrix += together * np.outer(ABOVE_SPECTRUM * entries, entries)
        return _eigh(matrix, 0, count, vectors=True)

    def _laplacian(self, problem: Problem) -> Floats:
        scale = 1 / np.sqrt(problem.degrees)
        matrix: Floats = self._weights * scale
        matrix *= -scale[:, None]
        if problem.factors is not None:
            matrix *= problem.factors.tail[:, None] + problem.factors.head
        if not problem.null_space.dimension:
            matrix = (matrix + matrix.T) / 2
        matrix.ravel()[:: len(matrix) + 1] += 1
        return matrix


def _eigh(matrix: Floats, first: int, count: int, *, vectors: bool) -> tuple[Floats, Floats]:
    """`count` eigenvalues from number `first` on. Without `vectors`, the columns mean nothing."""
    if count < SUBSET_SHARE * len(matrix):
        values, columns, found, _, failed = lapack.dsyevr(
            matrix.T, compute_v=vectors, range="I", il=first + 1, iu=first + count
        )
        if found == count and not failed:  # It can lose eigenvalues that tie across its end.
            return values[:count], columns
    values, columns = np.linalg.eigh(matrix) if vectors else (np.linalg.eigvalsh(matrix), matrix)
    wanted = slice(first, first + count)
    return np.asarray(values[wanted]), np.asarray(columns[:, wanted])
