"""Draw the cliff walk: its grid, a path across it, and a table of action values."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from utils.language import t
from utils.rl.envs import CliffWalk

ROWS, COLUMNS = CliffWalk.shape
ACROSS, UP = np.array([0, 1, 0, -1]), np.array([1, 0, -1, 0])  # by action


def plot_cliff(ax: Axes, start: bool = True) -> None:
    """The empty grid. `start=False` leaves the start square free for other text."""
    ax.vlines(np.arange(COLUMNS + 1) - 0.5, -0.5, ROWS - 0.5, color="0.8", linewidth=0.8)
    ax.hlines(np.arange(ROWS + 1) - 0.5, -0.5, COLUMNS - 0.5, color="0.8", linewidth=0.8)
    ax.add_patch(Rectangle((0.5, 2.5), COLUMNS - 2, 1, color="0.3", zorder=2))
    ax.text(5.5, 3, t("悬崖", "cliff"), color="white", ha="center", va="center")
    ax.text(11, 3.28, t("终点", "goal"), ha="center", va="center", fontsize=10)
    if start:
        ax.text(0, 3.28, t("起点", "start"), ha="center", va="center", fontsize=10)
    ax.set(xlim=(-0.5, COLUMNS - 0.5), ylim=(ROWS - 0.5, -0.5), aspect="equal")
    ax.set(xticks=range(COLUMNS), yticks=range(ROWS))
    ax.set(xlabel=t("列", "column"), ylabel=t("行", "row"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def plot_path(ax: Axes, states: Sequence[int], shift: float = 0, **style: Any) -> None:
    """Join the squares. `shift` moves the line aside, so that it does not hide another."""
    rows, columns = np.divmod(states, COLUMNS)
    ax.plot(columns + shift, rows - abs(shift), **style)


def plot_values(ax: Axes, Q: np.ndarray, lowest: float = -15) -> None:
    """Each square's best value, darker towards `lowest`, and an arrow for each best action."""
    plot_cliff(ax, start=False)
    V = Q.max(axis=1)
    ax.imshow(V.reshape(ROWS, COLUMNS), cmap="Blues_r", vmin=2 * lowest, vmax=0)
    walkable = CliffWalk.start + 1
    for state in range(walkable):
        row, column = divmod(state, COLUMNS)
        ax.text(column, row, str(round(V[state])), ha="center", va="center", fontsize=10)
    best = np.isclose(Q, V[:, None])[:walkable]
    for action, marker in enumerate("^>v<"):
        rows, columns = np.divmod(np.flatnonzero(best[:, action] & ~best.all(axis=1)), COLUMNS)
        place = columns + 0.39 * ACROSS[action], rows - 0.36 * UP[action]
        ax.plot(*place, marker, color="C3", markersize=5)
