"""Any function of a graph as a property."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Self, cast

import attrs
import numpy as np

from robustgraph.errors import RobustGraphError, one_of
from robustgraph.graphs import ObservedGraph
from robustgraph.network import Network
from robustgraph.properties.base import GraphProperty


def _side(better: str) -> str:
    return one_of("better", better, ("lower", "higher"))


@attrs.frozen
class CustomProperty(GraphProperty):
    """A function from a graph to a number. Its influence comes from finite differences.

    Parameters
    ----------
    function
        Gets a graph in the user's own library, with their node ids and attributes, and the
        perturbed weights under "weight". Node weights can move only a function that reads them.
        Under `Asymmetric` the graph is directed, the unperturbed one too.
    name
        For printouts and attribute names.
    better
        "lower" or "higher". A node is harmful when it moves the number the other way.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> total = rg.CustomProperty(lambda graph: graph.size(weight="weight"))
    >>> rg.InfluenceFunction(total)(nx.star_graph(3)).values.round(6).tolist()
    [3.0, 1.0, 1.0, 1.0]
    """

    function: Callable[[Any], float]
    name: str = attrs.field(default="custom", kw_only=True)
    better: str = attrs.field(default="lower", kw_only=True, converter=_side)
    _observed: ObservedGraph | None = attrs.field(default=None, kw_only=True, repr=False)

    def __attrs_post_init__(self) -> None:
        if not callable(self.function):
            raise RobustGraphError(
                f"CustomProperty needs a function of a graph, not {self.function!r}; "
                "pass the function itself, without calling it"
            )

    @property
    def key(self) -> str:
        # GML allows nothing else in an attribute's name.
        return "_".join(re.findall("[a-z0-9]+", self.name.lower())) or "custom"

    @property
    def title(self) -> str:
        return self.name

    @property
    def higher_is_better(self) -> bool:
        return self.better == "higher"

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> Self:
        return attrs.evolve(self, observed=observed)

    def value(self, network: Network) -> float:
        return self.function(cast(ObservedGraph, self._observed).build(network))
