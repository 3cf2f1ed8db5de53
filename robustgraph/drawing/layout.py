"""A repeatable layout for a graph of any size, from igraph's force-directed layouts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints
from robustgraph.interrupts import shielded
from robustgraph.network import adjacency_from_edges
from robustgraph.seeding import seeded_globals

# Exact repulsion costs nodes squared a step, so larger components take igraph's grid.
MOST_EXACT_NODES = 1000
# The grid is as slow once a hub crowds its neighbours into one cell. Larger components contract.
MOST_GRID_NODES = 10_000
# Beyond this, a random sample of the edges pulls the nodes to the same places.
MOST_EDGES = 400_000
# Up to here, every named layout takes about a second at most.
MOST_QUICK_NODES = 300
MOST_STEPS, FEWEST_STEPS = 500, 20
# Pairs of nodes that all steps together may weigh: about ten seconds' worth.
PAIR_BUDGET = 10**10
# A step on the smallest component costs as much as this many pairs.
STEP_OVERHEAD = 100
# Pivot MDS needs no more than this many sources of distances (Brandes and Pich, 2006).
PIVOTS = 50
# Between components, in units in which a component of n nodes is sqrt(n) wide.
GAP = 0.8
# In the same units, the room that a node needs so that its disc covers no other.
ELBOW_ROOM, MOST_NUDGES = 0.35, 30
# Components then grow by this power of their size, or a crowd of pairs would dwarf the largest.
MAGNIFICATION = 0.15


def automatic_layout(size: int, sources: Ints, targets: Ints) -> Floats:
    """Lay out each component by Fruchterman-Reingold, and pack them in rows, largest first."""
    from scipy.sparse.csgraph import connected_components

    adjacency = _simple(size, sources, targets)
    _, component = connected_components(adjacency, directed=False)
    sizes = np.bincount(component)
    order = np.lexsort((component, -sizes[component]))
    sizes = np.sort(sizes)[::-1]
    pairs = np.minimum(sizes, MOST_EXACT_NODES) * np.minimum(sizes, MOST_GRID_NODES)
    steps = int(np.clip(PAIR_BUDGET // (pairs + STEP_OVERHEAD).sum(), FEWEST_STEPS, MOST_STEPS))

    rng = np.random.default_rng(0)
    drawn: dict[bytes, Floats] = {}  # Small components come in few shapes, many times over.
    pieces = []
    with seeded_globals(rng):
        for count, edges in _components(adjacency[order][:, order], sizes):
            if (shape := edges.tobytes()) not in drawn:
                piece = _normalised(_component_layout(count, edges, steps, rng))
                if 1 < count <= MOST_EXACT_NODES:
                    piece = _nudged(piece, edges)
                drawn[shape] = piece * count**MAGNIFICATION
            pieces.append(drawn[shape])
    positions = np.empty((size, 2))
    positions[order] = _packed(pieces)
    return positions


def named_layout(name: str, size: int, sources: Ints, targets: Ints) -> Floats:
    """The layout that igraph knows as `name`, with a fixed seed."""
    edges = _edge_list(_simple(size, sources, targets))
    return shielded(partial(_seeded_layout, name, size, edges), slow=size > MOST_QUICK_NODES)


def _seeded_layout(name: str, size: int, edges: Ints) -> Floats:
    with seeded_globals(np.random.default_rng(0)):
        return np.array(_igraph(size, edges).layout(name).coords)


def _simple(size: int, sources: Ints, targets: Ints) -> sparse.csr_array:
    return adjacency_from_edges(size, sources, targets, 1.0 * (sources != targets), directed=False)


def _edge_list(adjacency: sparse.csr_array) -> Ints:
    upper = sparse.triu(adjacency, format="coo")
    return np.column_stack([upper.row, upper.col])


def _igraph(size: int, edges: Ints) -> Any:
    import igraph as ig

    return ig.Graph(n=size, edges=edges.tolist())


def _components(blocks: sparse.csr_array, sizes: Ints) -> Iterator[tuple[int, Ints]]:
    """The size and the renumbered edges of each diagonal block."""
    edges = _edge_list(blocks)
    starts = np.cumsum(sizes) - sizes
    bounds = [*np.searchsorted(edges[:, 0], starts).tolist(), len(edges)]
    for block, (size, start) in enumerate(zip(sizes.tolist(), starts.tolist(), strict=True)):
        yield size, edges[bounds[block] : bounds[block + 1]] - start


def _component_layout(size: int, edges: Ints, steps: int, rng: np.random.Generator) -> Floats:
    if size > MOST_GRID_NODES:
        return _contracted_layout(_simple(size, *edges.T), steps, rng)
    if len(edges) > MOST_EDGES:
        edges = rng.choice(edges, MOST_EDGES, replace=False)
    graph = _igraph(size, edges)
    # Meshes and chains stay tangled from a random start, while small worlds spread out best.
    deep = graph.eccentricity(0) > 1.5 * np.log2(size) and graph.is_connected()
    layout = graph.layout_fruchterman_reingold(
        niter=steps,
        grid=size > MOST_EXACT_NODES,
        seed=_pivot_mds(graph, rng).tolist() if deep else None,
    )
    return np.array(layout.coords)


def _pivot_mds(graph: Any, rng: np.random.Generator) -> Floats:
    """Positions that roughly keep the distances from a few nodes, at igraph's own scale."""
    size = graph.vcount()
    squares = np.square(graph.distances(rng.permutation(size)[:PIVOTS].tolist()), dtype=float)
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    _, lengths, directions = np.linalg.svd(squares, full_matrices=False)
    axes = directions[:2].T * np.sqrt(lengths[:2])
    positions: Floats = axes * np.sqrt(size) / (4 * axes.std()) + rng.normal(size=axes.shape)
    return positions


