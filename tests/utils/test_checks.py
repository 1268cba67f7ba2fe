import math

import numpy as np
import pandas as pd
import pytest
import scipy.linalg

from utils.checks import CheckFailed, check
from utils.comparing import matches
from utils.language import t


@pytest.mark.parametrize(
    ("actual", "expected", "same"),
    [
        (np.float32(0.48), 0.48, True),
        (pd.Series([1, 2], [5, 3]), (1.0, 2.0), True),
        (pd.Series({"a": 1}), {"a": 1}, True),
        (iter("ab"), ["a", "b"], True),
        (np.nan, np.nan, True),
        (0.4801, 0.48, False),
        ("0.48", 0.48, False),
        ([1], [1, 1], False),
        ([[1], [2]], [1, 2], False),
        (None, 0, False),
    ],
)
def test_comparing(actual, expected, same):
    assert matches(actual, expected, 1e-6) is same


@pytest.mark.parametrize(("expected", "same"), [(1.0, False), (np.nan, True)])
def test_nan_is_compared_after_an_overflow_in_the_answer(expected, same):
    with pytest.raises(OverflowError):
        math.exp(1000)
    assert matches(np.nan, expected, 1e-6) is same


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["Recall.", "Checked:  max([1, 2])", "Expected: 3", "Actual:   2"]),
        ("zh_CN", ["召回率。", "检查：max([1, 2])", "应为：3", "实际：2"]),
    ],
)
def test_a_failure_shows_hint_input_expected_and_actual(monkeypatch, language, lines):
    monkeypatch.setenv("BOOK_LANG", language)
    with pytest.raises(CheckFailed) as failure:
        check()(lambda e: e.call(max, [1, 2], returns=3, mistakes={t("召回率。", "Recall."): 2}))
    assert str(failure.value).splitlines() == lines


def test_by_hand_refuses_the_utils_twin_under_any_name(monkeypatch):
    from utils.impurity import gini as mine

    monkeypatch.setenv("BOOK_LANG", "en")
    check()(lambda expect: expect.call(mine, [0, 1], returns=0.5))
    with pytest.raises(CheckFailed, match="by hand.*utils"):
        check(by_hand=True)(lambda expect: expect.call(mine, [0, 1], returns=0.5))


@pytest.mark.parametrize("qr", [np.linalg.qr, scipy.linalg.qr])
def test_by_hand_refuses_only_the_linear_algebra_that_it_names(monkeypatch, qr):
    monkeypatch.setenv("BOOK_LANG", "en")
    strict = check(by_hand=True, forbid=("qr",))
    strict(lambda expect: expect.call(np.linalg.norm, [3, 4], returns=5))
    check(by_hand=True)(lambda expect: expect.run(qr, np.eye(2)))
    with pytest.raises(CheckFailed, match=r"by hand.*(numpy|scipy) \(qr\)"):
        strict(lambda expect: expect.run(qr, np.eye(2)))
