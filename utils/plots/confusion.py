"""Draw a confusion matrix."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from utils.language import t

OUTCOMES = (("TN", "FP"), ("FN", "TP"))


def plot_confusion(ax: Axes, matrix: ArrayLike, names: Sequence[str]) -> None:
    """Shade each cell by its share of its row. With two classes, the second is positive."""
    counts = np.asarray(matrix)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1.9)  # pale enough for black text
    for (row, column), count in np.ndenumerate(counts):
        text = f"{OUTCOMES[row][column]}\n{count}" if len(counts) == 2 else str(count)
        ax.text(column, row, text, ha="center", va="center")
    ax.set_xticks(range(len(names)), names)
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel=t("预测类别", "predicted class"), ylabel=t("真实类别", "true class"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
