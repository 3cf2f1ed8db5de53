"""Figures 1 and 2: how far perturbations move the expected Laplacian."""

import attrs
import numpy as np

import robustgraph as rg
from papers.display import ORANGE, SIGMA, boxes, panels, show

SIGMAS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.3)
STRENGTHS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
NODES = 800


def of_distributions(setting):
    families = {
        "Node resampling, zeros discarded": rg.NodeResampling(),
        "Binary": rg.Binary(),
        "Gamma": rg.Gamma(),
        "Gamma-uniform mixture": rg.Mixture.gamma_uniform(),
        "Lognormal-uniform mixture": rg.Mixture.lognormal_uniform(),
        "Shifted lognormal (our default)": rg.ShiftedLognormal(),
    }
    rng = setting.rng()
    figure, axes = panels(2, 3, size=(3.6, 2.7), sharey=True)
    show("sigma", SIGMAS, 1)
    for ax, (name, family) in zip(axes.flat, families.items(), strict=True):
        sigmas = [sigma for sigma in SIGMAS if sigma <= family.max_sigma(NODES)]
        estimates = np.array(
            [
                [_sample_bias(family.sample(NODES, sigma, rng)) for _ in range(setting.draws)]
                for sigma in sigmas
            ]
        )
        exact = [family.laplacian_bias(sigma) for sigma in sigmas]
        boxes(ax, sigmas, estimates, label=f"samples of {NODES}")
        ax.plot(exact, color=ORANGE, linewidth=1, label="exact")
        ax.set(title=name, xlabel=SIGMA, yscale="log", ylim=(0.97, 8))
        ax.set_yticks([1, 1.5, 2, 3, 5], ["1", "1.5", "2", "3", "5"])
        ax.minorticks_off()
        show(f"{name}, median", np.median(estimates, axis=1))
        show("    exact", exact)
    axes[0, 1].legend()
    figure.supylabel(r"$E[\sqrt{w}]\ E[1/\sqrt{w}]$")
    return figure


def _sample_bias(weights):
    roots = np.sqrt(weights[weights > 0])
    return roots.mean() * (1 / roots).mean()


@attrs.frozen
class LaplacianRatio(rg.GraphProperty):
    """The mean of perturbed over observed Laplacian, on observed edges whose ends remain."""

    observed: rg.Network

    def value(self, network):
        before = _normalised(self.observed)[network.index][:, network.index]
        return _normalised(network).multiply(before.power(-1)).sum() / before.nnz


def _normalised(network):
    scale = np.where(network.degrees > 0, network.degrees, 1) ** -0.5
    scaled = network.adjacency.multiply(scale).multiply(scale[:, None]).tocsr()
    return (scaled + scaled.T) / 2


def of_structural_changes(setting):
    graph = setting.synthetic("easy")
    ratio = LaplacianRatio(rg.observe(graph).network)
    perturbations = {
        "Rewiring": rg.Rewiring(),
        "Node subsampling": rg.NodeSubsampling(),
        "Node weights (our default)": rg.Asymmetric(),
    }
    figure, axes = panels(1, 3, size=(3.6, 3), sharey=True)
    show("strength", STRENGTHS, 1)
    for ax, (name, perturbation) in zip(axes.flat, perturbations.items(), strict=True):
        measure = rg.Sensitivity(ratio, perturbation, strengths=STRENGTHS, draws=setting.draws)
        values = measure(graph, rng=setting.seed).values
        boxes(ax, STRENGTHS, values)
        ax.axhline(1, color="grey", linewidth=0.5)
        ax.set(title=name, xlabel=perturbation.strength_name)
        show(f"{name}, mean ratio", values.mean(axis=1))
    axes[0, 0].set_ylabel(r"mean of $\tilde L_{ij} / L_{ij}$")
    return figure
