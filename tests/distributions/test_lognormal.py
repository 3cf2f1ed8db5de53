import numpy as np
import pytest
from scipy import stats

import robustgraph as rg
from robustgraph.seeding import stream


def test_the_weights_follow_scipys_lognormal():
    weights = rg.ShiftedLognormal().sample(1_000_001, 0.5, stream(0))
    spread = np.sqrt(np.log(2))
    expected = stats.lognorm(spread, loc=0.5, scale=0.5 * np.exp(-(spread**2) / 2))
    assert stats.kstest(weights, expected.cdf).pvalue > 0.01
    assert np.mean(weights > expected.isf(1e-4)) == pytest.approx(1e-4, rel=0.3)


def test_nodes_get_independent_weights():
    normals = rg.ShiftedLognormal().noise(6, [stream(0, draw) for draw in range(20_000)])
    for power in (1, 2):
        assert np.abs(np.corrcoef(normals.T**power) - np.eye(6)).max() < 0.03


@pytest.mark.parametrize("n", [1, 7, 34, 1001])
def test_a_draw_does_not_depend_on_the_others_in_its_batch(n):
    family = rg.ShiftedLognormal()
    together = next(family.sample_paths(n, [0.4], [stream(0, draw) for draw in range(9)]))
    assert together.tolist() == [family.sample(n, 0.4, stream(0, at)).tolist() for at in range(9)]
