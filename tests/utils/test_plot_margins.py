"""The drawing of a support vector machine puts its lines and rings where the model says."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from utils.models import SVC
from utils.plots.margins import plot_margin


def drawn(details):
    model = SVC(kernel="linear", C=10).fit([[-2, 0], [1, 0], [3, 0], [5, 0]], [0, 0, 1, 1])
    ax = Figure().subplots()
    ax.set(xlim=(-3, 6), ylim=(-1, 1))
    plot_margin(ax, model, details=details)
    return ax


def test_the_boundary_lies_midway_between_the_ringed_edges():
    ax = drawn(details=True)
    _, boundary, edges, rings = ax.collections
    for path, x in zip([*boundary.get_paths(), *edges.get_paths()], [2, 1, 3], strict=True):
        assert path.vertices[:, 0] == pytest.approx(x, abs=0.01)
    assert np.array_equal(rings.get_offsets(), [[1, 0], [3, 0]])
    assert (ax.get_xlim(), ax.get_ylim()) == ((-3, 6), (-1, 1))


def test_without_details_there_is_only_the_shading_and_the_boundary():
    assert len(drawn(details=False).collections) == 2
