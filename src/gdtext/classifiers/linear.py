"""The linear discriminative models, as estimators."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from gdtext._arrays.columns import redundant_columns
from gdtext._arrays.logspace import highest
from gdtext._arrays.storage import is_sparse
from gdtext._arrays.types import Array, Matrix, Seed
from gdtext._inputs.numbers import as_count, as_real
from gdtext._inputs.schema import Schema
from gdtext.classifiers.classifier import Classifier
from gdtext.classifiers.features import features, read_training
from gdtext.models.logistic import Linear, fit_logistic
from gdtext.models.separator import fit_separator


@dataclass(eq=False)
class LinearClassifier(Classifier):
    """A classifier that scores each class by a weighted sum of the features."""

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the weights. A column of text or categories gets one weight for each level."""
        schema, classes, X, R = read_training(X, y)
        model = self._solve(X, R, schema)
        rows = slice(1, None) if len(classes) == 2 else slice(None)
        self.coef_, self.intercept_ = model.W[rows], model.b[rows]
        return self._keep(schema, classes, model)

    def _solve(self, X: Matrix, R: Array, schema: Schema) -> Linear:
        """Fit one training set, or a stack of them."""
        raise NotImplementedError

    def _fit_many(self, X: Any, y: Any) -> Callable[[Array], Array] | None:
        schema, _, X, R = read_training(X, y)
        if is_sparse(X) or X.shape[1] * (R.shape[1] - 1) > 200 or getattr(self, "l2", 1) == 0:
            return None
        batch = max(1, 2**21 // (X.shape[1] ** 2 * R.shape[1]))  # each has a Hessian

        def guesses(sets: Array) -> Array:
            batches = np.split(sets, range(batch, len(sets), batch))
            models = (self._solve(X[rows], R[rows], schema) for rows in batches)
            return np.concatenate([highest(model.scores(X)) for model in models])

        return guesses

    def _prepare(self, X: Matrix) -> Matrix:
        return features(X, self._schema)

    def _terms(self, x: Array) -> tuple[str, list[list[int]], Array]:
        W, b = self._model.linear_form()
        by_column = np.add.reduceat(W * x, _first_features(self._schema), axis=1)
        return "intercept", [[j] for j in range(by_column.shape[1])], np.vstack([b, by_column.T])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = isinstance(self, LogisticRegression)
        return tags


@dataclass(eq=False)
class LogisticRegression(LinearClassifier):
    """A model of p(y | x) whose log-odds are linear in x, for any number of classes.

    It minimises Σ −ln p(y | x) + (l2 / 2) ‖w‖², with the intercept unpenalised. That is
    scikit-learn's objective with `C = 1 / l2`. Sparse input stays sparse.

    Args:
        l2: The penalty. Above 0, it makes the result depend on the features' units. At 0, the
            first level of a category is its reference, with weight 0, and a column that is a
            linear function of earlier ones has weight 0 too.

    Attributes:
        coef_: The weights: one row for two classes, and otherwise one for each class.
        intercept_: The intercepts.

    Raises:
        ValueError: If `X` has gaps, or if `l2` is 0 and a plane separates the classes.

    Examples:
        >>> X, y = [[0]] * 4 + [[1]] * 4, [0, 0, 0, 1, 0, 1, 1, 1]
        >>> LogisticRegression(l2=0).fit(X, y).predict_proba([[1]]).round(6).tolist()
        [[0.25, 0.75]]
    """

    l2: float = 1.0

    def _solve(self, X: Matrix, R: Array, schema: Schema) -> Linear:
        if l2 := as_real(self.l2, "l2", least=0):
            return fit_logistic(X, R, l2)
        kept = _identifiable(X, schema)
        model = fit_logistic(X if kept.all() else X[:, kept], R, 0)
        W = np.zeros((len(model.W), len(kept)))
        W[:, kept] = model.W
        return Linear(W, model.b)


@dataclass(eq=False)
class RandomSeparator(LinearClassifier):
    """Unpenalised logistic regression as Ng and Jordan ran it.

    If some planes separate the training set, it draws one at random: the weights and intercept
    come from a standard Gaussian, restricted to those that separate. Their size means nothing, so
    trust its labels and not its probabilities. Otherwise it is the fit under a ridge of 10⁻⁷.
    The draw depends on the features' units, so scale them first, to lie between 0 and 1.

    Args:
        seed: The seed of the draw.
        bounces: The length of the chain that makes the draw.

    Examples:
        >>> X, y = [[0.0], [0.1], [0.9], [1.0]], [0, 0, 1, 1]
        >>> RandomSeparator(seed=0).fit(X, y).predict(X).tolist()
        [0, 0, 1, 1]
    """

    seed: Seed = None
    bounces: int = 1000

    def _solve(self, X: Matrix, R: Array, schema: Schema) -> Linear:
        if is_sparse(X):
            raise ValueError("RandomSeparator does not take sparse input; pass X.toarray()")
        if X.ndim == 2:
            stack = self._solve(X[None], R[None], schema)
            return Linear(stack.W[0], stack.b[0])
        bounces = as_count(self.bounces, "bounces", least=1)
        return fit_separator(X, R, bounces, np.random.default_rng(self.seed))


def _first_features(schema: Schema) -> Array:
    """Return where each column's features begin."""
    widths = np.maximum(schema.sizes, 1)
    return np.asarray(np.cumsum(widths) - widths)


def _identifiable(X: Matrix, schema: Schema) -> Array:
    """Return which features add something to the rest. Of a category's levels, the first does not."""
    order = np.arange(X.shape[1])
    if schema.levels:
        order = np.concatenate([own[::-1] for own in np.split(order, _first_features(schema)[1:])])
    kept = np.empty(len(order), bool)
    kept[order] = ~redundant_columns(X[:, order] if schema.levels else X)
    return kept
