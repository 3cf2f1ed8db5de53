"""What a property of a graph provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError
from robustgraph.graphs import ObservedGraph, observe
from robustgraph.network import Network
from robustgraph.perturbations import Batch, Draw, Perturbation, Symmetric
from robustgraph.properties.gradient import Gradient
from robustgraph.seeding import Seed, resolve_seed, seeded_globals, stream

# A change this small, in relation to the value or to 1, may be rounding.
ROUNDING = 1e-12
DEFAULT_RELATIVE_EPSILON = 0.1


class GraphProperty(ABC):
    """One number about a graph. A subclass writes `value`.

    Attributes
    ----------
    differentiable
        Whether it changes smoothly with the weights, and so has an influence function.
    black_box
        Whether it is code that robustgraph knows nothing about.
    batched
        Whether `values` handles a whole batch at once.
    prunes
        Whether it measures `Draw.pruned`.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> class LargestShare(rg.GraphProperty):
    ...     def value(self, network):
    ...         return network.degrees.max() / network.degrees.sum()
    >>> LargestShare()(nx.star_graph(4))
    0.5
    """

    __slots__ = ()

    differentiable: ClassVar[bool] = True
    black_box: ClassVar[bool] = True
    batched: ClassVar[bool] = False
    prunes: ClassVar[bool] = False

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __call__(
        self,
        graph: Any,
        *,
        weight: Hashable | None = "weight",
        directed: bool | None = None,
        rng: Seed = None,
    ) -> float:
        """The value on `graph`."""
        observed, seed = observe(graph, weight=weight, directed=directed), resolve_seed(rng)
        return self.bind(observed, stream(seed)).observed_value(observed.network, seed)

    @abstractmethod
    def value(self, network: Network) -> float:
        """The number, for the observed network or a perturbed one."""

    @property
    def key(self) -> str:
        """The end of the attribute names that results are written under."""
        return type(self).__name__.lower()

    @property
    def title(self) -> str:
        """What to call the number in printouts and on axes."""
        return type(self).__name__

    @property
    def higher_is_better(self) -> bool:
        """Whether a node is harmful when it lowers the number, rather than raises it."""
        return False

    @property
    def releases_gil(self) -> bool:
        """Whether threads speed it up. If not, long runs use processes."""
        return not self.black_box

    def bind(self, observed: ObservedGraph, rng: np.random.Generator) -> GraphProperty:
        """A copy with everything settled that depends on the observed graph, such as K."""
        return self

    def observed_value(self, network: Network, seed: int) -> float:
        """The value on the unperturbed network."""
        return (
            self.evaluate(Draw(network, None, seed, 0)) if self.black_box else self.value(network)
        )

    def evaluate(self, draw: Draw) -> float:
        """The value on one draw. NaN means that the draw has none, which counts as broken."""
        with seeded_globals(draw.rng()):
            value: object = self.value(draw.network)
        if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
            value = value.item()
        if not isinstance(value, Real):
            raise RobustGraphError(
                f"{self.title} must give one real number, not {type(value).__name__}; "
                "reduce its result to a number, such as a mean or one node's value"
            )
        return float(value)

    def values(self, batch: Batch) -> Floats:
        """The value on each draw."""
        return np.array([self.evaluate(draw) for draw in batch.draws], dtype=float)

    def gradient(self, network: Network, *, by_node: bool) -> Gradient | None:
        """The derivative for each arc, or None to have finite differences taken.

        With `by_node`, whatever no weighting of nodes can move may be left out.
        """
        return None

    def surrogate(self, network: Network) -> GraphProperty:
        """The differentiable property that tells which nodes are harmful to this one."""
        return self

    def default_perturbation(self) -> Perturbation:
        """The perturbation for a measure that is given none."""
        return Symmetric()

    def default_epsilon(self, observed: float) -> float:
        """The change that counts as a breakdown unless the user names one."""
        return DEFAULT_RELATIVE_EPSILON * abs(observed)

    def rounding(self, network: Network, observed: float) -> float:
        """The largest change that numerical error alone could cause."""
        return ROUNDING * (abs(observed) or 1.0)
