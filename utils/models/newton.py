"""Newton's method for the penalised cross-entropy of logistic regression.

`W` has one row of weights for each class. Two classes need only one row, the second class's,
because the first class's score can be held at zero.
"""

from itertools import combinations_with_replacement

import numpy as np

TOLERANCE = 1e-9  # on the largest component of the gradient
DAMPING = 1e-11  # keeps the Hessian invertible when columns repeat each other


def log_probabilities(scores: np.ndarray) -> np.ndarray:
    """The logarithm of the softmax. Classes run along axis 0; a single row is log-odds."""
    if len(scores) == 1:
        scores = np.vstack([np.zeros_like(scores), scores])
    shifted = scores - scores.max(axis=0)  # so that exp cannot overflow
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=0)))


def hessian(X: np.ndarray, P: np.ndarray, penalty: np.ndarray) -> np.ndarray:
    """Second derivatives of the cost, with one block for each pair of rows of `W`."""
    (n, d), K = X.shape, len(P)
    H = np.empty((K, d, K, d))
    for j, k in combinations_with_replacement(range(K), 2):
        curvature = P[j] * ((j == k) - P[k]) / n
        H[j, :, k] = H[k, :, j] = (X.T * curvature) @ X
    return np.asarray(H.reshape(K * d, K * d) + np.diag(np.tile(penalty + DAMPING, K)))


def newton(
    X: np.ndarray, codes: np.ndarray, penalty: np.ndarray, max_iter: int
) -> tuple[np.ndarray, int]:
    """Minimise mean cross-entropy + sum(penalty * W²) / 2. Returns `W` and the rounds taken.

    `codes` numbers the classes from 0, and `penalty` has one entry for each column of `X`.
    """
    Y = codes == np.arange(codes.max() + 1)[:, None]
    K = 1 if len(Y) == 2 else len(Y)

    def evaluate(W: np.ndarray) -> tuple[float, np.ndarray]:
        log_P = log_probabilities(W @ X.T)
        cost = -np.sum(Y * log_P) / len(X) + np.sum(penalty * W**2) / 2
        return cost, np.exp(log_P[-K:])

    W = np.zeros((K, X.shape[1]))
    cost, P = evaluate(W)
    for rounds in range(1, max_iter + 1):
        gradient = (P - Y[-K:]) @ X / len(X) + penalty * W
        if np.abs(gradient).max() < TOLERANCE:
            return W, rounds
        step = np.linalg.solve(hessian(X, P, penalty), gradient.ravel()).reshape(W.shape)
        if K > 1:
            step -= step.mean(axis=0)  # moving all classes alike changes no probability
        # Far from the optimum a whole step can overshoot. 1e-14 allows for rounding.
        while (trial := evaluate(W - step))[0] > cost + 1e-14:
            step /= 2
        W, (cost, P) = W - step, trial
    return W, max_iter
