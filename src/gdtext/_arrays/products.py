"""Sums along the rows, for each class: all that scoring needs. A gap adds nothing.

X is (m, n), parameters are (K, n), and results are (m, K), stored class by class, which makes
sums over the classes quick. Parameters may have one more axis in front, for separate models.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gdtext._arrays.blocks import by_blocks
from gdtext._arrays.gaps import gaps_of, has_gaps, without_gaps
from gdtext._arrays.storage import is_sparse
from gdtext._arrays.types import Array, Matrix


@dataclass(frozen=True, eq=False)
class OneMinus:
    """The matrix 1 − X, which is never written out: if X is sparse, it is full."""

    X: Matrix


def dot(X: Matrix | OneMinus, W: Array) -> Array:
    """Return X Wᵀ: Σ_j X[i, j] W[k, j]. W may hold logarithms, and 0 × ln 0 is 0."""
    if W.min() == -np.inf:
        impossible = np.isneginf(W)
        return np.where(dot(X, 1.0 * impossible) > 0, -np.inf, dot(X, np.where(impossible, 0, W)))
    if isinstance(X, OneMinus):
        return np.asarray(sum_observed(X.X, W) - dot(X.X, W))
    product = _product(X, W)
    return _product(without_gaps(X), W) if np.isnan(product.max()) else product


def row_sums(X: Matrix) -> Array:
    """Return Σ_j X[i, j], shape (m,)."""
    return dot(X, np.ones((1, X.shape[1])))[:, 0]


def sum_observed(X: Matrix, terms: Array) -> Array:
    """Return Σ_j terms[k, j] over the columns that row i has. With no gaps, one row serves all."""
    totals = terms.sum(axis=-1)[..., None, :]
    return np.asarray(totals - _product(gaps_of(X), terms) if has_gaps(X) else totals)


def squared_distances(X: Array, means: Array, precisions: Array) -> Array:
    """Return Σ_j (X[i, j] − means[k, j])² precisions[k, j]."""
    if precisions.shape != means.shape:
        precisions = np.broadcast_to(precisions, means.shape)
    centre: Any = None
    if _is_far(means, precisions).any():
        centre = np.median(means.reshape(-1, X.shape[1]), axis=0)
    moved = means if centre is None else means - centre
    far = _is_far(moved, precisions)
    linear, constant = -2 * moved * precisions, moved**2 * precisions

    def distances(rows: Array) -> Array:
        """Multiply out the square, and so use matrix products, except where it would cancel."""
        x = rows if centre is None else rows - centre
        total = dot(np.square(x), precisions)
        total += dot(x, linear)
        total += sum_observed(x, constant)
        for k in zip(*far.nonzero(), strict=True):
            total.mT[k] = dot(np.square(rows - means[k]), precisions[k][None])[:, 0]
        return total

    return by_blocks(distances, X, X.shape[1])


def _is_far(means: Array, precisions: Array) -> Array:
    """Is a class so many of its own widths from the origin that six digits would be lost?"""
    return np.asarray((means**2 * precisions).sum(axis=-1) > 1e6)


def _product(X: Matrix, W: Array) -> Array:
    if W.ndim == 3:
        return np.asarray(W.reshape(-1, W.shape[-1]) @ X.T).reshape(*W.shape[:2], -1).mT
    if len(W) <= 2 or (is_sparse(X) and len(W) <= 8):  # a vector at a time is then the quicker
        return np.array([X @ w if w.any() else np.zeros(X.shape[0]) for w in W]).T
    return np.asfortranarray(X @ W.T) if is_sparse(X) else np.asarray(W @ X.T).T
