"""The method that a user chose, from its name and settings to a detector."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import attrs

from robustgraph.communities.detector import CallableDetector, Detector
from robustgraph.communities.igraph_detector import IgraphDetector
from robustgraph.communities.igraph_methods import IGRAPH_METHODS
from robustgraph.communities.spectral import SpectralDetector
from robustgraph.communities.weight_check import reads_weights
from robustgraph.errors import RobustGraphError, one_of, real_number, whole_number
from robustgraph.graphs import ObservedGraph
from robustgraph.linalg import Laplacian
from robustgraph.network import Network

Method: TypeAlias = str | Callable[[Any], Any]

SYNONYMS = {"multilevel": "louvain", "variation_of_information": "vi", "ari": "adjusted_rand"}


def spelled(name: Any) -> Any:
    """Our name for a method or distance that is spelled in igraph's way, or with spaces."""
    if not isinstance(name, str):
        return name
    plain = name.strip().lower().replace("-", "_").replace(" ", "_").removeprefix("community_")
    return SYNONYMS.get(plain, plain)


def known_method(method: Method) -> Method:
    """A function as it is, and a name in its one spelling."""
    if callable(method):
        return method
    return one_of("method, unless a function,", spelled(method), ["spectral", *IGRAPH_METHODS])


@attrs.frozen
class Choice:
    """A method with settings that it can take."""

    method: Method
    k: int | None
    resolution: float | None

    def check(self) -> None:
        """Refuse a setting that is out of range, or that the method would ignore."""
        if self.k is not None:
            whole_number("k", self.k)
            self._check_takes("k")
        elif self.method == "fluid_communities":
            raise RobustGraphError(
                "fluid_communities needs the number of communities; "
                "use rg.Clustering('fluid_communities', k=...)"
            )
        if self.resolution is not None:
            real_number("resolution", self.resolution)
            self._check_takes("resolution")

    def _check_takes(self, setting: str) -> None:
        takers = ["spectral"] if setting == "k" else []
        takers += [name for name, method in IGRAPH_METHODS.items() if setting in method.settings]
        if self.method not in takers:
            raise RobustGraphError(
                f"{self.title} takes no {setting}; leave it out, or use one of {', '.join(takers)}"
            )

    @property
    def title(self) -> str:
        """The method's name, for a sentence."""
        if callable(self.method):
            name = getattr(getattr(self.method, "func", self.method), "__name__", "<lambda>")
            return "a custom function" if name == "<lambda>" else name
        if self.method == "spectral":
            return "spectral clustering"
        return IGRAPH_METHODS[self.method].title

    @property
    def name(self) -> str:
        """The method's name with its settings."""
        settings = {"k": self.k, "resolution": self.resolution}
        given = [f"{name} {value:g}" for name, value in settings.items() if value is not None]
        return f"{self.title} ({', '.join(given)})" if given else self.title

    def detector(self, observed: ObservedGraph) -> Detector:
        """The method made ready for a graph that it suits."""
        network = observed.network
        if callable(self.method):
            return CallableDetector(self.method, observed)
        if self.k is not None and self.k >= network.size:
            raise RobustGraphError(
                f"k = {self.k} is too large for a graph of {network.size} nodes; "
                f"use at most {network.size - 1}"
            )
        if self.method == "spectral":
            return _spectral(cast(int, self.k), network)
        method = IGRAPH_METHODS[self.method]
        if (edges := len(network.edges()[2])) > method.most_edges:
            raise RobustGraphError(
                f"the graph's {edges:,} edges are past the limit of {method.most_edges:,} for the "
                f"{method.title} method, which would run for days; use 'leiden'"
            )
        resolution = 1.0 if self.resolution is None else float(self.resolution)
        return IgraphDetector(method, network, self.k and int(self.k), resolution)

    def reads_weights(self, observed: ObservedGraph) -> bool:
        """Whether a perturbation of the weights can reach the method."""
        if callable(self.method):
            return reads_weights(self.detector(observed), observed.network)
        return self.method == "spectral" or IGRAPH_METHODS[self.method].weighted


def _spectral(k: int, network: Network) -> Detector:
    if (components := network.derived(Laplacian).components) > k > 1:
        raise RobustGraphError(
            f"the graph has {components} connected components, isolated nodes included, so any "
            f"{k} spectral clusters would be arbitrary; measure its largest component, raise k "
            f"to at least {components}, or use 'leiden'"
        )
    return SpectralDetector(int(k))
