"""A block of vectors, and the best eigenpairs in its span."""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from robustgraph.arrays import Floats
from robustgraph.linalg import blocks
from robustgraph.linalg.blocks import Block
from robustgraph.linalg.lanes import LANES
from robustgraph.linalg.layout import Operator
from robustgraph.linalg.problem import NotConverged
from robustgraph.linalg.product import project


class Ritz(NamedTuple):
    """Descending estimates of the eigenvalues of S, and the norms of their residuals."""

    values: Floats
    residuals: Floats


class Guess(NamedTuple):
    """Eigenvalues of L on a similar graph: the last wanted one, and the last in the block."""

    last: float
    beyond: float
    by_inverse: bool


class Subspace:
    """Vectors that start as `noise`: a warm start misses modes that a perturbation creates.

    Attributes
    ----------
    block
        The vectors. After `extract` they are the Ritz vectors, in order.
    image
        After `extract`, ``S @ block``. Filters use it as scratch space.
    rows
        S in the precision of the block.
    """

    def __init__(self, operator: Operator, start: Block, precision: type[np.floating]) -> None:
        self.operator = operator
        self.width = len(start) * LANES
        self._adopt(start, precision)

    @property
    def single(self) -> bool:
        """Whether the block is in single precision."""
        return self.block.itemsize == 4

    def promote(self) -> None:
        """Go on in double precision. `image` is lost."""
        if self.single:
            self._adopt(self.block, np.float64)

    def _adopt(self, vectors: Block, precision: type[np.floating]) -> None:
        rows, scratch = self.operator.rows, self.operator.scratch
        self.block = scratch.array("block", vectors.shape, precision)
        self.image = scratch.array("image", vectors.shape, precision)
        self.block[:], self.image[:] = vectors, 0
        self.rows = rows
        if self.single:
            self.rows = rows._replace(values=scratch.array("values", rows.values.shape, precision))
            self.rows.values[:] = rows.values
        self.rounding = 4 * math.sqrt(self.width) * float(np.finfo(precision).eps)

    def extract(self) -> Ritz:
        """The Rayleigh-Ritz step."""
        block, image = self.block, self.image
        small = np.empty((2, self.width, self.width))
        project(self.rows, self.operator.null_space, block, image, self.rounding, small)
        negated, vectors, failed = lapack.dsygv(-small[0], small[1])
        if failed or not math.isfinite(negated.sum()):
            raise NotConverged(
                "the eigensolver broke down: in-degrees and out-degrees differ by too many "
                "orders of magnitude; lower the strength, use Symmetric, or pass directed=False"
            )
        values, squares = -negated, np.empty((1, self.width))
        blocks.align(block, image, vectors.copy("C"), values.astype(block.dtype)[None], squares)
        return Ritz(values, np.sqrt(squares[0]))

    def columns(self, count: int) -> Floats:
        """The first `count` vectors, as the columns of a matrix."""
        matrix = np.empty((self.operator.size, count))
        for first, panel in zip(range(0, count, LANES), self.block, strict=False):
            matrix[:, first : first + LANES] = panel[: len(matrix), : count - first]
        return matrix


def noise(size: int, width: int) -> Block:
    """A random block, the same on every call so that results repeat."""
    block = np.random.default_rng(0).random(blocks.block_shape(size, width), np.float32)
    block -= 0.5
    block[:, size:] = 0
    return block
