"""Treating dense and sparse matrices alike."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gdtext._arrays.types import Array, Matrix


def is_sparse(X: object) -> bool:
    return hasattr(X, "tocsr")


def dense(X: Matrix) -> Array:
    return np.asarray(X.toarray() if is_sparse(X) else X)


def stored(X: Matrix) -> Array:
    """Return the numbers that a matrix really holds, as one vector."""
    return np.asarray(X.data) if is_sparse(X) else np.asarray(X).ravel("K")


def map_stored(function: Callable[[Array], Any], X: Matrix) -> Matrix:
    """Apply a function that keeps zeros zero, without making a sparse matrix dense."""
    if is_sparse(X):
        return type(X)((np.asarray(function(X.data), float), X.indices, X.indptr), shape=X.shape)
    return np.asarray(function(X), float)


def without_repeats(X: Matrix) -> Matrix:
    """Add up any entries that a sparse matrix stores in pieces. Only sums can do without this."""
    if is_sparse(X) and not X.has_canonical_format:
        X = X.copy()
        X.sum_duplicates()
    return X


def stack(top: Matrix, bottom: Matrix) -> Matrix:
    if is_sparse(top) or is_sparse(bottom):
        from scipy.sparse import csr_array, vstack

        return vstack([csr_array(top), csr_array(bottom)], format="csr")
    return np.vstack([top, bottom])


def interleave(pieces: Sequence[Matrix], columns: Sequence[Sequence[int]]) -> Matrix:
    """Join matrices side by side, and sort their columns by the numbers given to them."""
    order = np.argsort(np.concatenate(columns), kind="stable")
    if any(is_sparse(piece) for piece in pieces):
        from scipy.sparse import csr_array, hstack

        return hstack([csr_array(piece) for piece in pieces], format="csr")[:, order]
    return np.hstack(pieces)[:, order]
