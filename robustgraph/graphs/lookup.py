"""Node ids: checking those of a graph, and finding those that a user names."""

from collections.abc import Hashable, Sequence
from numbers import Integral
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


def find_nodes(
    nodes: Sequence[Hashable], wanted: Sequence[Any], source: str, *, numbered: bool = False
) -> Ints:
    """The position in `nodes` of each id in `wanted`. `source` names the argument, for errors.

    In a `numbered` graph, such as igraph's, indices serve too unless they could be names.
    """
    position = {node: index for index, node in enumerate(nodes)}
    found = [position.get(node, -1) if isinstance(node, Hashable) else -1 for node in wanted]
    if -1 not in found:
        return np.array(found, dtype=np.int64)
    as_text = {str(node): index for node, index in position.items()}
    if numbered and all(
        isinstance(node, Integral) and 0 <= int(node) < len(nodes)
        and as_text.get(str(node), node) == node
        for node in wanted
    ):  # fmt: skip
        return np.array(wanted, dtype=np.int64)
    unknown = wanted[found.index(-1)]
    unknown = unknown.item() if isinstance(unknown, np.generic) else unknown
    hint = f"its nodes are {listed(nodes, most=4)}"
    if str(unknown) in as_text:
        hint = f"it has {nodes[as_text[str(unknown)]]!r}, so convert the ids to that type"
    raise RobustGraphError(f"{source} names the node {unknown!r}, which the graph lacks; {hint}")
