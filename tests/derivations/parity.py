"""Odd digits against even ones. Mixtures start from scikit-learn's k-means, so may find other optima."""

from functools import cache

import numpy as np
from scipy.special import logsumexp, softmax
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits

from derivations.peers import logistic, splits

X, digit = load_digits(return_X_y=True)
odd = digit % 2
EPSILONS = 0.3, 3, 30, 300


def bells(X, means, variances, jitter=0):
    squares = (X**2 + jitter) @ (1 / variances).T - 2 * X @ (means / variances).T
    return -(squares + (means**2 / variances + np.log(2 * np.pi * variances)).sum(axis=1)) / 2


def averages(X, r, epsilon):
    members = r.sum(axis=0) + 1e-12
    means = r.T @ X / members[:, None]
    return np.log(members / len(X)), means, r.T @ X**2 / members[:, None] - means**2 + epsilon


def mixture_scores(known, new, groups, epsilon):
    r = np.eye(groups.max() + 1)[groups]
    for _ in range(25):
        log_w, *shape = averages(known, r, epsilon)
        r = softmax(log_w + bells(known, *shape, epsilon), axis=1)
    return logsumexp(log_w + bells(new, *shape), axis=1) + np.log(len(known))


def full_scores(known, new, groups, epsilon):
    def parts(rows, jitter):
        steps = rows - means[:, None]
        squares = (steps @ inverses * steps).sum(axis=2).T + jitter * np.trace(
            inverses, axis1=1, axis2=2
        )
        return np.log(members) + (np.linalg.slogdet(inverses)[1] - squares) / 2

    r = np.eye(groups.max() + 1)[groups]
    for _ in range(8):
        members = r.sum(axis=0) + 1e-12
        means = r.T @ known / members[:, None]
        steps = known - means[:, None]
        inverses = np.linalg.inv(steps.mT * (r / members).T[:, None] @ steps + epsilon * np.eye(64))
        r = softmax(parts(known, epsilon), axis=1)
    return logsumexp(parts(new, 0), axis=1)


def best(learn, settings, size):
    """The errors on each split, at the setting whose average is least."""
    pairs = splits(odd, 5, size)
    runs = [
        [np.mean(learn(s, train, test) != odd[test]) for train, test in pairs] for s in settings
    ]
    return np.array(min(runs, key=np.mean))


def peer(make, settings, size, features=X):
    def learn(setting, train, test):
        return make(setting).fit(features[train], odd[train]).predict(features[test])

    return best(learn, settings, size)


@cache
def mixture_errors(components, size, shuffled=False, fit=mixture_scores):
    pixels = X.copy()
    for k in (0, 1) if shuffled else ():
        pixels[odd == k] = np.random.default_rng(k).permuted(X[odd == k], axis=0)

    @cache
    def groups(rows):
        return KMeans(min(components, len(rows)), n_init=1, random_state=0).fit_predict(
            pixels[list(rows)]
        )

    def learn(epsilon, train, test):
        classes = [train[odd[train] == k] for k in (0, 1)]
        scores = [fit(pixels[c], pixels[test], groups(tuple(c)), epsilon) for c in classes]
        return np.argmax(scores, axis=0)

    return best(learn, EPSILONS, size)


@cache
def logistic_errors(size):
    return peer(logistic, (1, 10, 100, 1000), size)
