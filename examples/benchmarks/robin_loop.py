"""Time the default `assess` against the job of the R package robin, written as an igraph loop.

    python examples/benchmarks/robin_loop.py facebook_combined.txt

robin rewires a graph and one null graph 10 times at each of 12 levels, and runs Louvain on every
copy. Like robin's default, the loop uses one core; `assess` is timed on one core and on all.
"""

import argparse
import time
from statistics import median

import igraph as ig
import numpy as np

import robustgraph as rg

LEVELS = np.arange(1, 13) * 0.05
REPETITIONS = 10


def robin_loop(graph, repetitions=REPETITIONS):
    """The mean variation of information at each level, for the graph and for a null graph."""
    null = graph.copy()
    null.rewire(10 * graph.ecount())
    return np.array([_curve(one, repetitions) for one in (graph, null)])


def _curve(graph, repetitions):
    reference = graph.community_multilevel()
    distances = np.empty((len(LEVELS), repetitions))
    for level, repetition in np.ndindex(distances.shape):
        rewired = graph.copy()
        rewired.rewire(round(LEVELS[level] * graph.ecount()))
        found = rewired.community_multilevel()
        distances[level, repetition] = ig.compare_communities(reference, found, "vi")
    return distances.mean(axis=1) / np.log(graph.vcount())


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("edges", help="a file with two node numbers a line")
    graph = ig.Graph.Read_Edgelist(parser.parse_args().edges, directed=False)
    accessor = rg.robust(graph)
    times = {
        "assess, first call": seconds(lambda: accessor.assess(progress=False)),
        "assess, later calls": median(
            seconds(lambda: accessor.assess(progress=False)) for _ in range(3)
        ),
        "assess, one core": seconds(lambda: accessor.assess(n_jobs=1, progress=False)),
    }
    loop = seconds(lambda: robin_loop(graph))
    print(f"{'igraph loop':20} {loop:6.2f} s")
    for name, taken in times.items():
        print(f"{name:20} {taken:6.2f} s  {loop / taken:4.1f}x")


if __name__ == "__main__":
    main()
