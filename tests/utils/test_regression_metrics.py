import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from utils import metrics

seeded = settings(derandomize=True, deadline=None, max_examples=60)
value = st.integers(-4000, 4000).map(lambda n: n / 8)
pairs = st.lists(st.tuples(value, value), min_size=1, max_size=30).map(lambda p: np.array(p).T)
SHARED = ("mean_absolute_error", "mean_squared_error", "r2_score")


def expected(name, y, y_hat):
    with warnings.catch_warnings(action="ignore"):
        return pytest.approx(getattr(reference, name)(y, y_hat), nan_ok=True)


@pytest.mark.parametrize("name", SHARED)
@seeded
@given(pairs)
def test_agrees_with_scikit_learn(name, data):
    assert getattr(metrics, name)(*data) == expected(name, *data)


@pytest.mark.parametrize(("y", "y_hat"), [([3], [3]), ([2, 2], [2, 2]), ([2, 2], [1, 2])])
def test_undefined_r2_follows_scikit_learn(y, y_hat):
    assert metrics.r2_score(y, y_hat) == expected("r2_score", y, y_hat)


@seeded
@given(pairs)
def test_the_sums_add_up_for_least_squares_with_an_intercept(data):
    x, y = data
    X = np.column_stack([np.ones_like(x), x])
    tss, ess, rss = metrics.sums_of_squares(y, X @ np.linalg.lstsq(X, y)[0])
    assert tss == pytest.approx(ess + rss, abs=1e-6) == len(y) * y.var()


def test_the_five_points():
    y, y_hat = [2, 4, 5, 4, 5], [2.8, 3.4, 4, 4.6, 5.2]
    assert metrics.sums_of_squares(y, y_hat) == pytest.approx((6, 3.6, 2.4))
    assert metrics.adjusted_r2_score(y, y_hat, n_features=1) == pytest.approx(7 / 15)
    with pytest.raises(ValueError, match="n_features"):
        metrics.adjusted_r2_score(y, y_hat, n_features=4)


@pytest.mark.parametrize(
    "container", [tuple, np.uint8, pd.DataFrame, lambda v: pd.Series(v, [9, 3], dtype="Int64")]
)
def test_any_container_pairs_by_position(container):
    assert metrics.mean_squared_error(container([1, 200]), np.uint8([21, 190])) == 250


@pytest.mark.parametrize("name", [*SHARED, "sums_of_squares"])
@pytest.mark.parametrize(
    ("y", "y_hat", "cause"),
    [
        ([], [], "empty"),
        ([1, 2], [1], "lengths differ"),
        ([1, 2], [1, np.nan], "y_pred has a missing value"),
        ([1, None], [1, 2], "y_true has a missing value"),
        ([1, np.inf], [1, 2], "infinite"),
        (["a", "b"], [1, 2], "must hold numbers"),
    ],
)
def test_bad_input_names_its_cause(name, y, y_hat, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(metrics, name)(y, y_hat)
