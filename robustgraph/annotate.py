"""Writing results onto a user's graph: all of them, or none."""

from collections.abc import Sequence

from robustgraph.errors import RobustGraphError
from robustgraph.graphs import ObservedGraph
from robustgraph.graphs.weights import DEFAULT_WEIGHT
from robustgraph.interrupts import ctrl_c_held
from robustgraph.measures.result import Annotation


def check_attribute(attribute: object) -> None:
    """Refuse a name that could not be written, before any work is done."""
    if attribute is not None and not (isinstance(attribute, str) and attribute.strip()):
        raise RobustGraphError(
            f"attribute must be a name such as 'my_influence', not {attribute!r}; "
            "to write nothing, pass write=False"
        )


def annotate(graph: ObservedGraph, annotations: Sequence[Annotation]) -> None:
    """Write every annotation. Ctrl-C takes effect only once all are written."""
    for annotation in annotations:
        _check_replaceable(graph, annotation)
        graph.adapter.check_writable(annotation.element, annotation.name)
    with ctrl_c_held():
        for annotation in annotations:
            graph.adapter.write(*annotation)


def _check_replaceable(graph: ObservedGraph, annotation: Annotation) -> None:
    """A name of the user's choosing may hold an earlier result, but not their weights or labels."""
    element, name, values = annotation
    weights = name == graph.edge_weights.attribute or name.strip().lower() == DEFAULT_WEIGHT
    if element == "edge" and weights:
        raise RobustGraphError(
            f"the edge attribute {name!r} is for the graph's weights; choose another attribute"
        )
    if name.startswith("robust_") or name not in graph.adapter.attributes(element):
        return
    ours = {float, type(None), *map(type, values)}  # File readers may turn ints into floats.
    if any(value is not None for value in values) and not ours.issuperset(
        map(type, graph.adapter.values(element, name))
    ):
        raise RobustGraphError(
            f"the {element} attribute {name!r} holds other data, which this would replace; "
            "choose another attribute, or delete that one first"
        )
