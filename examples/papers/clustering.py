"""Figure 5: when spectral clustering breaks down."""

import numpy as np

import robustgraph as rg
from papers.display import ORANGE, SIGMA, boxes, panels, show

SIGMAS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
FAMILIES = {
    "node resampling": rg.NodeResampling(),
    "binary": rg.Binary(),
    "gamma": rg.Gamma(),
    "gamma-uniform": rg.Mixture.gamma_uniform(),
}


def breakdown(setting):
    figure, axes = panels(4, 2, size=(4.8, 2.2), sharey=True)
    show("sigma", SIGMAS, 1)
    for column, model in zip(axes.T, ("easy", "hard"), strict=True):
        graph = setting.synthetic(model)
        for ax, (name, family) in zip(column, FAMILIES.items(), strict=True):
            ax.set_title(f"{model}, {name}")
            _panel(ax, graph, rg.Asymmetric(family), setting)
        column[-1].set_xlabel(SIGMA)
    axes[0, 0].legend(loc="upper left")
    figure.supylabel("misclassification error")
    return figure


def _panel(ax, graph, perturbation, setting):
    def errors(reference):
        clustering = rg.Clustering("spectral", k=5, reference=reference)
        measure = rg.Sensitivity(clustering, perturbation, strengths=SIGMAS, draws=setting.draws)
        return measure(graph, rng=setting.seed).values

    from_truth, from_observed = errors("community"), errors(None)
    boxes(ax, SIGMAS, from_truth, shift=-0.18, label="from the true communities")
    boxes(ax, SIGMAS, from_observed, ORANGE, shift=0.18, label="from the unperturbed clustering")
    show(f"{ax.get_title()}: median error", np.median(from_truth, axis=1))
    show("    standard deviation", from_truth.std(axis=1))
    show("    share of draws that move over 5%", np.mean(from_observed > 0.05, axis=1), 2)
