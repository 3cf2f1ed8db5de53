"""The definitions on dense matrices, with nothing of the package in them."""

import numpy as np


def weighted(matrix, weights, symmetric):
    return matrix * (np.add.outer(weights, weights) - 1 if symmetric else weights[:, None])


def spectrum(matrix):
    degrees = matrix.sum(axis=1)
    roots = np.sqrt(np.where(degrees > 0, degrees, 1))
    walk = (matrix + matrix.T) / 2 / np.outer(roots, roots)
    return np.linalg.eigvalsh(np.diag(np.sign(degrees)) - walk)


def eigenvalue(k):
    return lambda matrix: spectrum(matrix)[k - 1]


def eigengap(k):
    return lambda matrix: np.diff(spectrum(matrix))[k - 1]


def f_l(k):
    return lambda matrix: spectrum(matrix)[:k].sum()


def f_u(k):
    return lambda matrix: eigenvalue(k + 1)(matrix) - f_l(k)(matrix)


def wcut(labels):
    members = [np.asarray(labels) == label for label in set(labels)]
    return lambda matrix: sum(
        matrix[inside][:, ~inside].sum() / matrix[inside].sum()
        for inside in members
        if matrix[inside].any()
    )


def modularity(labels, directed):
    def value(matrix):
        matrix = matrix if directed else matrix + np.diag(np.diag(matrix))
        shares = matrix / matrix.sum()
        expected = np.outer(shares.sum(axis=1), shares.sum(axis=0))
        return (shares - expected)[np.equal.outer(labels, labels)].sum()

    return value


def slope(function, side, step=1e-5):
    """The derivative at 0 from the right (side 1) or the left (side -1), to second order."""
    step *= side
    return (-3 * function(0) + 4 * function(step) - function(2 * step)) / (2 * step)


def node_slopes(value, matrix, symmetric, side=1):
    return np.array(
        [
            slope(lambda t, unit=unit: value(weighted(matrix, 1 + t * unit, symmetric)), side)
            for unit in np.eye(len(matrix))
        ]
    )


def edge_slope(value, matrix, source, target, weight, directed, side=1):
    change = np.zeros_like(matrix)
    change[source, target] = weight
    if not directed:
        change[target, source] = weight
    return slope(lambda t: value(matrix + t * change), side)
