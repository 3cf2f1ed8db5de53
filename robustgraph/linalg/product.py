"""The sparse product with a block, its Chebyshev recurrence, and the values that it uses."""

from typing import NamedTuple

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.blocks import Block, deflate, gram, orthonormalise, rotate, whitening
from robustgraph.linalg.jit import kernel
from robustgraph.linalg.lanes import load, store, zeros
from robustgraph.linalg.problem import NullSpace

SOUND_PIVOT = 0.1  # A block with a smaller relative pivot gives false Ritz values.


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
) -> None:
    """Advance ``next = (scale * matrix + shift) @ current - previous``, with `line` as both.

    Every `period` steps both terms are multiplied by the matrix that orthonormalises the current
    one. The leading vectors then cannot swamp the rest, and the recurrence need not restart.
    The two blocks swap roles at every step.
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


@kernel
def project(
    matrix: Rows, null_space: NullSpace, block: Block, image: Block, rounding: float, small: Floats
) -> None:
    """Write ``matrix @ block`` to `image`, and ``block.T`` times both of them to `small`."""
    deflate(block, null_space)
    products = gram(block, block)
    if whitening(products, rounding)[1] < SOUND_PIVOT:
        orthonormalise(block, null_space, rounding)
        products = gram(block, block)
    multiply(matrix, block, image, 1.0, 0.0, 0.0)
    projected = gram(block, image)
    for row in range(len(products)):
        for panel in range(len(block)):
            store(small[0], row, panel, load(projected, row, panel))
            store(small[1], row, panel, load(products, row, panel))


@kernel
def normalise(
    outgoing: Rows,
    incoming: Floats,
    tail: Floats,
    head: Floats,
    scale: Floats,
    values: Floats,
    norms: Floats,
) -> None:
    """Fill `values` with the reweighted, symmetrised and scaled weights.

    `norms` receives the squared norm of each row.
    """
    starts, columns, weights = outgoing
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
