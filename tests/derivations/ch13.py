from fractions import Fraction as F
from math import log

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.metrics import log_loss
from sklearn.naive_bayes import BernoulliNB

from derivations import bayes, summary
from derivations.peers import logistic, spambase, splits, thinned

X, y, words = spambase()
PADDING = ["meeting", "conference", "project", "data", "edu"]
PRIORS = [0.1, 0.25, 0.4, 0.6, 0.8, 0.9, 0.97, 0.99, 0.999]
SPLITS = splits(y)


def naive_log_odds(rows):
    model = BernoulliNB().fit(X[rows], y[rows])
    return lambda inputs: np.diff(model.predict_joint_log_proba(inputs))[:, 0]


def platt(z, truth):
    """The slope a and the intercept c, which the penalty sees as ±c/2 for the two classes."""

    def loss(point):
        a, c = point
        penalty = 4 / 2 * ((a - 1) ** 2 + 2 * (c / 2) ** 2)
        return np.logaddexp(0, (1 - 2 * truth) * (a * z + c)).sum() + penalty

    return minimize(loss, [1, 0], jac="3-point").x


def fit(train):
    """The three models' log-odds, as functions of the inputs, and the slope of the repair."""
    fitted, check = np.split(train, [len(train) * 3 // 4])
    raw = naive_log_odds(fitted)
    a, c = platt(raw(X[check]), y[check])
    direct = logistic().fit(X[train], y[train])
    return [naive_log_odds(train), lambda inputs: a * raw(inputs) + c, direct.decision_function], a


def measures(truth, z):
    """The errors, log loss and calibration error, and the costs at three prices."""
    p = expit(z)
    bins = np.minimum(p * 10, 9).astype(int)
    gap = abs(np.bincount(bins, p - truth)).sum() / len(truth)
    costs = [np.mean(np.where(z > log(c), c * (1 - truth), truth)) for c in (1, 9, 99)]
    return [np.mean((z > 0) != truth), log_loss(truth, p), gap, *costs]


def errors_under(priors, z, truth, old):
    return [np.mean((z + logit(new) - logit(old) > 0) != truth) for new in priors]


rng = np.random.default_rng(0)
padded = np.maximum(X, np.outer(y, np.isin(words, PADDING)))
slopes, plain, shifted, attacked = [], [], [], []
for train, test in SPLITS:
    models, slope = fit(train)
    old, rare = y[train].mean(), thinned(y, test, 19, rng)
    slopes.append(slope)
    plain.append([measures(y[test], z(X[test])) for z in models])
    shifted.append([errors_under([old, 0.05], z(X[rare]), y[rare], old) for z in models])
    attacked.append([errors_under(PRIORS, z(padded[test]), y[test], old) for z in models])

plain, shifted = np.stack(plain, axis=-1), np.stack(shifted, axis=-1)  # (model, measure, split)
naive_at_best, _, logistic_at_best = np.mean(attacked, axis=0).min(axis=1)
VALUES = {
    "coin": log(2),
    "slope": np.mean(slopes),
    "idle": y.mean(),
    "padding": ", ".join(PADDING),
    "best": min(naive_at_best, logistic_at_best),
    "worst": logistic_at_best,
}
TABLES = {
    "scores": [list(map(summary, model[:3])) for model in plain],
    "costs": [[c, *map(summary, plain[:, 3 + i])] for i, c in enumerate((1, 9, 99))],
    "shift": [list(map(summary, model)) for model in shifted],
}


def by_example(y, p):
    return np.mean([abs(y[p == value].mean() - value) for value in p])


modest, brash = (-(0.9 * log(p) + 0.1 * log(1 - p)) for p in (0.9, 0.9999))
real = bayes(F(1, 50), 9, 1)
EXERCISES = {
    "price-of-certainty": (
        {"wrong": 10, "honest": 0.9, "bold": 0.9999, "modest": modest, "brash": brash, "coin": log(2)},
        {"modest": modest, "brash": brash},
    ),
    "tone-it-down": (
        {"power": 4, "odds": 81, "root": 3, "repaired": F(3, 4)},
        {"probability": F(3, 4), "decisions": "no"},
    ),
    "rebalanced": (
        {"prior": 0.02, "claimed": 0.9, "odds": 9, "prior_odds": F(1, 49), "real": real},
        {"probability": real},
    ),
    "write-calibration": ({}, {"function": by_example}),
    "which-remedy": ({}, {"holiday": "new prior", "language": "new labels", "cocky": "recalibrate"}),
}  # fmt: skip
