"""Node positions: those that the user gives, those stored on the graph, or a fresh layout."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.drawing.layout import automatic_layout, named_layout
from robustgraph.errors import RobustGraphError, one_of
from robustgraph.graphs import Adapter

# NetworkX and Graphviz say "pos"; NetworkX's GEXF reader says "viz", and its GML reader "graphics".
POINT_ATTRIBUTES = ("pos", "position", "coords", "coordinates", "viz", "graphics")
AXIS_ATTRIBUTES = (
    ("x", "y"),
    ("longitude", "latitude"),
    ("lon", "lat"),
    ("lng", "lat"),
    ("long", "lat"),
)
# The most nodes for each of igraph's layouts, which need nodes squared in time or memory.
LAYOUT_LIMITS = {
    "auto": math.inf,
    "circle": math.inf,
    "grid": math.inf,
    "random": math.inf,
    "drl": 100_000,
    "fr": 100_000,
    "fruchterman_reingold": 100_000,
    "lgl": 100_000,
    "graphopt": 10_000,
    "kk": 10_000,
    "kamada_kawai": 10_000,
    "mds": 5000,
}


def choose_positions(
    layout: Any, nodes: Sequence[Hashable], sources: Ints, targets: Ints
) -> Floats:
    """Positions from None, a layout's name, a dict of points, or points in node order."""
    if layout is not None and not isinstance(layout, str):
        return _given_positions(layout, nodes)
    name = "auto" if layout is None else one_of("layout", layout, LAYOUT_LIMITS)
    if len(nodes) > LAYOUT_LIMITS[name]:
        raise RobustGraphError(
            f"layout={layout!r} takes at most {LAYOUT_LIMITS[name]:,} nodes, and the graph has "
            f"{len(nodes):,}; use layout='auto'"
        )
    if name == "auto":
        return automatic_layout(len(nodes), sources, targets)
    return named_layout(name, len(nodes), sources, targets)


def stored_positions(adapter: Adapter) -> Floats | None:
    """The positions in the node attributes, if one spelling places every node, and not as one."""
    for points in _candidates(adapter):
        positions = _as_points(points)
        if np.isfinite(positions).all() and np.ptp(positions, axis=0).any():
            return positions
    return None


def _candidates(adapter: Adapter) -> Iterator[Iterable[Any]]:
    for wanted in POINT_ATTRIBUTES:
        for name in adapter.spellings("node", wanted):
            yield adapter.values("node", name)
    for axes in AXIS_ATTRIBUTES:
        spellings = [adapter.spellings("node", axis) for axis in axes]
        if all(spellings):
            yield zip(*(adapter.values("node", names[0]) for names in spellings), strict=True)


def _given_positions(layout: Any, nodes: Sequence[Hashable]) -> Floats:
    if isinstance(layout, Mapping):
        layout = map(layout.get, nodes)
    try:
        positions = _as_points(layout)
    except TypeError:
        raise RobustGraphError(
            "layout must be the name of a layout, a dict from node to (x, y), or an (x, y) for "
            f"each node, not {layout!r}"
        ) from None
    if len(positions) != len(nodes):
        raise RobustGraphError(
            f"layout has {len(positions)} positions, and the graph has {len(nodes)} nodes"
        )
    placed = np.isfinite(positions).all(axis=1)
    if not placed.all():
        raise RobustGraphError(
            f"layout has no finite (x, y) for node {nodes[int(np.argmin(placed))]!r}; "
            "place every node, or use layout='auto'"
        )
    return positions


def _as_points(points: Iterable[Any]) -> Floats:
    if isinstance(points, np.ndarray) and points.dtype.kind == "f" and points.shape[1:] == (2,):
        return points.astype(float)
    return np.fromiter(map(_as_point, points), (float, 2))


def _as_point(point: Any) -> tuple[float, float]:
    """A pair, a dict with x and y, or text such as Graphviz's "1,2!". Anything else is NaN."""
    try:
        if isinstance(point, Mapping):
            point = point.get("position", point)
            point = point["x"], point["y"]
        elif isinstance(point, str):
            point = point.strip('"()[]! ').replace(",", " ").split()
        x, y, *_ = point
        return float(x), float(y)
    except (TypeError, ValueError, LookupError, OverflowError):
        return math.nan, math.nan
