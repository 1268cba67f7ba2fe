"""How far a score would move if the test set were drawn again."""

import numpy as np
from numpy.typing import ArrayLike

from utils.inputs import as_numbers


def bootstrap_interval(
    values: ArrayLike, n_resamples: int = 5000, seed: int = 0
) -> tuple[float, float]:
    """A 95% interval for the mean of `values`, which has one number for each sample."""
    numbers = as_numbers(values, "values")
    rng = np.random.default_rng(seed)
    means = [rng.choice(numbers, size=len(numbers)).mean() for _ in range(n_resamples)]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)
