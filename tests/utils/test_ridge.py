import numpy as np
import pytest
from sklearn import linear_model
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from utils.datasets import load_longley
from utils.models.linear import LinearRegression
from utils.models.ridge import Ridge


def problem(n, d):
    rng = np.random.default_rng(0)
    X = rng.normal(3, 2, size=(n, d))
    return X, X @ rng.normal(size=d) + 5 + 4 * rng.normal(size=n)


def test_it_is_a_scikit_learn_estimator():
    check_estimator(Ridge(), on_skip=None)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("alpha", [1e-3, 1, 1e4])
@pytest.mark.parametrize("shape", [(50, 4), (8, 30)])
def test_same_as_scikit_learn(shape, alpha, fit_intercept):
    X, y = problem(*shape)
    ours = Ridge(alpha, fit_intercept=fit_intercept).fit(X, y)
    theirs = linear_model.Ridge(alpha, fit_intercept=fit_intercept).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-9)
    assert ours.intercept_ == pytest.approx(theirs.intercept_)


def test_the_intercept_is_not_penalised():
    X, y = problem(30, 3)
    shifted = Ridge(100).fit(X, y + 1000).predict(X)
    np.testing.assert_allclose(shifted, Ridge(100).fit(X, y).predict(X) + 1000)


@pytest.mark.parametrize("alpha", [0, 1e-14])
def test_a_vanishing_penalty_gives_least_squares_even_with_a_duplicate_column(alpha):
    X, y = problem(30, 3)
    X = 1000 * X[:, [0, 1, 2, 0]]
    np.testing.assert_allclose(Ridge(alpha).fit(X, y).coef_, LinearRegression().fit(X, y).coef_)


def test_longley_in_its_own_units():
    X = load_longley()
    y = X.pop("TOTEMP")
    theirs = linear_model.Ridge(0.1, solver="svd").fit(X, y)
    np.testing.assert_allclose(Ridge(0.1).fit(X, y).coef_, theirs.coef_, rtol=1e-7)


def test_a_grid_search_scores_each_alpha_as_scikit_learn_does():
    def scores(model):
        search = GridSearchCV(make_pipeline(StandardScaler(), model), {"ridge__alpha": [0.1, 10]})
        return search.fit(*problem(40, 10)).cv_results_["mean_test_score"]

    np.testing.assert_allclose(scores(Ridge()), scores(linear_model.Ridge()))


@pytest.mark.parametrize("alpha", [-1, np.nan, np.inf, "1", None])
def test_a_bad_alpha_is_named(alpha):
    with pytest.raises(ValueError, match="alpha"):
        Ridge(alpha).fit(*problem(5, 1))
