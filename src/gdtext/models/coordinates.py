"""Densities as flat vectors of free numbers, with gradients, for a general optimiser to move."""

from dataclasses import replace
from typing import Any

import numpy as np

from gdtext._arrays.gaps import without_gaps
from gdtext._arrays.logspace import sigmoid
from gdtext._arrays.sums import observed_weights, weighted_sums
from gdtext._arrays.types import Array, Matrix
from gdtext.densities.bernoulli import FittedBernoulli
from gdtext.densities.diagonal_gaussian import FittedDiagonalGaussian
from gdtext.densities.singular import variance_floor


class Logits:
    """A Bernoulli density, by the log-odds of each of its probabilities."""

    def __init__(self, like: FittedBernoulli) -> None:
        self.like = like
        self.start = np.log(like.theta / like.complement).ravel()

    def density(self, numbers: Array) -> FittedBernoulli:
        logits = numbers.reshape(self.like.theta.shape)
        return FittedBernoulli(sigmoid(logits), sigmoid(-logits), self.like.alpha)

    def gradient(self, density: Any, X: Matrix, W: Array, rows: Array) -> Array:
        """Differentiate Σ W[i, k] ln p(x_i | k) + half the smoothing's term. W may be negative."""
        surplus = weighted_sums(X, W) - observed_weights(X, W) * density.theta  # over the expected
        return np.ravel(surplus + density.alpha / 2 * (density.complement - density.theta))


class MeansAndLogVariances:
    """A diagonal or spherical Gaussian density, in units of the features' overall spread."""

    def __init__(self, like: FittedDiagonalGaussian, X: Array) -> None:
        self.like, varies = like, like.varies
        self.unit = np.where(varies, np.nanvar(X, axis=0), 1)
        self.floor = np.where(varies, variance_floor(X), 1)
        if like.spherical:
            self.unit = np.full(len(varies), self.unit[varies].mean())
            self.floor = np.full(len(varies), self.floor[varies].min())
        logs = np.log(np.where(varies, like.variances / self.unit, 1))
        logs = logs[:, varies][:, :1] if like.spherical else logs
        self.start = np.r_[np.zeros(like.means.size), logs.ravel()]

    def density(self, numbers: Array) -> FittedDiagonalGaussian:
        like = self.like
        shifts, logs = np.split(numbers, [like.means.size])
        means = like.means + shifts.reshape(like.means.shape) * np.sqrt(self.unit)
        relative = np.exp(np.minimum(logs, 200)).reshape(len(like.variances), -1)
        variances = np.maximum(relative * self.unit, self.floor) * like.varies
        return replace(like, means=means, variances=variances)

    def gradient(self, density: Any, X: Array, W: Array, rows: Array) -> Array:
        """Differentiate Σ W[i, k] ln p(x_i | k) + the penalties of so many rows of each class."""
        sums, squares = np.empty((2, *density.means.shape))
        for k, mean in enumerate(density.means):
            deviations = without_gaps(X - mean)
            sums[k], squares[k] = W[:, k] @ deviations, W[:, k] @ deviations**2
        squares += density.epsilon * rows[:, None]
        along_means = sums * density.precisions * np.sqrt(self.unit)
        along_logs = (squares * density.precisions - observed_weights(X, W)) / 2
        if density.shared:
            along_logs = along_logs.sum(axis=0, keepdims=True)
        along_logs *= density.variances > self.floor * (1 + 1e-9)  # it is flat below the floor
        return np.append(along_means, along_logs.sum(axis=1) if density.spherical else along_logs)
