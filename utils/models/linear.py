"""Ordinary least squares, solved by QR."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data


def solve_normal_equations(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The textbook route to least squares. It loses digits when columns are nearly dependent."""
    return np.linalg.solve(A.T @ A, A.T @ y)


def solve_by_qr(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The weights that minimise |y - A @ weights|². A's columns must be independent."""
    Q, R = np.linalg.qr(A)
    return np.asarray(solve_triangular(R, Q.T @ y))


def least_squares(A: np.ndarray, y: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Like `solve_by_qr`, but of many equally good answers it returns the shortest.

    `sizes` holds each column's length before centring, which sets its rounding error.
    """
    n, d = A.shape
    # R has the same column lengths and angles as [A, y], in at most d + 1 rows.
    R = np.asarray(np.linalg.qr(np.column_stack([A, y]), mode="r"))
    A, y = R[:, :d], R[:, d]
    # Scaled, so that a feature in tiny units is not mistaken for a redundant one.
    _, strengths, directions = np.linalg.svd(A / np.where(sizes > 0, sizes, 1), full_matrices=False)
    real = strengths > 4 * max(n, d) * np.finfo(float).eps
    if real.sum() == d:
        return solve_by_qr(A, y)
    if not real.any():
        return np.zeros(d)
    # The shortest answer has no part along the directions that change no prediction.
    basis, _ = np.linalg.qr((directions[real] * sizes).T)
    return np.asarray(basis @ solve_by_qr(A @ basis, y))


class LinearModel(RegressorMixin, BaseEstimator):
    """Finds the weights on centred data, and the intercept afterwards. One target only."""

    fit_intercept: bool

    def _weights(self, X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
        sizes = np.sqrt(np.sum(X**2, axis=0) + len(X) * means**2)
        return least_squares(X, y, sizes)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if not isinstance(self.fit_intercept, bool | np.bool_):
            raise ValueError(f"fit_intercept must be True or False, got {self.fit_intercept!r}")
        rows, targets = validate_data(self, X, y, dtype=float, y_numeric=True)
        targets = targets.astype(float)
        means = rows.mean(axis=0) if self.fit_intercept else np.zeros(rows.shape[1])
        offset = targets.mean() if self.fit_intercept else 0.0
        self.coef_ = self._weights(rows - means, targets - offset, means)
        self.intercept_ = float(offset - means @ self.coef_)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=float, reset=False)
        return np.asarray(rows @ self.coef_ + self.intercept_)


class LinearRegression(LinearModel):
    """If some features are redundant, `coef_` is the shortest of the best-fitting weights."""

    def __init__(self, *, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept
