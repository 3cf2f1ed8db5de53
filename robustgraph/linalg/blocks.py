"""Dense arithmetic on a tall block of vectors.

A block has the shape (panels, rows, 16): its column c is ``block[c // 16, :, c % 16]``. One row
of a panel is then one vector register. Rows of zeros pad the block to a multiple of `TILE`.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from robustgraph.arrays import Floats
from robustgraph.linalg.jit import allocating_kernel, kernel
from robustgraph.linalg.lanes import LANES, load, pick, store, zeros
from robustgraph.linalg.problem import NullSpace

Block: TypeAlias = NDArray[np.floating[Any]]

TILE = 4  # Independent sums in flight, to hide the latency of a multiply-add.
SHORT_SUM = 32  # Rows added in the block's own precision before the sum moves to double.
CLEAR_PIVOT = 100  # Times the rounding error. One pass is enough if no pivot is smaller.
MOST_PASSES = 6  # Each pass of Cholesky QR gains three digits or more.


def block_shape(size: int, width: int) -> tuple[int, int, int]:
    """The shape of a block of `width` vectors."""
    return width // LANES, -(-size // TILE) * TILE, LANES


@allocating_kernel
def gram(left: Block, right: Block) -> Floats:
    """``left.T @ right`` in double precision."""
    panels, rows, _ = left.shape
    result = np.zeros((panels * LANES, panels * LANES))
    for top in range(0, rows, SHORT_SUM):
        for column in range(0, panels * LANES, TILE):
            side, lane = column // LANES, column % LANES
            for panel in range(panels):
                first = second = third = fourth = zeros(left)
                for row in range(top, min(top + SHORT_SUM, rows)):
                    lanes = load(right, panel, row)
                    first += pick(left, side, row, lane) * lanes
                    second += pick(left, side, row, lane + 1) * lanes
                    third += pick(left, side, row, lane + 2) * lanes
                    fourth += pick(left, side, row, lane + 3) * lanes
                store(result, column, panel, load(result, column, panel) + first)
                store(result, column + 1, panel, load(result, column + 1, panel) + second)
                store(result, column + 2, panel, load(result, column + 2, panel) + third)
                store(result, column + 3, panel, load(result, column + 3, panel) + fourth)
    return result


@allocating_kernel
def rotate(block: Block, matrix: Floats) -> None:
    """``block = block @ matrix``"""
    panels, rows, _ = block.shape
    rounded = np.empty(matrix.shape, block.dtype)
    tile = np.empty((TILE, panels * LANES), block.dtype)
    for column in range(len(matrix)):
        for panel in range(panels):
            store(rounded, column, panel, load(matrix, column, panel))
    for row in range(0, rows, TILE):
        for panel in range(panels):
            first = second = third = fourth = zeros(block)
            for side in range(panels):
                for lane in range(LANES):
                    lanes = load(rounded, side * LANES + lane, panel)
                    first += pick(block, side, row, lane) * lanes
                    second += pick(block, side, row + 1, lane) * lanes
                    third += pick(block, side, row + 2, lane) * lanes
                    fourth += pick(block, side, row + 3, lane) * lanes
            store(tile, 0, panel, first)
            store(tile, 1, panel, second)
            store(tile, 2, panel, third)
            store(tile, 3, panel, fourth)
        for panel in range(panels):
            for offset in range(TILE):
                store(block, panel, row + offset, load(tile, offset, panel))


@kernel
def combine(target: Block, target_weight: float, source: Block, source_weight: float) -> None:
    """``target = target_weight * target + source_weight * source``"""
    for panel in range(target.shape[0]):
        for row in range(target.shape[1]):
            kept = target_weight * load(target, panel, row)
            store(target, panel, row, kept + source_weight * load(source, panel, row))


@allocating_kernel
def align(block: Block, image: Block, rotation: Floats, values: Block, squares: Floats) -> None:
    """Rotate both, and write the squared column norms of ``image - block * values``.

    `values` and `squares` are single rows.
    """
    rotate(block, rotation)
    rotate(image, rotation)
    for panel in range(block.shape[0]):
        total = zeros(block)
        for row in range(block.shape[1]):
            residual = load(image, panel, row) - load(values, 0, panel) * load(block, panel, row)
            total += residual * residual
        store(squares, 0, panel, total)


@allocating_kernel
def deflate(block: Block, null_space: NullSpace) -> None:
    """Make every column orthogonal to `null_space`."""
    dimension, component, entries = null_space
    overlaps = np.zeros((dimension, block.shape[0] * LANES))
    for panel in range(block.shape[0]):
        for row in range(len(component)):
            overlap = entries[row] * load(block, panel, row)
            store(overlaps, component[row], panel, load(overlaps, component[row], panel) + overlap)
        for row in range(len(component)):
            along = entries[row] * load(overlaps, component[row], panel)
            store(block, panel, row, load(block, panel, row) - along)


@allocating_kernel
def whitening(products: Floats, rounding: float) -> tuple[Floats, float]:
    """The matrix that orthonormalises a block with the Gram matrix `products`, by Cholesky.

    Also returns the least relative pivot, which is small for a nearly dependent block. The
    diagonal is raised by `rounding`, so that a lost column returns as noise and not as NaN.
    """
    width = len(products)
    factor = np.zeros((width, width))
    inverse = np.zeros((width, width))
    least = 1.0
    for column in range(width):
        for row in range(column + 1):
            remainder = products[row, column]
            for earlier in range(row):
                remainder -= factor[row, earlier] * factor[column, earlier]
            if row < column:
                factor[column, row] = remainder / factor[row, row]
        pivot = abs(remainder) / products[column, column] + rounding
        factor[column, column] = math.sqrt(pivot * products[column, column])
        least = min(least, pivot)
        for row in range(column + 1):
            remainder = 1.0 if row == column else 0.0
            for earlier in range(row, column):
                remainder -= inverse[row, earlier] * factor[column, earlier]
            inverse[row, column] = remainder / factor[column, column]
    return inverse, least


@allocating_kernel
def orthonormalise(block: Block, null_space: NullSpace, rounding: float) -> None:
    """Make the columns nearly orthonormal, and orthogonal to `null_space`, by Cholesky QR."""
    for _ in range(MOST_PASSES):
        deflate(block, null_space)
        transform, least_pivot = whitening(gram(block, block), rounding)
        rotate(block, transform)
        if least_pivot > CLEAR_PIVOT * rounding:
            break
