"""Labels that are given by node, put in the graph's order."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from robustgraph.arrays import Ints
from robustgraph.errors import RobustGraphError
from robustgraph.graphs import Adapter
from robustgraph.graphs.lookup import find_nodes, positions_among
from robustgraph.partitions.partition import cleaned


def placed(
    members: Sequence[Any], labels: Sequence[Any], adapter: Adapter, *, numbered: bool = False
) -> list[Any]:
    """The labels in node order, with None for a node that is not among `members`.

    Members may be ids, the library's aliases or, if `numbered`, positions. Whole numbers can be
    several of these at once, and then every reading must give the same communities.
    """
    nodes = adapter.nodes()
    aliases = [*adapter.aliases(), *([range(len(nodes))] if numbered else [])]
    readings = [positions_among(ids, members) for ids in (nodes, *aliases)]
    readings = [reading for reading in readings if (reading >= 0).all()]
    readings = readings or [find_nodes(nodes, members, "communities")]
    positions = np.arange(len(nodes))
    in_order = any(np.array_equal(reading, positions) for reading in readings)
    if in_order and list(members) != positions.tolist():
        return list(labels)  # Positions would not come in just the order that the names do.
    if aliases:  # Edge list readers name the nodes "0", "1", ..., in the order that they appear.
        as_text = positions_among(nodes, [str(member) for member in members])
        readings += [as_text] if (as_text >= 0).all() else []
    ordered = _in_order(readings[0], labels, nodes)
    for reading in readings[1:]:
        if not np.array_equal(reading, readings[0]) and not np.array_equal(
            cleaned(ordered, nodes).labels, cleaned(_in_order(reading, labels, nodes), nodes).labels
        ):
            raise RobustGraphError(
                "the numbers in communities could be the nodes' names or their positions, which "
                "differ in this graph; give a list of labels in the graph's own order, a node "
                "attribute, the VertexClustering itself, or a Series as to_list() or to_dict()"
            )
    return ordered


def _in_order(positions: Ints, labels: Sequence[Any], nodes: Sequence[Any]) -> list[Any]:
    counts = np.bincount(positions, minlength=len(nodes))
    if counts.max() > 1:
        raise RobustGraphError(
            f"communities lists node {nodes[int(counts.argmax())]!r} more than once; "
            "each node belongs to exactly one community"
        )
    return list(map(dict(zip(positions.tolist(), labels, strict=True)).get, range(len(nodes))))
