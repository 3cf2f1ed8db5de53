"""Say what can be trusted in a graph and which nodes make it fragile, and write a Gephi file."""

import argparse
from pathlib import Path

import igraph as ig
import networkx as nx

import robustgraph as rg

MAX_K = 20


def read_table(path):
    import pandas as pd

    table = pd.read_csv(path, skipinitialspace=True, keep_default_na=False, na_values=[""])
    table = table.rename(columns=lambda name: name.strip().lower())
    if not {"source", "target"} <= set(table.columns):
        raise ValueError(f"it needs the columns Source and Target, and has {list(table.columns)}")
    directed = "type" in table and table["type"].astype(str).str.lower().eq("directed").any()
    kind = nx.MultiDiGraph if directed else nx.MultiGraph
    others = [name for name in table.columns if name not in ("source", "target")]
    return nx.from_pandas_edgelist(table, edge_attr=others or None, create_using=kind)


def read_gml(path):
    """NetworkX's own reader refuses repeated edges, and repeated or missing labels."""
    graph = ig.Graph.Read_GML(str(path)).to_networkx()
    for *_, attributes in graph.edges(data=True):
        del attributes["_igraph_index"]
    return graph


def read_edge_list(path):
    """A multigraph, so that an edge which is listed twice keeps both weights."""
    return nx.read_weighted_edgelist(path, create_using=nx.MultiGraph)


READERS = {
    ".csv": read_table,
    ".gexf": nx.read_gexf,
    ".gml": read_gml,
    ".graphml": nx.read_graphml,
    ".net": nx.read_pajek,
}


def spectral_part(graph):
    """The graph, or its largest component if it has too many for any K to dominate."""
    components = list(nx.connected_components(graph.to_undirected(as_view=True)))
    if len(components) <= MAX_K:
        return graph
    largest = max(components, key=len)
    print(f"Of {len(components)} components, the largest ({len(largest)} nodes) is measured.\n")
    part = graph.copy()
    part.remove_nodes_from(set(graph) - largest)
    return part


def report(graph, output, **options):
    read = rg.observe(graph, weight=options["weight"])
    if read.edge_weights.attribute is None and (names := read.adapter.attributes("edge")):
        print(f"The graph counts as unweighted. If one of {names} is a weight, pass --weight.\n")

    print("== Can the communities be trusted? ==\n")
    print(graph.robust.assess(**options), end="\n\n")
    cut = rg.WCut("robust_community")
    graph.robust.influence(cut, **options)
    print(graph.robust.breakdown_point(cut, **options), end="\n\n")

    print("== How many communities does the spectrum show, and how firmly? ==\n")
    part, options = spectral_part(graph), options | {"directed": False}
    k = rg.DominantK(MAX_K)(part, weight=options["weight"], directed=False)
    print(f"The widest eigengap is at K = {k}. WCC takes the K that suits its own statistic.")
    print("A low breakdown point below means that the spectrum does not settle the number.\n")
    influence = part.robust.influence(rg.Eigengap(k), **options)
    nx.set_node_attributes(graph, influence.to_dict(), "robust_influence_eigengap")
    print(influence, end="\n\n")
    for measured in (rg.WCC(), rg.Eigengap(k), rg.Clustering("spectral", k=k)):
        print(part.robust.breakdown_point(measured, **options), end="\n\n")

    graph.robust.to_gephi(output, weight=options["weight"])
    print(f"Open {output} in Gephi: colour is community, and size is influence on the eigengap.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "graph",
        nargs="?",
        type=Path,
        help=f"a {', '.join(READERS)} or edge list file; by default, Les Miserables",
    )
    parser.add_argument("-o", "--output", type=Path, help="by default NAME.robust.gexf, here")
    parser.add_argument("--weight", default="weight", help="the edge attribute with the weights")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    path = arguments.graph
    output = arguments.output or Path(f"{path.stem if path else 'les_miserables'}.robust.gexf")
    if not output.parent.is_dir():
        parser.error(f"the folder {output.parent} does not exist")
    try:
        graph = READERS.get(path.suffix.lower(), read_edge_list)(path) if path else None
    except Exception as error:
        parser.error(f"cannot read {path}: {error}")
    if path and output.exists() and output.samefile(path):
        parser.error(f"the output would replace {path}; choose another name")
    try:
        graph = nx.les_miserables_graph() if graph is None else graph
        report(graph, output, weight=arguments.weight, rng=arguments.seed)
    except rg.RobustGraphError as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
