"""From a user's list of sequences to one table, with the length of each."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from gdtext._arrays.storage import is_sparse
from gdtext._arrays.types import Array
from gdtext._inputs.labelled import as_plain, check_same_order, is_pandas
from gdtext._inputs.schema import Schema
from gdtext._inputs.source import Source

SHAPE = "X must be a list of sequences, each with a row for each step; for one sequence, pass [X]"


def read_sequences(X: Any) -> tuple[Source, Array]:
    """Return all the steps as one table, and the length of each sequence."""
    if type(X) is np.ndarray and X.ndim == 3 and X.size:
        return Source(X.reshape(-1, X.shape[2])), np.full(len(X), X.shape[1])
    if is_sparse(X) or hasattr(X, "columns"):
        raise ValueError(SHAPE)
    tables = [_table(i, sequence) for i, sequence in enumerate(_listed(X, "X"))]
    for i, table in enumerate(tables):
        if table.shape[1] != tables[0].shape[1]:
            widths = f"{table.shape[1]} features, but sequence 0 has {tables[0].shape[1]}"
            raise ValueError(f"sequence {i} has {widths}")
    return Source(_stacked(tables)), np.array([table.shape[0] for table in tables])


def read_paths(y: Any, X: Any, lengths: Array) -> Array:
    """Return the labels of all the steps, in one list."""
    paths = _listed(y, "y")
    if len(paths) != len(lengths):
        raise ValueError(f"X has {len(lengths)} sequences, but y has {len(paths)}")
    for i, (path, sequence, length) in enumerate(zip(paths, X, lengths.tolist(), strict=True)):
        if np.ndim(path) != 1:
            raise ValueError(f"y[{i}] must be a list with a label for each step, not {path!r}")
        if len(path) != length:
            raise ValueError(f"sequence {i} has {length} steps, but {len(path)} labels")
        if is_pandas(path):
            check_same_order(**{f"X[{i}]": sequence, f"y[{i}]": path})
    if all(type(path) is np.ndarray and path.dtype == paths[0].dtype for path in paths):
        return np.concatenate(paths)
    return np.concatenate([np.asarray(as_plain(path), object) for path in paths])


@contextmanager
def counting_through_sequences() -> Iterator[None]:
    """Explain the row that an error names."""
    try:
        yield
    except ValueError as error:
        if "row " not in str(error):
            raise
        raise ValueError(f"{error} (rows are counted through all the sequences)") from None


def _listed(sequences: Any, name: str) -> list[Any]:
    if isinstance(sequences, str | Mapping) or not hasattr(sequences, "__len__"):
        raise ValueError(f"{name} must be a list of sequences, not {type(sequences).__name__}")
    if not len(sequences):
        raise ValueError(f"{name} is empty: there are no sequences")
    return list(sequences)


def _table(i: int, sequence: Any) -> Any:
    if type(sequence) is np.ndarray and sequence.ndim == 2 and sequence.size:
        return sequence
    try:
        return Source(sequence).data
    except ValueError as error:
        raise ValueError(f"sequence {i}: {error}. {SHAPE}") from None


def _stacked(tables: list[Any]) -> Any:
    if any(map(is_pandas, tables)):
        return _stacked_frames(tables)
    if any(map(is_sparse, tables)):
        from scipy.sparse import csr_array, vstack

        return vstack(list(map(csr_array, tables)), format="csr")
    has_text = any(table.dtype.kind in "US" for table in tables)
    return np.concatenate(tables, dtype=object if has_text else None)


def _stacked_frames(tables: list[Any]) -> Any:
    import pandas as pd

    if not all(map(is_pandas, tables)):
        raise ValueError("some sequences are frames and some are not; give them all in one form")
    schema = Schema(tables[0].columns.tolist(), is_frame=True)
    for table in tables:
        if not table.columns.equals(tables[0].columns):
            schema.check_columns(Source(table), "sequence 0")
    return pd.concat(tables, ignore_index=True)
