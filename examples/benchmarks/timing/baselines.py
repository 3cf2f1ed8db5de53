"""What a careful user would write without robustgraph, and the best that tuning gets from it.

Each solver is built once for a graph, and then maps a draw's node weights to the k lowest
eigenvalues, with their vectors and the degrees on request.
"""

from functools import partial
from importlib.util import find_spec

import numpy as np
from scipy import linalg, sparse
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import LinearOperator, eigsh
from sklearn.cluster import KMeans, spectral_clustering

SHIFT = 1e-5
MOST_DENSE = 2000
MOST_FACTORISED = 5000  # Unless the graph is a mesh, larger factors take minutes.


def reweighted(matrix, weights, symmetric=True):
    factors = np.repeat(weights, np.diff(matrix.indptr))
    if symmetric:
        factors += weights[matrix.indices] - 1
    return sparse.csr_array((matrix.data * factors, matrix.indices, matrix.indptr), matrix.shape)


def normalised(matrix, directed=False):
    """``I - L``, and the degrees. It overwrites `matrix`."""
    degrees = matrix.sum(axis=1)
    scale = degrees**-0.5
    matrix.data *= np.repeat(scale, np.diff(matrix.indptr)) * scale[matrix.indices]
    return (matrix + matrix.T) / 2 if directed else matrix, degrees


def arpack(matrix, k, vectors, **options):
    found = eigsh(matrix, k, which="LA", return_eigenvectors=vectors, **options)
    return (1 - found[0].astype(float), found[1]) if vectors else (1 - found.astype(float), None)


def shift_invert(matrix, k, vectors, **options):
    laplacian = (sparse.eye_array(matrix.shape[0]) - matrix).tocsc()
    found = eigsh(laplacian, k, sigma=-SHIFT, return_eigenvectors=vectors, **options)
    return found if vectors else (found, None)


def lapack(matrix, k, vectors):
    found = linalg.eigh(-matrix.toarray(), subset_by_index=(0, k - 1), eigvals_only=not vectors)
    return (1 + found[0], found[1]) if vectors else (1 + found, None)


class Loop:
    """Rebuilds the matrix, and calls one SciPy routine with its default tolerance."""

    def __init__(self, routine, graph, k, symmetric=True):
        self.routine, self.matrix, self.k, self.symmetric = routine, graph.matrix, k, symmetric
        self.directed = graph.directed or not symmetric

    def pairs(self, weights, vectors=True):
        perturbed = reweighted(self.matrix, weights, self.symmetric)
        matrix, degrees = normalised(perturbed, self.directed)
        return *self.routine(matrix, self.k, vectors), degrees

    def __call__(self, weights):
        return np.sort(self.pairs(weights, vectors=False)[0])


class Tuned(Loop):
    """Reorders the nodes once, starts from the observed vectors, and loosens the tolerance."""

    def __init__(self, method, tolerance, graph, k, symmetric=True):
        super().__init__(getattr(self, method), graph, k, symmetric)
        self.order = reverse_cuthill_mckee(graph.matrix)
        self.matrix = graph.matrix[self.order][:, self.order]
        self.matrix.sort_indices()
        self.tolerance, self.factor = tolerance, None
        self.start = np.random.default_rng(0).standard_normal((graph.size, k))
        self.start = super().pairs(np.ones(graph.size))[1].astype(float)

    def pairs(self, weights, vectors=True):
        values, found, degrees = super().pairs(weights[self.order], vectors)
        if not vectors:
            return values, None, None
        back = np.argsort(self.order)
        return values, found[back], degrees[back]

    def double(self, matrix, k, vectors):
        start = self.start.sum(axis=1).astype(matrix.dtype)
        basis = min(len(start), max(32, 2 * k + 1))
        return arpack(matrix, k, vectors, v0=start, tol=self.tolerance, ncv=basis)

    def single(self, matrix, k, vectors):
        return self.double(matrix.astype(np.float32), k, vectors)

    def qdldl(self, matrix, k, vectors):
        import qdldl

        shifted = sparse.csc_matrix((1 + SHIFT) * sparse.eye_array(matrix.shape[0]) - matrix)
        if self.factor is None:
            self.factor = qdldl.Solver(shifted)
        else:
            self.factor.update(shifted)
        inverse = LinearOperator(matrix.shape, self.factor.solve, dtype=float)
        options = {"v0": self.start.sum(axis=1), "tol": self.tolerance, "ncv": 2 * k + 1}
        found = eigsh(
            matrix, k, sigma=-SHIFT, OPinv=inverse, return_eigenvectors=vectors, **options
        )
        return found if vectors else (found, None)

    def primme(self, matrix, k, vectors):
        import primme

        options = {"v0": self.start, "tol": self.tolerance, "method": "PRIMME_DEFAULT_MIN_MATVECS"}
        values, found = primme.eigsh(matrix, k, which="LA", **options)
        return 1 - values, found


