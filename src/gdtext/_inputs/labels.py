"""From a user's labels to the numbers 0 to K − 1."""

import warnings
from typing import Any

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.categories import distinct, find_levels, numbered, tidy, to_codes
from gdtext._inputs.labelled import as_plain, by_label, check_same_order, is_pandas
from gdtext._inputs.numbers import as_distributions, as_weights, check_same_length, check_totals
from gdtext._inputs.settings import shared_with_sklearn


def read_labels(y: Any, classes: Any = None, name: str = "y") -> tuple[Array, Array]:
    """Return the classes, in the order of `np.unique`, and the position of each label among them."""
    column = _as_column(y, name)
    found = distinct(column)
    for place, value in enumerate(found.values):
        if tidy(value) is None and (row := found.first_row(place)) is not None:
            raise ValueError(f"{name} has no label in row {row}: it is missing or NaN")
    if classes is None:
        classes = _find_classes(found.values, column.dtype, name)
    listed = np.asarray(classes).tolist()
    if listed == found.values:
        return np.asarray(classes), found.places
    codes = to_codes(found, numbered(listed), name, f"the classes are {listed}")
    return np.asarray(classes), codes.astype(np.intp)


def read_training_labels(y: Any, rows: int) -> tuple[Array, Array]:
    """As `read_labels`, for fitting a classifier to so many rows."""
    classes, codes = read_labels(y)
    check_rows(rows, codes)
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes.tolist()[0]!r}; a classifier needs two")
    if len(classes) > 1000 and 2 * len(classes) > rows:
        raise ValueError(f"y has {len(classes):,} classes in {rows:,} rows; is it a measurement?")
    return classes, codes


def check_rows(rows: int, codes: Array) -> None:
    if len(codes) != rows:
        raise ValueError(f"X has {rows} rows, but y has {len(codes)} labels")


def classes_among(**labels: Any) -> Array:
    """Return the classes that occur in any of several lists of labels."""
    check_same_order(**labels)
    found = [read_labels(values, name=name)[0].tolist() for name, values in labels.items()]
    values = [value for some in found for value in some]
    return _find_classes(values, object, " with ".join(labels))


def all_classes(found: Array, count: int) -> Array:
    """Return the `count` classes, of which only some were found, if it is clear what they are."""
    labels = found.tolist()
    if len(labels) == count:
        return found
    from_zero = 0 in labels or found.dtype == bool  # the labels 1 and 2 may or may not follow a 0
    if from_zero and set(labels) <= set(range(count)):
        return np.arange(count)
    raise ValueError(f"expected {count} classes, but found {labels}; list them all with classes=")


def read_forecasts(y: Any, p: Any, classes: Any = None) -> tuple[Array, Array]:
    """Return the number of each true class, and a row of probabilities for each example."""
    check_same_order(y=y, p=p)
    p = as_plain(p)
    is_frame = is_pandas(p) and p.ndim == 2 and list(p.columns) != list(range(p.shape[1]))
    found = read_labels(y)[0] if classes is None else np.asarray(classes)
    if classes is None and is_frame and set(found.tolist()) <= set(p.columns):
        found = read_labels(p.columns.to_numpy(), name="the columns of p")[0]
    rows = as_distributions(p, "p", found.tolist() if is_frame else None)
    if classes is None:
        is_chance_of_one = np.ndim(p) == 1 and found.tolist() == [1]
        found = np.arange(2) if is_chance_of_one else all_classes(found, rows.shape[1])
    if len(found) != rows.shape[1]:
        raise ValueError(f"p has {rows.shape[1]} classes, but classes= lists {len(found)}")
    truth = read_labels(y, found)[1]
    check_same_length(y=truth, p=rows)
    return truth, rows


def read_prior(prior: Any, classes: Array | None) -> Array:
    """Return a probability for each class, from a list in their order or by label."""
    order = None if classes is None else classes.tolist()
    p = as_weights(by_label(prior, "the prior", order), "prior").astype(float)
    if p.ndim != 1 or (order and len(p) != len(order)):
        raise ValueError(f"the prior needs one probability for each of {order or 'the classes'}")
    check_totals(p.sum(keepdims=True), len(p), "the prior")
    return np.asarray(p / p.sum())


def _find_classes(values: list[Any], dtype: Any, name: str) -> Array:
    for value in values:
        if isinstance(value, float) and not (np.isnan(value) or value.is_integer()):
            raise ValueError(f"{name} holds {value}, which looks continuous and not like a label")
    classes = find_levels(values, name)
    is_text = [isinstance(label, str) for label in classes]
    if any(is_text) and not all(is_text):
        raise ValueError(
            f"{name} holds both numbers and text, {classes[0]!r} and {classes[-1]!r}; "
            "write all the labels in one way"
        )
    if isinstance(dtype, np.dtype) and dtype.kind != "O":
        return np.array(classes, dtype)
    return np.array(classes, object if any(is_text) else None)


def _as_column(y: Any, name: str) -> Any:
    if y is None:
        raise ValueError("a classifier requires y to be passed, but the target y is None")
    y = as_plain(y)
    try:
        column = y if hasattr(y, "factorize") else np.asarray(y)
    except ValueError:
        raise ValueError(
            f"{name} must be a list of one label for each row, but holds lists"
        ) from None
    if column.dtype.kind == "U" and not isinstance(y, np.ndarray):
        column = np.asarray(y, object)  # or a NaN among strings would become the label "nan"
    if column.ndim == 2 and column.shape[1] == 1:
        category = shared_with_sklearn("DataConversionWarning", UserWarning)
        message = "A column-vector y was passed when a 1d array was expected"
        warnings.warn(message, category, stacklevel=5)
        column = column.ravel()
    if not column.size:
        raise ValueError(f"{name} is empty: there are no rows")
    if column.ndim != 1:
        raise ValueError(
            f"{name} must be a list of one label for each row, not of shape {column.shape}"
        )
    if column.dtype.kind == "c":
        raise ValueError("Complex data not supported")
    return column
