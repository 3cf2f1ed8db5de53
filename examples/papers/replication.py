"""Two claims that one graph cannot settle, tested on ten."""

import numpy as np

import robustgraph as rg
from papers import clustering, cuts
from papers.display import show

GRAPHS = 10
# Fewer cannot bound a breakdown point.
FEWEST_DRAWS = 72


def hard_breaks_earlier(setting):
    """Figure 5: the breakdown point is always lower on the hard graph."""
    pairs = [[each.synthetic("easy"), each.synthetic("hard")] for each in _replicas(setting)]
    for name, family in clustering.FAMILIES.items():
        measure = rg.BreakdownPoint(
            rg.Clustering("spectral", k=5),
            rg.Asymmetric(family),
            draws=max(setting.draws, FEWEST_DRAWS),
        )
        results = [
            [measure(graph, rng=setting.seed + number) for graph in pair]
            for number, pair in enumerate(pairs)
        ]
        easy, hard = np.array([[result.estimate for result in pair] for pair in results]).T
        clear = sum(second.interval[1] < first.interval[0] for first, second in results)
        show(f"{name}, easy: median {np.median(easy):.3f}", easy)
        show(f"{name}, hard: median {np.median(hard):.3f}", hard)
        print(
            f"    hard is lower in {np.sum(hard < easy)}, equal in {np.sum(hard == easy)} and "
            f"higher in {np.sum(hard > easy)}; its whole interval is lower in {clear}"
        )


def harmful_nodes_raise_the_error(setting):
    """Figure 7: on the synthetic graph, the error rises with the harmful nodes' weight."""
    spectral = rg.Clustering("spectral", k=5, reference="community")
    errors = np.array(
        [
            cuts.probe(spectral, each.synthetic("easy"), each).values.mean(axis=1)
            for each in _replicas(setting)
        ]
    )
    show("mean weight of the harmful nodes", cuts.MEANS, 2)
    show("mean error", errors.mean(axis=0), 4)
    show(
        "graphs with more error than at 1", np.sum(errors > errors[:, [cuts.MEANS.index(1)]], 0), 0
    )


def _replicas(setting):
    count = 1 if setting.quick else GRAPHS
    return [setting._replace(seed=setting.seed + number) for number in range(count)]
