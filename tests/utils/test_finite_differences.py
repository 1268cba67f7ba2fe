"""Gradient descent with measured slopes."""

import numpy as np
from numpy.testing import assert_allclose

from utils.models.finite_differences import descend_on, measured_gradient


def bowl(point):
    return (point[0] - 3) ** 2 + 2 * (point[1] + 1) ** 2


def test_the_measured_gradient_is_the_derived_one():
    assert_allclose(measured_gradient(bowl, np.array([1, 1])), [-4, 8], rtol=1e-6)


def test_descent_finds_the_bottom_of_a_bowl():
    path = descend_on(bowl, [0, 0], step_size=0.2, n_steps=60)
    assert_allclose(path[[0, 1, -1]], [[0, 0], [1.2, -0.8], [3, -1]], atol=1e-6)


def test_descent_stays_put_on_a_staircase():
    assert (descend_on(lambda point: np.floor(point[0]), [2.5], 10, 5) == 2.5).all()
