"""Figures 8 and 9: weakly connected components, and the eigengap."""

import math

import numpy as np

import robustgraph as rg
from papers.display import BLUE, ORANGE, SIGMA, boxes, panels, show

# The harmful nodes get weights that are uniform from each of these to WIDTH above it.
LOWER_ENDS = np.arange(5, 16) / 10
WIDTH = 0.25
# The paper's mixtures span 0.34 to 1.47.
SIGMAS = (0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5)
# Facebook has ten egos.
MAX_K = 10


def components(setting):
    graphs = setting.graphs("components")
    figure, axes = panels(4, len(graphs), size=(4.8, 2.4))
    for column, (name, graph) in zip(axes.T, graphs.items(), strict=True):
        k = _dominant(column[0], name, graph, "f_u")
        column[0].hist(
            rg.InfluenceFunction(rg.Eigenvalue(2))(graph).values, 50, color=BLUE, log=True
        )
        column[0].set(xlabel=r"influence on $\lambda_2$", ylabel="nodes")
        column[0].ticklabel_format(axis="x", scilimits=(-2, 2))
        _probe(column[1], graph, rg.WCC(k, "f_l"), "f_l", setting)
        _probe(column[2], graph, rg.WCC(k), "f_u", setting)
        _dominance(column[3], graph, rg.WCC(k), "f_u", setting)
    return figure


def eigengap(setting):
    graphs = setting.graphs("eigengap")
    figure, axes = panels(2, len(graphs), size=(4.8, 2.7))
    for column, (name, graph) in zip(axes.T, graphs.items(), strict=True):
        k = _dominant(column[0], name, graph, "eigengap")
        _probe(column[0], graph, rg.Eigengap(k), "eigengap", setting)
        _dominance(column[1], graph, rg.Eigengap(k), "eigengap", setting)
    return figure


def _dominant(ax, name, graph, by):
    k = int(rg.DominantK(MAX_K, by)(graph))
    ax.set_title(f"{name}, K = {k}")
    print(f"  {name}: {by} is largest at K = {k}")
    return k


def _probe(ax, graph, measured, label, setting):
    result = rg.Probe(
        measured,
        rg.Symmetric(rg.Uniform()),
        means=LOWER_ENDS + WIDTH / 2,
        strength=WIDTH / math.sqrt(12),
        draws=setting.draws,
    )(graph, rng=setting.seed)
    boxes(ax, LOWER_ENDS, result.values)
    ax.set(xlabel=f"a, for harmful weights from a to a + {WIDTH}", ylabel=label)
    show("    a", LOWER_ENDS, 1)
    show(f"    median {label}; unperturbed {result.observed:.4f}", result.band()[1], 4)


def _dominance(ax, graph, measured, by, setting):
    def draws(of):
        perturbation = rg.Symmetric(rg.Mixture.gamma_point())
        measure = rg.Sensitivity(of, perturbation, strengths=SIGMAS, draws=setting.draws)
        return measure(graph, rng=setting.seed).values

    boxes(ax, SIGMAS, draws(measured))
    ax.set(xlabel=SIGMA, ylabel=by)
    lost = np.mean(draws(rg.DominantK(MAX_K, by)) != measured.k, axis=1)
    right = ax.twinx()
    right.plot(lost, color=ORANGE, marker="o", markersize=3)
    right.set_ylim(-0.03, 1.03)
    right.set_ylabel("share where another K wins", color=ORANGE, fontsize=9)
    show("    sigma", SIGMAS, 2)
    show("    share of draws where another K wins", lost, 2)
