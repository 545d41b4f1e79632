"""scikit-learn's protocol, and what follows from being able to `predict`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.labelled import check_same_order
from gdtext._inputs.numbers import Numbers
from gdtext._inputs.settings import Settings, shared_with_sklearn
from gdtext.evaluation.decisions import as_costs, decide
from gdtext.evaluation.metrics import error_rate


@dataclass(eq=False)
class Fittable(Settings):
    """Settings that have `classes_` once they are fitted."""

    def _remember(self, classes: Array, width: int | None, names: Any = None) -> None:
        """Set the attributes that scikit-learn expects of a fitted classifier."""
        self.classes_ = classes
        vars(self).pop("feature_names_in_", None)
        if width is not None:
            self.n_features_in_ = width
        if names is not None and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, object)

    def _check_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            error = shared_with_sklearn("NotFittedError", ValueError)
            raise error(f"this {type(self).__name__} is not fitted yet; call fit first")


@dataclass(eq=False)
class Estimator(Fittable):
    """Anything of the package's that has `fit`, `predict`, `predict_proba` and then `classes_`."""

    _reads_sources = True

    def predict(self, X: Any) -> Array:
        raise NotImplementedError

    def predict_proba(self, X: Any) -> Array:
        raise NotImplementedError

    def decide(self, X: Any, costs: Numbers) -> Array:
        """Return the labels of least expected cost; `costs[truth][decision]` follows `classes_`."""
        posterior, classes = self.predict_proba(X), self.classes_.tolist()
        matrix = as_costs(costs, classes, classes)
        if matrix.shape != (len(classes), len(classes)):
            raise ValueError(f"costs needs a row and a column for each of {classes}")
        return np.asarray(self.classes_[decide(posterior, matrix)])

    def score(self, X: Any, y: Any) -> float:
        """Return the share of rows whose label is predicted correctly."""
        check_same_order(X=X, y=y)
        return 1 - error_rate(y, self.predict(X))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
