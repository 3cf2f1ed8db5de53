"""An annotated graph as a file that Gephi and Gephi Lite open as a finished picture."""

from robustgraph.gephi.export import write_gexf

__all__ = ["write_gexf"]
