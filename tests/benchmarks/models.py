"""`fit` and `predict_proba` beside scikit-learn's fastest solver of equal accuracy."""

from functools import partial

import numpy as np
from sklearn import discriminant_analysis as da
from sklearn import naive_bayes

import gdtext as gd
from benchmarks.inputs import data
from benchmarks.rivals import MixedNaiveBayes, OneBigFeature, categorical_strings, logistic_rivals
from benchmarks.timing import once, print_table, seconds


def generative(density):
    return partial(gd.GenerativeClassifier, density)


DIAGONAL = [[partial(naive_bayes.GaussianNB, var_smoothing=0)]]
LDA = [[partial(da.LinearDiscriminantAnalysis, solver=s)] for s in ("lsqr", "eigen")]
QDA = [[partial(da.QuadraticDiscriminantAnalysis, solver=s)] for s in ("svd", "eigen")]
MODELS = [
    ("Bernoulli", "binary", generative(gd.Bernoulli()), [[naive_bayes.BernoulliNB]]),
    ("Bernoulli", "sparse binary", generative(gd.Bernoulli()), [[naive_bayes.BernoulliNB]]),
    ("Multinomial", "counts", generative(gd.Multinomial()), [[naive_bayes.MultinomialNB]]),
    ("Multinomial", "sparse", generative(gd.Multinomial()), [[naive_bayes.MultinomialNB]]),
    ("Categorical", "codes", generative(gd.Categorical()), [[naive_bayes.CategoricalNB]]),
    ("Categorical", "strings", generative(gd.Categorical()), [[categorical_strings]]),
    ("Full table", "six codes", generative(gd.FullTable()), [[OneBigFeature]]),
    ("Mixed", "mixed frame", generative(gd.Mixed()), [[MixedNaiveBayes]]),
    ("Gaussian, diagonal", "dense", generative(gd.Gaussian(diagonal=True)), DIAGONAL),
    ("Gaussian, diagonal", "frame", generative(gd.Gaussian(diagonal=True)), DIAGONAL),
    ("Gaussian, shared", "dense", generative(gd.Gaussian(shared=True)), LDA),
    ("Gaussian, full", "dense", generative(gd.Gaussian()), QDA),
    ("Logistic", "dense", gd.LogisticRegression, logistic_rivals),
    ("Logistic", "sparse", gd.LogisticRegression, logistic_rivals),
    ("Logistic", "mixed frame", gd.LogisticRegression, logistic_rivals),
]


def fastest_rival(rivals, X, y, expected):
    """Return the time to fit, and the fit, of the quickest rival that agrees with us to 1e-4."""
    best, rival = np.inf, None
    for attempts in rivals(X, expected.shape[1]) if callable(rivals) else rivals:
        for make in attempts:
            first, fitted = once(call := partial(refit, make, X, y))
            if first > 2 * best + 0.01:
                break
            if abs(fitted.predict_proba(X) - expected).max() < 1e-4:
                if (taken := seconds(call) if first < 1 else first) < best:
                    best, rival = taken, fitted
                break
    assert rival is not None, "no solver of scikit-learn's agrees"
    return best, rival


def times(ours, rivals, X, y):
    """Return our seconds to fit and to predict, and then scikit-learn's."""
    model = ours().fit(X, y)
    their_fit, rival = fastest_rival(rivals, X, y, model.predict_proba(X))
    our_fit = seconds(partial(refit, ours, X, y))
    our_predict, their_predict = (seconds(partial(m.predict_proba, X)) for m in (model, rival))
    return our_fit, our_predict, their_fit, their_predict


def refit(make, X, y):
    return make().fit(X, y)


def chosen(words):
    return [row for row in MODELS if all(w.lower() in " ".join(row[:2]).lower() for w in words)]


def cell(our_fit, our_predict, their_fit, their_predict):
    together = (their_fit + their_predict) / (our_fit + our_predict)
    brief = "†" if our_predict < 1e-3 else ""
    return f"{together:.1f}/{their_predict / our_predict:.1f}{brief}"


def report(rng, shapes, words):
    def row(name, kind, ours, rivals):
        return [name, kind, *(cell(*times(ours, rivals, *data(kind, rng, s))) for s in shapes)]

    header = ["Model", "Input", *(f"{m:,}&nbsp;×&nbsp;{n}<br>K = {k}" for m, n, k in shapes)]
    print_table(header, (row(*model) for model in chosen(words)), labels=2)
