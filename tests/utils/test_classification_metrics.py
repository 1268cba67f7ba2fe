"""The classification metrics, against worked examples and against scikit-learn."""

import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as theirs

from utils import metrics as ours

seeded = settings(derandomize=True, deadline=None, max_examples=30)
containers = st.sampled_from([list, np.array, pd.Series])
TWO = [(0, 1), (-1, 1), (False, True), (2.0, 5.0), ("no", "yes"), ("阳性", "阴性")]
MANY = [(0, 1, 2, 7), ("cat", "dog", "eel")]
RATIOS = [
    ("precision_score", {}),
    ("recall_score", {}),
    ("f1_score", {}),
    *(("fbeta_score", {"beta": beta}) for beta in (0, 0.5, 2, np.inf)),
]
OF_CLASSES = [
    *(ours.confusion_matrix, ours.accuracy_score, ours.precision_score, ours.recall_score),
    *(ours.specificity_score, ours.f1_score, partial(ours.fbeta_score, beta=2)),
]
OF_SCORES = [ours.roc_curve, ours.roc_auc_score, ours.log_loss]


def reference(name, *args, **kwargs):
    with warnings.catch_warnings(action="ignore"):
        return getattr(theirs, name)(*args, **kwargs)


@st.composite
def samples(draw, kinds, second=None):
    """The classes, true labels, and either predicted labels or values drawn from `second`."""
    classes = draw(st.sampled_from(kinds))
    label = st.sampled_from(classes)
    pair = st.tuples(label, label if second is None else second)
    y, other = zip(*draw(st.lists(pair, min_size=1, max_size=25)))
    return classes, draw(containers)(y), draw(containers)(other)


tied_scores = st.integers(-3, 3) | st.floats(-10, 10)


def test_the_screening_example():
    y, y_hat = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [9, 1, 6, 84], axis=1)
    assert ours.confusion_matrix(y, y_hat).tolist() == [[84, 1], [6, 9]]
    scores = [metric(y, y_hat) for metric in OF_CLASSES[1:]]
    assert scores == pytest.approx([0.93, 0.9, 0.6, 84 / 85, 0.72, 9 / 14])
    assert all(type(score) is float for score in scores)


@seeded
@given(samples(TWO + MANY))
def test_matrix_and_accuracy_agree(data):
    classes, y, y_hat = data
    for labels in (None, list(classes[::-1]), [y[0]]):
        expected = reference("confusion_matrix", y, y_hat, labels=labels)
        assert_array_equal(ours.confusion_matrix(y, y_hat, labels=labels), expected)
    assert ours.accuracy_score(y, y_hat) == pytest.approx(theirs.accuracy_score(y, y_hat))


@pytest.mark.parametrize(("name", "options"), RATIOS)
@seeded
@given(samples(TWO), st.integers(0, 1), st.integers(0, 1))
def test_binary_ratios_agree(name, options, data, positive, zero_division):
    classes, y, y_hat = data
    options = {**options, "pos_label": classes[positive], "zero_division": zero_division}
    assert_allclose(getattr(ours, name)(y, y_hat, **options), reference(name, y, y_hat, **options))


@pytest.mark.parametrize("average", ["macro", "weighted", "micro", None])
@seeded
@given(samples(TWO + MANY), st.sampled_from(RATIOS))
def test_averages_agree(average, data, metric):
    (_, y, y_hat), (name, options) = data, metric
    expected = reference(name, y, y_hat, average=average, **options)
    assert_allclose(getattr(ours, name)(y, y_hat, average=average, **options), expected)


@seeded
@given(samples(TWO))
def test_specificity_is_the_recall_of_the_other_class(data):
    (negative, positive), y, y_hat = data
    expected = reference("recall_score", y, y_hat, pos_label=negative)
    assert ours.specificity_score(y, y_hat, pos_label=positive) == pytest.approx(expected)


def test_specificity_of_several_classes():
    scores = ours.specificity_score(list("aabbcc"), list("aaabca"), average=None)
    assert scores.tolist() == [0.5, 1, 1]


@pytest.mark.parametrize("drop", [True, False])
@seeded
@given(samples(TWO, tied_scores), st.integers(0, 1))
def test_roc_curve_agrees(drop, data, positive):
    classes, y, scores = data
    options = {"pos_label": classes[positive], "drop_intermediate": drop}
    expected = reference("roc_curve", y, scores, **options)
    assert_allclose(ours.roc_curve(y, scores, **options), expected)


def test_a_long_roc_curve_drops_the_same_points():
    rng = np.random.default_rng(0)
    y, scores = rng.choice([-1, 1], 20_000), rng.normal(size=20_000).round(4)
    assert_allclose(ours.roc_curve(y, scores), theirs.roc_curve(y, scores))


