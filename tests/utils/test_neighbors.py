import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import datasets, neighbors
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from utils.models import KNeighborsClassifier, KNeighborsRegressor
from utils.models.neighbors import nearest

each_setting = pytest.mark.parametrize(
    ("k", "weights"), [(1, "uniform"), (4, "uniform"), (25, "distance")]
)


@pytest.mark.parametrize("model", [KNeighborsClassifier, KNeighborsRegressor])
def test_check_estimator(model):
    check_estimator(model(), on_skip=None)


@each_setting
def test_the_classifier_agrees_with_scikit_learn(k, weights):
    X, codes = datasets.load_wine(return_X_y=True)
    y = np.array(["c", "a", "b"])[codes]
    ours = KNeighborsClassifier(k, weights=weights).fit(X[::2], y[::2])
    theirs = neighbors.KNeighborsClassifier(k, weights=weights).fit(X[::2], y[::2])
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert list(ours.predict(X)) == list(theirs.predict(X))


@each_setting
def test_the_regressor_agrees_with_scikit_learn(k, weights):
    X, y = datasets.load_diabetes(return_X_y=True)
    ours = KNeighborsRegressor(k, weights=weights).fit(X[::2], y[::2])
    theirs = neighbors.KNeighborsRegressor(k, weights=weights).fit(X[::2], y[::2])
    assert ours.predict(X) == pytest.approx(theirs.predict(X))


@pytest.mark.parametrize("offset", [0, 1e10])
def test_neighbours_are_right_across_batches_with_ties_and_offsets(offset):
    rng = np.random.default_rng(0)
    X, queries = (rng.integers(9, size=(n, 4)) + float(offset) for n in (1500, 700))
    distances, rows = nearest(X, queries, 6)
    exact = cdist(queries, X)
    assert np.allclose(distances, np.sort(exact)[:, :6])
    assert np.allclose(distances, np.take_along_axis(exact, rows, 1))


def test_the_distance_matrix_is_never_held_whole():
    X = np.random.default_rng(0).normal(size=(5000, 3))
    tracemalloc.start()
    nearest(X, X, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 10


def test_exact_matches_share_all_the_weight():
    model = KNeighborsRegressor(3, weights="distance").fit([[0], [0], [1]], [2, 4, 100])
    assert model.predict([[0]]) == pytest.approx([3])


def test_works_in_a_grid_search():
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier())
    search = GridSearchCV(pipeline, {"kneighborsclassifier__n_neighbors": [5, 140]})
    assert search.fit(*datasets.load_wine(return_X_y=True)).best_index_ == 0


@pytest.mark.parametrize(
    "setting", [{"n_neighbors": 0}, {"n_neighbors": 1.5}, {"n_neighbors": 3}, {"weights": "far"}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))}"):
        KNeighborsClassifier(**setting).fit([[0], [1]], [0, 1]).predict([[0]])
