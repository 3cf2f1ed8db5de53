"""Writing results onto a user's graph: all of them, or none."""

from collections.abc import Sequence

from robustgraph.errors import RobustGraphError
from robustgraph.graphs import ObservedGraph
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
    for element, name, _ in annotations:
        if element == "edge" and name == graph.edge_weights.attribute:
            raise RobustGraphError(
                f"writing {name!r} would replace the graph's weights; choose another attribute"
            )
        graph.adapter.check_writable(element, name)
    try:
        _write(graph, annotations)
    except KeyboardInterrupt:
        _write(graph, annotations)
        raise


def _write(graph: ObservedGraph, annotations: Sequence[Annotation]) -> None:
    for annotation in annotations:
        graph.adapter.write(*annotation)
