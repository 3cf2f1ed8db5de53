"""The sparse product with a block, its Chebyshev recurrence, and the values that it uses."""

from typing import Any, NamedTuple

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg.blocks import MOST_PASSES, Block, deflate, gram, rotate, whitening
from robustgraph.linalg.jit import FOUR, ONE, THREE, TWO, allocating_kernel, kernel, unsigned
from robustgraph.linalg.lanes import load, rounded, store, zeros
from robustgraph.linalg.problem import NullSpace

SHORT_ROW = unsigned(128)  # Longer rows are summed in parts, or a hub's rounding would add up.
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
    """``target = (scale * matrix + shift) @ source + keep * target``"""
    starts, columns, values = matrix
    for panel in range(source.shape[0]):
        for row in range(len(starts) - 1):
            start, end = starts[row], starts[row + 1]
            total = _sum(columns, values, source, panel, start, min(end, start + SHORT_ROW))
            if end - start > SHORT_ROW:
                wide = rounded(total, np.float64)
                for part in range(start + SHORT_ROW, end, SHORT_ROW):
                    wide += _sum(columns, values, source, panel, part, min(end, part + SHORT_ROW))
                total = rounded(wide, source.dtype)
            rest = shift * load(source, panel, row) + keep * load(target, panel, row)
            store(target, panel, row, scale * total + rest)


@kernel
def _sum(columns: Ints, values: Block, source: Block, panel: int, entry: int, end: int) -> Any:
    first = second = third = fourth = zeros(source)
    while entry + THREE < end:
        first += values[entry] * load(source, panel, columns[entry])
        second += values[entry + ONE] * load(source, panel, columns[entry + ONE])
        third += values[entry + TWO] * load(source, panel, columns[entry + TWO])
        fourth += values[entry + THREE] * load(source, panel, columns[entry + THREE])
        entry += FOUR
    for rest in range(entry, end):
        first += values[rest] * load(source, panel, columns[rest])
    return (first + second) + (third + fourth)


@allocating_kernel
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


@allocating_kernel
def project(
    matrix: Rows, null_space: NullSpace, block: Block, image: Block, rounding: float, small: Floats
) -> None:
    """Write ``matrix @ block`` to `image`, and ``block.T`` times both of them to `small`."""
    for _ in range(MOST_PASSES):
        deflate(block, null_space)
        products = gram(block, block)
        transform, least_pivot = whitening(products, rounding)
        if least_pivot > SOUND_PIVOT:
            break
        rotate(block, transform)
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
