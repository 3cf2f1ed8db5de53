"""Figures 3 and 4: the graphs."""

import igraph as ig
import networkx as nx
import numpy as np
from matplotlib.collections import LineCollection

import robustgraph as rg
from papers.display import panels, show
from papers.setting import MODELS

# The ten people whose friends make up SNAP's graph (McAuley & Leskovec 2012).
EGOS = (0, 107, 348, 414, 686, 698, 1684, 1912, 3437, 3980)


def read_facebook(path):
    """The graph, with each node in the community of its lowest-numbered ego."""
    try:
        graph = nx.read_edgelist(path, nodetype=int)
    except TypeError as error:
        raise ValueError(f"{path} is not a list of edges between numbered nodes") from error
    ego = {node: ego for ego in reversed(EGOS) if ego in graph for node in graph[ego]}
    ego.update(zip(EGOS, EGOS, strict=True))
    if ego.keys() != set(graph):
        raise ValueError(f"{path} is not SNAP's facebook_combined.txt: its egos are not {EGOS}")
    nx.set_node_attributes(graph, ego, "community")
    return graph


def synthetic_graphs(setting):
    figure, axes = panels(2, 2, size=(3.8, 3.9))
    for ax, (model, (_, spectrum, lowest)) in zip(axes.flat, MODELS.items(), strict=True):
        graph = setting.synthetic(model)
        ax.imshow(nx.to_numpy_array(graph), cmap="Greys", vmax=0.6, interpolation_stage="data")
        ax.set_title(f"{model}: propensity from {lowest}\n$\\lambda$ = {spectrum}", fontsize=10)
        error = rg.Clustering("spectral", k=5, reference="community")(graph)
        print(f"  {model}: mean degree {2 * graph.size() / len(graph):.0f}, error {error:.3f}")
        show("    eigenvalues 2 to 6", [rg.Eigenvalue(k)(graph) for k in range(2, 7)])
    return figure


def facebook_graph(setting):
    graph = setting.facebook
    if not graph:
        return None
    copy = ig.Graph.from_networkx(graph)
    start = setting.rng().standard_normal((len(graph), 2))
    layout = copy.layout_fruchterman_reingold(
        seed=start.tolist(), niter=5 if setting.quick else 200, grid=False
    )
    points = np.array(layout.coords)
    figure, axes = panels(1, 1, size=(7, 5.5))
    ax = axes[0, 0]
    ax.add_collection(LineCollection(points[copy.get_edgelist()], color="0.8", lw=0.1, zorder=0))
    for ego in EGOS:
        ax.scatter(*points[np.equal(copy.vs["community"], ego)].T, s=3, label=ego)
    figure.legend(title="ego", loc="outside right center", markerscale=4)
    ax.set_axis_off()
    print(f"  {len(graph)} nodes, {graph.size()} edges, WCut {rg.WCut('community')(graph):.6f}")
    return figure
