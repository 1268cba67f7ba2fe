"""Draw a two-class support vector machine in a plane."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from utils.plots.style import COLORS


def plot_margin(ax: Axes, model: Any, ring: float = 90, details: bool = True) -> None:
    """The boundary, the margin's dashed edges, and a ring of area `ring` on each support vector.

    Without `details`, only the boundary. Call it after `plot_classes`: it fills the visible area.
    """
    xlim, ylim, steps = ax.get_xlim(), ax.get_ylim(), 120
    across, up = np.meshgrid(np.linspace(*xlim, steps), np.linspace(*ylim, steps))
    points = np.column_stack([across.ravel(), up.ravel()])
    scores = model.decision_function(points).reshape(steps, steps)
    ax.contourf(across, up, scores, [-1e9, 0, 1e9], colors=COLORS[:2], alpha=0.12, zorder=0)
    ax.contour(across, up, scores, [0], colors="black", linewidths=1.4)
    if details:
        ax.contour(across, up, scores, [-1, 1], colors="black", linestyles="--", linewidths=0.8)
        x1, x2 = model.support_vectors_.T
        ax.scatter(x1, x2, s=ring, facecolor="none", edgecolor="black", linewidth=0.7)
    ax.set(xlim=xlim, ylim=ylim)
