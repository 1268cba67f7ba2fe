import numpy as np
import pytest

from utils.anscombe import load_anscombe


@pytest.mark.parametrize("name", ["I", "II", "III", "IV"])
def test_each_set_has_the_published_summary(name):
    x, y = load_anscombe()[name]
    assert (len(y), x.mean(), x.var(ddof=1)) == (11, 9, 11)
    assert y.sum() == pytest.approx(82.5 if name == "III" else 82.51)
    assert y.var(ddof=1) == pytest.approx(4.125, abs=0.003)
    assert np.polyfit(x, y, 1) == pytest.approx([0.5, 3], abs=0.003)
    assert np.corrcoef(x, y)[0, 1] == pytest.approx(0.816, abs=0.001)
