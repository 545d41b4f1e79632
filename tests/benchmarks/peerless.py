"""What scikit-learn cannot do, each timed against the nearest plain operation."""

from functools import partial

import numpy as np

import gdtext as gd
from benchmarks.inputs import data
from benchmarks.timing import print_table, seconds

DENSITIES = {
    "Bernoulli": (gd.Bernoulli(), "binary"),
    "Gaussian, diagonal": (gd.Gaussian(diagonal=True), "dense"),
    "Gaussian, full": (gd.Gaussian(), "dense"),
}


def costs(rng, shape, name, density, kind):
    X, y = data(kind, rng, shape)
    gappy, few = np.where(rng.random(X.shape) < 0.1, np.nan, X), len(y) // 3
    model, other = gd.GenerativeClassifier(density).fit(X, y), gd.GenerativeClassifier(density)
    fit, predict = seconds(lambda: other.fit(X, y)), seconds(lambda: model.predict_proba(X))
    found = [
        seconds(lambda: model.sample(len(y), rng=0)) / seconds(lambda: rng.normal(size=X.shape)),
        seconds(lambda: model.predict_proba(gappy)) / predict,
        seconds(lambda: other.fit(gappy, y)) / fit,
        seconds(lambda: other.fit(X[:few], y[:few], unlabelled=X[few:])) / fit,
    ]
    cells = [name, f"{shape[0]:,} × {shape[1]}", *(f"{ratio:,.1f}" for ratio in found)]
    if name == "Gaussian, full":  # which has no hybrid
        return [*cells, "–"]
    hybrid = seconds(lambda: gd.HybridClassifier(density, 1.0).fit(X, y))
    return [*cells, f"{hybrid / seconds(lambda: gd.LogisticRegression().fit(X, y)):,.1f}"]


def separator_costs(rng, m, n):
    """On separable rows: one fit, and each fit of a learning curve, against logistic regression."""
    X, y = data("dense", rng, (10 * m, n, 2))
    X = (X - X.min(axis=0)) / np.ptp(X, axis=0)
    models = gd.RandomSeparator(0), gd.LogisticRegression(1e-4)
    alone = [seconds(partial(model.fit, X[:m], y[:m])) for model in models]
    curves = [seconds(partial(gd.learning_curve, {"": model}, X, y, [m], 50)) for model in models]
    return [f"{m} × {n}", f"{alone[0] / alone[1]:.0f}", f"{curves[0] / curves[1]:.0f}"]


def table_costs(rng, variables):
    values = rng.dirichlet(np.ones(2**variables)).reshape((2,) * variables)
    table = gd.Table(", ".join(f"x{j}" for j in range(variables)), values)
    pairs = [
        (lambda: table.marginal("x1"), lambda: values.sum(axis=(0, *range(2, variables)))),
        (lambda: table.given(x1=1), lambda: values[:, 1] / values[:, 1].sum()),
        (
            lambda: table.sample(10_000, rng=0),
            lambda: rng.choice(values.size, 10_000, p=values.flat),
        ),
    ]
    return [f"{values.size:,}", *(f"{seconds(a) / seconds(b):.1f}" for a, b in pairs)]


def report(rng, shapes, _):
    header = ["Model", "Shape", "Sample", "Predict with gaps", "Fit with gaps", "EM", "Hybrid"]
    sizes = [shapes[0], (shapes[2][0], shapes[0][1] + 5, 2), (shapes[2][0] // 2, shapes[2][1], 2)]
    rows = (costs(rng, size, name, *rest) for name, rest in DENSITIES.items() for size in sizes)
    print_table(header, rows, labels=2)
    sizes = [(20, 2 * shapes[0][1]), (100, 2 * shapes[2][1])]
    header = ["`RandomSeparator`", "One fit", "A learning curve"]
    print_table(header, (separator_costs(rng, *size) for size in sizes))
    print_table(
        ["Cells", "Marginal", "Condition", "Sample"], (table_costs(rng, n) for n in (3, 18))
    )
