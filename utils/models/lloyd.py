"""The steps of k-means: choose starting centres, then assign and move in turn."""

import numpy as np
from scipy.spatial.distance import cdist


def assign(X: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's nearest centre (the first, in a tie) and its squared distance to it."""
    squared = cdist(X, centres, "sqeuclidean")
    labels = squared.argmin(axis=1)
    return labels, squared[np.arange(len(X)), labels]


def cluster_means(X: np.ndarray, labels: np.ndarray, n_clusters: int) -> np.ndarray:
    """The mean of each cluster. None may be empty."""
    members = labels == np.arange(n_clusters)[:, None]
    return np.asarray(members @ X / members.sum(axis=1, keepdims=True))


def fill_empty(labels: np.ndarray, squared: np.ndarray, n_clusters: int) -> np.ndarray:
    """Give each empty cluster the sample that lies farthest from its own centre."""
    labels = labels.copy()
    for k in np.flatnonzero(np.bincount(labels, minlength=n_clusters) == 0):
        has_company = np.bincount(labels)[labels] > 1  # or we would empty another
        labels[np.where(has_company, squared, -1).argmax()] = k
    return labels


def lloyd(
    X: np.ndarray, centres: np.ndarray, max_iter: int = 300, tol: float = 0.0
) -> list[np.ndarray]:
    """Return the centres at the start and after each round."""
    path = [centres]
    for _ in range(max_iter):
        labels, squared = assign(X, path[-1])
        labels = fill_empty(labels, squared, len(centres))
        path.append(cluster_means(X, labels, len(centres)))
        if np.sum((path[-1] - path[-2]) ** 2) <= tol:
            break
    return path


def kmeans_plusplus(
    X: np.ndarray, n_clusters: int, rng: np.random.Generator, n_trials: int = 1
) -> np.ndarray:
    """Draw each centre in proportion to squared distance, keeping the best of `n_trials`."""
    chosen = [rng.integers(len(X))]
    squared = cdist(X[chosen], X, "sqeuclidean")[0]
    while len(chosen) < n_clusters:
        chances = squared / squared.sum() if squared.any() else None
        trials = rng.choice(len(X), size=n_trials, p=chances)
        outcomes = np.minimum(squared, cdist(X[trials], X, "sqeuclidean"))
        best = outcomes.sum(axis=1).argmin()
        chosen.append(trials[best])
        squared = outcomes[best]
    return np.asarray(X[chosen])
