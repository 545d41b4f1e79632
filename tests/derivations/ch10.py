from fractions import Fraction as F

import numpy as np
from scipy.linalg import solve_triangular
from scipy.optimize import brentq
from scipy.special import softmax
from scipy.stats import norm
from sklearn.datasets import load_digits

from derivations import simulated, summary
from derivations.peers import best_setting, errors, splits

X, y = load_digits(return_X_y=True)
TOP, BOTTOM = slice(32), slice(32, None)


class Bells:
    """A Gaussian for each digit, fitted to some rows."""

    def __init__(self, rows, diagonal, shared, epsilon):
        groups = [X[rows[y[rows] == k]] for k in range(10)]
        self.prior = np.bincount(y[rows]) / len(rows)
        self.means = [group.mean(axis=0) for group in groups]
        sigmas = np.array([np.cov(group.T, bias=True) for group in groups])
        if shared:
            sigmas[:] = np.average(sigmas, axis=0, weights=self.prior)
        if diagonal:
            sigmas *= np.eye(64)
        self.sigmas = sigmas + epsilon * np.eye(64)

    def posterior(self, pixels):
        """Of images, or of their first rows of pixels."""
        seen, scores = slice(pixels.shape[1]), []
        for mean, sigma in zip(self.means, self.sigmas, strict=True):
            root = np.linalg.cholesky(sigma[seen, seen])
            z = solve_triangular(root, (pixels - mean[seen]).T, lower=True, check_finite=False)
            scores.append(-(z**2).sum(axis=0) / 2 - np.log(root.diagonal()).sum())
        return softmax(np.transpose(scores) + np.log(self.prior), axis=1)

    def bottoms(self, tops):
        """Regress the bottom on the top within each class, and average over the classes."""
        guesses = [
            mean[BOTTOM] + (tops - mean[TOP]) @ np.linalg.solve(sigma[TOP, TOP], sigma[TOP, BOTTOM])
            for mean, sigma in zip(self.means, self.sigmas, strict=True)
        ]
        return np.einsum("ik,kij->ij", self.posterior(tops), guesses)


def tuned(train, diagonal, shared):
    def mistakes(epsilon, fitted, held):
        p = Bells(fitted, diagonal, shared, epsilon).posterior(X[held])
        return np.sum(p.argmax(axis=1) != y[held])

    return Bells(train, diagonal, shared, best_setting((0.3, 3, 30), mistakes, y, train))


def error_rates(diagonal, shared):
    return [
        summary(
            errors(y[test], tuned(train, diagonal, shared).posterior(X[test]))
            for train, test in splits(y, 10, size)
        )
        for size in (50, 1250)
    ]


def halves(train, test):
    naive, full = tuned(train, True, False), tuned(train, False, False)
    tops = X[test, TOP]

    def distance(guess):
        return np.mean((guess - X[test, BOTTOM]) ** 2) ** 0.5

    return {
        "average": distance(X[train, BOTTOM].mean(axis=0)),
        "pasted": distance(naive.bottoms(tops)),
        "conditional": distance(full.bottoms(tops)),
        "summed": errors(y[test], full.posterior(tops)),
        "blank": errors(y[test], full.posterior(np.hstack([tops, 0 * tops]))),
    }


def shares_outside(images=5000):
    """For each of many images drawn by NumPy, the share of its pixels that are out of range."""
    rng, fit = np.random.default_rng(1), Bells(np.arange(len(y)), False, False, 0)
    classes = zip(fit.means, fit.sigmas, rng.multinomial(images, fit.prior), strict=True)
    pixels = np.vstack([rng.multivariate_normal(*own) for own in classes])
    return np.mean(abs(pixels - 8) > 8.5, axis=1)


runs = [halves(*pair) for pair in splits(y, 10)]
VALUES = {
    "peak": norm(1, 0.1).pdf(1),
    "outside": simulated(shares_outside(), repeats=200),
    **{name: summary(run[name] for run in runs) for name in runs[0]},
}
TABLES = {
    "digits": [
        [9 + 640 + 64, *error_rates(diagonal=True, shared=True)],
        [9 + 640 + 640, *error_rates(diagonal=True, shared=False)],
        [9 + 640 + sum(range(65)), *error_rates(diagonal=False, shared=True)],
        [9 + 640 + 10 * sum(range(65)), *error_rates(diagonal=False, shared=False)],
    ]
}

moved = brentq(lambda x: 4 * norm(2, 5**0.5).pdf(x) - norm(8, 5**0.5).pdf(x), 2, 8)
edge = brentq(lambda x: norm(0, 1).pdf(x) - norm(0, 2).pdf(x), 0, 3)
EXERCISES = {
    "pooled-variance": (
        {
            "a": 1, "b": 3, "c": 5, "d": 11, "odds": 4, "mean0": 2, "mean1": 8, "variance": 5,
            "middle": 5, "slope": F(6, 5), "moved": moved,
        },
        {"variance": (1 + 1 + 9 + 9) // 4, "boundary": 5, "moved": moved},
    ),
    "same-mean": (
        {"wide": 2, "variance": 4, "centre": F(2, 3), "edge": edge},
        {"centre": F(2, 3), "edge": edge, "lda": "no"},
    ),
    "covariance-count": (
        {"n": 20, "classes": 3, "means": 60, "prior": 2, "matrix": 210, "lda": 272, "qda": 692},
        {"lda": 272, "qda": 692},
    ),
    "fill-the-gap": (
        {
            "mean1": 10, "mean2": 20, "variance": 4, "other": 9, "covariance": 3, "seen": 14,
            "slope": F(3, 4), "expected": 23,
        },
        {"full": 23, "naive": 20},
    ),
    "write-bell": ({}, {"function": lambda x, mean, v: norm(mean, v**0.5).logpdf(x).sum()}),
    "certain-of-noise": ({}, {}),
}  # fmt: skip
