"""The sparse product with a block, its Chebyshev recurrence, and the values that it uses."""

from typing import NamedTuple

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.blocks import Block, deflate, gram, rotate, whitening
from robustgraph.linalg.jit import kernel
from robustgraph.linalg.lanes import load, store, zeros
from robustgraph.linalg.problem import NullSpace


class Rows(NamedTuple):
    """A CSR matrix. Unsigned positions spare Numba its test for negative indices."""

    starts: Ints
    columns: Ints
    values: Block


@kernel
def multiply(
    matrix: Rows, source: Block, target: Block, scale: float, shift: float, keep: float
) -> None:
    """``target = (scale * matrix + shift) @ source + keep * target``

    Each row is summed in the precision of the matrix.
    """
    starts, columns, values = matrix
    one = np.uint64(1)
    for panel in range(source.shape[0]):
        for row in range(len(starts) - 1):
            even = odd = zeros(values)
            entry, end = starts[row], starts[row + 1]
            while entry + one < end:
                even += values[entry] * load(source, panel, columns[entry])
                entry += one
                odd += values[entry] * load(source, panel, columns[entry])
                entry += one
            if entry < end:
                even += values[entry] * load(source, panel, columns[entry])
            rest = shift * load(source, panel, row) + keep * load(target, panel, row)
            store(target, panel, row, scale * (even + odd) + rest)


@kernel
def recur(
    matrix: Rows,
    null_space: NullSpace,
    previous: Block,
    current: Block,
    line: tuple[float, float],
    steps: tuple[int, int],
    period: int,
    rounding: float,
) -> tuple[Block, Block]:
    """Advance ``next = (scale * matrix + shift) @ current - previous``, with `line` as both.

    Every `period` steps both terms are multiplied by the matrix that orthonormalises the current
    one. The leading vectors then cannot swamp the rest, and the recurrence need not restart.
    """
    scale, shift = line
    for step in range(steps[0], steps[1]):
        if step % period == 0:
            deflate(previous, null_space)
            deflate(current, null_space)
            transform, _ = whitening(gram(current, current), rounding)
            rotate(previous, transform)
            rotate(current, transform)
        multiply(matrix, current, previous, scale, shift, -1.0)
        previous, current = current, previous
    return previous, current


@kernel
def normalise(
    outgoing: Rows, incoming: Floats, tail: Floats, head: Floats, scale: Floats, values: Floats
) -> Floats:
    """Fill `values` with the reweighted, symmetrised and scaled weights.

    Returns the squared norm of each row.
    """
    starts, columns, weights = outgoing
    norms = np.empty(len(scale))
    for row in range(len(starts) - 1):
        row_tail, row_head, row_scale = tail[row], head[row], scale[row] / 2
        squares = 0.0
        for entry in range(starts[row], starts[row + 1]):
            column = columns[entry]
            forward = weights[entry] * (row_tail + head[column])
            backward = incoming[entry] * (tail[column] + row_head)
            values[entry] = value = (forward + backward) * (row_scale * scale[column])
            squares += value * value
        norms[row] = squares
    return norms