def _factorises(graph, symmetric):
    return symmetric and not graph.directed and (graph.mesh or graph.size <= MOST_FACTORISED)


def _iterates(graph, symmetric):
    """Without a factorisation, a large mesh takes minutes."""
    return not (graph.mesh and symmetric and graph.size > MOST_FACTORISED)


def loops(graph, k, symmetric=True):
    """Builders of every user's loop that fits the graph, the most reliable first."""
    fitting = {
        "LAPACK": (lapack, graph.size <= MOST_DENSE),
        "eigsh, shift-invert": (shift_invert, _factorises(graph, symmetric)),
        "eigsh": (arpack, _iterates(graph, symmetric)),
    }
    return {
        name: partial(Loop, routine, graph, k, symmetric)
        for name, (routine, fits) in fitting.items()
        if fits
    }


def peers(graph, k, symmetric=True):
    """Builders of every tuned peer that fits the graph and is installed."""
    iterates = _iterates(graph, symmetric)
    fitting = {
        "ARPACK": ("double", 1e-4, iterates),
        "ARPACK, float32": ("single", 1e-4, iterates),
        "ARPACK, loose": ("double", 1e-3, iterates),
        "PRIMME": ("primme", 1e-4, iterates and find_spec("primme")),
        "qdldl": ("qdldl", 1e-3, _factorises(graph, symmetric) and find_spec("qdldl")),
    }
    builders = {
        name: partial(Tuned, method, tolerance, graph, k, symmetric)
        for name, (method, tolerance, fits) in fitting.items()
        if fits
    }
    if graph.size <= MOST_DENSE:
        builders["LAPACK"] = partial(Loop, lapack, graph, k, symmetric)
    return builders


def wcut(matrix, members, weights):
    """Under `Asymmetric`; `members` is the sparse indicator matrix of the communities."""
    flows = (members.T @ (reweighted(matrix, weights, symmetric=False) @ members)).toarray()
    return (1 - flows.diagonal() / flows.sum(axis=1)).sum()


def scikit_learn(solver, graph, k):
    def cluster(weights):
        matrix = reweighted(graph.matrix, weights)
        matrix.indices, matrix.indptr = matrix.indices.astype("i4"), matrix.indptr.astype("i4")
        return spectral_clustering(matrix, n_clusters=k, eigen_solver=solver, random_state=0)

    return cluster


def with_kmeans(build_solver, starts=10):
    solver = build_solver()

    def cluster(weights):
        _, vectors, degrees = solver.pairs(weights)
        points = vectors / np.sqrt(degrees)[:, None]
        return KMeans(solver.k, n_init=starts, random_state=0).fit_predict(points)

    return cluster


def clustering_loops(graph, k):
    solvers = ["arpack"] * _factorises(graph, True) + ["lobpcg"] * _iterates(graph, True)
    return {f"scikit-learn, {name}": partial(scikit_learn, name, graph, k) for name in solvers}


def misclassification(first, second):
    table = sparse.coo_array((np.ones(len(first)), (first, second))).toarray()
    return 1 - table[linear_sum_assignment(-table)].sum() / len(first)


def eigengap_influence(matrix, k, routine):
    """Equation 31 of Wan & Meila for the gap after eigenvalue k."""
    scaled, degrees = normalised(matrix.copy())
    values, vectors = routine(scaled, k + 1, vectors=True)
    pair = np.argsort(values)[-2:]
    squares = vectors[:, pair] ** 2
    return (matrix @ (squares / degrees[:, None]) - squares) @ ((1 - values[pair]) * [-1, 1])
