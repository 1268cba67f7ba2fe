"""The four outcomes of a yes-or-no decision, and the ratios that are made of them."""

from typing import NamedTuple

import numpy as np


class Counts(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int


def count_outcomes(actual: np.ndarray, flagged: np.ndarray) -> Counts:
    """Both are boolean: which samples are positive, and which are called positive."""
    return Counts(
        tp=int(np.sum(actual & flagged)),
        fp=int(np.sum(~actual & flagged)),
        fn=int(np.sum(actual & ~flagged)),
        tn=int(np.sum(~actual & ~flagged)),
    )


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else float("nan")


def precision(counts: Counts) -> float:
    return ratio(counts.tp, counts.tp + counts.fp)


def recall(counts: Counts) -> float:
    return ratio(counts.tp, counts.tp + counts.fn)


def specificity(counts: Counts) -> float:
    return ratio(counts.tn, counts.tn + counts.fp)


def fbeta(counts: Counts, beta: float) -> float:
    """A miss weighs beta² times as much as a false alarm."""
    share = 1 / (1 + beta**2)
    errors = share * counts.fp + (1 - share) * counts.fn
    return ratio(counts.tp, counts.tp + errors)
