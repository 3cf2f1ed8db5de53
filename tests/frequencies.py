"""Whether random edges appear as often as they should."""

import numpy as np
from scipy import stats


def assert_edge_frequencies(samples, expected):
    """`samples` hold edges i < j as columns; `expected[i, j]` is the probability of each."""
    counts = np.zeros(expected.shape)
    for first, second in samples:
        assert len(set(zip(first, second, strict=True))) == len(first)
        counts[first, second] += 1
    assert not np.tril(counts).any()
    upper = np.triu_indices(len(counts), 1)
    seen, chance, trials = counts[upper], expected[upper], len(samples)
    tails = np.minimum(
        stats.binom.cdf(seen, trials, chance), stats.binom.sf(seen - 1, trials, chance)
    )
    assert tails.min() > 1e-3 / len(seen)
    assert_total(seen.sum() / trials, chance, trials)
    assert_total(seen[chance < 0.01].sum() / trials, chance[chance < 0.01], trials)


def assert_total(seen, chance, trials=1):
    """A count of independent events, averaged over `trials`, is within four standard errors."""
    assert abs(seen - chance.sum()) <= 4 * np.sqrt(np.sum(chance * (1 - chance)) / trials) + 1e-9
