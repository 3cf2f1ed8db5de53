"""From the ids that a user gives to positions in the graph."""

from collections.abc import Hashable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from robustgraph.arrays import Ints
from robustgraph.errors import RobustGraphError, listed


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
