"""The coupled model, as an estimator."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np

from gdtext.classifiers.generative import GenerativeClassifier, JointClassifier
from gdtext.classifiers.training import Training
from gdtext.densities.bernoulli import Bernoulli
from gdtext.densities.density import Density
from gdtext.densities.gaussian import Gaussian
from gdtext.models.coordinates import Logits, MeansAndLogVariances
from gdtext.models.hybrid import Coupled


@dataclass(eq=False)
class HybridClassifier(JointClassifier):
    """Two parameter sets, θ for the labels and φ for the inputs, held together by a Gaussian prior.

    Distances between them are measured in log-odds for `Bernoulli`. For `Gaussian` they are in
    log-variances, and in means divided by each feature's overall spread. The objective can have
    several peaks; the search starts from the generative fit.

    Args:
        density: `Bernoulli` with `alpha` above 0, or a diagonal or spherical `Gaussian`.
        sigma: The width of the coupling. 0 is generative, and `np.inf` is discriminative.

    Attributes:
        theta_: The joint distribution that makes the predictions.
        phi_: The joint distribution that explains the inputs.

    Examples:
        >>> X, y = [[0, 0]] * 40 + [[1, 1]] * 60, [0] * 30 + [1] * 10 + [0] * 20 + [1] * 40
        >>> for sigma in (0, np.inf):  # one clue, entered twice; the truth is 2/3
        ...     model = HybridClassifier(Bernoulli(), sigma).fit(X, y)
        ...     print(model.predict_proba([[1, 1]])[0, 1].round(2))
        0.79
        0.66
    """

    density: Density
    sigma: float

    def fit(self, X: Any, y: Any, *, unlabelled: Any = None) -> Self:
        """Fit both parameter sets. `unlabelled` holds further rows, which reach θ only through φ."""
        if not (isinstance(self.sigma, Real) and float(self.sigma) >= 0):
            raise ValueError(f"sigma must be zero, positive or np.inf, but is {self.sigma!r}")
        density: Any = self.density
        gaussian = isinstance(density, Gaussian) and (density.diagonal or density.spherical)
        if not (gaussian or (isinstance(density, Bernoulli) and density.alpha != 0)):
            raise ValueError(
                "a hybrid needs Bernoulli with alpha above 0, Gaussian(diagonal=True) or "
                f"Gaussian(spherical=True), not {density!r}"
            )
        data = Training.read(density, X, y, unlabelled)
        start: Any = GenerativeClassifier(density)._learn(data, 1.0)[0]
        R = np.asarray(data.R)
        family = MeansAndLogVariances(start.density, data.X) if gaussian else Logits(start.density)
        theta, phi = Coupled(family, data.X, R, float(self.sigma)).fit(start.prior)
        if gaussian and self.sigma == np.inf:
            of_true_labels = theta.posterior(data.X[: len(R)])[R > 0]
            if (of_true_labels > 0.999).all():
                raise ValueError(
                    "the labelled rows are separable, so with sigma=inf no finite fit exists; "
                    "lower sigma"
                )
        self._keep_joint(data, theta)
        self.theta_, self.phi_ = self._named(theta), self._named(phi)
        return self
