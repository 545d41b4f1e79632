"""What to do where a Gaussian's likelihood has no maximum: too few rows, or no spread at all.

`Gaussian` states the rules. None of them touches a variance that the data can measure, so a class
that is far away, or a pair of columns that nearly agree, blurs nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

import numpy as np

from gdtext._arrays.columns import ROUNDING, Dependence, dependence, least_steps, only, ranges
from gdtext._arrays.covariances import Covariances, floored_roots
from gdtext._arrays.gaps import complete_rows, has_gaps
from gdtext._arrays.logspace import ratio
from gdtext._arrays.memberships import class_totals
from gdtext._arrays.types import Array, Memberships

FLOOR = 1e-9


def variance_floor(X: Array) -> Array:
    """Return the least variance of each column: far below that of any two of its values."""
    return np.maximum(FLOOR * least_steps(X) ** 2, 1e-280)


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
    return np.maximum(variances, floor)


def with_borrowed_variances(
    variances: Array, means: Array, members: Array, epsilon: float
) -> Array:
    """Give a class of one value the variance within all classes, and one of none that of all rows."""
    too_few = members <= (0 if epsilon else 1)
    if not too_few.any():
        return variances
    shares = ratio(members, members.sum(axis=-2, keepdims=True), otherwise=0)

    def average(values: Array) -> Array:
        return (shares * values).sum(axis=-2, keepdims=True)

    within, between = average(variances), average((means - average(means)) ** 2)
    if variances.shape[-1] == 1:
        between = between.mean(axis=-1, keepdims=True)
    return np.where(too_few, within + np.where(members > 0, 0, between), variances)


class Safeguards:
    """A training set for full covariances: the columns that vary, and the way to a usable Σ."""

    def __init__(self, X: Array, R: Memberships, epsilon: float) -> None:
        spans = ranges(X)
        self.varies = spans > 0
        self.X, self.R, self.members = only(self.varies, X), R, class_totals(R)
        self._all, self._spans, self._epsilon = X, spans[self.varies], epsilon
        self._complete = complete_rows(self.X) if has_gaps(X) else slice(None)
        self._complete_members = class_totals(R[self._complete])

    def fit(
        self, moments: Callable[[Array, Memberships], tuple[Array, Array]]
    ) -> tuple[Array, Covariances]:
        """Return the means and the factorised covariances of a training set with no gaps.

        Columns that nearly agree, like start and end times, differ by less than a covariance matrix
        can hold. The moments are then found again, with their difference as a column.
        """
        means, covariances = moments(self.X, self.R)
        if sigma := self._if_ordinary(covariances):
            return means, sigma
        basis, redundant, _ = self._dependence
        if np.count_nonzero(basis) == len(basis):
            return means, self._floored(means, covariances, self.X)
        Z = self.X @ (basis.T if self._epsilon else basis.T * ~redundant)
        noise = self._epsilon * (basis @ basis.T - np.eye(len(basis)))  # ε is in X's own directions
        roots = self._floored(means, moments(Z, self.R)[1] + noise, Z).roots
        return means, Covariances(np.linalg.inv(basis.T).T @ roots)

    def factorise(self, means: Array, covariances: Array) -> Covariances:
        """Factorise covariances that were fitted through gaps, and so cannot be found again."""
        if sigma := self._if_ordinary(covariances):
            return sigma
        _, redundant, unexplained = self._dependence
        if (lost := np.flatnonzero(self.varies)[~redundant & (unexplained < 1e-13)]).size:
            raise ValueError(
                f"the Gaussian's column {lost[0]} so nearly repeats earlier ones that, with gaps in "
                "training, their difference would be lost to rounding; make that difference the column"
            )
        return self._floored(means, covariances, self.X)

    def with_constants(self, means: Array) -> Array:
        """Put back the columns that do not vary."""
        if self.varies.all():
            return means
        constants = np.nan_to_num(np.fmax.reduce(self._all))
        complete = np.tile(constants, (len(means), 1))
        complete[:, self.varies] = means
        return complete

    def _if_ordinary(self, covariances: Array) -> Covariances | None:
        """Return the factorised covariances, if no direction is anywhere near the floor."""
        with suppress(np.linalg.LinAlgError):
            sigma = Covariances(np.linalg.cholesky(self._with_enough_rows(covariances)))
            if (sigma.unexplained > 1e-7 * sigma.variances + FLOOR * self._spans**2).all():
                return sigma
        return None

    def _floored(self, means: Array, covariances: Array, X: Array) -> Covariances:
        sizes = abs(means).max(axis=0) if len(covariances) == 1 else means
        floor = np.maximum(variance_floor(X), (ROUNDING * sizes) ** 2)
        if not self._epsilon:
            own = FLOOR * np.nanvar(self.X, axis=0)
            floor = np.maximum(floor, own * self._dependence.redundant)
        return Covariances(floored_roots(self._with_enough_rows(covariances), floor))

    def _with_enough_rows(self, covariances: Array) -> Array:
        if self._epsilon:
            return covariances
        return with_imaginary_rows(covariances, self.members, self._complete_members)

    @cached_property
    def _dependence(self) -> Dependence:
        X = self.X[self._complete]
        m, n = X.shape
        if m - len(self.members) < n:  # every column past the first few would seem to repeat those
            return Dependence(np.eye(n), np.zeros(n, bool), np.ones(n))
        return dependence(X)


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
    return (rows * real + n * imaginary) / (rows + n)


def _diagonal(matrices: Array) -> Array:
    return matrices * np.eye(matrices.shape[-1])
