"""Gradient descent on any function, with slopes that are measured instead of derived."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

Objective = Callable[[np.ndarray], float]


def measured_gradient(objective: Objective, point: np.ndarray, nudge: float = 1e-6) -> np.ndarray:
    """Nudge each parameter both ways, and divide the rise by the run."""
    moves = nudge * np.eye(len(point))
    rises = [objective(point + move) - objective(point - move) for move in moves]
    return np.array([rise / (2 * nudge) for rise in rises])


def descend_on(
    objective: Objective, start: ArrayLike, step_size: float, n_steps: int
) -> np.ndarray:
    """Row k holds the parameters after k steps."""
    path = [np.asarray(start, dtype=float)]
    for _ in range(n_steps):
        path.append(path[-1] - step_size * measured_gradient(objective, path[-1]))
    return np.array(path)
