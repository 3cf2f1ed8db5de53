"""From each form of `communities` to a label for every node."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from robustgraph.errors import RobustGraphError, listed
from robustgraph.graphs import Adapter, adapter_for
from robustgraph.graphs.lookup import positions_among
from robustgraph.partitions.partition import Partition, cleaned
from robustgraph.partitions.placing import placed

# An attribute's name, a dict, labels in node order, node sets, or igraph's VertexClustering.
Communities: TypeAlias = str | Mapping[Any, Any] | Iterable[Any] | Partition


class _Rows(dict[Any, Any]):
    """A pandas Series whose index counts from 0, and so may number rows and not name nodes."""


def brief(communities: object) -> str:
    """`communities` for a repr, without a label for every node."""
    return repr(communities) if isinstance(communities, str | Partition | None) else "<communities>"


def kept(communities: Any) -> Any:
    """`communities` in a form that can be read again, which a generator cannot."""
    if isinstance(communities, str | Partition | _Rows) or hasattr(communities, "membership"):
        return communities
    if hasattr(communities, "columns"):
        communities = np.asarray(communities)
    if hasattr(communities, "items"):
        mapping = _from_pairs(communities.items())
        numbered = not isinstance(communities, Mapping) and list(mapping) == [*range(len(mapping))]
        return _Rows(mapping) if numbered else mapping
    if isinstance(communities, np.ndarray):
        return tuple(np.atleast_1d(communities.squeeze()).tolist())
    if not isinstance(communities, Iterable):
        raise RobustGraphError(
            "communities must be a node attribute's name, a dict from node to label, labels in "
            f"node order, node sets or an igraph VertexClustering, not {communities!r}"
        )
    return tuple(communities)


def _from_pairs(pairs: Iterable[Any]) -> dict[Any, Any]:
    mapping: dict[Any, Any] = {}
    for node, label in pairs:
        if node in mapping:
            raise RobustGraphError(f"communities lists node {node!r} more than once; keep one")
        mapping[node] = label
    return mapping


def read_partition(communities: Communities, adapter: Adapter) -> Partition:
    """Give every node of the graph exactly one community, or refuse."""
    form = kept(communities)
    if isinstance(form, Partition):
        if form.nodes is None or tuple(form.nodes) == tuple(adapter.nodes()):
            _check_length(form.labels, adapter)
            return form
        form = dict(zip(form.nodes, map(form.names.__getitem__, form.labels), strict=True))
    if isinstance(form, str):
        labels = _from_attribute(form, adapter)
    elif isinstance(form, dict):
        labels = _from_mapping(form, adapter)
    elif isinstance(form, tuple):
        labels = _from_sequence(form, adapter)
    else:
        labels = _from_clustering(form, adapter)
    return cleaned(labels, adapter.nodes())


def _from_attribute(name: str, adapter: Adapter) -> Sequence[Any]:
    spellings = adapter.spellings("node", name)
    if not spellings:
        present = listed(adapter.attributes("node")) or "none"
        raise RobustGraphError(
            f"no node has the attribute {name!r}; the node attributes are: {present}. "
            "Pass one of them, or the communities themselves"
        )
    if len(spellings) > 1 and spellings[0] != name:
        raise RobustGraphError(f"{name!r} could mean any of {listed(spellings)}; spell it exactly")
    return adapter.values("node", spellings[0])


def _from_mapping(mapping: dict[Any, Any], adapter: Adapter) -> Sequence[Any]:
    if len(mapping) < len(adapter.nodes()) and _are_groups(mapping.values()):
        return _from_groups(mapping, adapter)
    numbered = isinstance(mapping, _Rows)
    return placed(list(mapping), list(mapping.values()), adapter, numbered=numbered)


def _from_sequence(items: tuple[Any, ...], adapter: Adapter) -> Sequence[Any]:
    if len(items) == len(adapter.nodes()) and _are_pairs(items):
        return _from_mapping(_from_pairs(items), adapter)
    if _are_groups(items):
        tuples_as_labels = len(items) == len(adapter.nodes()) < sum(map(len, items)) and all(
            isinstance(item, tuple) for item in items
        )
        if not tuples_as_labels:
            return _from_groups(dict(enumerate(items)), adapter)
    _check_length(items, adapter)
    return items


def _from_groups(groups: dict[Any, Any], adapter: Adapter) -> Sequence[Any]:
    members = [node for group in groups.values() for node in group]
    return placed(members, [name for name, group in groups.items() for _ in group], adapter)


def _from_clustering(clustering: Any, adapter: Adapter) -> Sequence[Any]:
    """A clustering of another copy of the graph may list the same nodes in another order."""
    labels = list(clustering.membership)
    _check_length(labels, adapter)
    graph = getattr(clustering, "graph", adapter.graph)
    if graph is not adapter.graph:
        other = adapter_for(graph)
        for ids in (other.nodes(), other.captions()):
            if not isinstance(ids, range) and set(ids) == set(adapter.nodes()):
                return [labels[at] for at in positions_among(ids, adapter.nodes())]
    return labels


def _are_pairs(items: Collection[Any]) -> bool:
    """Whether they are (node, label). As labels, they would put every node alone."""
    return all(
        isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[0], Hashable)
        for item in items
    ) and len({node for node, _ in items}) == len(items)


def _are_groups(items: Collection[Any]) -> bool:
    return bool(items) and all(
        isinstance(item, Collection) and not isinstance(item, str | bytes) for item in items
    )


def _check_length(labels: Collection[Any], adapter: Adapter) -> None:
    nodes = adapter.nodes()
    if len(labels) != len(nodes):
        first = f", so node {nodes[len(labels)]!r} has none" if len(labels) < len(nodes) else ""
        raise RobustGraphError(
            f"communities has {len(labels)} labels for {len(nodes)} nodes{first}; "
            "give one label a node, in the graph's own order"
        )
