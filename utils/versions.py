"""Settings whose names depend on the version of a library."""

from sklearn.linear_model import LogisticRegression


def penalty(C: float) -> dict[str, float]:
    """The argument that gives scikit-learn's `LogisticRegression` this C.

    From version 1.10 it takes `alpha`, which is 1 / C. Colab and Python 3.11 may have an older one.
    """
    return {"alpha": 1 / C} if "alpha" in LogisticRegression().get_params() else {"C": C}
