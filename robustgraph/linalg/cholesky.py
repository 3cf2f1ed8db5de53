"""Multifrontal Cholesky factorisation of ``L + shift``, and solves with a whole block."""

import math
from itertools import pairwise

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.interrupts import checkpoint
from robustgraph.linalg.blocks import Block
from robustgraph.linalg.fronts import Fronts
from robustgraph.linalg.jit import ONE, ZERO, kernel, unsigned
from robustgraph.linalg.lanes import LANES, load, pick, store, zeros
from robustgraph.linalg.product import Rows
from robustgraph.linalg.scratch import Scratch
from robustgraph.linalg.sizes import WORK_PER_CALL

RUN = unsigned(LANES)


def factorise(fronts: Fronts, matrix: Rows, shift: float, scratch: Scratch) -> Floats | None:
    """U with ``U.T @ U = 1 + shift - matrix``, or None if that is not positive definite.

    U is packed by rows, front by front, and holds the reciprocals of its diagonal.
    """
    factor = scratch.array("factor", (int(fronts.factor_starts[-1]),))
    stack = scratch.array("stack", (int(fronts.stack_starts[-1]),))
    workspace = scratch.array("front", ((fronts.widest + LANES) ** 2,))
    local = scratch.array("local", (len(matrix.starts) - 1,), np.uint32)
    pauses = fronts.work.searchsorted(np.arange(0, fronts.work[-1], WORK_PER_CALL))
    for span in pairwise([*pauses.tolist(), len(fronts.work)]):
        checkpoint()
        if not _factorise(fronts, span, matrix, 1 + shift, factor, stack, workspace, local):
            return None
    return factor


@kernel
def _factorise(
    fronts: Fronts,
    span: tuple[int, int],
    matrix: Rows,
    diagonal: float,
    factor: Floats,
    stack: Floats,
    workspace: Floats,
    local: Ints,
) -> bool:
    starts, nodes, pivots, child_starts, children, factor_starts, stack_starts, _, _ = fronts
    for number in range(span[0], span[1]):
        rows = nodes[starts[number] : starts[number + 1]]
        stride = -(-len(rows) // LANES) * LANES
        front = workspace[: len(rows) * stride].reshape(len(rows), stride)
        _assemble(front, rows, pivots[number], matrix, diagonal, local)
        for child in children[child_starts[number] : child_starts[number + 1]]:
            handed = nodes[starts[child] + pivots[child] : starts[child + 1]]
            _add_update(front, handed, local, stack, stack_starts[child])
        if not _eliminate(front, pivots[number]):
            return False
        _pack(front, ZERO, pivots[number], factor, factor_starts[number])
        _pack(front, pivots[number], unsigned(len(rows)), stack, stack_starts[number])
    return True


@kernel
def _assemble(
    front: Floats, rows: Ints, pivots: int, matrix: Rows, diagonal: float, local: Ints
) -> None:
    """Start the upper triangle with the matrix's own entries.

    `local` numbers the front's rows. It is stale for a node that an earlier front eliminated.
    """
    starts, columns, values = matrix
    for row in range(len(rows)):
        local[rows[row]] = row
        for run in range(row // LANES, front.shape[1] // LANES):
            store(front, row, run, zeros(front))
    for row in range(pivots):
        front[row, row] = diagonal
        for entry in range(starts[rows[row]], starts[rows[row] + ONE]):
            column = local[columns[entry]]
            if row <= column < len(rows) and rows[column] == columns[entry]:
                front[row, column] -= values[entry]


@kernel
def _add_update(front: Floats, handed: Ints, local: Ints, stack: Floats, start: int) -> None:
    count = unsigned(len(handed))
    for row in range(count):
        target = local[handed[row]]
        for column in range(row, count):
            front[target, local[handed[column]]] += stack[start]
            start += ONE


@kernel
def _eliminate(front: Floats, pivots: int) -> bool:
    """Turn the first rows into rows of U, and the others into the Schur complement."""
    runs = unsigned(front.shape[1]) // RUN
    for row in range(unsigned(len(front))):
        side, lane = row // RUN, row % RUN
        for run in range(side, runs):
            total = load(front, row, run)
            for earlier in range(min(row, pivots)):
                total -= pick(front, earlier, side, lane) * load(front, earlier, run)
            store(front, row, run, total)
        if row < pivots:
            if not front[row, row] > 0:
                return False
            reciprocal = 1 / math.sqrt(front[row, row])
            for run in range(side, runs):
                store(front, row, run, reciprocal * load(front, row, run))
            front[row, row] = reciprocal
    return True


@kernel
def _pack(front: Floats, first: int, last: int, packed: Floats, start: int) -> None:
    for row in range(first, last):
        for column in range(row, unsigned(len(front))):
            packed[start] = front[row, column]
            start += ONE


@kernel
def solve(fronts: Fronts, factor: Floats, block: Block, panel: int) -> None:
    """Multiply one panel by the inverse of ``U.T @ U``, in place."""
    starts, nodes, pivots = fronts.starts, fronts.nodes, fronts.pivots
    entry = ZERO
    for number in range(len(pivots)):
        end = starts[number + 1]
        for row in range(starts[number], starts[number] + pivots[number]):
            solved = factor[entry] * load(block, panel, nodes[row])
            store(block, panel, nodes[row], solved)
            entry += ONE
            for column in range(row + ONE, end):
                node = nodes[column]
                store(block, panel, node, load(block, panel, node) - factor[entry] * solved)
                entry += ONE
    for number in range(len(pivots) - 1, -1, -1):
        end = starts[number + 1]
        for back in range(pivots[number]):
            row = starts[number] + pivots[number] - ONE - back
            entry -= end - row
            total, other = load(block, panel, nodes[row]), zeros(block)
            for ahead in range(ONE, end - row):
                term = factor[entry + ahead] * load(block, panel, nodes[row + ahead])
                total, other = other, total - term  # Two sums in flight.
            store(block, panel, nodes[row], factor[entry] * (total + other))
