"""The bootstrap interval, against a case in which its limit is known exactly."""

import numpy as np
import pytest
from scipy import stats

from utils.scores.intervals import bootstrap_interval


@pytest.mark.parametrize("ones", [8, 60, 100])
def test_resampling_zeros_and_ones_gives_binomial_quantiles(ones):
    exact = np.array(stats.binom.interval(0.95, 200, ones / 200)) / 200
    values = [1] * ones + [0] * (200 - ones)
    assert bootstrap_interval(values) == pytest.approx(exact, abs=1.01 / 200)


def test_the_seed_fixes_the_interval():
    values = np.sqrt(np.arange(30))
    first, again, other = (bootstrap_interval(values, 200, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("values", [[], [1.0, np.nan]])
def test_empty_and_missing_values_are_refused(values):
    with pytest.raises(ValueError, match="values"):
        bootstrap_interval(values)
