"""How well scores put the examples in order, whatever the threshold (Chapter 4)."""

from typing import Any, NamedTuple

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.labelled import as_plain, check_same_order
from gdtext._inputs.labels import read_forecasts, read_labels
from gdtext._inputs.numbers import Numbers, as_vector, check_same_length, refuse


class Roc(NamedTuple):
    """The receiver operating characteristic (ROC): one point for each threshold, highest first.

    Attributes:
        false_positive_rate: The share of the first class that scores at least the threshold.
        true_positive_rate: The share of the second class that does, which is the recall.
        thresholds: Infinity, and then each score that occurs.
    """

    false_positive_rate: Array
    true_positive_rate: Array
    thresholds: Array


def roc_curve(y: Any, p: Numbers, classes: Any = None) -> Roc:
    """Lower a threshold past each score in turn, and see what share of each class is above it.

    There must be two classes. `p` is their probabilities, or any score that rises with the second.

    Examples:
        >>> curve = roc_curve([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> curve.false_positive_rate.tolist(), curve.true_positive_rate.tolist()
        ([0.0, 0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 0.5, 1.0, 1.0])
    """
    truth, scores = _truth_and_scores(y, p, classes)
    thresholds, rank = np.unique(scores, return_inverse=True)

    def share_above(k: int) -> Array:
        counts = np.bincount(rank[truth == k], minlength=len(thresholds))[::-1]
        return np.append(0, counts.cumsum() / counts.sum())

    return Roc(share_above(0), share_above(1), np.append(np.inf, thresholds[::-1]))


def roc_auc(y: Any, p: Numbers, classes: Any = None) -> float:
    """Return the area under the ROC curve. Higher is better, and guessing gives ½.

    It is the chance that a random example of the second class scores above one of the first, with
    a tie counting as half.

    Examples:
        >>> roc_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        0.75
    """
    curve = roc_curve(y, p, classes)
    return float(np.trapezoid(curve.true_positive_rate, curve.false_positive_rate))


def _truth_and_scores(y: Any, p: Numbers, classes: Any) -> tuple[Array, Array]:
    if np.ndim(as_plain(p)) == 2:
        truth, rows = read_forecasts(y, p, classes)
        count, scores = rows.shape[1], rows[:, -1]
    else:
        check_same_order(y=y, p=p)
        found, truth = read_labels(y, classes)
        count, scores = len(found), as_vector(p, "p")
        refuse(np.isnan(scores), scores, "p", "must have no gaps")
        check_same_length(y=truth, p=scores)
    if count != 2 or truth.min() == truth.max():
        raise ValueError("an ROC curve needs exactly two classes, and an example of each")
    return truth, scores
