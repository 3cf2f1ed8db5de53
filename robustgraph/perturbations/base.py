"""What a perturbation provides."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from robustgraph.errors import RobustGraphError, real_number
from robustgraph.graphs import observe
from robustgraph.network import Network
from robustgraph.perturbations.draws import Batch, Draw
from robustgraph.seeding import Seed, resolve_seed, stream


class Perturbation(ABC):
    """A random change to a graph. A subclass writes `apply`.

    Attributes
    ----------
    strength_name
        What the strength is, for printouts and axes.
    default_strengths
        Where `Sensitivity` looks, as far as `check` allows.
    max_strength
        Where a breakdown search ends, unless `check` ends it sooner.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> class Dropout(rg.Perturbation):
    ...     def apply(self, network, strength, rng):
    ...         _, _, weights = network.edges()
    ...         kept = rng.random(len(weights)) >= strength
    ...         return network.with_weights(weights * kept)
    >>> Dropout()(nx.complete_graph(20), 0.5, rng=0).number_of_edges() < 190
    True
    """

    __slots__ = ()

    strength_name: ClassVar[str] = "strength"
    default_strengths: ClassVar[tuple[float, ...]] = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
    max_strength: ClassVar[float] = 1.0

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __call__(
        self,
        graph: Any,
        strength: float,
        *,
        weight: Hashable | None = "weight",
        directed: bool | None = None,
        rng: Seed = None,
    ) -> Any:
        """A perturbed copy in the same library: draw 0 of any measure with the same seed."""
        observed = observe(graph, weight=weight, directed=directed)
        self.check(observed.network, strength)
        batch = next(self.batches(observed.network, [strength], resolve_seed(rng), [0]))
        return observed.build(batch.draws[0].network)

    @abstractmethod
    def apply(self, network: Network, strength: float, rng: np.random.Generator) -> Network:
        """A perturbed network, made with `with_edges`, `with_weights` or `subgraph`."""

    @property
    def smooth(self) -> bool:
        """Whether, for one seed, a greater strength continues the change of a smaller one."""
        return True

    def check(self, network: Network, strength: float) -> None:
        """Refuse a strength outside the range, or a network that this cannot perturb."""
        real_number("strength", strength)

    def admits(self, network: Network, strength: float) -> bool:
        """Whether `check` passes."""
        try:
            self.check(network, strength)
        except RobustGraphError:
            return False
        return True

    def batches(
        self, network: Network, strengths: Sequence[float], seed: int, replicates: Sequence[int]
    ) -> Iterator[Batch]:
        """A batch for each strength. A replicate has the same random stream at all of them."""
        for strength in strengths:
            draws = []
            for replicate in replicates:
                perturbed = self.apply(network, strength, stream(seed, replicate))
                draws.append(Draw(self._checked(perturbed), None, seed, replicate))
            yield Batch(draws)

    def _checked(self, perturbed: object) -> Network:
        if not isinstance(perturbed, Network):
            raise RobustGraphError(
                f"apply of {self!r} must return a Network, not {type(perturbed).__name__}; "
                "make one with the given network's with_edges, with_weights or subgraph"
            )
        return perturbed
