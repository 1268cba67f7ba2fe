"""The course's metrics, under scikit-learn's names. Their code is in `utils/scores/`.

All take lists, arrays or pandas columns, paired by position, and raise ValueError for empty
input, unequal lengths and NaN. Undefined cases give scikit-learn's values, without its warnings:

- R² of one sample is NaN. R² of a constant target is 1 for an exact prediction and 0 otherwise.
- Adjusted R², which scikit-learn lacks, raises ValueError when no degree of freedom is left.
"""

from utils.scores.regression import (
    SumsOfSquares,
    adjusted_r2_score,
    mean_absolute_error,
    mean_squared_error,
    r2_score,
    sums_of_squares,
)

__all__ = [
    "SumsOfSquares",
    "adjusted_r2_score",
    "mean_absolute_error",
    "mean_squared_error",
    "r2_score",
    "sums_of_squares",
]
