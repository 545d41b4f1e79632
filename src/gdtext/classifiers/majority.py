"""The baseline that any classifier has to beat."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.labels import read_training_labels
from gdtext._inputs.source import splittable
from gdtext.classifiers.estimator import Estimator


@dataclass(eq=False)
class Majority(Estimator):
    """Ignores the features, and always predicts the most common class.

    Attributes:
        prior_: Each class's share of the training set, which is its probability for every row.

    Examples:
        >>> Majority().fit([[0], [1], [2]], ["ham", "ham", "spam"]).predict([[2]]).tolist()
        ['ham']
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Count the labels."""
        classes, codes = read_training_labels(y, splittable(X)[1])
        self.prior_ = np.bincount(codes) / len(codes)
        self._remember(classes, None)
        return self

    def predict_proba(self, X: Any) -> Array:
        """Return the prior, once for each row."""
        self._check_fitted()
        return np.tile(self.prior_, (splittable(X)[1], 1))

    def predict(self, X: Any) -> Array:
        """Return the most common label, once for each row."""
        winners = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])
