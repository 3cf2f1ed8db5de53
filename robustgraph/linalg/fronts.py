"""The shape of a Cholesky factor: a tree of dense fronts, found once for each topology."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.jit import kernel
from robustgraph.linalg.ordering import MERGED, NONE, Elimination, eliminate


class Fronts(NamedTuple):
    """Fronts in postorder. Each eliminates its first rows and hands the rest to its parent.

    Attributes
    ----------
    starts, nodes
        ``nodes[starts[f]:starts[f + 1]]`` are the rows of front f, in elimination order.
    pivots
        How many rows each front eliminates.
    child_starts, children
        Each front's children, listed in the same way.
    factor_starts
        Where each front's rows begin in the factor; the last entry is its length.
    stack_starts
        Where each front leaves what it hands on; the last entry is the height of the stack.
    work
        The multiply-adds of all fronts up to and including each.
    widest
        The most rows in a front.
    """

    starts: Ints
    nodes: Ints
    pivots: Ints
    child_starts: Ints
    children: Ints
    factor_starts: Ints
    stack_starts: Ints
    work: Floats
    widest: int


def analyse(starts: Ints, columns: Ints) -> Fronts | None:
    """The fronts of a symmetric pattern, or None if its factor would be too large."""
    elimination = eliminate(starts, columns)
    if elimination is None:
        return None
    nodes, pivots, _ = elimination
    position = _positions(elimination)
    postorder = pivots[np.argsort(position[pivots])]
    rows = _rows(elimination, position)
    number = np.empty(len(nodes) + 1, np.intp)
    number[postorder], number[NONE] = np.arange(len(postorder)), len(postorder)
    parents = number[nodes["parent"][postorder]]
    eliminated, handed = (nodes[field][postorder].astype(np.intp) for field in ("weight", "degree"))
    pushed = _triangle(handed)
    popped = np.bincount(parents, pushed)[:-1].astype(np.intp)
    heights = np.cumsum(pushed - popped)
    return Fronts(
        starts=rows.indptr.astype(np.uint64),
        nodes=np.argsort(position).astype(np.uint32)[rows.indices],
        pivots=eliminated.astype(np.uint64),
        child_starts=_starts(np.bincount(parents)),
        children=np.argsort(parents, kind="stable"),
        factor_starts=_starts(_triangle(eliminated + handed) - pushed),
        stack_starts=np.append(heights - pushed, heights.max()).astype(np.uint64),
        work=np.cumsum((eliminated + handed) ** 3 - handed**3) / 6,
        widest=int((eliminated + handed).max()),
    )


def _triangle(sides: Ints) -> Ints:
    return sides * (sides + 1) // 2


def _starts(lengths: Ints) -> Ints:
    return np.append(0, np.cumsum(lengths)).astype(np.uint64)


def _positions(elimination: Elimination) -> Ints:
    """Each node's place in a postorder. Merged nodes follow the one that they merged into."""
    nodes, pivots, _ = elimination
    position, below, free = np.zeros((3, len(nodes) + 1), np.intp)
    _place_pivots(pivots, nodes["parent"], nodes["weight"], position, below, free)
    merged = nodes["state"] == MERGED
    anchor = np.where(merged, nodes["parent"], np.arange(len(nodes)))
    offset = nodes["offset"].copy()
    while merged[anchor].any():
        offset += offset[anchor]
        anchor = anchor[anchor]
    return np.asarray(position[anchor] + offset)


@kernel
def _place_pivots(
    pivots: Ints, parents: Ints, weights: Ints, position: Ints, below: Ints, free: Ints
) -> None:
    """Give each subtree a run of places, with its root last. The spare last slot is `NONE`'s."""
    for pivot in pivots:
        below[parents[pivot]] += below[pivot] + weights[pivot]
    for pivot in pivots[::-1]:
        free[pivot] = free[parents[pivot]]
        position[pivot] = free[pivot] + below[pivot]
        free[parents[pivot]] = position[pivot] + weights[pivot]


def _rows(elimination: Elimination, position: Ints) -> sparse.csr_array:
    """The positions in each front. A pivot or a member stands for a run of them."""
    nodes, pivots, members = elimination
    heads = nodes["start"][pivots]
    firsts = position[np.insert(members[:, 0], heads, pivots)]
    lengths = np.insert(members[:, 1], heads, nodes["weight"][pivots])
    ends = np.cumsum(lengths)
    places = np.arange(ends[-1]) + np.repeat(firsts - ends + lengths, lengths)
    starts = np.append(0, np.cumsum(nodes["weight"][pivots] + nodes["degree"][pivots]))
    rows = sparse.csr_array((np.ones(len(places), bool), places, starts))
    rows = rows[np.argsort(position[pivots])]
    rows.sort_indices()
    return rows
