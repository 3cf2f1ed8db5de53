"""The table: which job runs on which graph, and the ratios that it aims for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from timing import draws, features

LARGE = 100_000


@dataclass(frozen=True)
class Row:
    """`targets` are the speed-ups wanted over the user's loop and over the tuned peer."""

    job: str
    graph: tuple[str, int | None]
    library: str
    run: Callable
    targets: tuple[float | None, float | None] = (None, None)
    quick: bool = False

    @property
    def title(self):
        name, size = self.graph
        return f"{self.job} {name} {size or ''} {self.library}"


KARATE, FOOTBALL, FACEBOOK, CONDMAT, POWER, NETSCIENCE = (
    (name, None)
    for name in ("karate", "football", "Facebook", "CondMat", "power grid", "netscience")
)
BLOCK_MODEL, MESH = ("block model", LARGE), ("mesh", LARGE)
SMALL_DC, DC = ("DC-SBM", 800), ("DC-SBM", 2000)
HEAVY = ("heavy-tailed", 20_000)


def _count(graph):
    """The default of 800 draws, or fewer where the graph is large."""
    size = graph[1] or (20_000 if graph == CONDMAT else 0)
    return 40 if size >= LARGE else 200 if size >= 10_000 else 800


def _eigenvalues(graph, library, k, symmetric=True, quick=False):
    targets = (None, None) if graph in (KARATE, FOOTBALL) else (10 if graph[1] == LARGE else 15, 2)
    job = f"{_count(graph)} eigenvalue draws, k = {k}" + ("" if symmetric else ", asymmetric")
    run = partial(draws.eigenvalues, k=k, draws=_count(graph), symmetric=symmetric)
    return Row(job, graph, library, run, targets, quick)


def _clustering(graph, library, k, quick=False):
    run = partial(draws.clustering, k=k, draws=_count(graph))
    job = f"{_count(graph)} spectral clustering draws, k = {k}"
    return Row(job, graph, library, run, (None if graph == KARATE else 20, None), quick)


def _wcut(graph, library, count, quick=False):
    run = partial(draws.wcut, draws=count)
    return Row(f"{count:,} WCut draws", graph, library, run, (100, None), quick)


def _influence(graph, library, k, quick=False):
    targets = (4 if graph[1] == LARGE else None, None)
    run = partial(features.spectral_influence, k=k)
    return Row(f"influence on Eigengap({k})", graph, library, run, targets, quick)


ROWS = [
    _wcut(KARATE, "networkx", 4000, quick=True),
    _wcut(FACEBOOK, "igraph", 4000),
    _wcut(DC, "matrix", 4000),
    _wcut(BLOCK_MODEL, "matrix", 4000),
    _eigenvalues(KARATE, "networkx", 3),
    _eigenvalues(FOOTBALL, "igraph", 12),
    _eigenvalues(SMALL_DC, "networkx", 6, quick=True),
    _eigenvalues(DC, "igraph", 6),
    _eigenvalues(FACEBOOK, "matrix", 2),
    _eigenvalues(FACEBOOK, "networkx", 8),
    _eigenvalues(FACEBOOK, "igraph", 8, symmetric=False),
    _eigenvalues(FACEBOOK, "matrix", 21),
    _eigenvalues(FACEBOOK, "matrix", 50),
    _eigenvalues(POWER, "igraph", 6),
    _eigenvalues(NETSCIENCE, "networkx", 275),
    _eigenvalues(CONDMAT, "igraph", 6),
    _eigenvalues(HEAVY, "matrix", 6),
    _eigenvalues(("disconnected", 15_000), "matrix", 8),
    _eigenvalues(("directed", 10_000), "igraph", 6),
    _eigenvalues(BLOCK_MODEL, "matrix", 6),
    _eigenvalues(MESH, "matrix", 5, quick=True),
    Row(
        "200 edge removal draws, k = 6",
        DC,
        "igraph",
        partial(draws.edge_removal, k=6, draws=200),
        quick=True,
    ),
    _clustering(KARATE, "networkx", 2),
    _clustering(SMALL_DC, "networkx", 5, quick=True),
    _clustering(DC, "igraph", 5),
    _clustering(FACEBOOK, "igraph", 7),
    _clustering(BLOCK_MODEL, "matrix", 5),
    _clustering(MESH, "matrix", 4),
    _influence(FACEBOOK, "igraph", 7),
    _influence(BLOCK_MODEL, "networkx", 5, quick=True),
    _influence(BLOCK_MODEL, "matrix", 5),
    _influence(MESH, "networkx", 4),
    Row("influence on WCut", BLOCK_MODEL, "networkx", features.cut_influence, quick=True),
    Row(
        "edge influence on WCut",
        BLOCK_MODEL,
        "igraph",
        partial(features.cut_influence, by_edge=True),
        quick=True,
    ),
    Row(
        "breakdown point of Eigengap(2)",
        KARATE,
        "networkx",
        partial(features.breakdown, k=2),
        quick=True,
    ),
    Row("breakdown point of Eigengap(7)", FACEBOOK, "networkx", partial(features.breakdown, k=7)),
    Row("probe of Eigengap(5)", SMALL_DC, "igraph", partial(features.probe, k=5), quick=True),
    Row(
        "stability, 50 draws", KARATE, "networkx", partial(features.stability, draws=50), quick=True
    ),
    Row("stability, 50 draws", FACEBOOK, "igraph", partial(features.stability, draws=50)),
    Row("compare 3 resolutions", KARATE, "igraph", partial(features.compare, draws=50), quick=True),
    Row("compare 3 resolutions", FACEBOOK, "igraph", partial(features.compare, draws=50)),
    Row("assess", KARATE, "networkx", features.assess, quick=True),
    Row("assess", FACEBOOK, "igraph", features.assess, (5, None)),
    Row(
        "generate dc_sbm", HEAVY, "igraph", partial(features.generator, geometric=False), quick=True
    ),
    Row(
        "generate geometric_sbm",
        HEAVY,
        "networkx",
        partial(features.generator, geometric=True),
        quick=True,
    ),
    Row("export", FACEBOOK, "networkx", features.export, (5, None)),
    Row("export", HEAVY, "igraph", features.export, (5, None), quick=True),
]
