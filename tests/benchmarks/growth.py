"""The memory of a fit, how it and the time grow with the rows, and learning curves."""

import tracemalloc
from functools import partial

import numpy as np
from sklearn import linear_model, naive_bayes
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import gdtext as gd
from benchmarks.inputs import data
from benchmarks.models import chosen, refit
from benchmarks.timing import once, print_table, seconds


def peak(call):
    tracemalloc.start()
    call()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def size(X):
    """The bytes of a sparse matrix, or of a table at eight to each entry."""
    return X.data.nbytes + X.indices.nbytes if hasattr(X, "indices") else 8 * X.size


def growth(rng, shape, name, kind, ours, _):
    X, y = data(kind, rng, shape)
    tenth = len(y) // 10
    small, large = partial(refit, ours, X[:tenth], y[:tenth]), partial(refit, ours, X, y)
    found = [seconds(large) / seconds(small), peak(large) / size(X)]
    cells = [name, kind, *(f"{ratio:.1f}" for ratio in found)]
    if name == "Logistic" or "sparse" in kind or name == "Full table":  # K × n outgrows the input
        return [*cells, "–"]
    X, y = data(kind, rng, (shape[0] // 4, 10, 1000))
    return [*cells, f"{peak(partial(refit, ours, X, y)) / size(X):.1f}"]


def curve(name, ours, rival, X, y, sizes=(20, 40, 80, 160, 320), repeats=50):
    def loop():
        rng = np.random.default_rng(0)
        for m in np.repeat(sizes, repeats):
            train, test = np.split(rng.permutation(len(y)), [m])
            np.mean(rival.fit(X[train], y[train]).predict(X[test]) != y[test])

    batched = seconds(lambda: gd.learning_curve({name: ours}, X, y, sizes, repeats))
    return [name, f"{once(loop)[0] / batched:.1f}"]


def report(rng, shapes, words):
    header = ["Model", "Input", "Time, 10× rows", "Peak memory / input", "The same, 1,000 classes"]
    print_table(header, (growth(rng, shapes[-1], *model) for model in chosen(words)), labels=2)

    X, y = data("dense", rng, (3 * shapes[0][0] + 200, shapes[0][1], 2))
    generative = gd.GenerativeClassifier
    curves = [
        ("Bernoulli", generative(gd.Bernoulli()), naive_bayes.BernoulliNB(), 1.0 * (X > 0)),
        ("Gaussian, diagonal", generative(gd.Gaussian(diagonal=True)), naive_bayes.GaussianNB(), X),
        ("Gaussian, shared", generative(gd.Gaussian(shared=True)), LinearDiscriminantAnalysis(), X),
        ("Logistic", gd.LogisticRegression(), linear_model.LogisticRegression(), X),
    ]
    print_table(["Learning curve", "scikit-learn's loop / ours"], (curve(*c, y) for c in curves))
