"""A community for each node, numbered from the labels that a user gave."""

from collections.abc import Hashable, Iterable, Sequence, Set
from contextlib import suppress
from typing import Any

import attrs
import numpy as np

from robustgraph.arrays import Ints
from robustgraph.errors import RobustGraphError
from robustgraph.graphs.adapter import is_blank


@attrs.frozen(eq=False, repr=False)
class Partition:
    """A community for each node of the observed graph.

    Attributes
    ----------
    labels
        Each node's community, numbered from 0 in order of first appearance.
    names
        The user's name for each community.
    nodes
        The ids that `labels` follow, if the partition came from a graph.
    """

    labels: Ints
    names: tuple[Hashable, ...]
    nodes: Sequence[Hashable] | None = None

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


def cleaned(labels: Sequence[Any], nodes: Sequence[Hashable]) -> Partition:
    """Number the labels. Padding does not tell two apart, nor does a number's being text."""
    raw = Partition.of(_hashable(labels))
    for number, name in enumerate(raw.names):
        if is_blank(name):
            node = nodes[int(np.argmax(raw.labels == number))]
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
    return Partition(merged.labels[raw.labels], merged.names, nodes)


def _hashable(labels: Sequence[Any]) -> Sequence[Hashable]:
    """NetworkX's LFR generator labels a node with the set of its community's members."""
    kinds = set(map(type, labels))
    for kind in kinds:
        if not issubclass(kind, Hashable | Set | list):
            raise RobustGraphError(
                f"a community's label cannot be a {kind.__name__}; use a number or a name"
            )
    if not any(issubclass(kind, Set | list) for kind in kinds):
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
