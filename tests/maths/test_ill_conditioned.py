"""Scales far apart, columns that nearly agree, and too few rows. The oracle is the easy problem."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, special, stats
from sklearn.datasets import load_wine

from gdtext import Gaussian, HybridClassifier, LogisticRegression
from gdtext import GenerativeClassifier as Generative

GAUSSIANS = [Gaussian(diagonal=d, shared=s) for d in (True, False) for s in (True, False)]
FULL = GAUSSIANS[2:]
YEAR = 365 * 86_400


def posteriors(model, X, y, ask=None):
    return model.fit(X, y).predict_proba(X if ask is None else ask)


def holes(X, share=0.1):
    return np.where(np.random.default_rng(1).random(X.shape) < share, np.nan, X)


@pytest.mark.parametrize(
    "model", [*map(Generative, GAUSSIANS), HybridClassifier(Gaussian(True), 0)], ids=repr
)
@pytest.mark.parametrize("far", [1e6, 1e12])
@pytest.mark.parametrize("labels", [[0, 0, 1, 1, 2, 2], [1, 1, 2, 2, 0, 0]])
def test_a_far_class_does_not_blur_the_others(model, far, labels):
    X = np.array([[-1], [1], [3], [5], [far - 1], [far + 1]])
    assert posteriors(model, X, labels, [[1]])[0, labels[0]] == pytest.approx(special.expit(4))


def appointments(minute):
    rng, y = np.random.default_rng(0), np.arange(400) % 2
    start = 1.7e9 + YEAR * rng.random(400)
    end = start + minute * (1 + y / 2 + rng.normal(size=400) * (0.1 + y / 10))
    other = rng.normal(size=400) + y
    return np.c_[start, end, other], np.c_[start, end - start, other], y


@pytest.mark.parametrize("density", FULL, ids=repr)
@pytest.mark.parametrize("minute", [60, 0.1])
def test_start_and_end_are_as_good_as_start_and_duration(density, minute):
    hard, easy, y = appointments(minute)
    for lost in ([], [2], [0, 1]):
        found = []
        for X in (hard, easy):
            ask = X.copy()
            ask[:, lost] = np.nan
            found.append(posteriors(Generative(density), X, y, ask))
        np.testing.assert_allclose(*found, atol=1e-3)


@pytest.mark.parametrize("density", FULL, ids=repr)
def test_a_thin_direction_survives_gaps_in_training(density):
    hard, easy, y = appointments(60)
    hard[::5, 2] = easy[::5, 2] = np.nan
    found = [posteriors(Generative(density), X, y) for X in (hard, easy)]
    np.testing.assert_allclose(*found, atol=0.02)
    thinner = appointments(0.6)[0]
    thinner[5, 1] = np.nan
    with pytest.raises(ValueError, match="column 1 so nearly repeats"):
        Generative(density).fit(thinner, y)


@pytest.mark.parametrize("shared", [False, True])
def test_a_thin_direction_gets_exactly_its_epsilon(shared):
    """Jitter on both start and end is twice as much on the duration."""
    hard, easy, y = appointments(0.6)
    found = posteriors(Generative(Gaussian(shared=shared, epsilon=0.01)), hard[:, :2], y)
    expected = posteriors(Generative(Gaussian(shared=shared, epsilon=0.02)), easy[:, :2], y)
    np.testing.assert_allclose(found, expected, atol=1e-3)


@pytest.mark.parametrize("density", FULL, ids=repr)
def test_a_column_that_repeats_others_changes_nothing_but_can_stand_in_for_them(density):
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    X = rng.normal(size=(200, 2)) * (1 + y[:, None]) + y[:, None]
    expected, more = posteriors(Generative(density), X, y), np.c_[X, X.sum(axis=1)]
    for ask in (more, more + np.array([0, 0, 0.01]), more * [np.nan, 1, 1]):
        np.testing.assert_allclose(
            posteriors(Generative(density), more, y, ask), expected, atol=1e-4
        )
    more[::4, 0] = np.nan
    np.testing.assert_allclose(posteriors(Generative(density), more, y), expected, atol=1e-3)


@pytest.mark.parametrize("density", FULL, ids=repr)
@pytest.mark.parametrize("others", [25, 40, 300])
def test_a_class_with_fewer_rows_than_features_is_still_recognised(density, others):
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1, 0, 1], [25, others, 500, 500])
    X = rng.normal(size=(len(y), 30)) + y[:, None]
    model = Generative(density).fit(X[:-1000], y[:-1000])
    assert model.score(X[-1000:-500], y[-1000:-500]) > 0.8
    assert model.score(X[-500:], y[-500:]) > 0.8


def test_a_class_of_one_row_takes_the_variance_within_classes():
    fitted = Generative(Gaussian(diagonal=True)).fit([[0], [2], [4], [9]], [0, 0, 0, 1]).density_
    assert fitted.variances.ravel() == pytest.approx([8 / 3, 8 / 4])


@pytest.mark.parametrize("density", FULL, ids=repr)
@pytest.mark.parametrize("pattern", ["few", "many", "half"])
def test_wide_rows_with_gaps_agree_with_scipy(density, pattern):
    rng, y = np.random.default_rng(0), np.arange(600) % 2
    X = rng.normal(size=(600, 60)) @ (np.eye(60) + rng.normal(size=(60, 60)) / 9) + y[:, None]
    ask = {"few": holes(X, 0.04), "many": holes(X, 0.5), "half": X * np.repeat([1, np.nan], 30)}
    ask, model = ask[pattern], Generative(density).fit(X, y)
    found, completed = model.density_.log_likelihood(ask), model.density_.expected(ask, 1)
    mean, sigma = model.density_.means[1], model.density_.covariances[-1]
    for i in range(0, 600, 40):
        o = ~np.isnan(ask[i])
        seen = sigma[o][:, o]
        assert found[i, 1] == pytest.approx(
            stats.multivariate_normal(mean[o], seen).logpdf(ask[i, o])
        )
        assert completed[i] == pytest.approx(
            mean + sigma[:, o] @ np.linalg.solve(seen, (ask[i] - mean)[o])
        )


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
@pytest.mark.parametrize("scale", [1, 1e4, 1e8])
@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_regression_reaches_the_optimum_on_huge_features(kind, scale, classes):
    """At the optimum, each weight is the sum of the errors times its feature."""
    X, y = load_wine(return_X_y=True)
    X, y = X * scale, np.minimum(y, classes - 1)
    model = LogisticRegression().fit(kind(X), y)
    wrong = np.exp(model.predict_log_proba(X)) * (1 - np.eye(classes)[y])
    errors = wrong - np.eye(classes)[y] * wrong.sum(axis=1, keepdims=True)
    pull = -errors[:, -len(model.coef_) :].T @ (X - X.mean(axis=0))
    np.testing.assert_allclose(pull, model.coef_, atol=1e-3 * abs(model.coef_).max())


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
@pytest.mark.parametrize("rows", [300, 20_000])
@pytest.mark.parametrize("l2", [0, 1])
def test_logistic_regression_ignores_a_far_origin(kind, rows, l2):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 4))
    y = X @ [1, -2, 0, 1] + rng.logistic(size=rows) > 0
    far = posteriors(LogisticRegression(l2), kind(X + 1e9), y)
    np.testing.assert_allclose(far, posteriors(LogisticRegression(l2), X, y), atol=1e-5)


def test_logistic_regression_finds_a_thin_direction():
    hard, easy, y = appointments(60)
    found = [posteriors(LogisticRegression(0), X, y) for X in (hard, easy)]
    np.testing.assert_allclose(*found, atol=1e-4)


def test_with_no_penalty_a_category_has_a_reference_level():
    X = pd.DataFrame({"kind": list("aaaabbbb"), "copy": [0.0] * 4 + [1.0] * 4})
    coef, intercept, names = LogisticRegression(0).fit(X, [0, 0, 0, 1, 0, 1, 1, 1]).weights()
    assert names == ["kind=a", "kind=b", "copy"]
    assert coef[0] == pytest.approx([0, np.log(9), 0])
    assert intercept == pytest.approx([-np.log(3)])


def test_random_scales_never_stall_logistic_regression():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X = rng.lognormal(size=(150, 70)) * 10 ** rng.uniform(0, 5, 70)
        y = rng.integers(2 + seed % 2, size=150)
        model = LogisticRegression(1e-4).fit(X, y)
        errors = (model.predict_proba(X) - np.eye(2 + seed % 2)[y])[:, -len(model.coef_) :]
        gradient = errors.T @ X + 1e-4 * model.coef_
        assert abs(gradient / X.std(axis=0)).max() < 1e-5
