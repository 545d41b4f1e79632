"""The experiments of Chapter 16: odd digits against even ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import gdtext as gd
from gdtext._arrays.types import Array

SPLITS = 5
EPSILONS = (0.3, 3, 30, 300)


def mixture(components: int, epsilon: float, seed: int = 0) -> gd.GenerativeClassifier:
    bells = gd.Gaussian(diagonal=True, epsilon=epsilon)
    return gd.GenerativeClassifier(gd.Mixture(bells, components, seed))


def rivals() -> dict[str, list[Any]]:
    """Return four settings of each rival."""
    return {
        "Logistic regression": [gd.LogisticRegression(l2) for l2 in (1, 10, 100, 1000)],
        "QDA": [gd.GenerativeClassifier(gd.Gaussian(epsilon=e)) for e in EPSILONS],
        "Nearest neighbours": [KNeighborsClassifier(k) for k in (1, 3, 5, 9)],
        "SVM": [SVC(C=c) for c in (0.3, 3, 30, 300)],
    }


def best_errors(models: Sequence[Any], images: int, shuffled: bool = False) -> Array:
    """Return the error on each split, of the model whose average is least."""
    X, digit, _ = gd.datasets.digits()
    y = digit % 2
    if shuffled:  # deal each pixel out afresh within its class, which makes naive Bayes true
        for k in (0, 1):
            X[y == k] = np.random.default_rng(k).permuted(X[y == k], axis=0)
    runs = [gd.held_out(model, X, y, repeats=SPLITS, train=images) for model in models]
    return min(runs, key=lambda errors: float(errors.mean()))


def true_digits(images: int) -> Array:
    """Return the errors of a mixture whose components are the ten digits themselves."""
    X, digit, _ = gd.datasets.digits()
    runs = np.zeros((len(EPSILONS), SPLITS))
    for split, (train, test) in enumerate(gd.splits(digit % 2, SPLITS, images)):
        for i, epsilon in enumerate(EPSILONS):
            model = gd.GenerativeClassifier(gd.Gaussian(diagonal=True, epsilon=epsilon))
            posterior = model.fit(X[train], digit[train]).predict_proba(X[test])
            odd = posterior @ (model.classes_ % 2) > 0.5
            runs[i, split] = np.mean(odd != digit[test] % 2)
    return np.asarray(runs[runs.mean(axis=1).argmin()])


def fit_and_error(components: int, images: int = 300) -> Array:
    """Return the mean ln p(x) of training and of held-out images, and the error, by split."""
    X, digit, _ = gd.datasets.digits()
    y, found = digit % 2, []
    for train, test in gd.splits(y, SPLITS, images):
        model = mixture(components, 3).fit(X[train], y[train])
        fits = [model.score_samples(X[rows]).mean() for rows in (train, test)]
        found.append([*fits, 1 - model.score(X[test], y[test])])
    return np.transpose(found)
