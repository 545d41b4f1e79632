"""What a user of scikit-learn would write, where it has no single estimator for the job."""

from functools import partial

import numpy as np
from scipy.special import softmax
from sklearn import linear_model, naive_bayes
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder


def categorical_strings():
    return make_pipeline(OrdinalEncoder(dtype=int), naive_bayes.CategoricalNB())


class MixedNaiveBayes:
    """One naive Bayes for the text columns and one for the numbers, with the prior counted once."""

    def fit(self, X, y):
        self.text = X.select_dtypes(exclude="number").columns
        self.words = categorical_strings().fit(X[self.text], y)
        self.numbers = naive_bayes.GaussianNB(var_smoothing=0).fit(X.drop(columns=self.text), y)
        return self

    def predict_proba(self, X):
        scores = self.words[1].predict_joint_log_proba(self.words[0].transform(X[self.text]))
        scores += self.numbers.predict_joint_log_proba(X.drop(columns=self.text))
        return softmax(scores - np.log(self.numbers.class_prior_), axis=1)


class OneBigFeature:
    """A full table is naive Bayes on one feature: the number of the row's pattern."""

    def fit(self, X, y):
        self.sizes = X.max(axis=0) + 1
        self.model = naive_bayes.CategoricalNB(min_categories=self.sizes.prod())
        self.model.fit(self.patterns(X), y)
        return self

    def patterns(self, X):
        return np.ravel_multi_index(X.T, self.sizes)[:, None]

    def predict_proba(self, X):
        return self.model.predict_proba(self.patterns(X))


def logistic_rivals(X, classes):
    """Each solver at each tolerance, loosest first; the first that is accurate enough is timed."""
    solvers = ["newton-cholesky"] * (X.shape[1] * classes <= 2000) + ["newton-cg", "lbfgs"]

    def make(solver, tol):
        model = linear_model.LogisticRegression(max_iter=3000, solver=solver, tol=tol)
        if not hasattr(X, "columns"):
            return model
        text = list(X.select_dtypes(exclude="number").columns)
        encoder = make_column_transformer((OneHotEncoder(), text), remainder="passthrough")
        return make_pipeline(encoder, model)

    return [[partial(make, s, tol) for tol in (1e-4, 1e-6, 1e-8, 1e-10)] for s in solvers]
