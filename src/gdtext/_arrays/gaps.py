"""Finding the gaps in a matrix, and grouping its rows by them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gdtext._arrays.blocks import blocks
from gdtext._arrays.storage import map_stored, stored
from gdtext._arrays.types import Array, Matrix


def has_gaps(X: Matrix) -> bool:
    values = stored(X)
    return values.dtype == float and bool(np.isnan(values @ values))  # one NaN spoils the sum


def without_gaps(X: Matrix) -> Matrix:
    """Return X with 0 in its gaps."""
    return map_stored(lambda x: np.where(np.isnan(x), 0, x), X)


def gaps_of(X: Matrix) -> Matrix:
    """Return a matrix with 1 in each gap of X, and 0 elsewhere."""
    return map_stored(np.isnan, X)


def complete_rows(X: Array) -> Array:
    """Return which rows have no gap."""
    return np.asarray(~np.isnan(X @ np.ones(X.shape[1])))


def gap_patterns(X: Array) -> Iterator[tuple[Any, Array]]:
    """Yield the rows that share a pattern of gaps, with a mask of the columns that they have."""
    if not has_gaps(X):
        yield slice(None), np.ones(X.shape[1], bool)
        return
    seen = ~np.isnan(X)
    packed = np.packbits(seen, axis=1)
    order = np.lexsort(packed.T)
    changes = np.diff(packed[order], axis=0).any(axis=1)
    for rows in np.split(order, np.flatnonzero(changes) + 1):
        yield rows, seen[rows[0]]


def gap_groups(X: Array) -> list[tuple[Array, Array]]:
    """Return the r rows that have g gaps, with the columns of those gaps, (g, r), for each g > 0.

    If all r rows have the same gaps, the columns are given once, with shape (g, 1).
    """
    places = np.flatnonzero(np.isnan(X))
    owners, columns = np.divmod(places, X.shape[1])
    counts = np.bincount(owners, minlength=len(X))
    firsts = np.cumsum(counts) - counts
    groups = []
    for count in (np.flatnonzero(np.bincount(counts)[1:]) + 1).tolist():
        rows = np.flatnonzero(counts == count)
        missing = columns[firsts[rows] + np.arange(count)[:, None]]
        if (missing == missing[:, :1]).all():
            groups.append((rows, missing[:, :1]))
        else:  # each row will need a g × g matrix
            groups += [(rows[some], missing[:, some]) for some in blocks(len(rows), count**2)]
    return groups
