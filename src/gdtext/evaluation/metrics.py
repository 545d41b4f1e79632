"""Scoring decisions against the true labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.labelled import check_same_order
from gdtext._inputs.labels import all_classes, classes_among, read_labels
from gdtext._inputs.numbers import Numbers, check_same_length
from gdtext.evaluation.decisions import as_costs


def confusion(y: Any, decisions: Any, classes: Any = None) -> Array:
    """Count the outcomes: `counts[truth, decision]`.

    Args:
        y: The true labels.
        decisions: The predicted labels.
        classes: The order of the rows and columns. By default, the labels that occur, sorted.

    Examples:
        >>> confusion([0, 0, 1, 1, 0, 1], [0, 0, 1, 1, 1, 1]).tolist()
        [[2, 1], [0, 3]]
    """
    classes = _classes(y, decisions) if classes is None else classes
    truth, chosen = _numbered(y, decisions, classes, classes)
    count = len(classes)
    return np.bincount(truth * count + chosen, minlength=count**2).reshape(count, count)


def error_rate(y: Any, decisions: Any) -> float:
    """Return the share of decisions that are wrong.

    Examples:
        >>> error_rate(["ham", "ham", "spam", "spam"], ["ham", "spam", "spam", "spam"])
        0.25
    """
    classes = _classes(y, decisions)
    truth, chosen = _numbered(y, decisions, classes, classes)
    return float(np.mean(truth != chosen))


def precision(y: Any, decisions: Any, positive: Any = None) -> float:
    """Return the share of positive decisions that are right: TP / (TP + FP).

    It is NaN if there are none. `positive` is the label that is looked for; by default, the second
    of two.

    Examples:
        >>> precision([0, 0, 1, 1, 0, 1], [0, 0, 1, 1, 1, 1])
        0.75
    """
    is_positive, called_positive = _positives(y, decisions, positive)
    return _share(is_positive[called_positive])


def recall(y: Any, decisions: Any, positive: Any = None) -> float:
    """Return the share of positive examples that are found: TP / (TP + FN).

    It is NaN if there are none. `positive` is as for `precision`.

    Examples:
        >>> recall(["ham", "ham", "spam"], ["ham", "spam", "spam"], positive="ham")
        0.5
    """
    is_positive, called_positive = _positives(y, decisions, positive)
    return _share(called_positive[is_positive])


def average_cost(y: Any, decisions: Any, costs: Numbers, classes: Any = None) -> float:
    """Return the mean of `costs[truth][decision]`. `classes` gives the order of the rows.

    If the costs have more or fewer columns than rows, the decisions are the numbers of columns.

    Examples:
        >>> average_cost([0, 0, 1, 1], [0, 1, 1, 0], costs=[[0, 9], [1, 0]])
        2.5
    """
    count, actions = as_costs(
        list(costs.values()) if isinstance(costs, Mapping) else np.asarray(costs)
    ).shape
    if classes is None:
        found = classes_among(y=y, decisions=decisions) if count == actions else read_labels(y)[0]
        classes = all_classes(found, count)
    if len(classes) != count:
        raise ValueError(f"costs has {count} rows, but classes= lists {len(classes)}")
    choices = classes if count == actions else range(actions)
    truth, chosen = _numbered(y, decisions, classes, choices)
    matrix = as_costs(costs, list(classes), list(choices)).astype(float)
    return float(matrix[truth, chosen].mean())


def _classes(y: Any, decisions: Any) -> Array:
    found = classes_among(y=y, decisions=decisions)
    return np.arange(2) if set(found.tolist()) <= {0, 1} else found


def _numbered(y: Any, decisions: Any, classes: Any, choices: Any) -> tuple[Array, Array]:
    check_same_order(y=y, decisions=decisions)
    truth, chosen = read_labels(y, classes)[1], read_labels(decisions, choices, "decisions")[1]
    check_same_length(y=truth, decisions=chosen)
    return truth, chosen


def _positives(y: Any, decisions: Any, positive: Any) -> tuple[Array, Array]:
    """Return which examples have the positive label, and which were given it."""
    classes = _classes(y, decisions)
    if positive is not None and len(classes) == 1:  # it may be the class that does not occur
        classes = classes_among(y=classes, positive=[positive])
    if positive is None and len(classes) != 2:
        raise ValueError(f"say which of {classes.tolist()} is looked for, with positive=")
    wanted = 1 if positive is None else read_labels([positive], classes, "positive")[1][0]
    truth, chosen = _numbered(y, decisions, classes, classes)
    return truth == wanted, chosen == wanted


def _share(hits: Array) -> float:
    return float(hits.mean()) if len(hits) else np.nan
