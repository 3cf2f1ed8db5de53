"""Rows that time many draws of one property.

robustgraph makes the whole public call. A baseline is timed on the first draw at each strength,
with robustgraph's weights, and is charged that rate for all draws plus one conversion.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

import robustgraph as rg
from timing import baselines
from timing.clock import Outcome, Timing, fastest, on_processes, per_draw, profiled, timed
from timing.graphs import BLOCKS, to_matrix

STRENGTHS = (0.1, 0.3, 0.5, 1.0)
REMOVED = (0.1, 0.3)
REFERENCE_STARTS = 50  # With ten, the reference itself can end in a worse optimum of k-means.
CLUSTERING_TOLERANCE = 0.02  # In the share of nodes that move, averaged over the sample.


class Race:
    """Runs `rg.Sensitivity`, and then baselines on a sample of the same draws."""

    def __init__(
        self, graph, library, budget, quantity, draws, perturbation=None, strengths=STRENGTHS
    ):
        copy = graph.copy_in(library)
        self.graph, self.budget, self.draws = graph, budget, draws

        def job(each):
            measure = rg.Sensitivity(quantity, perturbation, strengths=strengths, draws=each)
            return measure(copy, rng=0, progress=False)

        each = draws // len(strengths)
        self.seconds, self.result, self.megabytes = profiled(
            partial(job, each), partial(job, 1), budget
        )
        self.values = self.result.values[:, 0]
        self.conversion = timed(lambda: to_matrix(copy), budget / 4)[0]

    @property
    def sample(self):
        return [self.result.weights(level, 0) for level in range(len(STRENGTHS))]

    def attempt(self, builders):
        """Seconds for each draw, and the answers, for each baseline."""
        return {
            name: per_draw(build, self.sample, self.budget / 4) for name, build in builders.items()
        }

    def best(self, attempts, judge):
        timings = [
            Timing(name, rate, *judge(answers)) for name, (rate, answers) in attempts.items()
        ]
        winner = fastest(timings)
        return replace(winner, seconds=self.charge(winner.seconds))

    def best_on_processes(self, builders, judge):
        winner = self.best(self.attempt(builders), judge)
        rate = on_processes(builders[winner.name], self.sample, self.budget)
        return replace(winner, seconds=self.charge(rate))

    def charge(self, rate):
        return self.conversion + self.draws * rate

    def outcome(self, error, accurate, loop, peer=None):
        ours = Timing("robustgraph", self.seconds, error, accurate)
        return Outcome(self.graph.name, ours, self.megabytes, loop, peer)


def wcut(graph, library, budget, draws):
    race = Race(graph, library, budget, rg.WCut(graph.labels), draws)
    members = sparse.csr_array(np.eye(BLOCKS)[graph.labels])
    loop = partial(baselines.wcut, graph.matrix, members)
    rate, answers = per_draw(lambda: loop, race.sample, budget)
    error = np.abs(race.values - answers).max()
    return race.outcome(error, error < 1e-9, Timing("sparse products", race.charge(rate)))


def eigenvalues(graph, library, budget, k, draws, symmetric=True):
    """The reference is LAPACK on small graphs, and ARPACK at full precision on the others."""
    perturbation = rg.Symmetric() if symmetric else rg.Asymmetric()
    race = Race(graph, library, budget, rg.Eigenvalue(k), draws, perturbation)
    loops = race.attempt(baselines.loops(graph, k, symmetric))
    reference = np.array(next(iter(loops.values()))[1])
    allowed = np.clip(1e-3 * np.abs(reference).max(axis=1, keepdims=True), 1e-13, 2e-6)

    def judge(answers):
        answers = np.array(answers)
        errors = np.abs(answers - reference[:, -answers.shape[1] :])
        return errors.max(), bool((errors <= allowed).all())

    peer = race.best_on_processes(baselines.peers(graph, k, symmetric), judge)
    return race.outcome(*judge(race.values[:, None]), race.best(loops, judge), peer)


def clustering(graph, library, budget, k, draws):
    """The reference is SciPy's eigenvectors at full precision with scikit-learn's k-means.

    The error is in the distance from one fixed partition, averaged over the sample.
    """
    exact = baselines.with_kmeans(next(iter(baselines.loops(graph, k).values())), REFERENCE_STARTS)
    partition = exact(np.ones(graph.size))
    race = Race(graph, library, budget, rg.Clustering("spectral", k, reference=partition), draws)
    distance = partial(baselines.misclassification, partition)
    reference = np.array([distance(exact(weights)) for weights in race.sample])

    def judge_distances(distances):
        error = np.abs(distances - reference).mean()
        return error, error <= CLUSTERING_TOLERANCE

    def judge(answers):
        return judge_distances(np.array([distance(labels) for labels in answers]))

    loop = race.best(race.attempt(baselines.clustering_loops(graph, k)), judge)
    builders = {
        f"{name} + KMeans": partial(baselines.with_kmeans, build)
        for name, build in baselines.peers(graph, k).items()
    }
    return race.outcome(
        *judge_distances(race.values), loop, race.best_on_processes(builders, judge)
    )


def edge_removal(graph, library, budget, k, draws):
    """Every draw has its own topology, so nothing is set up once."""
    race = Race(graph, library, budget, rg.Eigenvalue(k), draws, rg.EdgeRemoval(), REMOVED)
    upper, rng = sparse.triu(graph.matrix, format="coo"), np.random.default_rng(0)

    def loop(strength):
        keep = rng.random(upper.nnz) >= strength
        half = sparse.csr_array((upper.data[keep], (upper.row[keep], upper.col[keep])), upper.shape)
        return baselines.arpack(baselines.normalised(half + half.T)[0], k, vectors=False)

    rate, _ = per_draw(lambda: loop, REMOVED, budget)
    return race.outcome(None, True, Timing("eigsh", race.charge(rate)))
