"""Inputs that carry labels of their own: a Series, a frame of any library, a dictionary, a mask."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np


def as_plain(values: Any) -> Any:
    """Return any frame as pandas's, and a masked array with NaN in its masked entries."""
    if hasattr(values, "recordmask"):
        kind = float if values.dtype.kind in "biuf" else object
        return values.astype(kind).filled(np.nan) if values.mask.any() else values.data
    if hasattr(values, "collect"):
        raise ValueError("this frame is lazy; call its collect() first")
    if hasattr(values, "columns") and not is_pandas(values):
        return _to_pandas(values)
    is_records = isinstance(values, np.ndarray) and values.dtype == object and values.ndim == 1
    if (is_records or isinstance(values, list | tuple)) and len(values):
        if hasattr(values[0], "recordmask"):
            return [as_plain(row) for row in values]
        if is_labelled(values[0]):
            import pandas as pd

            return pd.DataFrame(list(values))
    return values


def is_pandas(values: object) -> bool:
    return hasattr(values, "iloc")


def is_labelled(values: object) -> bool:
    return is_pandas(values) or isinstance(values, Mapping)


def by_label(values: Any, name: str, *orders: Sequence[Any] | None) -> Any:
    """Put the last axes of a labelled input in these orders. Any other input is left as it is.

    An order of None means the book's own: the values 0, 1, 2, …, or names in sorted order.
    """
    values = as_plain(values)
    if isinstance(values, Mapping):
        entries = list(values.values())
        return [entries[i] for i in _positions(list(values), orders[-1], name)]
    if not is_pandas(values):
        return values
    array = values.to_numpy()
    for axis in range(-min(len(orders), array.ndim), 0):
        array = array.take(_positions(values.axes[axis].tolist(), orders[axis], name), axis)
    return array


def check_same_order(**inputs: Any) -> None:
    """Refuse pandas objects that hold the same rows, but in different orders."""
    indexes = {name: value.index for name, value in inputs.items() if is_pandas(value)}
    for (first, ours), (second, theirs) in pairwise(indexes.items()):
        if not ours.equals(theirs) and set(ours) == set(theirs):
            raise ValueError(
                f"{first} and {second} have the same row labels in different orders. To match them "
                f"by label, pass {second}.loc[{first}.index]; by position, {second}.to_numpy()"
            )


def _positions(labels: list[Any], order: Sequence[Any] | None, name: str) -> list[int]:
    """Return where each label of an order stands. The numbers 0, 1, 2, … may stand for the order."""
    numbers = list(range(len(labels)))
    if order is not None and len(order) == len(labels) and set(order) == set(labels):
        return [labels.index(label) for label in order]
    if order is None and set(labels) == set(numbers):
        return [labels.index(number) for number in numbers]
    if labels == numbers and (order is None or len(order) == len(labels)):
        return numbers
    if order is None and len(set(map(type, labels))) == 1 and labels == sorted(labels):
        return numbers
    wanted = "0, 1, 2, …, or names in sorted order" if order is None else list(order)
    raise ValueError(
        f"{name} names {labels}, but expected {wanted}. Rename them or, to read it by position, "
        "pass a plain list or array"
    )


def _to_pandas(frame: Any) -> Any:
    import narwhals
    import pandas as pd

    table = narwhals.from_native(frame, eager_only=True)
    columns = {name: table[name].to_numpy() for name in table.columns}
    for name, dtype in table.schema.items():
        if dtype in (narwhals.Categorical, narwhals.Enum):
            levels = table[name].cat.get_categories().to_list() if dtype == narwhals.Enum else None
            columns[name] = pd.Categorical(table[name].to_list(), levels)
        elif dtype.is_integer() and table[name].null_count():  # as floats, long codes would merge
            columns[name] = pd.array(table[name].to_list(), str(dtype))
    return pd.DataFrame(columns)
