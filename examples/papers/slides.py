"""Peche & Perchet's four experiments: three sets of spectra, and recovery against gamma."""

import numpy as np
from scipy.sparse.linalg import eigsh
from scipy.spatial.distance import pdist, squareform

import robustgraph as rg
from papers.display import BLUE, GREEN, ORANGE, PINK, panels, show

NODES, P, Q, KAPPA = 2000, 0.025, 0.01, 0.97
SPECTRUM_GAMMAS = (50, 70, 100, 110)
RECOVERY_GAMMAS = (10, 20, 30, 40, 49, 57, 65, 72, 80, 100, 150, 260)
# The slides do not say how many graphs they drew.
GRAPHS = 20


def _model(setting, p, gamma):
    """n, p, q, kappa and gamma. Quick mode keeps the degrees, so that graphs stay connected."""
    n = setting.size(NODES)
    return n, p * NODES / n, Q * NODES / n, KAPPA, gamma * n / NODES


def _graph(setting, p, gamma, rng):
    return rg.generators.geometric_sbm(*_model(setting, p, gamma), library="igraph", rng=rng)


def spectra(setting, p):
    rng = setting.rng()
    figure, axes = panels(2, 2, size=(4.6, 2.3), sharex=True, sharey=True)
    for ax, gamma in zip(axes.flat, SPECTRUM_GAMMAS, strict=True):
        graph = _graph(setting, p, gamma, rng)
        values = np.linalg.eigvalsh(rg.observe(graph).network.adjacency.toarray())
        theory = rg.recovery.predict(*_model(setting, p, gamma))
        overlap = rg.recovery.two_communities(graph).overlap().weak
        ax.hist(values, bins=120, color="0.6", log=True)
        ax.axvline(theory.top, color=BLUE, linestyle=":", label="N(p + q)/2")
        ax.axvline(theory.community, color=GREEN, linestyle="--", label="N(p - q)/2")
        ax.axvline(theory.geometric, color=ORANGE, linestyle="-.", label=r"N$\kappa$/(2$\gamma$)")
        ax.set_title(rf"p - q = {p - Q:.1%}, $\gamma$ = {gamma}: overlap {overlap:.2f}")
        print(f"  gamma {gamma}: {theory.regime}, overlap {overlap:.2f}")
        show("    top three eigenvalues", values[:-4:-1], 1)
        show("    top, community, geometric", [theory.top, theory.community, theory.geometric], 1)
    axes[0, 0].set_ylim(bottom=0.4)
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    figure.supxlabel("eigenvalue of the adjacency matrix")
    figure.supylabel("count")
    return figure


def recovery(setting):
    rng, n = setting.rng(), setting.size(NODES)
    theory = rg.recovery.predict(NODES, P, Q, KAPPA, RECOVERY_GAMMAS[0])
    repetitions = range(min(GRAPHS, setting.draws))
    overlaps = np.array(
        [
            [_overlaps(_graph(setting, P, gamma, rng), theory.top) for _ in repetitions]
            for gamma in RECOVERY_GAMMAS
        ]
    )
    figure, axes = panels(1, 2, size=(5, 3.8), sharex=True)
    left, right = axes[0]
    show("gamma", RECOVERY_GAMMAS, 0)
    methods = {
        "weak, top eigenvalue unknown": BLUE,
        "weak, top eigenvalue known": ORANGE,
        "soft, top eigenvalue unknown": PINK,
        "weak, spectral Clustering": GREEN,
    }
    for (name, color), values in zip(methods.items(), overlaps.T, strict=True):
        left.plot(RECOVERY_GAMMAS, values.mean(axis=0), color=color, marker=".", label=name)
        band = np.quantile(values, [0.1, 0.9], axis=0)
        left.fill_between(RECOVERY_GAMMAS, *band, color=color, alpha=0.15, linewidth=0)
        show(name, values.mean(axis=0), 2)
    for gamma in (theory.soft_gamma, theory.crossing_gamma, theory.weak_gamma):
        left.axvline(gamma, color="grey", linewidth=0.5)
    left.set(xscale="log", xlabel=r"$\gamma$", ylabel="overlap")
    left.set_xticks([10, 20, 49, 65, 100, 259], [10, 20, 49, 65, 100, 259])
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, fontsize=8)
    _radius(right, n, rng)
    return figure


def _overlaps(graph, top):
    unknown = rg.recovery.two_communities(graph).overlap()
    known = rg.recovery.two_communities(graph, top).overlap()
    labels = rg.Clustering("spectral", k=2).partition(graph)
    normalised = rg.recovery.overlap(2 * labels - 1, graph.vs["community"])
    return unknown.weak, known.weak, unknown.soft, normalised.weak


def _radius(ax, n, rng):
    squared = pdist(rng.standard_normal((n, 2)), "sqeuclidean")
    kernels = (squareform(np.exp(-gamma * squared)) for gamma in RECOVERY_GAMMAS)
    radii = {
        "measured": [eigsh(kernel, 1, v0=np.ones(n))[0][0] for kernel in kernels],
        "the slides' limit": [
            rg.recovery.kernel_radius(n, gamma, asymptotic=True) for gamma in RECOVERY_GAMMAS
        ],
        "kernel_radius": [rg.recovery.kernel_radius(n, gamma) for gamma in RECOVERY_GAMMAS],
    }
    for (name, values), style in zip(radii.items(), ("ko", "k--", "k:"), strict=True):
        ax.plot(RECOVERY_GAMMAS, values, style, markersize=4, label=name)
        show(f"radius, {name}", values, 1)
    ax.set(yscale="log", xlabel=r"$\gamma$", ylabel="spectral radius of the kernel")
    ax.legend()
