import math

import networkx as nx
import numpy as np
import pytest

import robustgraph as rg
from robustgraph.measures.breakdown_search import Search, binomial_ranks, lattice
from tests import dense
from tests.zoo import matrix_of

CLUB = nx.karate_club_graph()
SIDES = np.array([club == "Officer" for _, club in CLUB.nodes(data="club")])


def brute_force(value, symmetric, epsilon, draws):
    """Bisect the share of broken draws, all of them evaluated densely."""
    matrix, normals = matrix_of(CLUB), np.random.default_rng(9).standard_normal((draws, 34))
    low, high = 0.01, 2.0
    for _ in range(9):
        sigma = math.sqrt(low * high)
        variance = math.log(1 + 4 * sigma**2)
        weights = 0.5 + 0.5 * np.exp(math.sqrt(variance) * normals - variance / 2)
        values = np.array([value(dense.weighted(matrix, row, symmetric)) for row in weights])
        broken = np.mean(np.abs(values - value(matrix)) > epsilon) > 0.05
        low, high = (low, sigma) if broken else (sigma, high)
    return sigma


@pytest.mark.parametrize(
    ("measured", "value", "symmetric", "epsilon"),
    [
        (rg.WCut("club"), dense.wcut(SIDES), False, 0.03),
        (rg.Eigengap(2), dense.eigengap(2), True, 0.03),
    ],
    ids=["wcut", "eigengap"],
)
def test_the_interval_covers_brute_force(measured, value, symmetric, epsilon):
    truth = brute_force(value, symmetric, epsilon, draws=4000)
    measure = rg.BreakdownPoint(measured, epsilon=epsilon)
    results = [measure(CLUB, weight=None, rng=seed) for seed in range(100)]
    lower, upper = np.array([result.interval for result in results]).T
    assert np.count_nonzero((lower <= truth) & (truth <= upper)) >= 90
    assert np.median(upper / lower) < 2
    assert np.median([result.estimate for result in results]) == pytest.approx(truth, rel=0.06)


def test_the_ranks_are_the_binomial_ones():
    assert binomial_ranks(100, 0.05) == (1, 6, 11)
    assert binomial_ranks(200, 0.05) == (4, 11, 17)
    assert binomial_ranks(72, 0.05).lower == 1
    with pytest.raises(rg.RobustGraphError, match="at least 72"):
        binomial_ranks(71, 0.05)


@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_the_order_statistics(seed, smooth):
    breaks_at = np.random.default_rng(seed).integers(20, 400, 200)
    search = Search(lambda point, some: breaks_at[some] <= point, 246, 200, smooth=smooth)
    assert search.run(binomial_ranks(200, 0.05)) == tuple(np.sort(breaks_at)[[3, 10, 16]])


def test_the_audit_rescues_draws_that_are_not_smooth():
    strengths, covered = np.array(lattice(0.01, 2)), 0
    for seed in range(50):
        normals = np.abs(np.random.default_rng(seed).standard_normal((len(strengths), 200)))
        broken = strengths[:, None] * normals > 0.5
        search = Search(lambda at, some, b=broken: b[at, some], len(strengths), 200, smooth=True)
        found = search.run(binomial_ranks(200, 0.05))
        covered += strengths[found.lower - 1] <= 0.5 / 1.96 <= strengths[found.upper]
    assert covered >= 45


def test_rounding_is_no_breakdown():
    pieces = nx.disjoint_union(nx.karate_club_graph(), nx.petersen_graph())
    for measured in (rg.Eigenvalue(2), rg.WCC(2, "f_l"), rg.WCut([0] * 34 + [1] * 10)):
        result = rg.BreakdownPoint(measured)(pieces, rng=0)
        assert (result.observed, result.status, result.estimate) == (0, "above", math.inf)
    assert rg.BreakdownPoint(rg.Eigenvalue(2), epsilon=0)(nx.star_graph(9), rng=0).status == "above"
    assert rg.BreakdownPoint(rg.Modularity([0] * 34))(CLUB, rng=0).status == "above"


def test_a_tied_gap_is_broken_from_the_start():
    result = rg.BreakdownPoint(rg.Eigengap(2))(nx.cycle_graph(8), rng=0)
    assert (result.status, result.interval) == ("below", (0, 0.01))
    assert "below sigma 0.01" in repr(result)


def test_a_draw_without_a_value_counts_as_broken():
    def light(graph):
        return 1.0 if max(weight for *_, weight in graph.edges(data="weight")) < 1.5 else math.nan

    assert rg.BreakdownPoint(rg.CustomProperty(light))(nx.path_graph(5), rng=0).status == "found"


def test_the_search_stays_in_the_range_of_the_distribution_and_says_so():
    class Coin(rg.WeightDistribution):
        def sample(self, n, sigma, rng):
            return 1 + sigma * rng.choice([-1, 1], n)

    result = rg.BreakdownPoint(rg.WCut("club"), rg.Symmetric(Coin()), epsilon=1)(CLUB, rng=0)
    assert result.status == "above"
    assert 0.48 < result.searched[1] < 0.5
    assert "where the range of" in repr(result)


def test_the_result_keeps_the_draws_that_sensitivity_would_make():
    result = rg.BreakdownPoint(rg.Eigengap(2))(CLUB, rng=3)
    same = rg.Sensitivity(rg.Eigengap(2), strengths=result.strengths, draws=200)(CLUB, rng=3)
    assert result.epsilon == pytest.approx(result.observed / 10)
    assert np.array_equal(result.values.compressed(), same.values[~result.values.mask])


@pytest.mark.parametrize(
    "options",
    [{"epsilon": -1}, {"alpha": 0}, {"alpha": 5}, {"draws": 2.5}, {"max_strength": 0.001}],
)
def test_bad_options_are_named(options):
    with pytest.raises(rg.RobustGraphError, match=next(iter(options))):
        rg.BreakdownPoint(rg.Eigengap(2), **options)(CLUB)
