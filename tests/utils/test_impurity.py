from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from utils.impurity import entropy, gini, information_gain

seeded = settings(derandomize=True, deadline=None, max_examples=60)
labelled = st.lists(
    st.tuples(st.sampled_from("甲乙ABC"), st.integers(0, 3)), min_size=1, max_size=20
)


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
@pytest.mark.parametrize("classes", [("A", "B"), (0, 1), (True, False)])
def test_six_and_four(container, classes):
    labels = container([classes[0]] * 6 + [classes[1]] * 4)
    assert (gini(labels), entropy(labels)) == pytest.approx((0.48, 0.970951), abs=1e-6)


@seeded
@given(labelled)
def test_agrees_with_scipy_and_scikit_learn(samples):
    labels, groups = zip(*samples)
    stump = DecisionTreeClassifier().fit(np.zeros((len(labels), 1)), labels)
    assert gini(labels) == pytest.approx(stump.tree_.impurity[0])
    assert entropy(labels) == pytest.approx(stats.entropy([*Counter(labels).values()], base=2))
    gain = information_gain(labels, groups)
    assert gain == pytest.approx(mutual_info_score(labels, groups) / np.log(2), abs=1e-9)
    assert 0 <= gain <= entropy(labels) + 1e-12


@pytest.mark.parametrize("function", [gini, entropy, lambda y: information_gain(y, y)])
@pytest.mark.parametrize(
    ("labels", "cause"),
    [([], "empty"), (["a", np.nan], "missing"), (["a", 1], "mixes"), ([[1, 2], [3, 4]], "shape")],
)
def test_bad_labels(function, labels, cause):
    with pytest.raises(ValueError, match=cause):
        function(labels)


def test_groups_must_pair_with_labels():
    with pytest.raises(ValueError, match="labels has 2 and groups has 1"):
        information_gain(["a", "b"], [0])
