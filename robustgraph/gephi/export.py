"""From a user's graph to a GEXF file."""

import os
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.drawing import choose_positions, stored_positions
from robustgraph.errors import RobustGraphError
from robustgraph.gephi.appearance import choose_appearance
from robustgraph.gephi.atomic import replacing
from robustgraph.gephi.elements import EdgeTable, NodeTable, declarations, opening
from robustgraph.graphs import Adapter, read_weights

# The distance between evenly spread nodes in a layout of ours, in Gephi's units.
SPACING = 60.0
# Radii as shares of that distance. The largest nodes of a large graph must still stand out.
SMALLEST_RADIUS, LARGEST_RADIUS = 0.08, 0.22
LARGEST_RADIUS_OF_WIDTH = 0.015


def write_gexf(
    adapter: Adapter,
    path: str | os.PathLike[str],
    *,
    color_by: Hashable | None = None,
    size_by: Hashable | None = None,
    layout: Any = None,
    weight: Hashable | None = "weight",
) -> Path:
    """Write the graph, laid out, coloured and sized by its results, and return the path.

    Parameters
    ----------
    adapter
        The graph.
    path
        The GEXF file. An existing one is replaced only once the new one is whole.
    color_by, size_by
        A node attribute, or "community", "influence", "confidence" or "doubt". By default
        communities, else influence, give the colours; influence, else doubt, gives the sizes.
    layout
        "auto", an igraph layout's name, a node attribute with positions, a dict from node to
        (x, y), or an (x, y) for each node. None takes the graph's own positions, if it has any.
    weight
        The edge attribute with the weights, or None for none.

    Examples
    --------
    >>> import pathlib, tempfile, networkx as nx, robustgraph as rg
    >>> adapter = rg.observe(nx.karate_club_graph()).adapter
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = write_gexf(adapter, pathlib.Path(folder, "karate.gexf"), color_by="club")
    ...     sorted(nx.read_gexf(path).nodes["0"]["viz"])
    ['color', 'position', 'size']
    """
    if not isinstance(path, str | os.PathLike):
        raise RobustGraphError(f"path must be a file name such as 'graph.gexf', not {path!r}")
    if Path(path).suffix.lower() in (".gz", ".bz2", ".zip"):
        raise RobustGraphError(f"{str(path)!r} would not be compressed; end the name with .gexf")
    if not adapter.nodes():
        raise RobustGraphError("the graph is empty; add nodes before exporting it")
    appearance = choose_appearance(adapter, color_by, size_by)
    nodes, edges = NodeTable(adapter), EdgeTable(adapter, read_weights(adapter, weight))
    rescaling = ["Edge weight: share of the largest"] if edges.rescaled else []
    path = Path(path).expanduser()
    with replacing(path) as stream:
        positions = _positions(adapter, layout)
        radii = _radii(appearance.node_sizes, positions)
        stream.write(opening(adapter, appearance.legend + rescaling))
        stream.write(declarations("node", nodes.columns) + declarations("edge", edges.columns))
        stream.writelines(nodes.elements(positions, radii, appearance.node_colors))
        stream.writelines(edges.elements(nodes.ids, appearance.edge_colors))
        stream.write("</graph>\n</gexf>\n")
    return path


def _positions(adapter: Adapter, layout: Any) -> Floats:
    """The user's positions as they are, or a layout centred and stretched to Gephi's units."""
    if layout is None and (stored := stored_positions(adapter)) is not None:
        return stored
    if isinstance(layout, str) and (names := adapter.spellings("node", layout)):
        layout = adapter.values("node", names[0])
    positions = choose_positions(layout, adapter.nodes(), *adapter.edges())
    if layout is None or isinstance(layout, str):
        stretch = SPACING / _spacing(positions)
        positions = np.round((positions - positions.mean(axis=0)) * stretch, 2)
    return positions


def _spacing(positions: Floats) -> float:
    return float(np.ptp(positions, axis=0).max() / np.sqrt(len(positions))) or SPACING


def _radii(sizes: Floats, positions: Floats) -> Floats:
    largest = max(LARGEST_RADIUS, LARGEST_RADIUS_OF_WIDTH * len(positions) ** 0.5)
    radii: Floats = _spacing(positions) * (SMALLEST_RADIUS + (largest - SMALLEST_RADIUS) * sizes)
    return radii
