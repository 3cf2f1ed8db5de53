"""Timing, memory, and the choice of the best baseline."""

import time
import tracemalloc
from dataclasses import dataclass
from statistics import median

import numpy as np
from joblib import Parallel, delayed

PROCESSES = 2
MOST_REPEATS = 7


@dataclass(frozen=True)
class Timing:
    """One way to do a job: its time, and its error against the reference, where there is one."""

    name: str
    seconds: float
    error: float | None = None
    accurate: bool = True


@dataclass(frozen=True)
class Outcome:
    """One line of the table."""

    graph: str
    ours: Timing
    megabytes: float
    loop: Timing
    peer: Timing | None = None


def timed(job, budget=1.0):
    """The median time of as many runs as start within `budget` seconds, and the last result."""
    times = []
    while not times or (sum(times) < budget and len(times) < MOST_REPEATS):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return median(times), result


def peak_megabytes(job):
    """What Python, NumPy and the kernels hold at most. igraph and other processes go unseen."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def profiled(job, warm_up, budget):
    """Time, result and memory of `job`, once `warm_up` has loaded the modules and kernels."""
    warm_up()
    megabytes = peak_megabytes(job)
    return *timed(job, budget), megabytes


def per_draw(build, draws, budget):
    """Seconds for each draw and the answers, with no charge for setting up."""
    evaluate = build()
    seconds, answers = timed(lambda: [evaluate(weights) for weights in draws], budget)
    return seconds / len(draws), answers


def on_processes(build, draws, budget):
    """Seconds for each draw when every process works, with no charge for starting them."""
    runs = Parallel(PROCESSES)(delayed(per_draw)(build, draws, budget) for _ in range(PROCESSES))
    return float(np.mean([seconds for seconds, _ in runs])) / PROCESSES


def fastest(timings):
    """The fastest of the accurate ones, or the most accurate if there is none."""
    accurate = [timing for timing in timings if timing.accurate]
    if accurate:
        return min(accurate, key=lambda timing: timing.seconds)
    return min(timings, key=lambda timing: timing.error)
