"""Check verdicts, node confidence and comparisons on graphs whose right answer is known.

    python examples/benchmarks/verdicts.py [PART ...] [--data FOLDER] [--quick]

The folder holds facebook_combined.txt, football.gml, polbooks.gml and polblogs.gml. Without it,
the real graphs are left out.
"""

import argparse
from collections import Counter
from functools import partial
from itertools import chain, islice
from pathlib import Path

import networkx as nx
import numpy as np
import verdict_graphs as graphs
from scipy.stats import mannwhitneyu

import robustgraph as rg
from robustgraph.communities import misclassification
from robustgraph.communities.overlap import Overlap

RESOLUTIONS = (0.05, 0.25, 0.5, 1, 2, 4, 8, 50)
# A partition recovers the planted one if it places at most this share of the nodes differently.
RECOVERY = 0.05


def truth(graph):
    return np.unique([label for _, label in graph.nodes(data="truth")], return_inverse=True)[1]


def tally(title, family, options, expected, communities=None):
    """Count the verdicts on a family, and name each graph that does not get an expected one."""
    counts = Counter()
    for name, graph in islice(family, 1 if options.quick else None):
        verdict = rg.robust(graph).assess(communities, **options.run).verdict
        counts[verdict] += 1
        if verdict not in expected:
            print(f"  {verdict}: {name}")
    shown = ", ".join(f"{counts[one]} {one}" for one in ("robust", "fragile", "unsupported"))
    print(f"{title}: {shown}", flush=True)


def random(options):
    family = graphs.without_communities(100, options.seed)
    tally("Without communities", family, options, ["unsupported"])


def regular(options):
    tally("Rings, lattices and cliques", graphs.regular(), options, ["fragile", "unsupported"])


def planted(options):
    tally("Planted", graphs.planted(44, options.seed), options, ["robust"])


def lopsided(options):
    tally("Lopsided", graphs.lopsided(options.seed), options, ["robust"])
    tally("Lopsided, given the blocks", graphs.lopsided(options.seed), options, ["robust"], "truth")


def seeds(options):
    if options.data is None:
        return
    loaders = {name: partial(graphs.labelled, name=name) for name in ("football", "polbooks")}
    for name, load in {**loaders, "Facebook": graphs.facebook}.items():
        accessor = rg.robust(load(options.data))
        runs = [
            accessor.assess(**{**options.run, "rng": options.seed + offset}, write=False)
            for offset in range(1 if options.quick else 20)
        ]
        moved = [run.stability.distance for run in runs]
        verdicts = dict(Counter(run.verdict for run in runs))
        print(f"{name}: {verdicts}; {min(moved):.1%} to {max(moved):.1%} move", flush=True)


def areas(graph, options):
    """The area under the ROC curve of each score, or None if too few nodes are misplaced.

    A node is misplaced if its community is mostly of another true class.
    """
    result = rg.Stability(strengths=[0.125, 0.25])(graph, **options.run)
    labels, classes = result.labels, truth(graph)
    majority = np.array([np.bincount(classes[labels == one]).argmax() for one in np.unique(labels)])
    misplaced = majority[labels] != classes
    if misplaced.sum() < 2:
        return None
    links = nx.to_scipy_sparse_array(graph, format="coo")
    share = np.bincount(links.row, labels[links.row] == labels[links.col]) / np.bincount(links.row)
    matched = [one_to_one(labels, draw) for draw in result.partitions[result.level]]
    scores = [result.confidence, result.retention[0], share, np.mean(matched, axis=0)]
    pairs = misplaced.sum() * (~misplaced).sum()
    return [mannwhitneyu(one[~misplaced], one[misplaced]).statistic / pairs for one in scores]


def one_to_one(labels, draw):
    """The plain method: whether each node keeps its label under the best one-to-one matching."""
    return Overlap.of(labels, draw).partners()[draw] == labels


def confidence(options):
    def row(name, found):
        found = [one for one in found if one is not None]
        means = "".join(f"{area:12.3f}" for area in np.mean(found, axis=0)) if found else ""
        print(f"{name:28}{len(found):7}{means}", flush=True)

    print(f"{'Area under the ROC curve':28} graphs  confidence   reseeding  neighbours       plain")
    for degree in (20,) if options.quick else (20, 12):
        family = []
        for mixing in (0.4,) if options.quick else (0.3, 0.35, 0.4, 0.45, 0.5):
            graph_seeds = range(options.seed, options.seed + (1 if options.quick else 4))
            found = [areas(graphs.lfr(mixing, seed, degree), options) for seed in graph_seeds]
            row(f"LFR {mixing}, degree {degree}", found)
            family += found
        row(f"All of degree {degree}", family)
    for name in ("football", "polbooks", "polblogs") if options.data else ():
        row(name, [areas(graphs.labelled(options.data, name), options)])


def compare(options):
    tried = [rg.Clustering("leiden", resolution=resolution) for resolution in RESOLUTIONS]
    cliques = [(f"ring of {count} cliques", graphs.cliques(count)) for count in (10, 30, 60)]
    family = chain(graphs.planted(22, options.seed), graphs.lopsided(options.seed), cliques)
    counts = Counter()
    for name, graph in islice(family, 1 if options.quick else None):
        ranking = rg.robust(graph).compare(tried, **options.run).ranking
        errors = [misclassification(truth(graph), one.labels) for one in ranking]
        counts.update(graphs=1, possible=int(min(errors) <= RECOVERY))
        counts.update(first=int(errors[0] <= RECOVERY))
        if min(errors) <= RECOVERY < errors[0]:
            print(f"  {ranking[0].name} misplaces {errors[0]:.0%}: {name}")
    print(
        f"Of {counts['graphs']} planted graphs, some resolution recovers {counts['possible']}, "
        f"and the first in the ranking {counts['first']}"
    )


PARTS = {
    part.__name__: part for part in (random, regular, planted, lopsided, seeds, confidence, compare)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--data", type=Path, help="the folder with the real graphs")
    parser.add_argument("--quick", action="store_true", help="only one graph of each family")
    parser.add_argument("--seed", type=int, default=0, help="for the graphs and the draws")
    parser.add_argument("--jobs", type=int, default=-1, help="the number of workers")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}; choose from {', '.join(PARTS)}")
    options.run = {"rng": options.seed, "n_jobs": options.jobs, "progress": False}
    for name in options.parts or PARTS:
        PARTS[name](options)


if __name__ == "__main__":
    main()
