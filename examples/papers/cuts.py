"""Figures 6 and 7: the influence of nodes on WCut."""

import math

import numpy as np

import robustgraph as rg
from papers.display import BLUE, boxes, panels, show

MEANS = (0.5, 0.75, 1, 1.5, 2, 2.5, 3)
VARIANCE = 0.1


def influence_histograms(setting):
    graph, rng = setting.synthetic("easy"), setting.rng()
    found = rg.Clustering("spectral", k=5).partition(graph)
    moved = rng.choice(len(found), setting.size(200), replace=False)
    noisy = found.copy()
    noisy[moved] = (found[moved] + rng.integers(1, 5, len(moved))) % 5

    partitions = {"Spectral clustering": found, f"{len(moved)} nodes reassigned": noisy}
    figure, axes = panels(1, 2, sharex=True, sharey=True)
    for ax, (name, labels) in zip(axes.flat, partitions.items(), strict=True):
        influence = rg.InfluenceFunction(rg.WCut(labels))(graph)
        ax.hist(influence.values, bins="auto", color=BLUE)
        ax.set(title=name, xlabel="influence on WCut", ylabel="nodes")
        ax.locator_params(axis="x", nbins=5)
        print(f"  {name}: WCut {influence.observed:.3f}, sd {influence.values.std():.2e}")
    return figure


def probes(setting):
    graphs = setting.graphs("easy")
    figure, axes = panels(len(graphs), 2)
    show("mean weight of the harmful nodes", MEANS, 2)
    for row, (name, graph) in zip(axes, graphs.items(), strict=True):
        k = len({label for _, label in graph.nodes(data="community")})
        properties = {
            "WCut": rg.WCut("community"),
            "misclassification error": rg.Clustering("spectral", k=k, reference="community"),
        }
        for ax, (title, measured) in zip(row, properties.items(), strict=True):
            result = probe(measured, graph, setting)
            boxes(ax, MEANS, result.values)
            ax.axhline(result.observed, color="grey", linewidth=0.5)
            ax.set(title=name, xlabel="mean weight of the harmful nodes", ylabel=title)
            show(f"{name} {title}, median", np.median(result.values, axis=1), 4)
            show(f"    mean; unperturbed {result.observed:.4f}", result.values.mean(axis=1), 4)
            show("    standard error", result.values.std(axis=1) / math.sqrt(setting.draws), 4)
    return figure


def probe(measured, graph, setting):
    """Gamma weights on the nodes that raise the true communities' WCut."""
    return rg.Probe(
        measured,
        rg.Asymmetric(rg.Gamma()),
        means=MEANS,
        strength=math.sqrt(VARIANCE),
        draws=setting.draws,
    )(graph, rng=setting.seed)
