"""What to do where a Gaussian's likelihood has no maximum: too few rows, or no spread at all.

`Gaussian` states the rules. None of them touches a variance that the data can measure, so a class
that is far away, or a pair of columns that nearly agree, blurs nothing.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from gdtext._arrays.columns import ROUNDING, Dependence, dependence, least_steps
from gdtext._arrays.covariances import Covariances, floored_roots
from gdtext._arrays.gaps import complete_rows
from gdtext._arrays.logspace import ratio
from gdtext._arrays.types import Array

FLOOR = 1e-9


def variance_floor(X: Array) -> Array:
    """Return the least variance of each column: far below that of any two of its values."""
    return np.asarray(np.maximum(FLOOR * least_steps(X) ** 2, 1e-280))


def floored(variances: Array, X: Array, spans: Array) -> Array:
    """Raise variances to the floor. `spans` bounds the steps, and so spares most columns a sort."""
    at_risk = (variances <= FLOOR * spans**2) & (spans > 0)
    if not at_risk.any():
        return variances
    columns = at_risk.reshape(-1, X.shape[-1]).any(axis=0)
    floor = np.zeros(spans.shape)
    floor[..., 0, columns] = variance_floor(X[..., columns])
    if variances.shape[-1] == 1:  # one variance for all the features
        floor = floor.max(axis=-1, keepdims=True)
    return np.asarray(np.maximum(variances, floor))


def with_borrowed_variances(
    variances: Array, means: Array, members: Array, epsilon: float
) -> Array:
    """Give a class of one value the variance within all classes, and one of none that of all rows."""
    too_few = members <= (0 if epsilon else 1)
    if not too_few.any():
        return variances
    shares = ratio(members, members.sum(axis=-2, keepdims=True), otherwise=0)

    def average(values: Array) -> Array:
        return np.asarray((shares * values).sum(axis=-2, keepdims=True))

    within, between = average(variances), average((means - average(means)) ** 2)
    if variances.shape[-1] == 1:
        between = between.mean(axis=-1, keepdims=True)
    return np.where(too_few, within + np.where(members > 0, 0, between), variances)


def with_imaginary_rows(covariances: Array, members: Array, complete: Array) -> Array:
    """If a class has too few complete rows to span its n features, give every class n more.

    They are spread as the classes are together. If that too rests on few rows, it first gets n of
    its own, whose features are independent.
    """
    n, spare = covariances.shape[-1], complete.sum() - len(members)
    if len(covariances) == 1:  # shared
        return (
            covariances
            if spare >= n
            else _towards(_diagonal(covariances), covariances, members.sum())
        )
    if complete.min() > n:
        return covariances
    pooled = np.average(covariances, axis=0, weights=members)
    if spare < 4 * n:
        pooled = _towards(_diagonal(pooled), pooled, members.sum())
    return _towards(pooled, covariances, members[:, None, None])


def _towards(imaginary: Array, real: Array, rows: Array) -> Array:
    """Return the covariance of some real rows and n imaginary ones."""
    n = real.shape[-1]
    return np.asarray((rows * real + n * imaginary) / (rows + n))


def _diagonal(matrices: Array) -> Array:
    return np.asarray(matrices * np.eye(matrices.shape[-1]))


def factorise(
    covariances: Array,
    X: Array,
    means: Array,
    spans: Array,
    remeasure: Callable[[Array, Array], Array] | None = None,
) -> Covariances:
    """Factorise the covariances of X, raising any direction that has no spread to the floor.

    Columns that nearly agree, like start and end times, differ by less than a covariance matrix
    can hold. `remeasure` then finds the covariances again, with their difference as a column.
    """
    with suppress(np.linalg.LinAlgError):
        sigma = Covariances(np.linalg.cholesky(covariances))
        if (sigma.unexplained > 1e-7 * sigma.variances + FLOOR * spans**2).all():
            return sigma
    basis, redundant = _dependence(X[complete_rows(X)], len(means))
    rounding = (
        ROUNDING * abs(means).max(axis=0) if len(covariances) == 1 else ROUNDING * means
    ) ** 2
    least = np.maximum(rounding, FLOOR * np.nanvar(X, axis=0) * redundant)
    if remeasure is None or np.count_nonzero(basis) == len(basis):
        return Covariances(floored_roots(covariances, np.maximum(least, variance_floor(X))))
    change = basis.T * ~redundant
    Z = X @ change
    roots = floored_roots(remeasure(Z, means @ change), np.maximum(least, variance_floor(Z)))
    return Covariances(np.linalg.inv(basis.T).T @ roots)


def _dependence(X: Array, classes: int) -> Dependence:
    """With too few rows, every column past the first few would seem to repeat those."""
    m, n = X.shape
    return dependence(X) if m - classes >= n else Dependence(np.eye(n), np.zeros(n, bool))
