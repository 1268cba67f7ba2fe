import numpy as np
import pytest
from sklearn import linear_model
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import check_estimator

from utils.models.linear import LinearRegression, solve_by_qr, solve_normal_equations


def problem(n, d, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(3, 2, size=(n, d))
    return X, X @ rng.normal(size=d) + 5 + rng.normal(size=n)


def assert_same_as_scikit_learn(X, y, **settings):
    ours = LinearRegression(**settings).fit(X, y)
    theirs = linear_model.LinearRegression(**settings).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-9)
    np.testing.assert_allclose(ours.predict(X + 1), theirs.predict(X + 1), atol=1e-8)


def test_it_is_a_scikit_learn_estimator():
    check_estimator(LinearRegression(), on_skip=None)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("shape", [(50, 4), (6, 5), (5, 5), (8, 30), (1, 3)])
def test_tall_square_and_wide_tables(shape, fit_intercept):
    assert_same_as_scikit_learn(*problem(*shape), fit_intercept=fit_intercept)


def test_redundant_columns_get_the_shortest_weights():
    X, y = problem(40, 3)
    one_hot = np.eye(4)[np.arange(40) % 4]
    assert_same_as_scikit_learn(np.column_stack([X, X[:, 0], 3 * X[:, 1] - X[:, 2], one_hot]), y)


@pytest.mark.parametrize("constant", [0.0, 0.1, 1e6 + 0.1])
def test_a_constant_column_gets_no_weight(constant):
    X, y = problem(333, 2)
    padded = LinearRegression().fit(np.column_stack([X, np.full(333, constant)]), y)
    np.testing.assert_allclose(padded.coef_, [*LinearRegression().fit(X, y).coef_, 0], atol=1e-7)


def test_the_units_of_a_feature_do_not_matter():
    X, y = problem(30, 3)
    units = np.array([1e-12, 1, 1e12])
    scaled = LinearRegression().fit(X * units, y)
    np.testing.assert_allclose(scaled.coef_ * units, LinearRegression().fit(X, y).coef_)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
@pytest.mark.parametrize("column", [0, 1, 2])
def test_a_duplicate_among_very_different_units_changes_no_prediction(column, unit):
    X, y = problem(30, 3)
    wider = (X * [unit, 1, 1 / unit])[:, [0, 1, 2, column]]
    expected = LinearRegression().fit(X, y).predict(X)
    np.testing.assert_allclose(LinearRegression().fit(wider, y).predict(wider), expected, atol=1e-6)


def test_a_polynomial_that_defeats_the_normal_equations():
    # Whole numbers throughout, so the data are exact. The ninth difference of any
    # polynomial of lower degree is zero, so these residuals leave the best fit unmoved.
    powers = np.vander(np.arange(30.0), 9, increasing=True)
    truth = np.array([7e4, -6e4, 5e4, -4e3, 3e3, -200, 30, -4, 1])
    residuals = np.tile([1, -9, 36, -84, 126, -126, 84, -36, 9, -1], 3)
    assert not (residuals @ powers).any()
    y = powers @ truth + residuals
    model = LinearRegression().fit(powers[:, 1:], y)
    np.testing.assert_allclose([model.intercept_, *model.coef_], truth, rtol=1e-6)
    assert not np.allclose(np.linalg.solve(powers.T @ powers, powers.T @ y), truth, rtol=1e-6)


def test_columns_that_differ_in_the_ninth_digit():
    X = np.vstack([np.ones(3), 2.0**-30 * np.eye(3)])
    assert np.linalg.matrix_rank(X.T @ X) == 1
    model = LinearRegression(fit_intercept=False).fit(X, X @ [1, 2, 3])
    np.testing.assert_allclose(model.coef_, [1, 2, 3], rtol=1e-6)


def test_a_grid_search_finds_the_degree():
    x = np.random.default_rng(0).uniform(-2, 2, size=(40, 1))
    pipeline = make_pipeline(PolynomialFeatures(), LinearRegression())
    search = GridSearchCV(pipeline, {"polynomialfeatures__degree": [1, 2, 3]})
    assert search.fit(x, x[:, 0] ** 3).best_params_ == {"polynomialfeatures__degree": 3}


def test_a_bad_setting_is_named():
    with pytest.raises(ValueError, match="fit_intercept"):
        LinearRegression(fit_intercept="no").fit(*problem(5, 1))


@pytest.mark.parametrize("solve", [solve_normal_equations, solve_by_qr])
def test_each_solver_on_a_line_worked_by_hand(solve):
    A = np.array([[1.0, 0], [1, 1], [1, 2]])
    assert solve(A, np.array([1.0, 5, 3])) == pytest.approx([2, 1])
