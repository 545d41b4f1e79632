from fractions import Fraction as F

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp, softmax
from sklearn.datasets import load_digits
from sklearn.metrics.cluster import contingency_matrix
from sklearn.naive_bayes import BernoulliNB

from derivations import summary
from derivations.hybrids import Discs, Words, em
from derivations.peers import best_setting, logistic, newton, spambase, splits, thinned, with_ones

X, y, _ = spambase()
A = with_ones(X)


def likeliest_prior(p, old):
    """Maximise the likelihood directly, with no EM."""
    ratios = p / [1 - old, old]
    return minimize_scalar(lambda new: -np.log(ratios @ [1 - new, new]).sum(), bounds=(0, 1)).x


def new_priors():
    rng, found = np.random.default_rng(0), []
    for train, test in splits(y, 10):
        rare, old = thinned(y, test, 9, rng), y[train].mean()
        naive = BernoulliNB().fit(X[train], y[train]).predict_proba(X[rare])
        direct = logistic().fit(X[train], y[train]).predict_proba(X[rare])
        found.append([direct[:, 1].mean(), *(likeliest_prior(p, old) for p in (naive, direct))])
    return map(summary, np.transpose(found))


def purity(epsilon=3):
    """Cluster from the book's five starts: each class halfway from the mean to a random image."""
    pixels, digit = load_digits(return_X_y=True)
    pixels = pixels[:, pixels.std(axis=0) > 0]
    squares = pixels**2

    def scores(weights, jitter):
        members = weights.sum(axis=1, keepdims=True)
        means = weights @ pixels / members
        variances = weights @ squares / members - means**2 + epsilon
        constant = ((means**2 + jitter) / variances + np.log(variances)).sum(axis=1, keepdims=True)
        varying = (1 / variances) @ squares.T - 2 * (means / variances) @ pixels.T
        return np.log(members) - (varying + constant) / 2

    fits = []
    for seed in range(5):
        start = np.full((10, len(pixels)), 1 / len(pixels))
        start[range(10), np.random.default_rng(seed).permutation(len(pixels))[:10]] += 1
        first = softmax(scores(start, 0), axis=0)
        fits.append(em(lambda weights: softmax(scores(weights, epsilon), axis=0), first))
    best = max(fits, key=lambda weights: logsumexp(scores(weights, epsilon), axis=0).sum())
    return contingency_matrix(digit, scores(best, 0).argmax(axis=0)).max(axis=0).sum() / len(digit)


def cloud_errors():
    rng = np.random.default_rng(0)

    def clouds(size):
        kind = np.arange(size) % 2
        return rng.normal(np.outer(kind - 0.5, [1.5, 1.6]), [2, 0.45]), kind

    clouds(200)  # the one that the figure shows
    new, truth = clouds(2000)
    found = []
    for _ in range(30):
        points, kind = clouds(200)
        model = Discs(points, kind[:8], epsilon=0.1)
        tied = model.tied()
        fits = [tied, model.coupled(tied, sigma=1), model.coupled(tied, sigma=30)]
        found.append([np.mean(model.log_joint(fit, new).argmax(axis=0) != truth) for fit in fits])
    return map(summary, np.transpose(found))


def held_out_loss(l2, fitted, held):
    z = A[held] @ newton(A[fitted], y[fitted], l2)
    return np.logaddexp(0, (1 - 2 * y[held]) * z).sum()


def margins(labels):
    """Each rival's errors, less those of the hybrid with σ = 1."""
    found = []
    for train, test in splits(y, 20, 1400):
        few = train[:labels]
        model = Words(X[train], y[few])
        tied = model.tied()
        fits = [model.coupled(tied), tied, model.free(tied), model.counted(y[few])]
        scores = [model.log_odds(fit, X[test]) for fit in fits]
        l2 = best_setting((0.1, 1, 10), held_out_loss, y, few, repeats=3)
        scores.append(A[test] @ newton(A[few], y[few], l2))
        hybrid, *rivals = (np.mean((z > 0) != y[test]) for z in scores)
        found.append(np.subtract(rivals, hybrid))
    return map(summary, np.transpose(found))


VALUES = {
    "exact": next(F(n, 100) for n in range(101) if n * F(4, 5) + (100 - n) * F(2, 5) == 48),
    "purity": purity(),
    **dict(zip(["averaged", "by_naive", "by_logistic"], new_priors(), strict=True)),
    **dict(zip(["tied", "middle", "free"], cloud_errors(), strict=True)),
}
TABLES = {"margins": [[labels, *margins(labels)] for labels in (30, 300)]}


def em_step(prior, likelihoods):
    """The prior times the derivative of the mean log-likelihood."""
    return prior * sum(row / (row @ prior) for row in likelihoods) / len(likelihoods)


first = F(28 // 4 + 72 * 2 // 3, 100)
EXERCISES = {
    "one-em-step": (
        {
            "rate0": F(2, 5), "rate1": F(4, 5), "low": F(1, 4), "high": F(2, 3), "flagged": 0.72,
            "first": first, "last": F(4, 5),
        },
        {"first": first, "last": F(4, 5)},
    ),
    "soft-counts": (
        {"first": 0.9, "second": 0.3, "total": 4.2, "ones": 2.9, "theta": F(39, 62)},
        {"theta": F(39, 62)},
    ),
    "write-em": ({}, {"function": em_step}),
    "em-promises": ({}, {"objective": "no", "likelihood": "yes", "error": "yes"}),
    "wrong-clusters": ({}, {}),
}  # fmt: skip
