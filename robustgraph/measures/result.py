"""What every result has: where it came from, and ways to show it."""

from __future__ import annotations

import builtins
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs
import numpy as np

from robustgraph.extras import require
from robustgraph.graphs import Element
from robustgraph.measures.notebook import as_html
from robustgraph.network import Network
from robustgraph.perturbations import Perturbation
from robustgraph.properties import GraphProperty

if TYPE_CHECKING:
    import pandas as pd


class Annotation(NamedTuple):
    """An attribute for the accessor to write: a plain Python scalar or None for each element."""

    element: Element
    name: str
    values: Sequence[Any]


class Report(ABC):
    """Findings that show as text, in a notebook and as a table."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "\n".join(self.summary())

    def _repr_html_(self) -> str:
        return as_html(self.summary(), self.columns())

    @abstractmethod
    def summary(self) -> list[str]:
        """The findings, as lines of plain text."""

    @abstractmethod
    def columns(self) -> dict[str, Any]:
        """The table that `to_pandas` gives."""

    def to_pandas(self) -> pd.DataFrame:
        """The result as a table."""
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(self.columns())
        return frame


@attrs.frozen(eq=False, repr=False, kw_only=True)
class Result(Report):
    """The answer of a measure.

    Attributes
    ----------
    property, perturbation
        What was measured, with K and the like settled, and under what.
    observed
        The property's value on the observed graph.
    network
        The graph as it was read.
    names
        What to call each node: its label if it has one, else its id.
    weight
        The edge attribute that gave the weights, or None.
    seed
        Pass it as `rng` to repeat the run.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.Sensitivity(rg.Eigengap())(nx.ring_of_cliques(3, 5), rng=7)
    >>> result.property, result.weight, result.seed
    (Eigengap(k=3), None, 7)
    """

    property: GraphProperty
    perturbation: Perturbation
    observed: float
    network: Network
    names: Sequence[object]
    weight: Hashable | None
    seed: int

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(type(self)):
            if isinstance(value := getattr(self, field.name), np.ndarray):
                value.flags.writeable = False

    @builtins.property
    def nodes(self) -> tuple[Hashable, ...]:
        """The graph's nodes, in the order that arrays follow."""
        return self.network.nodes

    def strength_title(self) -> str:
        """What to call an axis of strengths."""
        unit = self.perturbation.strength_name
        return (
            unit.capitalize()
            if " " in unit or unit == "strength"
            else f"Perturbation strength ({unit})"
        )

    def origin(self, *, seeded: bool = True) -> str:
        """The last line of a summary: the graph, the weights, the perturbation and the seed."""
        weights = "unweighted" if self.weight is None else f"weights from {self.weight!r}"
        seed = f"; seed {self.seed}" if seeded else ""
        return f"  {self.network.size:,} nodes, {weights}; {self.perturbation!r}{seed}"
