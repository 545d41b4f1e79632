"""A full Gaussian with gaps. The missing part m of a row, given the observed part o, is Gaussian:

    mean       = μ_m + Σ_mo Σ_oo⁻¹ (x_o − μ_o)
    covariance = Σ_mm − Σ_mo Σ_oo⁻¹ Σ_om

`conditionals` works those out. This file uses them to complete a row (Chapter 10), and for the
E-step of a fit (Chapter 14).
"""

from typing import NamedTuple

import numpy as np

from gdtext._arrays.conditioning import Groups, conditionals, total_covariance
from gdtext._arrays.covariances import Covariances
from gdtext._arrays.gaps import gap_groups
from gdtext._arrays.memberships import class_rows
from gdtext._arrays.types import Array, Memberships
from gdtext.densities.gaussian_base import LN_2PI


def fill_gaps(X: Array, means: Array, sigma: Covariances) -> tuple[Array, Array]:
    """Return the rows as each class would complete them, (K, m, n), and ln p(missing | observed)."""
    deviations = X - means[:, None]
    log_peak = np.zeros(deviations.shape[:2])
    for gaps in conditionals(deviations, gap_groups(X), sigma):
        deviations[:, gaps.rows, gaps.missing] = gaps.shift
        log_peak[:, gaps.rows] = -(len(gaps.missing) * LN_2PI + gaps.log_det) / 2
    deviations += means[:, None]
    return deviations, log_peak


class ClassRows(NamedTuple):
    """The rows that have some weight in one class."""

    X: Array
    weights: Array
    groups: Groups


def classes_with_gaps(X: Array, R: Memberships) -> list[ClassRows]:
    return [ClassRows(X[rows], weights, gap_groups(X[rows])) for rows, weights in class_rows(R)]


def expected_moments(
    classes: list[ClassRows], means: Array, sigma: Covariances
) -> tuple[Array, list[Array]]:
    """Return each class's expected mean, and its expected sum of (x − μ)(x − μ)ᵀ about that mean.

    Filling the gaps with their means understates the spread, so their covariance is added back.
    """
    n = means.shape[1]
    moved, scatters = means.copy(), []
    for k, (X, weights, groups) in enumerate(classes):
        deviations = X - means[k]
        scatter = np.zeros((n, n))
        for gaps in conditionals(deviations[None], groups, sigma.of_class(k)):
            deviations[gaps.rows, gaps.missing] = gaps.shift[0]
            scatter += total_covariance(gaps, weights, n)
        shift = weights @ deviations / max(weights.sum(), 1e-300)
        deviations -= shift
        moved[k] += shift
        scatters.append(scatter + deviations.T * weights @ deviations)
    return moved, scatters