@seeded
@given(samples(TWO, tied_scores))
def test_auc_agrees_and_is_the_chance_of_ranking_a_pair_rightly(data):
    classes, y, scores = data
    auc = ours.roc_auc_score(y, scores)
    assert_allclose(auc, reference("roc_auc_score", y, scores), atol=1e-12)
    positive, scores = np.asarray(y) == max(classes), np.asarray(scores)
    wins = (np.sign(scores[positive, None] - scores[~positive]) + 1) / 2
    assert_allclose(auc, wins.mean() if wins.size else np.nan, atol=1e-12)


@seeded
@given(samples(TWO, st.floats(0, 1)))
def test_binary_log_loss_agrees(data):
    classes, y, p = data
    expected = reference("log_loss", y, p, labels=list(classes))
    assert ours.log_loss(y, p, labels=classes) == pytest.approx(expected)


@seeded
@given(samples(TWO + MANY), st.sampled_from([np.array, np.ndarray.tolist, pd.DataFrame]))
def test_log_loss_of_a_table_agrees(data, container):
    classes, y, _ = data
    y = [*y, *classes]
    table = container(np.random.default_rng(0).dirichlet(np.ones(len(classes)), len(y)))
    assert ours.log_loss(y, table) == pytest.approx(theirs.log_loss(y, table))


@pytest.mark.filterwarnings("error")
def test_undefined_cases_are_as_documented_and_silent():
    assert ours.precision_score([1, 0], [0, 0]) == ours.recall_score([0, 0], [1, 0]) == 0
    assert ours.f1_score([0], [0]) == ours.specificity_score([1], [1]) == 0
    assert ours.f1_score([1, 0], [0, 0], zero_division=1) == 0
    assert np.isnan(ours.roc_auc_score([1, 1], [0.2, 0.4]))
    assert np.isnan(ours.roc_curve([1, 1], [0.2, 0.4])[0]).all()
    assert ours.log_loss([0, 1], [1, 0]) == pytest.approx(36.04, abs=0.01)


def test_columns_are_paired_by_position_not_by_index():
    assert ours.recall_score(pd.Series([1, 0], index=[1, 0]), pd.Series([1, 0])) == 1


@pytest.mark.parametrize("metric", OF_CLASSES + OF_SCORES)
@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ([], [], "empty"),
        ([0, 1, 1], [1], "lengths differ"),
        ([0, np.nan], [0, 1], "y_true has a missing value"),
        ([0, 1], [0, np.nan], "missing value"),
        ([0.2, 0.7], [0, 1], "y_true holds scores"),
        ([0, 1], ["a", "b"], "numbers"),
    ],
)
def test_bad_input_is_named(metric, first, second, message):
    with pytest.raises(ValueError, match=message):
        metric(first, second)


@pytest.mark.parametrize(
    ("metric", "first", "second", "options", "message"),
    [
        (ours.f1_score, [0, 1, 2], [0, 1, 2], {}, "3 classes"),
        (ours.f1_score, ["a", "b"], ["a", "b"], {}, "pos_label=1"),
        (ours.f1_score, [0, 1], [0, 1], {"average": "mean"}, "average must"),
        (ours.f1_score, [0, 1], [0, 1], {"zero_division": 2}, "zero_division must"),
        (ours.f1_score, [0, 1], [0.2, 0.9], {}, "threshold"),
        (ours.fbeta_score, [0, 1], [0, 1], {"beta": -1}, "beta must"),
        (ours.confusion_matrix, [0, 1], [0, 1], {"labels": ["0", "1"]}, "none of the labels"),
        (ours.roc_curve, ["a", "b"], [0, 1], {}, "give pos_label"),
        (ours.roc_curve, ["a", "b"], [0, 1], {"pos_label": "c"}, "not one of"),
        (ours.roc_auc_score, [0, 1, 2], [0, 1, 2], {}, "two classes"),
        (ours.roc_auc_score, [0, 1], [[0.9, 0.1], [0.2, 0.8]], {}, "one value per sample"),
        (ours.log_loss, [1, 1], [0.5, 0.5], {}, "list them all in labels"),
        (ours.log_loss, [0, 2], [0.5, 0.5], {"labels": [0, 1]}, "not in labels"),
        (ours.log_loss, [0, 1], [0.5, 1.5], {}, "between 0 and 1"),
        (ours.log_loss, [0, 1], [[0.5, 0.1], [0.5, 0.5]], {}, "add up to 1"),
    ],
)
def test_a_bad_request_is_named(metric, first, second, options, message):
    with pytest.raises(ValueError, match=message):
        metric(first, second, **options)
