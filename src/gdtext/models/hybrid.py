"""The coupled model of Lasserre, Bishop and Minka (Chapter 14). It maximises

    Σ_labelled ln p(y | x, θ) + Σ_all ln p(x | φ) − ‖θ − φ‖² / 2σ²

plus half of the smoothing's term for each set: θ predicts the labels, and φ explains the inputs.
A parameter set is one flat vector, free of constraints: the prior's log-scores, and then the
density's own coordinates.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gdtext._arrays.iteration import NotConverged
from gdtext._arrays.logspace import log_normalise, log_sum, normalise
from gdtext._arrays.optimiser import lbfgs
from gdtext._arrays.types import Array, Matrix
from gdtext.models.coordinates import Logits, MeansAndLogVariances
from gdtext.models.joint import Joint


@dataclass(frozen=True, eq=False)
class Coupled:
    """The hybrid's objective. The first rows of X have the labels R, and the rest have none."""

    family: Logits | MeansAndLogVariances
    X: Matrix
    R: Array
    sigma: float

    def joint(self, vector: Array) -> Joint:
        scores, numbers = np.split(vector, [self.R.shape[1]])
        return Joint(normalise(scores.clip(-300, 300)), self.family.density(numbers))

    def labels(self, theta: Array) -> tuple[float, Array]:
        """Return Σ ln p(y | x, θ), with its share of the smoothing, and its gradient."""
        model, X = self.joint(theta), self.X[: len(self.R)]
        log_posterior = log_normalise(model.log_joint(X))
        errors = self.R - np.exp(log_posterior)
        return self._smoothed((self.R * log_posterior).sum(), model, X, errors, 0)

    def inputs(self, phi: Array) -> tuple[float, Array]:
        """Return Σ ln p(x | φ), with its share of the smoothing, and its gradient."""
        model = self.joint(phi)
        scores = model.log_joint(self.X)
        scores[len(self.R) :] += model.density.row_penalty()
        W = normalise(scores)
        return self._smoothed(log_sum(scores).sum(), model, self.X, W, W[len(self.R) :].sum(axis=0))

    def _smoothed(
        self, value: float, model: Joint, X: Matrix, W: Array, unlabelled: Any
    ) -> tuple[float, Array]:
        """Both gradients are that of Σ W[i, k] ln p(x_i, k), with different weights W."""
        half = self.R.sum(axis=0) / 2
        value += model.log_prior() / 2 + (half * model.density.row_penalty()).sum()
        density = self.family.gradient(model.density, X, W, half + unlabelled)
        return value, np.append(W.sum(axis=0) - W.sum() * model.prior, density)

    def loss(self, pair: Array) -> tuple[float, Array]:
        """Return minus the objective and its gradient, at the point that `split` reads."""
        theta, phi, delta = self.split(pair)
        of_labels, towards_labels = self.labels(theta)
        of_inputs, towards_inputs = self.inputs(phi)
        stiffness = 1 / max(1, self.sigma) ** 2
        along_delta = min(1, self.sigma) * towards_labels - stiffness * delta
        gradient = np.r_[(towards_labels + towards_inputs) * self._step, along_delta]
        return stiffness * float(delta @ delta) / 2 - of_labels - of_inputs, -gradient

    def split(self, pair: Array) -> tuple[Array, Array, Array]:
        """Return θ, φ and δ. Writing θ = φ + σδ keeps a tight coupling easy to optimise."""
        phi, delta = np.split(pair, 2)
        return phi * self._step + min(1, self.sigma) * delta, phi * self._step, delta

    @property
    def _step(self) -> float:
        return float(np.sqrt(len(self.R) / self.X.shape[0] / 4))  # φ answers to more rows than θ

    def fit(self, prior: Array) -> tuple[Joint, Joint]:
        """Return the models θ and φ, starting with both at the generative fit."""
        start = np.r_[np.log(prior), self.family.start]
        pair = np.r_[start / self._step, 0 * start]
        found = lbfgs(self.loss, pair, ftol=1e-12, gtol=1e-5, maxcor=20)
        if not found.success and abs(found.jac).max() > 1e-4 * self.X.shape[0]:
            raise NotConverged(
                f"the hybrid did not settle ({found.message}); smooth the density more"
            )
        theta, phi, _ = self.split(found.x)
        return self.joint(theta), self.joint(phi)
