"""What robustgraph needs from a graph library."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, Literal, TypeAlias

import attrs
from scipy import sparse

from robustgraph.arrays import Floats, Ints
from robustgraph.network import adjacency_from_edges

Element: TypeAlias = Literal["node", "edge", "graph"]

# Where file readers and igraph's converter from NetworkX leave a node's readable name.
CAPTION_ATTRIBUTES = ("label", "_nx_name")


@attrs.frozen(eq=False)
class Blueprint:
    """A perturbed copy of a graph, for its adapter to build.

    Attributes
    ----------
    kept
        The original position of each node of the copy.
    sources, targets
        The ends of each edge, as positions in `kept`.
    origins
        The original edge whose attributes each edge inherits, or -1 for a new edge.
    weights, weight_names
        The weight of each edge, and the attributes to store it under.
    directed
        Whether the copy is directed, which the original need not be.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> observed = rg.observe(nx.path_graph(3))
    >>> observed.blueprint(observed.network).targets.tolist()
    [1, 2]
    """

    kept: Ints
    sources: Ints
    targets: Ints
    origins: Ints
    weights: Floats
    weight_names: tuple[Hashable, ...]
    directed: bool


class Adapter(ABC):
    """Reads, annotates and copies one graph of one library.

    An adapter lives for one call, so it may cache what it has read. Nodes and edges keep the
    library's own order, and the graph itself counts as a single element.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> adapter = rg.observe(nx.karate_club_graph()).adapter
    >>> adapter.attributes("node"), adapter.values("node", "club")[0]
    (['club'], 'Mr. Hi')
    """

    def __init__(self, graph: Any) -> None:
        self.graph = graph

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.graph,)

    @abstractmethod
    def nodes(self) -> Sequence[Hashable]:
        """The distinct id of each node."""

    @abstractmethod
    def is_directed(self) -> bool:
        """Whether edges have a direction."""

    @abstractmethod
    def edges(self) -> tuple[Ints, Ints]:
        """The positions in `nodes` of each edge's source and target, parallel edges included."""

    @abstractmethod
    def attributes(self, element: Element) -> list[Hashable]:
        """The attribute names that any node, any edge, or the graph has."""

    @abstractmethod
    def values(self, element: Element, name: Hashable) -> Sequence[Any]:
        """One attribute's value on each element, with None where it is absent."""

    @abstractmethod
    def write(self, element: Element, name: str, values: Sequence[Any]) -> None:
        """Set an attribute on each element, as the last of `attributes`. None leaves it absent."""

    @abstractmethod
    def build(self, blueprint: Blueprint) -> Any:
        """A new graph in the same library."""

    def adjacency(self, weights: Floats, *, directed: bool) -> sparse.csr_array:
        """The matrix of `Network.adjacency`, given a weight for each edge."""
        return adjacency_from_edges(len(self.nodes()), *self.edges(), weights, directed=directed)

    def check_writable(self, element: Element, name: str) -> None:  # noqa: B027
        """Refuse, before anything is written, an attribute that `write` would do harm with."""

    def spellings(self, element: Element, name: Hashable) -> list[Hashable]:
        """The attributes called `name` apart from letter case and padding, an exact match first."""
        matches = [other for other in self.attributes(element) if _plain(other) == _plain(name)]
        return sorted(matches, key=lambda other: other != name)

    def aliases(self) -> list[Sequence[Any]]:
        """Any other ids by which the library's users refer to the nodes, each in node order."""
        return []

    def names(self) -> Sequence[Any]:
        """What to call each node that has no label."""
        return self.nodes()

    def captions(self) -> Sequence[Any]:
        """What to call each node in text and pictures: its label if it has one, else its name."""
        for wanted in CAPTION_ATTRIBUTES:
            for name in self.spellings("node", wanted):
                labelled = zip(self.names(), self.values("node", name), strict=True)
                return [node if is_blank(label) else label for node, label in labelled]
        return self.names()


def is_blank(value: object) -> bool:
    """Whether a value is what a file reader or pandas leaves for an empty cell."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or str(value) in ("nan", "<NA>")


def _plain(name: Hashable) -> Hashable:
    return name.strip().casefold() if isinstance(name, str) else name
