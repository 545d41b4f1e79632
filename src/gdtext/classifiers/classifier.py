"""A classifier: the door in front of a model, and the labels behind it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from gdtext._arrays.logspace import highest, log_normalise
from gdtext._arrays.storage import dense
from gdtext._arrays.types import Array, Matrix
from gdtext._inputs.schema import Schema
from gdtext._inputs.source import read_row, read_table
from gdtext.classifiers.estimator import Estimator
from gdtext.models.joint import Joint
from gdtext.models.logistic import Linear
from gdtext.models.network import Network
from gdtext.tables.labelled import Explanation


class Weights(NamedTuple):
    """A linear classifier. With two classes there is one row: the log-odds of the second.

    Attributes:
        coef: The weight of each feature.
        intercept: The score when every feature is 0.
        names: The name of each feature. A categorical column has one feature for each level.
    """

    coef: Array
    intercept: Array
    names: list[Any]


@dataclass(eq=False)
class Classifier(Estimator):
    """What every classifier can do once it is fitted.

    `X` may be a list of rows, an array, a pandas, polars or Arrow frame or, for some models, a
    SciPy sparse matrix. `None`, NaN or a mask marks a gap. A frame must have the columns of
    training, in the same order. The attribute `classes_` holds the labels in the order of
    `np.unique`, which is the order of the probabilities.
    """

    def predict(self, X: Any) -> Array:
        """Return the most probable label of each row."""
        x = self._read(X)
        return np.asarray(self.classes_[highest(self._model.scores(x))])

    def predict_proba(self, X: Any) -> Array:
        """Return p(y | x), with a row for each input and a column for each class."""
        x = self._read(X)
        return self._model.posterior(x)

    def predict_log_proba(self, X: Any) -> Array:
        """Return ln p(y | x), which keeps its digits where a probability would round to 0."""
        x = self._read(X)
        return log_normalise(self._model.scores(x))

    def explain(self, row: Any, names: Sequence[Any] | None = None) -> Explanation:
        """Show how one row's posterior comes about, feature by feature.

        The table has a column for each class. Its first line is the prior or the intercept, and
        then each feature has a line; features that the model takes together share one. The entries
        are natural logarithms, and the softmax of the columns' sums is the posterior.

        Args:
            row: A list, a dictionary, a Series, or a table of one row.
            names: What to call the features, if they have no names or you want others.

        Examples:
            >>> from gdtext import Bernoulli, GenerativeClassifier
            >>> model = GenerativeClassifier(Bernoulli())
            >>> model = model.fit([[1, 1], [1, 0], [0, 0]], ["spam", "spam", "ham"])
            >>> model.explain([1, None], names=["free", "prize"])
            log-score            ham    spam
            prior             -1.099  -0.405
            free = 1          -1.099  -0.288
            prize is missing   0.000   0.000
            total             -2.197  -0.693
        """
        self._check_fitted()
        source = read_row(row, self._schema.names)
        self.predict(source)  # which refuses a row that has no posterior
        entries = self._schema.renamed(names).describe(dense(self._schema.encode(source))[0])
        first, blocks, values = self._terms(dense(self._read(source))[0])
        lines = [_joined([entries[j] for j in block]) for block in blocks]
        return Explanation("log-score", [first, *lines], self.classes_.tolist(), values)

    def weights(self) -> Weights:
        """Return the model as a logistic regression, if it has that form."""
        self._check_fitted()
        with np.errstate(invalid="ignore"):
            W, b = map(_relative, self._model.linear_form())
        if not (np.isfinite(W).all() and np.isfinite(b).all()):
            raise ValueError(
                "this model gives something probability 0, so some weights are infinite"
            )
        return Weights(W, b, self._schema.level_names())

    def _prepare(self, X: Matrix) -> Matrix:
        """Refuse an encoded matrix that the model cannot take, or turn it into one that it can."""
        raise NotImplementedError

    def _terms(self, x: Array) -> tuple[str, list[list[int]], Array]:
        """Return the name of an explanation's first line, the others' columns, and all its values."""
        raise NotImplementedError

    def _fit_many(self, X: Any, y: Any) -> Callable[[Array], Array] | None:
        """Return a quick way from several training sets to each one's guesses for all rows, if any."""
        return None

    def _read(self, X: Any) -> Matrix:
        self._check_fitted()
        source = read_table(X)
        self._schema.check_columns(source, type(self).__name__)
        return self._prepare(self._schema.encode(source))

    def _keep(self, schema: Schema, classes: Array, model: Joint | Linear | Network) -> Self:
        self._schema, self._model = schema, model
        self._remember(classes, len(schema.names), schema.names if schema.is_frame else None)
        return self


def _relative(by_class: Array) -> Array:
    """Only differences between classes matter: from the first of two, or from the mean of more."""
    if len(by_class) == 2:
        return np.asarray(by_class[1:] - by_class[0])
    return np.asarray(by_class - by_class.mean(axis=0))


def _joined(entries: list[str]) -> str:
    if len(entries) > 4:
        return f"{', '.join(entries[:3])} and {len(entries) - 3:,} more"
    return ", ".join(entries)
