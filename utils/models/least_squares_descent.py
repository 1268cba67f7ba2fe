"""A linear hypothesis, its mean squared error, and gradient descent on it."""

import numpy as np


def hypothesis(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """One prediction for each row of X."""
    return np.asarray(X @ w + b)


def cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    losses = (y - hypothesis(X, w, b)) ** 2
    return float(losses.mean())


def gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple[np.ndarray, float]:
    """The cost's slope along each weight, and along the intercept."""
    residuals = y - hypothesis(X, w, b)
    return -2 * (X.T @ residuals) / len(y), -2 * residuals.mean()


def descend(X: np.ndarray, y: np.ndarray, step_size: float, n_steps: int) -> np.ndarray:
    """Start from zero. Row k holds the weights and then the intercept after k steps."""
    w, b = np.zeros(X.shape[1]), 0.0
    path = [np.append(w, b)]
    for _ in range(n_steps):
        slope_w, slope_b = gradient(X, y, w, b)
        w, b = w - step_size * slope_w, b - step_size * slope_b
        path.append(np.append(w, b))
    return np.array(path)
