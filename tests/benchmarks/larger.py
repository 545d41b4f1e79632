"""The models of Part IV, beside scikit-learn, hmmlearn and CRFsuite."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite
from hmmlearn.hmm import GaussianHMM
from sklearn.mixture import GaussianMixture
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import gdtext as gd
from benchmarks.timing import print_table, seconds


def clumps(rng, m, n, K):
    """Each class has five overlapping clumps."""
    kind = rng.integers(5 * K, size=m)
    X = rng.normal(size=(5 * K, n))[kind] * 4 / n**0.5 + rng.normal(size=(m, n))
    return (X - X.mean(axis=0)) / X.std(axis=0), kind % K


def chains(rng, count, length, K=10, n=20):
    y = (rng.random((count, length)) < 0.3).cumsum(axis=1) + rng.integers(K, size=(count, 1))
    return list(rng.normal(size=(K, n))[y % K] / 2 + rng.normal(size=(count, length, n))), list(
        y % K
    )


def mixture(X, y, kind):
    ours = gd.GenerativeClassifier(gd.Mixture(gd.Gaussian(kind == "diag", epsilon=0.01), 5))
    theirs = {
        k: GaussianMixture(5, covariance_type=kind, reg_covar=0.01, tol=1e-4, random_state=0)
        for k in np.unique(y)
    }
    yield lambda: ours.fit(X, y), lambda: [each.fit(X[y == k]) for k, each in theirs.items()]
    yield lambda: ours.predict_proba(X), lambda: [each.score_samples(X) for each in theirs.values()]


def network(X, y):
    """scikit-learn gets the fewest steps, from a ladder, that come within 1% of our loss."""
    ours = gd.NeuralNetwork(l2=1).fit(X, y)
    penalty = (np.sum(ours.network_.U**2) + np.sum(ours.network_.W**2)) / 2
    goal = 1.01 * (gd.log_loss(y, ours.predict_proba(X)) + penalty / len(X))
    for steps in (25, 50, 100, 200, 400, 800):
        theirs = MLPClassifier((32,), solver="lbfgs", alpha=1, max_iter=steps, random_state=0).fit(
            X, y
        )
        if theirs.loss_ < goal:
            break
    yield lambda: ours.fit(X, y), lambda: theirs.fit(X, y)
    yield lambda: ours.predict_proba(X), lambda: theirs.predict_proba(X)


def hidden_markov(X, y):
    """hmmlearn cannot learn from labels, so it is handed our counts."""
    ours = gd.HiddenMarkov(gd.Gaussian(diagonal=True)).fit(X, y)
    theirs = GaussianHMM(len(ours.classes_), implementation="scaling")
    theirs.startprob_, theirs.transmat_ = ours.start_, ours.transitions_
    theirs.means_, theirs.covars_ = ours.density_.means, ours.density_.variances
    yield None
    yield (
        lambda: ours.predict_proba(X),
        lambda: theirs.predict_proba(np.vstack(X), list(map(len, X))),
    )
    yield lambda: ours.predict(X), lambda: theirs.predict(np.vstack(X), list(map(len, X)))


def field(X, y):
    """CRFsuite's inputs are converted to its own form before the clock starts."""
    ours, names = gd.ChainCRF(), [*map(str, range(X[0].shape[1])), "one"]
    items = [
        pycrfsuite.ItemSequence([dict(zip(names, [*row, 1], strict=True)) for row in x.tolist()])
        for x in X
    ]
    every = {
        "feature.possible_states": True,
        "feature.possible_transitions": True,
        "feature.minfreq": -1e9,
    }
    trainer, tagger = (
        pycrfsuite.Trainer(params={"c2": 0.5, **every}, verbose=False),
        pycrfsuite.Tagger(),
    )
    for sequence, path in zip(items, y, strict=True):
        trainer.append(sequence, list(map(str, path)))
    with TemporaryDirectory() as folder:
        path = str(Path(folder, "model"))
        yield lambda: ours.fit(X, y), lambda: trainer.train(path)
        yield None
        with tagger.open(path):
            yield lambda: ours.predict(X), lambda: list(map(tagger.tag, items))


def ratios(pairs):
    def ratio(ours, theirs):
        with threadpool_limits(1):  # which is often the quicker for the peers
            alone = seconds(theirs)
        return f"{min(alone, seconds(theirs)) / seconds(ours):.2g}"

    return [*(ratio(*pair) if pair else "–" for pair in pairs), "–"][:3]


def rows(rng):
    for m, n, K in [(300, 10, 2), (5000, 30, 2), (5000, 30, 10)]:
        X, y = clumps(rng, m, n, K)
        shape = f"{m:,} × {n}, K = {K}"
        yield ["Mixture, diagonal", shape, *ratios(mixture(X, y, "diag"))]
        yield ["Mixture, full", shape, *ratios(mixture(X, y, "full"))]
        yield ["Network", shape, *ratios(network(X, y))]
    for count, length in [(20, 10), (1000, 20), (1, 5000)]:
        X, y = chains(rng, count, length)
        shape = f"{count:,} of {length:,} steps"
        yield ["Hidden Markov", shape, *ratios(hidden_markov(X, y))]
        yield ["Random field", shape, *ratios(field(X, y))]


def report(rng, sizes, only):
    header = ["Model", "Input", "Fit", "Probabilities", "Best path"]
    print_table(header, sorted(rows(rng), key=lambda row: row[0]), labels=2)
