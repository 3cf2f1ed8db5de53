"""Node ids: checking those of a graph, and finding those that a user names."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from robustgraph.arrays import Ints
from robustgraph.errors import RobustGraphError, listed
from robustgraph.graphs.adapter import is_blank


def check_ids(nodes: Sequence[Hashable]) -> None:
    """Refuse the false nodes that a table's empty cells and padded names turn into."""
    if isinstance(nodes, range) or set(map(type, nodes)) == {int}:
        return
    padded = []
    for node in nodes:
        if isinstance(node, str):
            if node.strip(" ") not in (node, ""):
                padded.append(node)
        elif is_blank(node):
            raise RobustGraphError(
                f"the graph has a node {node!r}, which is what an empty cell of a table becomes; "
                "fill in or drop those rows, or rename the node"
            )
    present = set(nodes if padded else ())
    for node in padded:
        if node.strip(" ") in present:
            raise RobustGraphError(
                f"the nodes {node.strip(' ')!r} and {node!r} differ only in padding; strip the "
                "names if they are one node, as read_csv(skipinitialspace=True) does, or rename one"
            )


def positions_among(ids: Sequence[Any], wanted: Sequence[Any]) -> Ints:
    """The position in `ids` of each of `wanted`, or -1."""
    position = {node: index for index, node in enumerate(ids) if isinstance(node, Hashable)}
    found = (position.get(node, -1) if isinstance(node, Hashable) else -1 for node in wanted)
    return np.fromiter(found, np.int64, len(wanted))


def find_nodes(nodes: Sequence[Hashable], wanted: Sequence[Any], source: str) -> Ints:
    """The position in `nodes` of each id in `wanted`. `source` names the argument, for errors."""
    found = positions_among(nodes, wanted)
    if (found >= 0).all():
        return found
    unknown = wanted[int(found.argmin())]
    unknown = unknown.item() if isinstance(unknown, np.generic) else unknown
    hint = f"its node ids are {listed(nodes, most=4)}"
    for node in nodes:
        if str(node) == str(unknown):
            hint = f"it has {node!r}, so convert the ids to that type"
    raise RobustGraphError(f"{source} names the node {unknown!r}, which the graph lacks; {hint}")
