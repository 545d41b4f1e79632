from fractions import Fraction as F
from math import log

import numpy as np
from scipy.special import expit, logit
from scipy.stats import bernoulli
from sklearn.linear_model import Perceptron
from sklearn.metrics import log_loss
from sklearn.naive_bayes import BernoulliNB

from derivations import summary
from derivations.peers import best_setting, errors, logistic, newton, spambase, splits, with_ones

X, y, _ = spambase()
A = with_ones(X)


def held_out_loss(l2, fitted, held):
    q = expit(A[held] @ newton(A[fitted], y[fitted], l2))
    return -np.log(np.where(y[held], q, 1 - q)).sum()


def log_odds(naive):
    """Of each word, in each class."""
    return logit(np.exp(naive.feature_log_prob_))


def games(train, test):
    """The three scores of naive Bayes, and of logistic regression dressed up as it."""
    naive = BernoulliNB().fit(X[train], y[train])
    direct = logistic(best_setting((0.1, 1, 10), held_out_loss, y, train)).fit(X[train], y[train])
    middle, weights = log_odds(naive).mean(axis=0), direct.coef_[0]
    theta = expit([middle - weights / 2, middle + weights / 2])
    prior = direct.predict_proba(0 * X[:1])[0] / (1 - theta).prod(axis=1)  # from an empty message
    joints = [
        naive.predict_joint_log_proba(X[test])[np.arange(len(test)), y[test]],
        np.log(prior / prior.sum())[y[test]] + bernoulli.logpmf(X[test], theta[y[test]]).sum(1),
    ]
    posteriors = [model.predict_proba(X[test]) for model in (naive, direct)]
    return [
        [-joint.mean(), log_loss(y[test], p), errors(y[test], p)]
        for joint, p in zip(joints, posteriors, strict=True)
    ]


def perceptron_error(train, test):
    """The scores are whole numbers, so starting from −½ sends a tie to class 0, as the book does."""
    model = Perceptron(max_iter=5, tol=None, shuffle=False)
    return 1 - model.fit(X[train], y[train], intercept_init=[-0.5]).score(X[test], y[test])


naive_weights = np.diff(log_odds(BernoulliNB().fit(X, y)), axis=0)
VALUES = {
    "ratio": F(4, 1) / F(2, 3),  # the odds of x = 1 in spam, over those in legitimate mail
    "start": F(3, 5) / F(1, 5),
    "odds": F(4, 5) / F(2, 5),
    "posterior": F(2, 3),
    "shrunk": np.mean(abs(logistic().fit(X, y).coef_) < abs(naive_weights)),
    "perceptron": summary(perceptron_error(*pair) for pair in splits(y, 10)),
}
scores = np.stack([games(*pair) for pair in splits(y, 10)], axis=-1)
TABLES = {"games": [list(map(summary, model)) for model in scores]}


def by_differences(A, y, w, l2):
    def loss(w):
        return (np.logaddexp(0, A @ w) - y * (A @ w)).sum() + l2 / 2 * w @ w

    return [(loss(w + step) - loss(w - step)) / 2e-5 for step in 1e-5 * np.eye(len(w))]


EXERCISES = {
    "to-weights": (  # of 100 messages: with the word, 15 spam and 15 not; without, 10 and 60
        {
            "prior": F(1, 4), "rate0": F(1, 5), "rate1": F(3, 5), "odds": F(1, 3),
            "absent": F(1, 2), "present": 3, "start": F(10, 60), "factor": 6,
        },
        {"weight": 6, "intercept": F(10, 60)},
    ),
    "one-newton-step": (
        {"spam": 15, "legitimate": 5, "gradient": -5, "hessian": 5, "step": 1, "best": log(3)},
        {"step": 1, "best": log(3)},
    ),
    "write-gradient": ({}, {"function": by_differences}),
    "runaway-weight": ({}, {"overlap": "yes", "rare": "no"}),
    "shared-credit": (
        {"weight": 1.8, "copies": 3, "each": 0.6, "total": 5.4},
        {"logistic": F(3, 5), "naive": F(9, 5)},
    ),
}  # fmt: skip
