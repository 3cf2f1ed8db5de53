"""Checks that have no baseline: growth with size, start-up, and the sparse product's ceiling."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

import robustgraph as rg
from timing.clock import profiled, timed
from timing.graphs import load

QUIET = {"rng": 0, "progress": False}


def _jobs(graph, folder):
    """Each feature on a block model, with few draws."""
    cut, gap, leiden = rg.WCut(graph.labels), rg.Eigengap(4), rg.Clustering("leiden")
    matrix, copy = rg.robust(graph.matrix), rg.robust(graph.copy_in("igraph"))
    draws = partial(matrix.sensitivity, strengths=0.3, **QUIET)
    copy.influence(cut)
    positions = np.random.default_rng(0).random((graph.size, 2))
    size = graph.size
    return {
        "influence on WCut": partial(matrix.influence, cut, write=False),
        "influence on Eigenvalue(5)": partial(matrix.influence, rg.Eigenvalue(5), write=False),
        "edge influence on WCut": partial(copy.edge_influence, cut, write=False),
        "WCut draws": partial(draws, cut, draws=400),
        "Eigengap(4) draws": partial(draws, gap, draws=20),
        "Eigengap(5) draws": partial(draws, rg.Eigengap(5), draws=10),
        "spectral clustering draws": partial(draws, rg.Clustering("spectral", 5), draws=10),
        "rewiring draws": partial(draws, cut, rg.Rewiring(), draws=2),
        "breakdown point of WCut": partial(matrix.breakdown_point, cut, write=False, **QUIET),
        "probe of WCut": partial(matrix.probe, cut, **QUIET),
        "stability": partial(
            copy.stability, leiden, strengths=0.5, draws=2, write=False, n_jobs=1, **QUIET
        ),
        "dc_sbm": partial(
            rg.generators.dc_sbm,
            size,
            [0.5, 0.5],
            [0, 0.3],
            mean_degree=20,
            library="igraph",
            rng=0,
        ),
        "geometric_sbm": partial(
            rg.generators.geometric_sbm,
            size,
            20 / size,
            5 / size,
            1,
            size / 40,
            library="igraph",
            rng=0,
        ),
        "export": partial(copy.to_gephi, Path(folder) / "graph.gexf", layout=positions),
    }


def scaling(setting, budget):
    """Time and memory at ten times the edges, which should be at most 15 and 12 times as much."""
    yield "Feature", "100,000 edges", "1,000,000 edges", "Time ratio", "Memory ratio"
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            _jobs(load("block model", size, setting), folder) for size in (10**4, 10**5)
        )
        for name in small:
            yield _growth(
                name, *(profiled(jobs[name], small[name], budget) for jobs in (small, large))
            )


def _growth(name, small, large):
    cells = (f"{seconds:.3g} s, {megabytes:.0f} MB" for seconds, _, megabytes in (small, large))
    time, memory = large[0] / small[0], large[2] / small[2]
    return name, *cells, _limited(time, 15), _limited(memory, 12)


def _limited(ratio, limit):
    return f"{ratio:.1f}x" + ("" if ratio <= limit else f" **(over {limit}x)**")


def _python(script, **variables):
    command, environment = [sys.executable, "-c", script], os.environ | variables
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return [float(word) for word in run.stdout.split()]


MILLION = """
import time, networkx as nx, numpy as np, robustgraph as rg
from pathlib import Path
from scipy import sparse
matrix = sparse.load_npz({path!r})
rg.InfluenceFunction(rg.Eigenvalue(2))(nx.gnm_random_graph(999, 9999, seed=0))
start = time.perf_counter()
rg.InfluenceFunction({quantity})(matrix)
seconds = time.perf_counter() - start
print(seconds, Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def million(setting, budget):
    """Influence from a matrix in a new process. Memory is all of that process, on Linux."""
    yield "Influence on", "1M edges", "10M edges, 1M nodes", "Time ratio", "Memory ratio"
    quantities = {
        "WCut": "rg.WCut(np.arange(matrix.shape[0]) % 5)",
        "Eigenvalue(5)": "rg.Eigenvalue(5)",
        "Eigenvalue(6), at the edge of the noise": "rg.Eigenvalue(6)",
    }
    with tempfile.TemporaryDirectory() as folder:
        paths = {size: f"{folder}/{size}.npz" for size in (10**5, 10**6)}
        for size, path in paths.items():
            sparse.save_npz(path, load("block model", size, setting).matrix, compressed=False)
        load.cache_clear()
        for name, quantity in quantities.items():
            runs = (
                _python(MILLION.format(path=path, quantity=quantity)) for path in paths.values()
            )
            yield _growth(name, *((seconds, None, peak / 1000) for seconds, peak in runs))


IMPORT = """
import time, networkx, igraph
start = time.perf_counter()
import robustgraph
print(time.perf_counter() - start)
"""
FIRST_CALL = """
import time, networkx as nx, robustgraph as rg
graph = {graph}
start = time.perf_counter()
graph.robust.sensitivity({quantity}, strengths=0.3, draws=2)
print(time.perf_counter() - start)
"""


def startup(setting, budget):
    """The import, and the first call of a new process with and without compiled kernels."""
    yield "First use", "Nothing cached", "Cached"
    yield (
        "import, after NetworkX and igraph",
        "",
        f"{min(_python(IMPORT)[0] for _ in range(3)):.2f} s",
    )
    calls = {
        "eigenvalues of 500 nodes": ("nx.gnm_random_graph(500, 5000)", "rg.Eigengap(3)"),
        "eigenvalues of a random graph": ("nx.gnm_random_graph(999, 9999)", "rg.Eigengap(3)"),
        "clustering a mesh: every kernel": (
            "nx.grid_2d_graph(400, 9)",
            "rg.Clustering('spectral', 3)",
        ),
    }
    for name, (graph, quantity) in list(calls.items())[: 1 if setting.quick else None]:
        script = FIRST_CALL.format(graph=graph, quantity=quantity)
        with tempfile.TemporaryDirectory() as cache:
            yield name, *(f"{_python(script, NUMBA_CACHE_DIR=cache)[0]:.2f} s" for _ in range(2))


def roofline(setting, budget):
    """One core's sparse product with 16 vectors, against a dense product and a plain read.

    Each arc fetches one 64-byte row of the block, and 8 bytes of the matrix. The plain read
    sweeps an array of the block's size, so it comes from the same level of cache.
    """
    from robustgraph.linalg.layout import Layout
    from robustgraph.linalg.problem import Topology
    from robustgraph.linalg.product import multiply
    from robustgraph.linalg.scratch import Scratch
    from robustgraph.linalg.subspace import Subspace, noise

    yield "Sparse product", "Time", "GFLOP/s", "Of dense peak", "GB/s fetched", "Of a plain read"
    square = np.ones((1500, 1500), np.float32)
    with threadpool_limits(1):
        peak = 2 * 1500**3 / timed(lambda: square @ square, budget)[0]
    for name, size in (
        ("DC-SBM", 2000),
        ("mesh", 10**5),
        ("block model", 10**5),
        ("block model", 10**6),
    ):
        graph = load(name, size, setting)
        topology = Topology(rg.observe(graph.matrix).network)
        operator = Layout(topology).operator(topology.problem(None), Scratch())
        space = Subspace(operator, noise(graph.size, 16), np.float32)
        product = partial(multiply, space.rows, space.block, space.image, 1.0, 0.0, 0.0)
        product()
        seconds, arcs = timed(product, budget)[0], graph.matrix.nnz
        read = space.block.nbytes / timed(space.block.view(np.int32).max, budget)[0]
        flops, fetched = 32 * arcs / seconds, 72 * arcs / seconds
        yield (
            graph.name,
            f"{seconds * 1e3:.3g} ms",
            f"{flops / 1e9:.0f}",
            f"{flops / peak:.0%}",
            f"{fetched / 1e9:.0f}",
            f"{fetched / read:.0%}",
        )


CHECKS = {"scaling": scaling, "million": million, "startup": startup, "roofline": roofline}
