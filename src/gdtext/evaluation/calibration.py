"""Scoring probabilities.

`y` holds the true labels. `p` has a column for each class, in sorted order unless `classes` gives
another; with two classes it may be just the second column.
"""

from typing import Any, NamedTuple

import numpy as np

from gdtext._arrays.logspace import log
from gdtext._arrays.types import Array
from gdtext._inputs.labels import read_forecasts
from gdtext._inputs.numbers import Numbers, as_count


class Reliability(NamedTuple):
    """What was promised and what happened, with one entry for each bin that holds an example.

    Attributes:
        predicted: The mean predicted probability in the bin.
        observed: The share of the bin's examples whose label is 1.
        examples: The number of examples in the bin.
    """

    predicted: Array
    observed: Array
    examples: Array


def reliability(y: Any, p: Numbers, bins: int = 10, classes: Any = None) -> Reliability:
    """Group the examples by predicted probability, and see how often each group has label 1.

    The bins divide 0 to 1 equally. Each includes its upper edge, and the first includes 0. With
    more than two classes, the probability is that of the most probable class.

    Examples:
        >>> curve = reliability([0, 0, 1, 1], [0.25, 0.25, 0.25, 0.75])
        >>> curve.predicted.tolist(), curve.observed.round(2).tolist(), curve.examples.tolist()
        ([0.25, 0.75], [0.33, 1.0], [3, 1])
    """
    truth, rows = read_forecasts(y, p, classes)
    if rows.shape[1] == 2:
        happened, promised = truth, rows[:, 1]
    else:
        happened, promised = truth == rows.argmax(axis=1), rows.max(axis=1)
    bins = as_count(bins, "bins", least=1)
    which = np.searchsorted(np.arange(1, bins) / bins, promised)
    examples = np.bincount(which)
    used = examples > 0
    predicted = np.bincount(which, promised)[used] / examples[used]
    observed = np.bincount(which, happened)[used] / examples[used]
    return Reliability(predicted, observed, examples[used])


def calibration_error(y: Any, p: Numbers, bins: int = 10, classes: Any = None) -> float:
    """Return the gap between predicted and observed in an example's bin, averaged over examples.

    Examples:
        >>> calibration_error([1, 0, 0, 0], [1.0, 1.0, 1.0, 1.0])
        0.75
    """
    curve = reliability(y, p, bins, classes)
    return float(np.average(abs(curve.predicted - curve.observed), weights=curve.examples))


def brier_score(y: Any, p: Numbers, classes: Any = None) -> float:
    """Return the mean of (p − y)², summed over the classes if there are more than two.

    Examples:
        >>> brier_score([0, 1], [0.5, 0.5])
        0.25
    """
    truth, rows = read_forecasts(y, p, classes)
    squares = np.square(rows - (truth[:, None] == np.arange(rows.shape[1]))).mean(axis=0)
    return float(squares[1] if len(squares) == 2 else squares.sum())


def log_loss(y: Any, p: Numbers, classes: Any = None) -> float:
    """Return the mean of −ln(the probability given to the true label).

    It is infinite if anything that was called impossible happened.

    Examples:
        >>> round(log_loss(["spam", "ham"], [[0.2, 0.8], [0.8, 0.2]]), 4)
        0.2231
        >>> log_loss([1], [0.0])
        inf
    """
    truth, rows = read_forecasts(y, p, classes)
    return float(abs(log(rows[np.arange(len(rows)), truth]).mean()))
