"""Ridge regression: least squares with a penalty on the weights, and none on the intercept."""

import numpy as np

from utils.models.linear import LinearModel
from utils.models.settings import require_positive


def ridge_weights(X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """The w that minimises |y - X @ w|² + alpha |w|². Centre X and y first."""
    identity = np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X + alpha * identity, X.T @ y)


def ridge_weights_by_svd(X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """The same weights without forming X.T @ X: slower, but safe for a tiny alpha."""
    U, s, directions = np.linalg.svd(X, full_matrices=False)
    s[s < s[0] * max(X.shape) * np.finfo(float).eps] = 0  # only rounding error
    return np.asarray(directions.T @ (s / (s**2 + alpha) * (U.T @ y)))


class Ridge(LinearModel):
    """`alpha` weighs the penalty against the sum, not the mean, of the squared residuals."""

    def __init__(self, alpha: float = 1.0, *, fit_intercept: bool = True) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept

    def _weights(self, X: np.ndarray, y: np.ndarray, means: np.ndarray) -> np.ndarray:
        require_positive("alpha", self.alpha, or_zero=True)
        if self.alpha == np.inf:
            raise ValueError("alpha must be finite, got inf")
        if self.alpha == 0:
            return super()._weights(X, y, means)
        is_wide = X.shape[1] > X.shape[0]
        # Added to X.T @ X, so small an alpha would be partly lost to rounding.
        is_tiny = self.alpha < 1e-10 * np.linalg.norm(X) ** 2
        solve = ridge_weights_by_svd if is_wide or is_tiny else ridge_weights
        return solve(X, y, self.alpha)
