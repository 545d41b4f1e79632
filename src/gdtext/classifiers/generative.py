"""The generative classifier, as an estimator."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from gdtext._arrays.gaps import has_gaps
from gdtext._arrays.logspace import highest, log
from gdtext._arrays.memberships import class_totals
from gdtext._arrays.storage import is_sparse
from gdtext._arrays.types import Array, Matrix, Memberships, Seed
from gdtext._inputs.labels import read_prior
from gdtext._inputs.numbers import as_count, as_real, as_smoothing
from gdtext.classifiers.classifier import Classifier
from gdtext.classifiers.training import Training
from gdtext.densities.categorical import Categorical
from gdtext.densities.density import Density, check_storage
from gdtext.densities.gaussian_base import GaussianBase
from gdtext.densities.mixed import Mixed
from gdtext.densities.smoothing import smoothed
from gdtext.models.em import em, random_start, settle
from gdtext.models.joint import Joint


@dataclass(eq=False)
class JointClassifier(Classifier):
    """A classifier that predicts with a `Joint`."""

    density: Density

    def _keep_joint(self, data: Training, joint: Joint) -> Self:
        self._family = data.density
        return self._keep(data.schema, data.classes, joint)

    @property
    def _joint(self) -> Joint:
        return self._model  # type: ignore[return-value]

    def _named(self, joint: Joint) -> Joint:
        """Return a joint whose density prints with the names of the features and classes."""
        return replace(joint, density=joint.density.named(self._schema, self.classes_.tolist()))

    def _prepare(self, X: Matrix) -> Matrix:
        check_storage(self._family, X)
        return self._family.prepare(X, self._schema)

    def _terms(self, x: Array) -> tuple[str, list[list[int]], Array]:
        blocks, logs = self._joint.density.factors(x)
        return "prior", blocks, np.vstack([log(self._joint.prior), logs])

    def __sklearn_tags__(self) -> Any:
        tags, density = super().__sklearn_tags__(), self.density
        by_default = isinstance(density, Mixed) and density.groups is None
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = getattr(density, "sparse", False) and not by_default
        tags.input_tags.categorical = isinstance(density, Categorical)
        tags.input_tags.positive_only = getattr(density, "positive_only", False)
        tags.classifier_tags.poor_score = tags.input_tags.sparse  # on scikit-learn's blobs
        return tags


@dataclass(eq=False)
class GenerativeClassifier(JointClassifier):
    """A prior times a density, with Bayes' rule to classify.

    Args:
        density: The model of p(x | y), such as `Bernoulli()`.
        prior: A probability for each class, as a list in the order of `classes_` or a dictionary.
            By default, each class's share of the training set.
        prior_alpha: Added to each class's count, when the prior is learned.

    Attributes:
        prior_: The prior in use.
        density_: The fitted density. It prints as a table, by feature, level and class.
        n_parameters_: The number of free parameters, counting the prior's.
        objectives_: With unlabelled rows, the penalised log-likelihood after each step of EM.

    Examples:
        >>> from gdtext import Bernoulli
        >>> X, y = [[0], [0], [1], [1], [1], [1]], ["ham", "ham", "spam", "spam", "ham", "spam"]
        >>> model = GenerativeClassifier(Bernoulli()).fit(X, y)
        >>> model.predict([[0], [1]]).tolist()
        ['ham', 'spam']
        >>> model.with_prior({"ham": 0.9, "spam": 0.1}).predict_proba([[1]]).round(3).tolist()
        [[0.818, 0.182]]
    """

    prior: Any = None
    prior_alpha: float = 0.0

    def fit(
        self,
        X: Any,
        y: Any,
        *,
        unlabelled: Any = None,
        unlabelled_weight: float = 1.0,
        classes: int | None = None,
        rng: Seed = 0,
    ) -> Self:
        """Fit the prior and the density. Gaps in the features are assumed to be ignorable.

        Args:
            X: The labelled rows, or None if there are none.
            y: Their labels, or None.
            unlabelled: Further rows, which EM learns from.
            unlabelled_weight: How much each of those counts, beside a labelled row's 1.
            classes: With no labels, the number of classes to look for.
            rng: With no labels, the seed of EM's starting point. Try several, and keep the fit with
                the highest last objective.
        """
        data = Training.read(self.density, X, y, unlabelled, classes)
        weight = as_real(unlabelled_weight, "unlabelled_weight", least=0)
        joint, self.objectives_ = self._learn(data, weight, rng)
        return self._keep_joint(data, joint)

    def _learn(self, data: Training, weight: float, rng: Seed = 0) -> tuple[Joint, list[float]]:
        X, (labelled, classes) = data.X, data.R.shape
        unlabelled = X.shape[0] - labelled
        if not unlabelled:
            return self._estimate(data, X, data.R), []
        if labelled:
            first = self._estimate(data, X[:labelled], data.R)
        elif weight:
            first = self._estimate(data, X, random_start(X, classes, np.random.default_rng(rng)))
        else:
            raise ValueError("with no labels, the unlabelled rows need some weight")

        def fit(R: Array, last: Joint | None) -> Joint:
            return self._estimate(data, X, R, last and last.density)

        steps = em(fit, X, np.asarray(data.R), first, weight)
        return settle(steps, labelled + weight * unlabelled)

    def _estimate(self, data: Training, X: Matrix, R: Memberships, start: Any = None) -> Joint:
        density = data.density.estimate(X, R, data.schema, start)
        if self.prior is not None:
            return Joint(read_prior(self.prior, data.classes), density)
        alpha = as_smoothing(self.prior_alpha, "prior_alpha")
        return Joint(smoothed(class_totals(R), alpha), density, alpha)

    def _fit_many(self, X: Any, y: Any) -> Callable[[Array], Array]:
        data = Training.read(self.density, X, y)

        def guesses(rows: Array) -> Array:
            R = data.R[rows] if rows.ndim == 1 else np.asarray(data.R[rows])
            return highest(self._estimate(data, data.X[rows], R).scores(data.X))

        if data.density.fits_side_by_side and not (is_sparse(data.X) or has_gaps(data.X)):
            return guesses
        return lambda sets: np.array([guesses(rows) for rows in sets])

    @property
    def prior_(self) -> Array:
        return self._joint.prior

    @property
    def density_(self) -> Any:
        return self._named(self._joint).density

    @property
    def n_parameters_(self) -> int:
        return self._joint.density.n_parameters + len(self.classes_) - 1

    def score_samples(self, X: Any) -> Array:
        """Return ln p(x) for each row."""
        encoded = self._read(X)
        return self._joint.log_evidence(encoded)

    def sample(self, size: int, rng: Seed = None) -> tuple[Any, Array]:
        """Draw new examples, and return X and y. A model of a frame draws a pandas frame."""
        self._check_fitted()
        X, labels = self._joint.sample(as_count(size, "size"), np.random.default_rng(rng))
        return self._schema.decode(X), self.classes_[labels]

    def with_prior(self, prior: Any) -> Self:
        """Return a copy that has another prior. Nothing is refitted, and this model is unchanged."""
        self._check_fitted()
        shifted = copy(self)
        shifted.prior = prior
        shifted._model = Joint(read_prior(prior, self.classes_), self._joint.density)
        return shifted

    def complete(self, X: Any) -> Any:
        """Fill each gap with its expected value, given the rest of its row. For `Gaussian` only."""
        encoded = self._read(X)
        density = self._joint.density
        if not isinstance(density, GaussianBase):
            raise ValueError("only a Gaussian model can fill gaps with expected values")
        posterior = self._joint.posterior(encoded)
        filled = sum(p[:, None] * density.expected(encoded, k) for k, p in enumerate(posterior.T))
        return self._schema.decode(np.where(np.isnan(encoded), filled, encoded))