def _contracted_layout(adjacency: sparse.csr_array, steps: int, rng: np.random.Generator) -> Floats:
    """Lay out groups of nearby nodes, then draw each node from its group to its neighbours."""
    group = _nearest_seed(adjacency, rng.permutation(adjacency.shape[0])[:MOST_GRID_NODES])
    between = _edge_list(_simple(MOST_GRID_NODES, *group[_edge_list(adjacency)].T))
    centres = _component_layout(MOST_GRID_NODES, between, steps, rng)
    spacing = centres.std(axis=0).mean() / np.sqrt(MOST_GRID_NODES)
    neighbours = adjacency @ centres[group] / adjacency.sum(axis=1)[:, None]
    scatter = spacing * np.sqrt(np.bincount(group))[group, None] * rng.normal(size=neighbours.shape)
    positions: Floats = (centres[group] + neighbours + scatter) / 2
    return positions


def _nearest_seed(adjacency: sparse.csr_array, seeds: Ints) -> Ints:
    """Search outwards one level at a time: Ctrl-C cannot stop SciPy's `dijkstra`."""
    group = np.full(adjacency.shape[0], -1)
    group[seeds] = np.arange(len(seeds))
    frontier = seeds
    while len(frontier):
        arcs = adjacency[frontier].tocoo()
        new = group[arcs.col] < 0
        reached, first = np.unique(arcs.col[new], return_index=True)
        group[reached] = group[frontier[arcs.row[new][first]]]
        frontier = reached
    return group


def _normalised(positions: Floats) -> Floats:
    """Lay a component on its long side, with an area that follows its size."""
    centred = positions - positions.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    turned: Floats = centred @ axes[:, ::-1]
    turned *= (np.sqrt(len(turned)) - 1) / (np.ptp(turned, axis=0).max() or 1)
    return turned


def _nudged(positions: Floats, edges: Ints) -> Floats:
    """Push apart nodes that crowd each other, as hubs with many shared neighbours do."""
    from scipy.spatial import KDTree

    # More room than an edge is long would crumple a ring or a chain.
    room = min(ELBOW_ROOM, np.median(np.linalg.norm(np.diff(positions[edges], axis=1), axis=2)))
    for _ in range(MOST_NUDGES):
        first, second = KDTree(positions).query_pairs(room, output_type="ndarray").T
        if not len(first):
            break
        offsets = positions[first] - positions[second]
        lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
        pushes = offsets * (room - lengths) / (2 * np.where(lengths, lengths, 1))
        np.add.at(positions, first, pushes)
        np.add.at(positions, second, -pushes)
    return positions


def _packed(pieces: list[Floats]) -> Floats:
    """Set components side by side in rows, from the top left."""
    positions = np.concatenate(pieces)
    sizes = np.array([len(piece) for piece in pieces])
    starts = np.cumsum(sizes) - sizes
    lows = np.minimum.reduceat(positions, starts)
    boxes = np.maximum.reduceat(positions, starts) - lows + GAP
    row_width = max(boxes[:, 0].max(), 1.2 * np.sqrt(boxes.prod(axis=1).sum()))
    if row_width < 1.5 * boxes[0, 0]:
        row_width = boxes[0, 0]  # A giant component keeps its row to itself.
    corners = []
    left = top = row_height = 0.0
    for width, height in boxes.tolist():
        if left and left + width > row_width:
            left, top, row_height = 0.0, top - row_height, 0.0
        corners.append((left, top - height))
        left, row_height = left + width, max(row_height, height)
    positions += np.repeat(corners - lows, sizes, axis=0)
    return positions
