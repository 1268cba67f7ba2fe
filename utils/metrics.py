"""The course's metrics, under scikit-learn's names. Their code is in `utils/scores/`.

All take lists, arrays or pandas columns, paired by position, and raise ValueError for empty
input, unequal lengths and NaN. Classes may be numbers or text.

Precision, recall, specificity and the F-scores describe the class `pos_label`. With `average` set
to "macro", "weighted" or "micro" they combine all classes; None gives one score a class, sorted.

Undefined cases give scikit-learn's values, without its warnings:

- A ratio of counts whose denominator is zero is `zero_division`: 0 by default, or 1. That is
  precision with no predicted positive, recall with no actual positive, an F-score with neither,
  and specificity (which scikit-learn lacks) with no actual negative.
- With one class in `y_true`, the AUC is NaN, and so is the ROC rate of the absent class.
- `log_loss` keeps probabilities 2.2e-16 away from 0 and 1, so a sample costs at most about 36.
  With one class in `y_true` it raises ValueError, unless `labels` names the others.
- R² of one sample is NaN. R² of a constant target is 1 for an exact prediction and 0 otherwise.
- Adjusted R², which scikit-learn lacks, raises ValueError when no degree of freedom is left.

Two slips at which scikit-learn only warns raise ValueError here: rows of probabilities that do
not add up to 1, and a `pos_label` for `roc_curve` that is none of the classes.
"""

from utils.scores.classification import (
    accuracy_score,
    confusion_matrix,
    f1_score,
    fbeta_score,
    precision_score,
    recall_score,
    specificity_score,
)
from utils.scores.probability import log_loss
from utils.scores.ranking import roc_auc_score, roc_curve
from utils.scores.regression import (
    SumsOfSquares,
    adjusted_r2_score,
    mean_absolute_error,
    mean_squared_error,
    r2_score,
    sums_of_squares,
)

__all__ = [
    "SumsOfSquares",
    "accuracy_score",
    "adjusted_r2_score",
    "confusion_matrix",
    "f1_score",
    "fbeta_score",
    "log_loss",
    "mean_absolute_error",
    "mean_squared_error",
    "precision_score",
    "r2_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "specificity_score",
    "sums_of_squares",
]
