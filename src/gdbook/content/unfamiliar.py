"""The experiments of Chapter 18: a network, and images unlike those of its training."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from scipy.stats import rankdata
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import gdtext as gd
from gdtext._arrays.types import Array
from gdtext.models.network import random_weights

SPLITS = 5


def frozen(l2: float, hidden: int = 32) -> Any:
    """Return a network whose hidden units stay as they start."""
    U, c, *_ = random_weights(64, hidden, 2, np.random.default_rng(0))
    units = FunctionTransformer(lambda X: np.maximum(0, X @ U.T + c))
    return make_pipeline(StandardScaler(), units, gd.LogisticRegression(l2))


def strangers(X: Array, y: Array, train: Array, test: Array) -> dict[str, Array]:
    """Return three kinds of unfamiliar image, made from the test images."""
    known = test[y[test] < 8]
    means = np.array([X[train][y[train] == k].mean(axis=0) for k in range(8)])
    return {
        "Eights and nines": X[test[y[test] >= 8]],
        "Three times the ink": 3 * X[known],
        "Blurred": (X[known] + 2 * means[y[known]]) / 3,
    }


def familiarity(X: Array, y: Array, train: Array) -> Any:
    """Fit to the digits 0 to 7, and return a function that scores images in five ways."""
    known = train[y[train] < 8]
    fit, spare = known[:800], known[800:]
    network = gd.NeuralNetwork().fit(X[fit], y[fit])
    qda = gd.GenerativeClassifier(gd.Gaussian(epsilon=3)).fit(X[fit], y[fit])
    usual = np.median(qda.score_samples(X[spare]))

    def scores(images: Array) -> dict[str, Array]:
        logits, density = np.sort(network.logits(images)), qda.score_samples(images)
        return {
            "Top probability": logits[:, -1] - logsumexp(logits[:, :-1], axis=1),  # its log-odds
            "Energy": -network.energy(images),
            "Density": density,
            "Typical density": -abs(density - usual),
            "Nearest image": -cdist(images, X[fit]).min(axis=1),
        }

    return scores


def area(familiar: Array, strange: Array) -> float:
    """Return the chance that a familiar image outscores a strange one."""
    ranks = rankdata(np.r_[familiar, strange]) / (len(familiar) + len(strange))
    return gd.roc_auc([1] * len(familiar) + [0] * len(strange), ranks)


def areas() -> Array:
    """Return the area under the ROC curve, by way of scoring, kind of stranger and split."""
    X, y, _ = gd.datasets.digits()
    found = []
    for train, test in gd.splits(y, SPLITS):
        scores = familiarity(X, y, train)
        familiar = scores(X[test[y[test] < 8]]).values()
        kinds = [scores(images).values() for images in strangers(X, y, train, test).values()]
        found.append([list(map(area, familiar, strange)) for strange in kinds])
    return np.transpose(found)
