"""Gradient descent on the mean squared error."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression

from utils.models.least_squares_descent import cost, descend, gradient

rng = np.random.default_rng(0)
X, y = rng.normal(size=(40, 3)), rng.normal(size=40)


def test_the_gradient_matches_finite_differences():
    point = np.array([0.5, -1, 2, 0.3])
    expected = approx_fprime(point, lambda p: cost(X, y, p[:-1], p[-1]))
    assert_allclose(np.append(*gradient(X, y, point[:-1], point[-1])), expected, atol=1e-5)


def test_the_first_step_is_the_one_worked_by_hand():
    path = descend(np.arange(1, 6)[:, None], np.array([2, 4, 5, 4, 5]), 0.02, 1)
    assert_allclose(path, [[0, 0], [0.528, 0.16]])


def test_descent_reaches_least_squares():
    model = LinearRegression().fit(X, y)
    assert_allclose(descend(X, y, 0.2, 300)[-1], [*model.coef_, model.intercept_])
