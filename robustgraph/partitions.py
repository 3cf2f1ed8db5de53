"""Communities, in any of the forms that users hold them in."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any, TypeAlias

import attrs
import numpy as np

from robustgraph.arrays import Ints
from robustgraph.errors import RobustGraphError, listed
from robustgraph.graphs import Adapter, adapter_for
from robustgraph.graphs.adapter import is_blank
from robustgraph.graphs.lookup import find_nodes


@attrs.frozen(eq=False, repr=False)
class Partition:
    """A community for each node of the observed graph.

    Attributes
    ----------
    labels
        Each node's community, numbered from 0 in order of first appearance.
    names
        The user's name for each community.
    """

    labels: Ints
    names: tuple[Hashable, ...]

    def __repr__(self) -> str:
        return f"<{self.count} communities>"

    @property
    def count(self) -> int:
        """The number of communities."""
        return len(self.names)

    @classmethod
    def of(cls, labels: Iterable[Hashable]) -> "Partition":
        """Number any hashable labels."""
        labels = labels.tolist() if isinstance(labels, np.ndarray) else list(labels)
        number = {name: index for index, name in enumerate(dict.fromkeys(labels))}
        numbers = np.fromiter(map(number.__getitem__, labels), np.int32, len(labels))
        return cls(numbers, tuple(number))


# An attribute's name, a dict, labels in node order, node sets, or igraph's VertexClustering.
Communities: TypeAlias = str | Mapping[Any, Any] | Iterable[Any] | Partition


def kept(communities: Any) -> Any:
    """`communities` in a form that can be read again, which a generator cannot."""
    if isinstance(communities, str | Partition) or hasattr(communities, "membership"):
        return communities
    if hasattr(communities, "items"):
        return _from_items(communities)
    if isinstance(communities, np.ndarray):
        return tuple(communities.tolist())
    if not isinstance(communities, Iterable):
        raise RobustGraphError(
            "communities must be a node attribute's name, a dict from node to label, labels in "
            f"node order, node sets or an igraph VertexClustering, not {communities!r}"
        )
    return tuple(communities)


def _from_items(communities: Any) -> dict[Any, Any]:
    """A dict or a pandas Series as a dict. Only a Series can list a node twice."""
    mapping: dict[Any, Any] = {}
    for node, label in communities.items():
        if node in mapping:
            raise RobustGraphError(f"communities lists node {node!r} more than once; keep one")
        mapping[node] = label
    return mapping


def read_partition(communities: Communities, adapter: Adapter) -> Partition:
    """Give every node of the graph exactly one community, or refuse."""
    form = kept(communities)
    if isinstance(form, Partition):
        _check_length(form.labels, adapter)
        return form
    if isinstance(form, str):
        labels = _from_attribute(form, adapter)
    elif isinstance(form, dict):
        labels = _from_mapping(form, adapter)
    elif isinstance(form, tuple):
        labels = _from_sequence(form, adapter)
    else:
        labels = _from_clustering(form, adapter)
    return _cleaned(labels, adapter)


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
    return _placed(list(mapping), list(mapping.values()), adapter)


def _from_sequence(items: tuple[Any, ...], adapter: Adapter) -> Sequence[Any]:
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
    return _placed(members, [name for name, group in groups.items() for _ in group], adapter)


def _from_clustering(clustering: Any, adapter: Adapter) -> Sequence[Any]:
    """A clustering of another copy of the graph may list the same nodes in another order."""
    labels = list(clustering.membership)
    _check_length(labels, adapter)
    graph = getattr(clustering, "graph", adapter.graph)
    if graph is not adapter.graph:
        other = adapter_for(graph)
        for ids in (other.nodes(), other.captions()):
            if not isinstance(ids, range) and set(ids) == set(adapter.nodes()):
                return _placed(ids, labels, adapter)
    return labels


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


def _placed(members: Sequence[Any], labels: Sequence[Any], adapter: Adapter) -> list[Any]:
    """The labels in node order, with None for a node that is not among `members`."""
    nodes = adapter.nodes()
    positions = find_nodes(nodes, members, "communities", numbered=adapter.numbered)
    counts = np.bincount(positions, minlength=len(nodes))
    if counts.max() > 1:
        raise RobustGraphError(
            f"communities lists node {nodes[int(counts.argmax())]!r} more than once; "
            "each node belongs to exactly one community"
        )
    return list(map(dict(zip(positions.tolist(), labels, strict=True)).get, range(len(nodes))))


def _cleaned(labels: Sequence[Any], adapter: Adapter) -> Partition:
    """Number the labels. Padding does not tell two apart, nor does a number's being text."""
    raw = Partition.of(_hashable(labels))
    for number, name in enumerate(raw.names):
        if is_blank(name):
            node = adapter.nodes()[int(np.argmax(raw.labels == number))]
            raise RobustGraphError(
                f"node {node!r} has no community; give every node one, or remove it from the graph"
            )
    present = set(raw.names)
    merged = Partition.of(_plain(name, present) for name in raw.names)
    spelling: dict[str, str] = {}
    for name in merged.names:
        if isinstance(name, str) and spelling.setdefault(name.casefold(), name) != name:
            raise RobustGraphError(
                f"the communities {spelling[name.casefold()]!r} and {name!r} differ only in letter "
                "case; spell them alike if they are one, or rename one if they are two"
            )
    return Partition(merged.labels[raw.labels], merged.names)


def _hashable(labels: Sequence[Any]) -> Sequence[Hashable]:
    """NetworkX's LFR generator labels a node with the set of its community's members."""
    if not any(issubclass(kind, Set | list) for kind in set(map(type, labels))):
        return labels
    distinct = {id(label): label for label in labels}
    frozen = {
        key: frozenset(label) if isinstance(label, Set) else tuple(label)
        for key, label in distinct.items()
        if isinstance(label, Set | list)
    }
    return [frozen.get(id(label), label) for label in labels]


def _plain(name: Hashable, present: set[Hashable]) -> Hashable:
    if isinstance(name, np.generic):
        name = name.item()
    if not isinstance(name, str):
        return name
    with suppress(ValueError):
        if float(name) in present:
            return float(name)
    return name.strip()
