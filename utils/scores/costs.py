"""Put a price on each kind of error, and find the threshold that pays least."""

import numpy as np

from utils.scores.counts import count_outcomes


def total_cost(actual: np.ndarray, flagged: np.ndarray, cost_fp: float, cost_fn: float) -> float:
    counts = count_outcomes(actual, flagged)
    return cost_fp * counts.fp + cost_fn * counts.fn


def cheapest_threshold(
    actual: np.ndarray, scores: np.ndarray, cost_fp: float, cost_fn: float
) -> float:
    """Of equally cheap thresholds, the highest. Infinity means that nothing is flagged."""
    candidates = np.append(np.inf, np.unique(scores)[::-1])
    costs = [total_cost(actual, scores >= tau, cost_fp, cost_fn) for tau in candidates]
    return float(candidates[np.argmin(costs)])
